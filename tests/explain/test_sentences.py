import re

from readability_loaders.explain.sentences import SENTENCES
from readability_loaders.reasons import Code
from tests.explain.pages import ROOT


def test_every_code_has_a_sentence():
    assert set(SENTENCES) == set(Code)


def test_the_manual_lists_each_code_once_with_its_sentence():
    rows = re.findall(r"^\| `(\w+)` \| (.+?) \|", (ROOT / "docs/reasons.md").read_text("utf-8"), re.MULTILINE)
    assert sorted(rows) == sorted(SENTENCES.items())
