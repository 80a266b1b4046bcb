"""How the retrieval benchmark finds an answer, ranks passages and spends its budget."""

import numpy as np

from benchmarks.retrieval.questions import ManualPage, Question
from benchmarks.retrieval.search import Passage, bm25, hits, interval, is_hit


def text(name, length=40):
    return " ".join(f"{name}{number}" for number in range(length))


PAGE = ManualPage(
    "a.html",
    f"""<nav>{text("menu")}</nav><section id=one><h2>One</h2><p>{text("one")}</p><h3>Inner</h3>
    <dl><dt id=f>f</dt><dt id=f2>f2</dt><dd>{text("f")}</dd>
    <dt id=g>g</dt><dd>{text("g")}</dd></dl>
    </section>
    <h2>Two</h2><p>{text("two")}. The way to close a gate is told in <a href=b.html#x>this part</a>.
    These <a href=c.html>two</a> links share
    <a href=d.html>one</a> sentence that is long enough.</p>""".encode(),
    "//nav",
)
QUESTION = Question("index", "f1", (PAGE.answer("f"),))


def parts(anchor):
    return {
        run[0][:-1] for run in PAGE.answer(anchor).runs if run[0].endswith("5") and not run[0][-2].isdigit()
    }


def test_an_answer_is_the_section_or_entry_at_the_anchor():
    assert parts("one") == {"one", "f", "g"}
    assert parts("f") == {"f"}
    assert parts("") == {"one", "f", "g", "two"}
    assert PAGE.answer("missing") is None


def test_a_cross_reference_is_a_sentence_with_one_link():
    assert PAGE.references == [("The way to close a gate is told in this part.", "b.html#x")]


def test_a_hit_needs_the_page_and_enough_of_the_answer_within_the_budget():
    right, other = Passage("a.html", text("f"), 100), Passage("b.html", text("f"), 100)
    assert is_hit(QUESTION, iter([other, right]), 170)
    assert not is_hit(QUESTION, iter([other, right]), 130)
    assert not is_hit(QUESTION, iter([other]), 1000)


def test_markdown_is_judged_by_its_words():
    linked = " ".join(f"[**{word}**](x.html#y)" for word in text("f").split())
    assert is_hit(QUESTION, iter([Passage("a.html", linked, 100)]), 100)


def test_bm25_prefers_rare_words_and_short_passages():
    (scores,) = bm25(["the gate"], ["the wall", "a gate", "a gate in walls", *["the sea"] * 5])
    assert scores[1] > scores[2] > scores[0] > 0


def test_a_cross_references_own_page_is_not_searched():
    passages = [Passage("b.html", "f1 f1", 100), Passage("a.html", text("f"), 100)]
    asked = [QUESTION, QUESTION._replace(asked_on="b.html")]
    assert hits(asked, passages, bm25, [100]).tolist() == [[False], [True]]


def test_questions_on_one_page_count_as_one_in_an_interval():
    values, manuals = np.repeat([0.0, 1.0] * 5, 20), ["m"] * 200
    assert np.ptp(interval(values, manuals, np.arange(200) // 20)) > 3 * np.ptp(
        interval(values, manuals, range(200))
    )
