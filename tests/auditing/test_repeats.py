"""Text on many pages, and whether the setting that comes with it does what it says."""

import pytest

from readability_loaders import audit
from readability_loaders.auditing import repeats
from tests.auditing.pages import FOOTER, NOTICE, page, prose

KEEP = {"keep_selectors": ["article"]}


def kept(pages, **settings):
    return [(each.text, each.pages) for each in audit(pages, **KEEP, **settings).kept_texts]


def settings_of(change):
    return eval(f"dict({change.keyword})")


@pytest.mark.slow
def test_kept_text_counts_once_a_page_and_its_pattern_drops_it():
    pages = [page(seed, f"<h2>Summary</h2><p>{NOTICE}</p>" * (seed % 3)) for seed in range(6)]
    (found,) = audit(pages, **KEEP).kept_texts
    assert (found.text, found.pages) == (NOTICE, 4)
    assert kept(pages, **settings_of(found.change)) == []
    assert kept(pages[:3]) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("label", "endings"),
    [
        ("Available Languages:", [" en | fr", " en | ja", " en | fr | ja"]),
        ("Status:", [" stable", " beta"]),
        ("翻訳済み言語：", ["en", "ja"]),
    ],
)
def test_a_label_whose_text_varies_a_little_is_one_row(label, endings):
    pages = [page(seed, f"<p>{label}{endings[seed % len(endings)]}</p>") for seed in range(9)]
    (found,) = audit(pages, **KEEP).kept_texts
    assert (found.text, found.pages) == (f"{label} …", 9)
    assert kept(pages, **settings_of(found.change)) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "line", ["<p>Price: ${}.99</p>", "<p>Note: rule {} has an exception for ferries.</p>"]
)
def test_a_label_before_each_pages_own_fact_is_no_repeat(line):
    assert kept([page(seed, line.format(seed)) for seed in range(9)]) == []


def test_a_label_with_one_text_is_quoted_whole():
    assert kept([page(seed, "<p>Status: stable</p>") for seed in range(4)]) == [("Status: stable", 4)]


@pytest.mark.slow
def test_each_dropped_text_comes_with_a_setting_that_keeps_it():
    pages = list(map(page, range(3)))
    dropped = audit(pages).dropped_texts
    assert [(each.text, each.pages) for each in dropped] == [(FOOTER, 3), ("Tide tables", 3)]
    for each in dropped:
        assert each.text in [text.text for text in audit(pages, **settings_of(each.change)).kept_texts]


def test_a_caption_gets_its_switch_and_the_callers_own_drop_gets_none():
    inside = (
        f"<figure><img src=a.png><figcaption>The quay at dawn</figcaption></figure><p id=old>{NOTICE}</p>"
    )
    report = audit([page(seed, inside) for seed in range(3)], captions=False, drop_selectors=["#old"])
    changes = {each.text: each.change for each in report.dropped_texts}
    assert (changes["The quay at dawn"].flag, changes[NOTICE]) == ("--captions", None)
    assert "One of your drop_selectors" in str(report)


@pytest.mark.slow
def test_rare_texts_are_forgotten_and_a_late_common_one_is_still_found(monkeypatch):
    monkeypatch.setattr(repeats, "_MOST_COUNTED", 60)
    counter, add = [], repeats.RepeatCounter.add
    monkeypatch.setattr(
        repeats.RepeatCounter, "add", lambda *call: (add(*call), counter.append(len(call[0]._kept)))
    )
    pages = [page(seed, f"<p>{NOTICE}</p>" if seed >= 12 else prose(-seed - 1, 1)) for seed in range(24)]
    assert kept(pages) == [(NOTICE, 12)]
    assert max(counter) <= 60
