"""What the benchmark of questions about web pages counts as an answer."""

from benchmarks.retrieval.search import Passage
from benchmarks.retrieval.web import Question, in_index, is_answered, letters

QUESTION = Question("kettle", "What does it cost?", letters("$19.99"), 0, "product")
OWN = Passage("kettle", "It is made of steel and costs 19.99 dollars.", 13)
OTHER = Passage("toaster", "Now $19.99.", 6)


def test_an_answer_counts_only_on_its_own_page():
    assert in_index([QUESTION], [OTHER, OWN]).all()
    assert not in_index([QUESTION], [OTHER]).any()
    assert not is_answered(QUESTION, [OTHER])


def test_the_chunk_that_crosses_the_budget_is_cut_there():
    assert is_answered(QUESTION, [OTHER, OWN], budget=19)
    assert not is_answered(QUESTION, [OTHER, OWN], budget=12)
