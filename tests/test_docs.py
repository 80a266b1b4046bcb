"""Runs the code in the README and the docs, and checks their links."""

import os
import re
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from readability_loaders.documents.keys import KEYS
from readability_loaders.loading.aliases import ALIASES
from readability_loaders.sources.results import Cause
from tests.api_reference import reference
from tests.documents.pages import WordModel
from tests.settings import DEFAULTS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def code_of(page):
    return re.findall(r"^```python\n(.*?)^```$", text_of(page), re.S | re.M)


@pytest.mark.slow
@pytest.mark.parametrize("page", list(filter(code_of, PAGES)), ids=lambda page: page.name)
def test_the_code_runs(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    if not os.environ.get("READABILITY_TEST_MODEL"):  # the real model is a download
        monkeypatch.setitem(sys.modules, "examples.minilm", SimpleNamespace(MiniLM=WordModel))
    namespace = {"__name__": "docs"}
    for code in code_of(page):
        exec(compile(code, page.name, "exec"), namespace)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text_of(page), flags=re.S)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


@pytest.mark.slow
def test_the_api_reference_is_that_of_the_code():
    assert text_of(ROOT / "docs/api.md") == reference(), "run `python -m tests.api_reference`"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in text_of(PAGES[0])] == []


def test_the_tables_give_every_setting_with_its_default_and_no_other():
    options, rules = (text_of(ROOT / "docs" / name) for name in ("options.md", "rules.md"))
    cells = re.findall(r"^\| (.*?) \|", options, re.M) + re.findall(r"^\| \d \| (.*)", rules, re.M)
    documented = re.findall(r"`(\w+)=([^`]+)`", " ".join(cells))
    assert {name: eval(default) for name, default in documented} == DEFAULTS


@pytest.mark.parametrize(
    ("page", "names"), [("migration.md", ALIASES), ("failures.md", Cause), ("metadata-keys.md", KEYS)]
)
def test_a_reference_page_is_complete(page, names):
    assert [name for name in names if f"`{name}`" not in text_of(ROOT / "docs" / page)] == []
