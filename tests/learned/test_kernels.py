"""The loops, compiled or not, give the very values that the array operations give."""

import numpy as np
import pytest

from readability_loaders.learned.kernels import arrays, loops, tree_loops
from readability_loaders.learned.trees import Forest

SIZES = pytest.mark.parametrize("size", [1, 2, 17, 300])


def assert_same(name, *arguments, module=loops):
    found, expected = (getattr(version, name)(*arguments) for version in (module, arrays))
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
        names=np.array([]),
    )


@SIZES
def test_characters_and_words(size):
    random = np.random.default_rng(size)
    assert_same("look_up", hashes(random, size) % 80, np.arange(50, dtype=np.uint8), hashes(random, 50))
    for share in (0, 0.7, 1):
        inside, cuts = random.random(size) < share, random.random(size - 1) < 0.1
        assert_same("runs", inside, cuts)
        assert_same("hash_words", hashes(random, size), *arrays.runs(inside, cuts))
    for salt in (0, 9):
        assert_same("bucket", hashes(random, size), salt)


@pytest.mark.parametrize("words", [0, 1, 500])
def test_scores(words):
    random = np.random.default_rng(words)
    bag = random.integers(0, 20, words), random.integers(0, 64, words), 25
    assert_same("score_rows", *bag, random.normal(size=(64, 1)).astype(np.float32))
    assert_same("score_rows", *bag, random.integers(-128, 128, (64, 3), dtype=np.int8))


@SIZES
def test_spans(size):
    random = np.random.default_rng(size)
    jumps = [np.array([random.integers(max(inner - 3, 0), max(inner, 1)) for inner in range(size)])]
    while jumps[-1].any():
        jumps.append(jumps[-1][jumps[-1]])
    assert_same("spans", random.integers(0, size, 2 * size), jumps)


@SIZES
@pytest.mark.parametrize("depth", [1, 6])
def test_trees(size, depth):
    random = np.random.default_rng(size)
    matrix = random.choice(np.array([0, 1, 2, 3, 4, np.nan], np.float32), (9, size))
    trees = forest(random, 9, depth)._trees
    for blocks in (np.arange(size), np.arange(0, size, 3), np.arange(0)):
        assert_same("sum_leaves", trees, matrix, blocks, module=tree_loops)


@pytest.mark.parametrize(("features", "block"), [(2, 0), (9, 4), (9, -1)])
def test_the_unchecked_loops_refuse_what_is_outside_the_matrix(features, block):
    trees = forest(np.random.default_rng(0), 9, 2)._trees
    with pytest.raises(IndexError, match="lacks"):
        tree_loops.sum_leaves(trees, np.zeros((features, 4), np.float32), np.array([block]))
