"""The totals, the failures, the copies and the order of the pages."""

import gc
from dataclasses import replace

import pytest

from readability_loaders import Article, Options, RawPage, audit, extract
from readability_loaders.auditing import tally
from readability_loaders.auditing.doubts import Losses
from readability_loaders.langchain import ReadabilityLoader
from tests.auditing.pages import INGREDIENTS, html, page, prose, recipe
from tests.explain.pages import ROOT
from tests.sources.server import reply

EXAMPLES = ROOT / "examples/pages"
WALL = "<title>Just a moment...</title><p>Checking your browser before accessing the site.</p>"


def words(text):
    return len(text.split())


def summaries(ranked):
    return [doubt.summary for doubt in ranked.doubts]


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"max_tokens": 40, "context": True, "format": "text"},
        {"skip_duplicates": True},
        {"languages": ["de"]},
        {"learn_sites": True},
        {"process": lambda text, _: text[:50] if "the" in text else None},
    ],
    ids=lambda settings: "+".join(settings),
)
def test_the_totals_are_those_of_a_loader_with_the_same_settings(settings):
    sources = [
        EXAMPLES,
        page(1),
        page(1, source="copy.html"),
        RawPage("a.md", "# A\n\nB", media_type="text/markdown"),
    ]
    loader = ReadabilityLoader(sources, mode="chunks", tokenizer=words, **settings)
    chunks = loader.load()
    report = audit(sources, tokenizer=words, **settings)
    assert report.pages == len({chunk.metadata["source"] for chunk in chunks})
    assert report.chunks == len(chunks) == sum(report.chunk_sizes)
    assert report.tokens == sum(words(chunk.page_content) for chunk in chunks)
    assert report.skipped == len(loader.failures)


@pytest.mark.slow
def test_whole_pages_and_promos_count_the_dropped_blocks():
    blocks = [block for path in EXAMPLES.iterdir() for block in extract(path.read_bytes()).blocks]
    report = audit(EXAMPLES, tokenizer=words)
    assert report.whole_tokens == sum(words(block.text) for block in blocks) > report.tokens
    assert report.dropped_tokens == sum(words(block.text) for block in blocks if block.verdict == "drop")
    assert report.promos["subscribe"] == sum(block.role == "subscribe" for block in blocks) > 0
    assert not any(audit(EXAMPLES, promos="keep").promos[role] for role in ("offer", "disclosure"))


def test_chunks_are_counted_by_tenths_of_the_budget():
    pages = [RawPage(f"{size}.txt", "word " * size, media_type="text/plain") for size in (1, 10, 11, 100)]
    assert audit(pages, tokenizer=words, max_tokens=100).chunk_sizes == (2, 1, 0, 0, 0, 0, 0, 0, 0, 1)


def test_failures_are_grouped_by_cause_and_stop_nothing(server):
    server.routes.update({"/wall": reply(WALL), "/good": reply(html(1))})
    paths = [*(f"/gone/{number}" for number in range(5)), "/wall", "/good"]
    report = audit([*map(server.url, paths), "missing.html"], allow_private=True, requests_per_second=None)
    found = [(group.cause, group.pages, group.skipped, len(group.examples)) for group in report.failures]
    assert found == [
        ("http_status 404", 5, False, 3),
        ("not_found", 1, False, 1),
        ("no_content bot_check", 1, True, 1),
    ]
    assert (report.pages, report.failed, report.skipped) == (1, 6, 1)


@pytest.mark.slow
def test_copies_are_grouped_under_the_page_that_skip_duplicates_keeps():
    address = "https://example.com/rules/latest"
    old = page(2, head=f'<link rel="canonical" href="{address}">', source="https://example.com/rules/old")
    pages = [old, page(1), page(1, source="same.html"), page(1, "<p>Printed.</p>", source="near.html")]
    pages.append(page(3, source=address))
    report = audit(pages)
    groups = {group.source: group.examples for group in report.copy_groups}
    assert groups == {"rule-1.html": ("same.html", "near.html"), address: (old.source,)}
    assert "skip_duplicates=True" in str(report)
    without = audit(pages, skip_duplicates=True)
    assert (without.pages, without.chunks) == (2, report.chunks - report.copied_chunks)
    assert {ranked.source for ranked in without.worst_pages} == {"rule-1.html", address}
    assert "skip_duplicates=True" not in str(without)


def test_an_exact_copy_is_neither_ranked_again_nor_a_repeat():
    report = audit([page(1, source=f"{number}.html") for number in range(4)])
    assert (len(report.worst_pages), report.kept_texts, report.copies) == (1, (), 3)


def test_a_page_that_lost_declared_facts_comes_first():
    report = audit([page(1), recipe(2), page(3)], drop_selectors=[".list"])
    first = report.worst_pages[0]
    assert (first.source, summaries(first)) == ("rule-2.html", ["3 declared facts dropped"])
    assert first.doubts[0].quotes == tuple(f"ingredient: {line}" for line in INGREDIENTS)
    assert first.risk > 3 * report.worst_pages[1].risk


def test_a_fact_that_the_page_never_shows_is_told_apart():
    whole, short = (
        audit(recipe(1, shown), keep_selectors=[".list"]) for shown in (INGREDIENTS, INGREDIENTS[:2])
    )
    assert summaries(whole.worst_pages[0]) == []
    assert summaries(short.worst_pages[0]) == ["1 declared fact not in the page's text"]


@pytest.mark.parametrize(
    ("inside", "summary"),
    [("<p hidden>$14.50</p>", "in hidden text"), ("<div id=price></div>", "not in the page's text")],
)
def test_a_price_that_a_reader_cannot_see_is_a_risk(inside, summary):
    product = '{"@type": "Product", "name": "Rule 2", "offers": {"price": "14.50", "priceCurrency": "USD"}}'
    first, second = audit(
        [page(1), page(2, inside, f'<script type="application/ld+json">{product}</script>')]
    ).worst_pages
    assert summaries(first) == [f"1 declared fact {summary}"]
    assert first.risk > 3 * second.risk


def test_much_hidden_text_and_a_short_text_are_risks():
    short = RawPage("short.html", f"<h1>Rule 3</h1>{prose(3, 1)}")
    *doubted, sound = audit([page(1), page(2, f"<div hidden>{prose(9, 8)}</div>"), short]).worst_pages
    assert sound.source == "rule-1.html"
    assert {summaries(ranked)[0].split(maxsplit=2)[2] for ranked in doubted} == {"hidden", "characters kept"}


def losses_with(index, **changes):
    """Of an article of which one block has been dropped, so that no verdict of the model matters."""
    article = extract(html(1))
    blocks = list(article.blocks)
    index = [at for at, block in enumerate(blocks) if block.verdict == "keep"][index]
    blocks[index] = replace(blocks[index], **{"verdict": "drop", "confidence": 0.4, **changes})
    vars(article._views)["blocks"] = tuple(blocks)
    return Losses(article)


def test_a_likely_block_dropped_inside_the_content_is_the_greater_risk():
    inside, around, unlikely = losses_with(3), losses_with(-1), losses_with(3, confidence=0.01)
    assert [doubt.summary for doubt in inside.doubts()] == ["1 doubtful block dropped inside the content"]
    assert [doubt.summary for doubt in around.doubts()] == ["1 doubtful block dropped around the content"]
    assert inside.risk() > around.risk() > unlikely.risk()
    for harmless in (unlikely, losses_with(3, role="offer"), losses_with(3, text="Rule 1")):
        assert list(harmless.doubts()) == []


def test_what_the_caller_drops_is_no_doubt():
    assert (
        audit(page(1, f"<div id=old>{prose(9)}</div>"), drop_selectors=["#old"]).worst_pages[0].doubts == ()
    )


def test_a_page_without_content_is_ranked_with_its_reason():
    (ranked,) = audit(RawPage("wall.html", WALL)).worst_pages
    assert summaries(ranked)[0].startswith("No content. The page is a captcha")


def test_each_site_is_audited_with_its_own_options():
    pages = [
        replace(recipe(seed), source=f"https://{host}/")
        for seed, host in enumerate(["a.example", "b.example"])
    ]
    report = audit(pages, keep_selectors=[".list"], sites={"b.example": Options(drop_selectors=[".list"])})
    assert [(each.source, len(each.doubts)) for each in report.worst_pages] == [
        ("https://b.example/", 1),
        ("https://a.example/", 0),
    ]


@pytest.mark.slow
def test_only_the_worst_pages_are_held_while_the_run_streams(monkeypatch):
    monkeypatch.setattr(tally, "_RANKED_PAGES", 4)
    monkeypatch.setattr(tally, "_HELD_ARTICLES", 2)
    alive = []

    def pages():
        yield from (recipe(seed) if seed == 15 else page(seed) for seed in range(20))
        alive.extend(each for each in gc.get_objects() if type(each) is Article and "Rule" in str(each.title))

    gc.collect()
    worst = audit(pages(), drop_selectors=[".list"]).worst_pages
    assert [ranked.article is not None for ranked in worst] == [True, True, False, False]
    assert worst[0].source == "rule-15.html"
    assert 2 <= len(alive) <= 4


@pytest.mark.slow
def test_workers_change_nothing():
    sources = [EXAMPLES, *map(page, range(4)), recipe(5)]
    assert audit(sources, workers=2) == audit(sources)
