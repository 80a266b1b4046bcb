"""The shipped model on the pages of kinds/, which it was not trained on."""

from importlib import import_module
from pathlib import Path

import pytest

from readability_loaders import extract

KINDS = sorted(path.stem for path in (Path(__file__).parent / "kinds").glob("[a-z]*.py"))
CASES = {
    f"{kind}/{name}": case
    for kind in KINDS
    for name, *case in import_module(f"tests.extraction.kinds.{kind}").CASES
}
KNOWN_LEAKS = {
    "author_boxes/two-cards",
    "comment_trees/indented-tables",
    "later_articles/addresses-in-data",
    "later_articles/hashed",
    "long_bios/after-a-rule",
    "qr_codes/beside-a-step",
    "qr_codes/figure",
    "thread_buttons/vbulletin",
}


@pytest.mark.parametrize("name", CASES)
def test_nothing_is_lost_and_only_the_known_pages_leak(name):
    html, must_have, must_lack = CASES[name]
    markdown = extract(html).markdown
    assert [text for text in must_have if text not in markdown] == []
    assert any(text in markdown for text in must_lack) == (name in KNOWN_LEAKS)
