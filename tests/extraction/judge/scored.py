"""Runs the judge on scores that the page itself states, so that a test depends on no model file. The
signals have their default weights.

An element's `data-p` is the probability of content for the blocks in it, `data-promo` that of a promo, and
`data-other` that of a bio or boilerplate. The nearest one counts.
"""

from typing import NamedTuple

import numpy as np
from lxml import etree

from readability_loaders.extraction.judge.by_model import verdicts_from
from readability_loaders.extraction.judge.deferred_rules import DeferredRules
from readability_loaders.extraction.judge.signals import columns_of
from readability_loaders.extraction.judge.signals.scored_page import ScoredPage
from readability_loaders.extraction.metadata import read_metadata
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.model.features import PageInputs
from readability_loaders.extraction.model.models import RoleScores, Scores
from readability_loaders.extraction.model.role_words import LEARNT_ROLES
from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.parse import parse
from readability_loaders.options import Options
from readability_loaders.roles import ROLES
from tests.extraction.readability.prose import MORE, STORY, TITLE

UNLIKELY_TYPE = -9.0
NOTE = "The tide tables were printed in March."


class Verdict(NamedTuple):
    kept: bool
    reason: str
    role: str
    is_promo_in_content: bool


def sure(texts):
    return "".join(f'<p data-p="0.99">{text}</p>' for text in texts)


def doubtful(probability, tag="p", attributes=""):
    return f'<{tag} data-p="{probability}" {attributes}>{NOTE}</{tag}>'


def story(amid="", after=""):
    """The edge of the story is no container's edge, so only its run of sure text has a say."""
    padding = f"<p>{' '.join(MORE)}</p>" * 2
    return f"<h1>{TITLE}</h1>{sure(STORY[:2])}{amid}{sure(STORY[2:])}{after}{padding}"


def scored(body, *, head="", forum=UNLIKELY_TYPE, manual=UNLIKELY_TYPE, catalogue=0.0, **options):
    html = f"<html><head><title>{TITLE}</title>{head}</head><body>{body}</body></html>"
    page, tree = flatten(parse(html)), etree.fromstring(html, etree.HTMLParser())
    elements = [tree.xpath(page.outline.xpath(node))[0] for node in page.nodes.tolist()]

    def stated(name, default):
        found = (element.xpath(f"ancestor-or-self::*[@data-{name}][1]/@data-{name}") for element in elements)
        return [values[0] if values else default for values in found]

    def numbers(name):
        return np.array(stated(name, 0.001), dtype=float)

    odds = np.array([[ROLES[role] == name for name in stated("role", "")] for role in LEARNT_ROLES], float)
    roles = RoleScores(numbers("promo"), numbers("other"), odds)
    scores = Scores(numbers("p"), np.zeros(len(elements)), forum, manual, roles, catalogue)
    metadata, settings = read_metadata(page, None), Options(**options)
    rules = DeferredRules(page, metadata, settings)
    inputs = PageInputs(page, metadata, Evidence.of(page, metadata), lambda: rules.findings)
    return ScoredPage(inputs, scores, settings.keep_threshold, settings.promo_threshold), rules


def judged(body, **options):
    """Each block's verdict, by its text. Of blocks with the same text, the last one's."""
    page, rules = scored(body, **options)
    marks, promos = verdicts_from(page, {}, rules)
    return {
        text: Verdict(bool(marks.kept[n]), marks.reasons[n].code, ROLES[marks.roles[n]], bool(promos[n]))
        for n, text in enumerate(rules.page.texts)
    }


def signal(name, body, text=NOTE, **options):
    """One signal's value for the last block with this text."""
    page, rules = scored(body, **options)
    column = dict(columns_of(page)).get(name, np.zeros(len(rules.page.texts)))
    return float(dict(zip(rules.page.texts, column, strict=True))[text])


def kept(body, **options):
    return [text for text, verdict in judged(body, **options).items() if verdict.kept]
