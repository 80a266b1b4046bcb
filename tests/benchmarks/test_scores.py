import pytest

from benchmarks import scores
from benchmarks.extractors import Output
from benchmarks.sets import text_of
from benchmarks.worst import fault_of
from readability_loaders.training.corpora import Sample
from readability_loaders.training.metrics import count_snippets, word_score


def sample(set_name="wcxb", **labels):
    return Sample(set_name, "1", None, b"", "example.com", **labels)


@pytest.mark.parametrize(
    ("text", "reference", "f1"),
    [
        ("Tide, THE!", "the tide", 1),
        ("a a a b", "a c", 1 / 3),
        ("", "", 1),
        ("menu", "", 0),
        ("", "tide", 0),
    ],
)
def test_word_f1_compares_bags_of_lower_cased_words(text, reference, f1):
    assert word_score(text, reference).f1 == pytest.approx(f1)


def test_snippets_are_pooled_over_pages_with_white_space_folded():
    first = sample("trafilatura", with_snippets=("high  tide", "low tide"), without_snippets=("Menu",))
    second = sample("trafilatura", with_snippets=("moon",), without_snippets=("Login", "Shop", "Jobs"))
    counts = count_snippets([("high\ntide Menu", first), ("moon", second)])
    assert counts == (2, 1, 1, 3)
    assert counts.leak_share == 0.25
    assert counts.score.f1 == pytest.approx(2 / 3)


@pytest.mark.parametrize(("set_name", "leaked"), [("wcxb", 1), ("trafilatura", 0)])
def test_only_wcxb_snippets_ignore_case(set_name, leaked):
    assert count_snippets([("MENU", sample(set_name, without_snippets=("Menu",)))]).leaked == leaked


def test_shingles_keep_case_and_order():
    assert scores.shingle_score([("A b c d e", "a b c d e f")]) == pytest.approx((1 / 2, 1 / 3))
    assert scores.shingle_score([("b a", "a b")]) == (0, 0)
    assert scores.shingle_score([("a, b", "a b")]) == (1, 1)


def test_an_empty_output_costs_recall_and_not_precision():
    assert scores.shingle_score([("a b c d", "a b c d"), ("", "a b c d")]) == (1, 0.5)


def test_a_sibling_is_known_by_its_first_sixty_letters_and_digits():
    block = "ab-1 " * 20 + "and the rest"
    assert scores.has_block("before " + "ab1" * 20, block)
    assert not scores.has_block("ab1" * 19 + "ab", block)


def test_siblings_are_scored_by_kind():
    promo = sample("siblings", page_type="promo", without_snippets=("Buy it",))
    lead = sample("siblings", page_type="lead", with_snippets=("It rained",))
    tail = sample("siblings", page_type="tail", with_snippets=("It ended",))
    results = [(case, Output("1", "It rained.")) for case in (promo, lead, tail)]
    assert scores.sibling_figures(results) == {
        "promos dropped": 1,
        "article text kept": 0.5,
        "leads kept": 1,
        "tails kept": 0,
    }


def test_wcxb_is_averaged_over_pages_and_by_type():
    pages = [("forum", "a b"), ("forum", ""), ("article", "a b")]
    results = [(sample(page_type=kind, reference="a b"), Output("1", text)) for kind, text in pages]
    figures = scores.wcxb_figures(results)
    assert (figures["F1"], figures["F1, forum"], figures["F1, article"]) == pytest.approx((2 / 3, 0.5, 1))


def test_metadata_tells_a_label_of_none_from_no_label():
    output = Output("1", title="Tides | Site", author="Bo Li, ann roe", date="2024-05-01T23:00:00Z")
    results = [
        (sample(title="Tides", author="Ann Roe und Bo Li", date="2024-05-01"), output),
        (sample(author="", date=""), Output("1", author="Staff")),
        (sample(), output),
    ]
    assert scores.metadata_figures(results) == {
        "title right": 0,
        "author right": 1,
        "author given, label has none": 1,
        "date right": 1,
        "date given, label has none": 0,
    }


def test_reference_words_break_at_blocks_and_not_at_inline_tags():
    assert text_of("<p>Ca<b>fé</b></p><p>one<br>two</p>".encode()).split() == ["Café", "one", "two"]


def test_a_fault_names_what_was_lost_and_leaked():
    page = sample(reference="The tide came in early. Nobody saw it.")
    fault = fault_of(page, "Join our club! The tide came in early.")
    assert (fault.lost, fault.leaked) == (["Nobody saw it"], ["Join our club"])
