"""The loops, compiled or not, give the very values that the array operations give."""

import numpy as np
import pytest

from readability_loaders.extraction.kernels import (
    column_arrays,
    text_arrays,
    text_loops,
    tree_arrays,
    tree_loops,
    word_arrays,
    word_loops,
)
from readability_loaders.extraction.model.hashed_words import KINDS, _tables
from readability_loaders.extraction.model.trees import Forest

SIZES = pytest.mark.parametrize("size", [1, 2, 17, 300])


def assert_same(name, *arguments):
    versions = (tree_loops, word_loops, tree_arrays, word_arrays)
    found, expected = (getattr(module, name)(*arguments) for module in versions if hasattr(module, name))
    for one, other in zip(found, expected, strict=True) if type(found) is tuple else [(found, expected)]:
        np.testing.assert_array_equal(one, other, strict=True)


def hashes(random, size):
    return random.integers(0, 1 << 32, size, dtype=np.uint32)


def forest(random, features, depth):
    return Forest(
        features=random.integers(0, features, 40, dtype=np.int16),
        thresholds=random.integers(0, 4, 40).astype(np.float32),
        tests=random.integers(0, 40, ((1 << depth) - 1, 5), dtype=np.uint16),
        leaves=random.integers(-30_000, 30_000, (5, 1 << depth), dtype=np.int16),
        names=np.arange(features).astype(str),
    )


@SIZES
def test_characters_and_words(size):
    random = np.random.default_rng(size)
    strings = ["".join(random.choice([*"aaZZ 1-é修伞🙂\ud800"], random.integers(12))) for _ in range(size)]
    assert_same("read_characters", strings, *_tables())
    kinds, folded, stops = word_arrays.read_characters(strings, *_tables())
    assert_same("hash_runs", folded, stops, 5)
    assert_same("count_kinds", kinds, stops, KINDS)
    for is_prose in (True, False):
        assert_same("find_words", kinds, stops, is_prose)
        assert_same("hash_words", folded, *word_arrays.find_words(kinds, stops, is_prose)[1:])
    for salt in (0, 9):
        assert_same("bucket", hashes(random, size), salt)
    bounds = np.array([0, 0, 3, 4])
    assert_same("spread_words", np.arange(size), random.integers(0, 3, size), bounds, np.arange(4) * 7)


@pytest.mark.slow
def test_text():
    random = np.random.default_rng(0)
    parts = [*"ab  \n\xa0\x1c\x01\x7f\xadéя’\u200b修", "tab", "ask", "task", "over", "to-do"]
    texts = ["".join(random.choice(parts, random.integers(6)).tolist()) for _ in range(2000)]
    texts += [f"a{chr(point)}b" for point in range(0x3100)]
    np.testing.assert_array_equal(text_loops.stripped_lengths(texts), text_arrays.stripped_lengths(texts))
    assert [*map(text_loops.plainly_folded, texts)] == [*map(text_arrays.plainly_folded, texts)]
    finders = [
        module.WordFinder(["tab", "task", "ask", "over", "ver", "to-do"])
        for module in (text_loops, text_arrays)
    ]
    assert [*map(finders[0].find, texts)] == [*map(finders[1].find, texts)]


def test_searches_of_a_style_sheet():
    random = np.random.default_rng(0)
    parts = [*":: \n.#-0é修", "none", "NONE", "no", "-12", ".card", "#card", ".car"]
    values = [
        module.ValueFinder(r":\s*(?:none|-\d\d|0)", ["non", "-", "0"]) for module in (text_loops, text_arrays)
    ]
    for _ in range(300):
        css = "".join(random.choice(parts, random.integers(20)).tolist())
        start, stop = sorted(random.integers(len(css) + 2, size=2).tolist())
        found, expected = (finder.search(css, start, stop) for finder in values)
        assert (found and found.span()) == (expected and expected.span())
        for name in (".card", "#card", ".car", ".c", "none"):
            assert text_loops.NameIndex(css).find(name, start) == text_arrays.NameIndex(css).find(name, start)
    assert text_loops.NameIndex(".cart" * 6_000 + ".card").find(".card", 0) == 30_000


def test_bits_of_words():
    random = np.random.default_rng(0)
    words = ["page", "pager", "age", "agape", "com-", " hid ", "-ad-", "age"]
    parts = [*words, "PAGE", "pa", "ag", "hid", "é", "頁", "\ud800", " ", "-", "r"]
    texts = ["".join(random.choice(parts, random.integers(5)).tolist()) for _ in range(2000)]
    bits = [(word, 1 << 8 * place) for place, word in enumerate(words)]
    np.testing.assert_array_equal(text_loops.WordBits(bits)(texts), text_arrays.WordBits(bits)(texts))


def test_no_strings():
    assert_same("read_characters", [], *_tables())
    kinds, folded, stops = word_arrays.read_characters([], *_tables())
    assert_same("find_words", kinds, stops, True)
    assert_same("hash_runs", folded, stops, 5)


def test_copying_rows():
    matrix, values = np.zeros((3, 2), np.float32), np.arange(8).reshape(2, 2, 2)
    column_arrays.copy_rows(matrix, 1, values, np.array([0, 3]))
    assert matrix.tolist() == [[0, 0], [0, 1], [6, 7]]
    with pytest.raises(IndexError):
        column_arrays.copy_rows(matrix, 0, values, np.array([4]))


@pytest.mark.parametrize("words", [0, 1, 500])
def test_scores(words):
    random = np.random.default_rng(words)
    bag = random.integers(0, 20, words), random.integers(0, 64, words), 25
    assert_same("score_rows", *bag, random.normal(size=(64, 1)).astype(np.float32))
    assert_same("score_rows", *bag, random.integers(-128, 128, (64, 3), dtype=np.int8))


@SIZES
@pytest.mark.parametrize("depth", [1, 6])
def test_trees(size, depth):
    random = np.random.default_rng(size)
    matrix = random.choice(np.array([0, 1, 2, 3, 4, np.nan], np.float32), (9, size))
    trees = forest(random, 9, depth)._trees
    for blocks in (np.arange(size), np.arange(0, size, 3), np.arange(0)):
        assert_same("sum_leaves", trees, matrix, blocks)


@pytest.mark.parametrize(("features", "block"), [(2, 0), (9, 4), (9, -1)])
def test_the_unchecked_loops_refuse_what_is_outside_the_matrix(features, block):
    trees = forest(np.random.default_rng(0), 9, 2)._trees
    with pytest.raises(IndexError, match="lacks"):
        tree_loops.sum_leaves(trees, np.zeros((features, 4), np.float32), np.array([block]))
