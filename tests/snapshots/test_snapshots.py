"""Whole pages against the Markdown and metadata that they gave before. See README.md in this folder."""

import json
from pathlib import Path

import pytest

from readability_loaders import RawPage
from readability_loaders.langchain import ReadabilityLoader

HERE = Path(__file__).parent
PAGES = sorted((HERE / "pages").glob("*.html"))
EXPECTED = HERE / "expected"


def snapshots_of(page):
    """The text of each of the page's snapshots, by file name."""
    [document] = ReadabilityLoader(RawPage(f"https://example.com/{page.name}", page.read_bytes())).load()
    metadata = json.dumps(document.metadata, ensure_ascii=False, indent=2, sort_keys=True)
    return {f"{page.stem}.md": document.page_content + "\n", f"{page.stem}.json": metadata + "\n"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_page_gives_its_snapshots(page, pytestconfig):
    for name, text in snapshots_of(page).items():
        if pytestconfig.getoption("update_expected"):
            (EXPECTED / name).write_text(text, encoding="utf-8", newline="\n")
        assert text == (EXPECTED / name).read_text(encoding="utf-8"), (
            f"{name} changed. If that is meant, run: pytest tests/snapshots --update-expected"
        )


def test_every_snapshot_has_its_page():
    assert {path.stem for path in EXPECTED.iterdir()} == {page.stem for page in PAGES}
