"""Labels of whole pages, written parts, and the judge's weights."""

import json
import re
from random import Random

import numpy as np
import pytest
from lxml import etree

from readability_loaders.extraction.judge.signals import SIGNALS
from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.parse import parse
from readability_loaders.roles import BOILERPLATE, CONTENT
from readability_loaders.training.block_labels import SHIPPED_PAGES, UNLABELLED, checksum, whole_roles_of
from readability_loaders.training.corpora import read_text
from readability_loaders.training.examples import Targets
from readability_loaders.training.judge_weights import SignalRows, fit_weights, rows_of
from readability_loaders.training.written_parts import part_names, part_roles, write_part
from tests.extraction.judge.scored import scored, story

TEXTS = {slot: ["Some <real> text"] for slot in ("prose", "sentence", "heading", "words", "bio")}


def test_the_shipped_pages_hold_no_text_and_no_page_of_a_set_that_is_only_measured():
    rows = [json.loads(line) for line in read_text(SHIPPED_PAGES).splitlines()]
    assert {key for row in rows for key in row} == {"corpus", "page", "checksums", "labels"}
    assert {row["corpus"] for row in rows} == {"wcxb", "trafilatura", "world", "facts"}


def test_a_pages_labels_follow_the_text_when_its_blocks_change():
    labelled = [("Home", BOILERPLATE), ("Lamp", BOILERPLATE), ("Lamp", CONTENT), ("£49", CONTENT)]
    labels = [(checksum(text), role) for text, role in labelled]
    page = flatten(parse("<p>New</p><p>Lamp</p><p>Lamp</p><p>£49</p><p>£49</p>"))
    assert whole_roles_of(page, labels).tolist() == [UNLABELLED, BOILERPLATE, CONTENT, CONTENT, CONTENT]


@pytest.mark.parametrize("name", sorted(set(part_names(whole_pages=True))))
def test_a_written_part_is_labelled_and_has_no_grammar_left(name):
    for seed in range(8):
        html = b"".join(map(etree.tostring, write_part(name, TEXTS, Random(seed))))
        page = flatten(parse(html))
        assert (part_roles(page) >= 0).all() and b"<real>" not in html
        assert not re.search(r"\{(?!id\})|\(\(|\)\)|\[(?:prose|person|user)\]", " ".join(page.texts))


def rows_where(name, *, as_content, as_other):
    columns = np.array([[float(other == name)] * 50 for other in SIGNALS])
    return [SignalRows(columns, np.full(50, as_content), np.full(50, as_other), fold=0)]


def test_a_weight_follows_the_costs_but_keeps_its_sign():
    defaults = {name: signal.weight for name, signal in SIGNALS.items()}
    even = fit_weights(rows_where("caption", as_content=20.0, as_other=10.0))
    assert even == pytest.approx(defaults | {"caption": np.log(2)}, abs=0.02)
    assert fit_weights(rows_where("caption", as_content=0.0, as_other=10.0))["caption"] == 0


def test_a_lost_line_costs_more_than_a_stray_one_and_most_on_a_product():
    page, _ = scored(story())
    size = len(page.likely)
    targets = Targets.of_content(np.full(size, 0.5), np.ones(size))
    article, product = (rows_of(page, targets, kind, 0) for kind in ("article", "product"))
    assert product.as_content.min() > article.as_content.min() > article.as_other.max()
