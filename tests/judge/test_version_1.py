"""How a model of format 1 is judged must not change, so the verdicts on random pages are stored.

The scores are stated in the pages: see scored.py. `version_1.json` has a letter for each block's verdict.
"""

import json
from pathlib import Path
from random import Random

import pytest

from tests.judge.scored import judged
from tests.rules.prose import MORE, STORY, TEASER, TITLE

MODEL = Path(__file__).parents[1] / "learned" / "model-v1.npz"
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


@pytest.mark.parametrize("first", range(0, len(STORED), 20))
def test_random_scores_give_the_verdicts_that_they_gave(first):
    assert [letters(seed) for seed in range(first, first + 20)] == STORED[first : first + 20]
