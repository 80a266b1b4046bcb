"""How a model of format 1 is judged must not change, so the verdicts on random pages are stored.

The scores are stated in the pages: see scored.py. `version_1.json` has a letter for each block's verdict.
"""

import json
from pathlib import Path
from random import Random

import pytest

from tests.extraction.judge.scored import judged, kept, story, sure
from tests.extraction.readability.prose import MORE, STORY, TEASER, TITLE

MODEL = Path(__file__).parents[1] / "model" / "model-v1.npz"
STORED = json.loads(Path(__file__).with_name("version_1.json").read_bytes())

PROBABILITIES = (
    0.01,
    0.04,
    0.07,
    0.12,
    0.15,
    0.22,
    0.28,
    0.33,
    0.42,
    0.55,
    0.62,
    0.72,
    0.82,
    0.87,
    0.95,
    0.99,
)
TEXTS = ("Edit", "Tides.", "Tides of the year, month by month", *STORY[:2], MORE[0], TEASER)
SHAPES = (
    "p", "p", "p", "h2", "h2 p", "h3 p", "h2 [ul li li ]", "[div h2 p p ]", "[div p p p ]",
    "[div p [div p p ] ]",
    "[ul li li li ]", "[ul li [li [ol li li ] ] ]", "[ul [li p p p ] ]", "[dl dt dd ]", "pre", "blockquote",
    "[figure figcaption ]", "[table caption [tr th th ] [tr td td ] ]", "[aside p p ]",
)  # fmt: skip


def random_page(seed):
    """In a shape, `[tag` and `]` are the ends of a container, and any other word is a block."""
    random, html, open_tags = Random(seed), [], []

    def pick(choices):
        return choices[int(random.random() * len(choices))]  # only `random()` is the same in every Python

    def shapes(count):
        return " ".join(pick(SHAPES) for _ in range(count))

    for number, word in enumerate(f"{shapes(1)} [div h1 {shapes(1 + seed % 12)} ] {shapes(2)}".split()):
        score, text = f'data-p="{pick(PROBABILITIES)}"', f"{number} {pick(TEXTS)}"
        if word == "]":
            html.append(f"</{open_tags.pop()}>")
        elif word.startswith("["):
            open_tags.append(word[1:])
            html.append(f"<{word[1:]} {score}>")
        else:
            text = TITLE if word == "h1" else pick([text] * 5 + [f'<a href="/a">{text}</a>'])
            html.append(f"<{word} {score}>{text}</{word}>")
    return "".join(html)


def letters(seed):
    """Upper case for a kept block, and then `!` for a promo in the content."""
    return "".join(
        (str.upper if verdict.kept else str.lower)(verdict.reason.removeprefix("with_")[0])
        + "!" * verdict.is_promo_in_content
        for verdict in judged(random_page(seed), model=MODEL).values()
    )


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, len(STORED), 20))
def test_random_scores_give_the_verdicts_that_they_gave(first):
    assert [letters(seed) for seed in range(first, first + 20)] == STORED[first : first + 20]


LIKELY_PROMO = "Sign up to hear when the tide tables of the harbour are printed."


@pytest.mark.parametrize("shape", ["{promo}<div>{story}</div>", "<div>{story}</div>{promo}"])
def test_a_likely_promo_needs_more_only_apart_from_the_article(shape):
    promo = f'<p data-p="0.7">{LIKELY_PROMO}</p>'
    assert LIKELY_PROMO not in kept(shape.format(promo=promo, story=story()), model=MODEL)
    assert LIKELY_PROMO in kept(shape.format(promo=promo, story=sure(STORY)), model=MODEL)
    assert LIKELY_PROMO in kept(story(after=promo), model=MODEL)


def test_a_promo_is_taken_for_a_call_to_subscribe_unless_its_surroundings_say_more():
    assert judged(story(amid=f"<p>{TEASER}</p>"), model=MODEL)[TEASER].role == "subscribe"
    assert judged(story(amid=f'<p><b class="advert">{TEASER}</b></p>'), model=MODEL)[TEASER].role == "advert"
    assert judged(story(amid="<p>Top</p>"), model=MODEL)["Top"].role == "boilerplate"


def test_comments_go_though_they_are_longer_than_the_article():
    body = f'<h1>{TITLE}</h1>{sure(STORY[:2])}<div class="comments">{sure(MORE)}<p>Reply</p></div>'
    verdicts = judged(body, model=MODEL)
    assert (verdicts[MORE[0]][:2], verdicts["Reply"].reason) == ((False, "comment"), "boilerplate")


@pytest.mark.parametrize(("heading", "stays"), [(0.75, True), (0.6, False)])
def test_a_list_of_links_amid_the_article_stays_under_a_sure_heading(heading, stays):
    section = f'<h2 data-p="{heading}">Tides</h2><div><li data-p="0.22"><a href="/a">Tables</a></li></div>'
    assert ("Tables" in kept(story(amid=f'{section}<h2 data-p="0.9">Next</h2>'), model=MODEL)) is stays
    assert "Tables" not in kept(f'{section}<h2 data-p="0.9">Next</h2>{sure(STORY)}', model=MODEL)
