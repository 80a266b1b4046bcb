"""Seeded random input, and sizes that a recursive or quadratic walk would not survive."""

import random
from dataclasses import fields

import pytest

from readability_loaders.extraction.page.class_names import WordSearch
from readability_loaders.extraction.page.marks import OUTSIDE
from readability_loaders.extraction.readability import RuleConstants
from tests.extraction.readability.prose import STORY, TITLE, paragraphs
from tests.extraction.readability.running import Run

TAGS = "a article aside b body button div div div figure form h1 li p p pre section span table td th tr ul"
NAMES = ["", "", "", "post", "sidebar", "share", "promo", "main-menu"]
LEAVES = [*STORY, TITLE, "Yes.", " ", "ad", "<br>", "<br><br>", "<img>", "<input>", "<embed>", "</html>"]
KEEPING = {"in_container", "gate_score", "gate_long_paragraph", "gate_short_sentence"}


def soup(rng, depth=5):
    if not depth or rng.random() < 0.25:
        return rng.choice(LEAVES)
    tag = rng.choice(TAGS.split())
    inside = "".join(soup(rng, depth - 1) for _ in range(rng.randrange(4)))
    return f'<{tag} class="{rng.choice(NAMES)}">{inside}</{tag}>'


def extreme_constants(rng):
    return {field.name: rng.choice([1, field.default]) for field in fields(RuleConstants)}


@pytest.mark.slow
def test_verdict_origin_and_reason_agree_on_any_page():
    for seed in range(400):
        rng = random.Random(seed)
        run = Run(soup(rng) + soup(rng) + soup(rng), **(extreme_constants(rng) if seed % 4 == 0 else {}))
        for block, (kept, origin) in enumerate(zip(run.marks.kept, run.marks.origins, strict=True)):
            reason = run.marks.reasons[block]
            assert kept == (reason in KEEPING), (seed, block)
            assert not (kept and origin == OUTSIDE), (seed, block)
            assert origin == OUTSIDE or reason not in ("outside_container", "gate_refused"), (seed, block)
        run.promos()


@pytest.mark.parametrize("body", ["", "<img src='a.png'>", "<div></div>", f"<h1>{TITLE}</h1>"])
def test_a_page_without_text_keeps_nothing(body):
    run = Run(body)
    assert run.kept == run.promos() == []


def test_deep_nesting_comes_through_whole():
    assert Run("<div>" * 1000 + paragraphs() + "</div>" * 1000).kept == list(STORY)


@pytest.mark.slow
def test_many_siblings_come_through_whole():
    run = Run(f'<div class="post">{f"<p>{STORY[0]}</p>" * 20_000}</div>' + "<p>Noted.</p>" * 20_000)
    assert len(run.kept) == 40_000


def test_the_word_search_agrees_with_a_plain_one():
    words = ["page", "pager", "pagination", "age", "com-", "comment", " hid ", "-ad-"]
    search = WordSearch((word, 1 << index) for index, word in enumerate(words))
    rng = random.Random(0)
    parts = [*words, "PAGE", "pag", "hid", "com", "é", "頁", "\ud800", " ", "-", "s"]
    strings = ["".join(rng.choices(parts, k=rng.randrange(4))) for _ in range(2000)]
    expected = [
        sum(1 << index for index, word in enumerate(words) if word in f" {string.lower()} ")
        for string in strings
    ]
    assert search(strings).tolist() == expected
