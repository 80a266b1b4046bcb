"""Small pages, one for each kind of fault that extractors are known for. See cases/README.md."""

import json
import re
from pathlib import Path

import pytest

from readability_loaders import extract

CASES = sorted((Path(__file__).parent / "cases").glob("*.json"))


def test_the_cases_are_there():
    assert len(CASES) >= 27


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_case(path):
    case = json.loads(path.read_bytes())
    article = extract(path.with_suffix(".html").read_bytes(), case["url"], links=True, images=True)
    text = " ".join(article.text.split())

    assert [snippet for snippet in case["with"] if snippet not in text] == []
    assert [snippet for snippet in case.get("without", ()) if snippet in text] == []
    assert [snippet for snippet in case.get("once", ()) if text.count(snippet) != 1] == []
    assert [part for part in case.get("markdown_with", ()) if part not in article.markdown] == []
    assert [rule for rule in case.get("markdown_matches", ()) if not re.search(rule, article.markdown)] == []
    metadata = {
        "title": article.title,
        "authors": list(article.authors),
        "site_name": article.site_name,
        "published": article.published and article.published[:10],
    }
    expected = {name: case[name] for name in metadata if name in case}
    assert {name: metadata[name] for name in expected} == expected
    assert [name for name in case.get("absent", ()) if metadata[name]] == []
