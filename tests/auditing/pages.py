import json
import random

from readability_loaders import RawPage

WORDS = (
    "the ferry leaves harbour when tide turns and crew checks every rope before a storm reaches quay where "
    "fishermen mend their nets while gulls circle above market that opens early in winter for local buyers"
).split()
NOTICE = "This manual describes the second edition of the harbour rules (it's $5), which took effect in May."
FOOTER = "Copyright the Harbour Office. All rights reserved."
INGREDIENTS = ["200 g smoked haddock", "2 large floury potatoes", "500 ml whole milk"]


def prose(seed, paragraphs=4):
    """Different for each seed, so that no two pages are copies."""
    choose = random.Random(seed).choices
    sentences = (
        f"{' '.join(choose(WORDS, k=9))}, {' '.join(choose(WORDS, k=9))}." for _ in range(3 * paragraphs)
    )
    return "".join(
        f"<p>{' '.join(next(sentences).capitalize() for _ in range(3))}</p>" for _ in range(paragraphs)
    )


def html(seed, inside="", head="", after=""):
    return (
        f'<html lang="en"><head><title>Rule {seed}</title>{head}</head><body>'
        '<nav class="menu"><ul><li><a href="/">Home</a></li><li><a href="/t">Tide tables</a></li></ul></nav>'
        f"<article><h1>Rule {seed}</h1>{prose(seed)}{inside}{prose(f'{seed} again')}</article>{after}"
        f'<footer class="legal"><p>{FOOTER}</p></footer></body></html>'
    )


def page(seed, *parts, source=None, **named_parts):
    return RawPage(source or f"rule-{seed}.html", html(seed, *parts, **named_parts))


def recipe(seed, shown=INGREDIENTS):
    declared = json.dumps({"@type": "Recipe", "name": "Chowder", "recipeIngredient": INGREDIENTS})
    items = "".join(f"<li>{ingredient}</li>" for ingredient in shown)
    return page(
        seed, f'<ul class="list">{items}</ul>', f'<script type="application/ld+json">{declared}</script>'
    )
