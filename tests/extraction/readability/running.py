"""Runs the rules alone on a fragment of a body."""

from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.parse import parse
from readability_loaders.extraction.readability import RuleConstants, apply_rules, structural_promos
from tests.extraction.readability.prose import TITLE, document


class Run:
    def __init__(self, body, *, byline=None, **constants):
        self.page = page = flatten(parse(body if body.startswith("<html") else document(body)))
        self.headline = [block for block, text in enumerate(page.texts) if text == TITLE]
        bylines = [block for block, text in enumerate(page.texts) if text == byline]
        self.findings = apply_rules(page, RuleConstants(**constants), headline=self.headline, byline=bylines)
        self.marks = self.findings.marks
        self.kept = self._texts(self.marks.kept)
        self.winner = page.outline.ids[self.marks.container] or page.outline.tags[self.marks.container]

    def reason(self, text):
        return self.marks.reasons[self.page.texts.index(text)]

    def origin(self, text):
        return self.marks.origins[self.page.texts.index(text)]

    def node(self, name):
        return self.page.outline.ids.index(name)

    def score(self, name):
        return self.findings.scores[self.node(name)]

    def promos(self):
        return self._texts(structural_promos(self.page, self.findings, self.headline))

    def _texts(self, blocks):
        return [self.page.texts[block] for block in blocks.nonzero()[0]]
