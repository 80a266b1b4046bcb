"""What the models are told about class names and about records."""

import pytest

from readability_loaders.extraction.metadata import read_metadata
from readability_loaders.extraction.model.element_names import GROUPS
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.model.name_groups import NAME_GROUPS
from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.parse import parse


def evidence_of(html):
    page = flatten(parse(html))
    return Evidence.of(page, read_metadata(page, None))


def groups_of(attributes):
    evidence = evidence_of(f"<p>Before</p><div {attributes}>Text</div>")
    found = evidence.names.container_groups[evidence.containers.own[1]]
    return {GROUPS[group].removeprefix("name_") for group in found.nonzero()[0]}


@pytest.mark.parametrize(
    ("attributes", "groups"),
    [
        ('class="entry-content"', {"content"}),
        ('role="contentinfo"', {"footer"}),
        ('class="commentary"', {"content"}),
        ('class="comments"', {"comments"}),
        ('class="mainfooter"', {"footer"}),
        ('class="preview"', set()),
        ('class="research"', set()),
        ('class="productivity"', set()),
    ],
)
def test_a_name_is_known_by_its_whole_word(attributes, groups):
    assert groups_of(attributes) == groups


def test_no_listed_word_is_taken_for_another():
    listed = {name: words.split() for name, words in NAME_GROUPS.items()}
    for word in {word for words in listed.values() for word in words} - {"hidden", "hide"}:
        assert groups_of(f'class="{word}"') == {name for name in listed if word in listed[name]}, word


@pytest.mark.parametrize(
    "record",
    [
        '<div class="card"><h3>Lamp {0}</h3><div><p>£{0}</p></div></div>',
        "<li><div>Weight {0}</div><div>{0} kg</div></li>",
        "<article><div><p>Flat {0}</p></div><p>{0} rooms</p></article>",
    ],
)
def test_the_blocks_of_a_repeated_small_container_are_one_record(record):
    records = evidence_of(f"<p>Lead</p><div>{''.join(map(record.format, range(3)))}</div>").records.tolist()
    assert records[1::2] == records[2::2] and len(set(records)) == 4


def test_a_lone_box_and_long_sections_are_no_records():
    section = f"<section><h2>Tides</h2><p>{'High water. ' * 50}</p></section>"
    assert len(set(evidence_of(f"<div><p>One</p><p>Two</p></div>{section * 2}").records.tolist())) == 6
