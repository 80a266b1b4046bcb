"""A feature's name keeps its meaning, since users' model files rely on it. So each array has a checksum.

`python -m tests.extraction.model.test_features` adds those of new arrays to `features.json`.
"""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from readability_loaders.extraction.judge.deferred_rules import DeferredRules
from readability_loaders.extraction.metadata import read_metadata
from readability_loaders.extraction.model.context import CONTEXT_FEATURES, ContextInputs
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.model.features import PAGE_FEATURES, PageInputs
from readability_loaders.extraction.model.lexicon import WORD_FEATURES, WordInputs
from readability_loaders.extraction.model.model_file import model_at
from readability_loaders.extraction.model.role_words import ROLE_FEATURES, RoleInputs, Spelling
from readability_loaders.extraction.model.version_1 import PROMO_WORD_FEATURES, RULE_FEATURES
from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.parse import parse
from readability_loaders.options import Options
from tests.extraction.readability.prose import MORE, STORY, TITLE, paragraphs

HERE = Path(__file__).parent
STORED = HERE / "features.json"

ADDRESSES = ("#top", "/shop", "https://example.com/news", "https://other.test/" + "deep/" * 30 + "offer")
LINKS = [f'<a href="{address}">Link {n}</a> ' for n, address in enumerate(ADDRESSES)]
LADDER = "".join(f"<p>{STORY[0][:length].strip()}</p>" for length in (1, 29, 59, 60, 61, 79, 80, 81, 119))
CARDS = "".join(f'<div class="card"><h3>{link}</h3><p>$4.50</p><img src="a.png"></div>' for link in LINKS)
PAGES = {
    "blog": (HERE / "stored-page.html").read_text(encoding="utf-8"),
    "past every limit": f"""<title>{TITLE}</title>
        <script type="application/ld+json">{{"@type": "Product"}}</script>
        <body class="sidebar"><div class="related">{"".join(LINKS)}</div>
        <main><article><article><h1>{TITLE}</h1><p>{" ".join(STORY + MORE)}!</p>{LADDER}
        <div class="{"wide " * 40}footer"><p><b>Bold</b> <i>slanted</i> <span><code>x</code> y</span></p>
        <pre><span class="comment"># sound the depth</span></pre><table><tr><th>A<th>B<tr><td>1<td>2</table>
        <figure><img src="a.png"><figcaption>© Wren | 2024</figcaption></figure></div></article>
        <div class="comments">{paragraphs(MORE)}<p>Reply</p><p>Reply</p></div></article>
        <div role="navigation" class="mainfooter">{CARDS}</div></main>
        <div class="navbarwide" itemprop="author"><p>{LINKS[3]}</p><button>Go</button></div>""",
    "no headline": f"""<main><article><p>修伞铺在老街的尽头，已经开了四十年。</p><p>ÄRGER, Мир? नमस्ते।</p>
        <div>{"".join(f"<div><p>Level {n}</p>" for n in range(7))}{paragraphs()}{"</div>" * 8}</article>
        <div class="share"><h2>More</h2>{"".join(f"<p>{link}</p>" for link in LINKS)}</div></main>""",
    "one block": "<p>…</p>",
    "headline first": f"""<title>{TITLE}</title><article class="social"><h2>{TITLE}</h2>
        <p>Only 5 $ each today</p></article>
        <article><div class="product">{paragraphs(STORY + MORE)}</div></article>
        <div class="comments">{"".join(f'<p class="a b {c}">Reply</p>' for c in "xyz")}<h1>Shop</h1></div>""",
    "no address": f"""<header><h1><a href="https://example.com/">Home</a></h1></header><p>Menu</p>
        <div>{paragraphs()}</div>{"".join(f"<p><a href='/'>{text}</a></p>" for text in MORE)}""",
}  # fmt: skip


def arrays_of(name):
    page = flatten(parse(PAGES[name]))
    metadata = read_metadata(page, None if name == "no address" else "https://www.example.com/blog/2024/page")
    evidence, rules = Evidence.of(page, metadata), DeferredRules(page, metadata, Options())
    old, model = model_at(HERE / "model-v1.npz"), model_at(HERE / "model-v2.npz")
    words = WordInputs(evidence, replace(model.content.lexicon, promo=old.content.lexicon.promo))
    blocks = np.arange(len(page.texts))
    first_stage = (blocks * 37 + 90) % 101 / 100
    spelling = Spelling.of(page, metadata.base_url, blocks)
    return {
        f"{group}.{array}": values
        for groups, inputs in (
            (
                {**PAGE_FEATURES, **RULE_FEATURES},
                PageInputs(page, metadata, evidence, lambda: rules.findings),
            ),
            ({**WORD_FEATURES, **PROMO_WORD_FEATURES}, words),
            (CONTEXT_FEATURES, ContextInputs(evidence, words.term_rarities, first_stage)),
            (ROLE_FEATURES, RoleInputs(evidence, model.roles.lexicon, spelling)),
        )
        for group, compute in groups.items()
        for array, values in compute(inputs).items()
    }


def checksums(page):
    """Every place has a weight of its own, and large values do not drown small ones."""
    return {
        name: float(np.arcsinh(values.astype(float).ravel()) @ (2 + np.sin(np.arange(values.size))))
        for name, values in arrays_of(page).items()
    }


@pytest.mark.parametrize("page", PAGES)
def test_each_feature_has_the_values_that_stored_models_were_trained_on(page):
    stored = {name: sums[[*PAGES].index(page)] for name, sums in json.loads(STORED.read_bytes()).items()}
    assert checksums(page) == pytest.approx(stored, abs=0.001)


def test_a_huge_page_is_scored_in_parts_with_the_same_values(monkeypatch):
    html = "".join(f"<p>The tide of day {day} was high{', and calm' * (day % 4)}.</p>" for day in range(30))
    page = flatten(parse(PAGES["past every limit"] + html))
    metadata = read_metadata(page, None)
    inputs = PageInputs(page, metadata, Evidence.of(page, metadata), lambda: None)
    whole = model_at(None).score(inputs)
    for limit in ("role_words._BLOCKS_AT_ONCE", "hashed_words._MOST_WORDS_AT_ONCE", "values.BLOCKS_AT_ONCE"):
        monkeypatch.setattr(f"readability_loaders.extraction.model.{limit}", 7)
    parts = model_at(None).score(inputs)
    for found, expected in zip((parts[0], *parts.roles), (whole[0], *whole.roles), strict=True):
        np.testing.assert_array_equal(found, expected, strict=True)


if __name__ == "__main__":
    by_page = [checksums(page) for page in PAGES]
    found = {name: [round(sums[name], 4) for sums in by_page] for name in by_page[0]}
    lines = (f'"{name}": {sums}' for name, sums in (found | json.loads(STORED.read_bytes())).items())
    STORED.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
