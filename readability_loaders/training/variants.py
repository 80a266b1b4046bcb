"""Variants of a real page, for what the corpora lack: promos by the body, bare small pages, unknown languages."""

import copy
import string
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
from lxml import etree
from lxml.etree import _Element

from readability_loaders.page.model import Mask, Page
from readability_loaders.training.corpora import Sample
from readability_loaders.training.examples import Example, Studied, example_of, study
from readability_loaders.training.splicing import FEWEST_PARAGRAPHS, OWN, PITCH, Splicer
from readability_loaders.training.written import Written

_SPLICED_WEIGHT = 0.05
_BARE_WEIGHT = 0.3
"""Of a bare page's other blocks, against the same blocks on the real page."""
_CIPHER = str.maketrans(
    string.ascii_letters, "".join(chr(first + step) for first in (0x561, 0x531) for step in range(26))
)
"""Latin letters to Armenian ones: the same text in a language of which the lexicon knows no word."""


def variants_of(
    sample: Sample, studied: Studied, example: Example, written: Sequence[Written], random: Random
) -> Iterator[Example]:
    if sample.page_type not in (None, "article", "documentation") or not (example.labels > 0.9).any():
        return
    variant = _Variant(sample, studied, example, random)
    can_splice = len(variant.paragraphs) >= FEWEST_PARAGRAPHS and sample.page_type != "documentation"
    pitches = [text for text in written if text.is_pitch and text.fold == example.fold]
    language = (studied.metadata.language or "en")[:2].lower()
    pitches = [text for text in pitches if text.language == language] or pitches
    plans = [(True, False), (True, False), (True, True)] if can_splice else []
    for spliced, bare in [*plans, (False, True)]:
        if made := variant.make(random.choice(pitches) if spliced else None, bare=bare):
            yield made


class _Variant:
    def __init__(self, sample: Sample, studied: Studied, example: Example, random: Random) -> None:
        self._sample, self._studied, self._example, self._random = sample, studied, example, random
        self._page = studied.page
        self._places = {element: place for place, element in enumerate(self._page.elements[0].iter())}
        self.paragraphs = self._body_paragraphs()

    def make(self, pitch: Written | None, *, bare: bool) -> Example | None:
        random = self._random
        root = copy.deepcopy(self._page.elements[0])
        self._copies = list(root.iter())
        paragraphs = self.paragraphs
        if bare:
            paragraphs = paragraphs[: random.randint(FEWEST_PARAGRAPHS, 7)]
            self._strip(root, paragraphs if pitch else None)
        if pitch:
            metadata = self._studied.metadata
            topics = [word for word in (metadata.title or "").split() if len(word) > 4] or ["news"]
            text = pitch.filled(metadata.site_name or self._sample.site, random.choice(topics))
            Splicer([self._copy_of(node) for node in paragraphs], random).splice(
                "".join(filter(str.isprintable, text))
            )
        is_ciphered = random.random() < (0.3 if bare else 0.12)
        changed = study([_ciphered(root) if is_ciphered else root], None if bare else self._sample.url)
        return self._labelled(changed, bare=bare, is_ciphered=is_ciphered) if changed.page.texts else None

    def _labelled(self, changed: Studied, *, bare: bool, is_ciphered: bool) -> Example:
        page, example = changed.page, self._example
        labels, weights = np.zeros((2, len(page.texts)))
        if bare:
            texts = (
                [text.translate(_CIPHER) for text in self._page.texts] if is_ciphered else self._page.texts
            )
            originals = {text: block for block, text in enumerate(texts)}
            counts = Counter(texts)
            for block, text in enumerate(page.texts):
                if counts[text] == 1 and example.weights[originals[text]]:
                    labels[block] = example.labels[originals[text]]
                    weights[block] = page.lengths[block] + 60
            weights *= _BARE_WEIGHT / max(weights.sum(), 1)
        own, pitched = _marked(page, OWN), _marked(page, PITCH)
        for blocks, label in ((own, 1), (pitched, 0)):
            labels[blocks], weights[blocks] = label, _SPLICED_WEIGHT / max(blocks.sum(), 1)
        return example_of(self._sample, changed, labels, weights, is_variant=True)

    def _copy_of(self, node: int) -> _Element:
        return self._copies[self._places[self._page.elements[node]]]

    def _body_paragraphs(self) -> list[int]:
        """The content paragraphs of the element that has most of them."""
        page = self._page
        tags, parents = page.outline.tags, page.outline.parents
        nodes = dict.fromkeys(page.nodes[(self._example.labels > 0.9) & (page.lengths > 60)].tolist())
        paragraphs = [node for node in nodes if tags[node] == "p" and page.elements[node] in self._places]
        for body, _ in Counter(parents[node] for node in paragraphs).most_common(1):
            if tags[body] not in ("body", "html"):
                return [node for node in paragraphs if parents[node] == body]
        return []

    def _strip(self, root: _Element, paragraphs: list[int] | None) -> None:
        """Cuts the article short, and takes away most of what surrounds it, and often its metadata and names."""
        page, boxes, random = self._page, self._example.reading.boxes, self._random
        wanted = (self._example.labels > 0.5) | (
            self._example.weights == 0
        ) & self._studied.findings.marks.kept
        if paragraphs:
            cut_off = wanted & (page.nodes > paragraphs[-1])
        else:
            length = (page.lengths * wanted).cumsum()
            cut_off = wanted & (length - page.lengths > random.choice([150, 300, 600, 1200, 3000]))
        stays, goes = boxes.totals(np.array([wanted & ~cut_off, cut_off]))
        share = random.choice([0.3, 0.5, 0.7])
        for box in np.flatnonzero(stays == 0).tolist():
            doomed = goes[box] > 0 or random.random() < share
            if doomed and box and page.elements[boxes.tops[box]] in self._places:
                self._copy_of(boxes.tops[box]).clear(keep_tail=True)
        if random.random() < 0.7:
            etree.strip_elements(root, "meta", "script", "link", "img", "svg", with_tail=False)
        if random.random() < 0.6:
            # With its class goes the rule that hid it.
            for hidden in page.hidden:
                if page.elements[hidden.node] in self._places:
                    self._copy_of(hidden.node).clear(keep_tail=True)
            etree.strip_attributes(root, "class", "id", "role", "itemprop")


def _ciphered(root: _Element) -> _Element:
    etree.strip_elements(root, "script", "meta", with_tail=False)
    for element in root.iter():
        if isinstance(element.tag, str) and element.tag != "style" and element.text:
            element.text = _cipher(element.text)
        if element.tail:
            element.tail = _cipher(element.tail)
    return root


def _cipher(text: str) -> str:
    """lxml reads control characters but will not write them."""
    return "".join(letter if letter.isprintable() else " " for letter in text.translate(_CIPHER))


def _marked(page: Page, mark: str) -> Mask:
    marked = set(page.elements[0].xpath(f"//*[@{mark}]"))
    nodes = [node for node, element in enumerate(page.elements) if element in marked]
    return page.within(np.array(nodes, dtype=np.int64))[page.nodes]
