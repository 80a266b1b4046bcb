"""Makes altered copies of a real page, for what the corpora lack: promos, small pages, other languages.

A "spliced" variant has a promo inserted. A "bare" one is the real page with most of it removed. A "plain" one
is a new, small page built from the real page's text. A "part" is model-written markup, such as a bio.
"""

import copy
import re
import string
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np
from lxml import etree
from lxml.etree import _Element

from readability_loaders.extraction.page.arrays import Floats, Mask, Page
from readability_loaders.roles import BIO, COMMENT, CONTENT, TEASER
from readability_loaders.training.corpora import Sample
from readability_loaders.training.examples import Example, Studied, Targets, example_of, study
from readability_loaders.training.plain_pages import PlainPage
from readability_loaders.training.splicing import (
    FEWEST_PARAGRAPHS,
    INNER_PROMO,
    OWN,
    PROMO,
    Splicer,
    writable,
)
from readability_loaders.training.written import Written
from readability_loaders.training.written_parts import part_names, part_roles, put_part, write_part

_OWN_WEIGHT = 0.2
"""The weight of article text that was moved or inserted. Losing it is worse than keeping a promo."""
_PROMO_WEIGHT = 0.04
"""The weight of an inserted promo."""
_SHARED_PROMO_FACTOR = 0.3
"""A factor on the content model's weight for a promo that the role model is trained on too."""
_SPLICED_ROLE_WEIGHT = 0.5
"""The role model's weight for an inserted promo or paragraph."""
_HASHED_WEIGHT = 0.6
"""A factor on the weights of a page whose class names are hashed."""
_BARE_WEIGHT = 0.3
"""The total weight of the blocks that a bare page keeps from the real page."""
_PLAIN_WEIGHT = 0.025
"""The base weight of each block of a plain page."""
_PART_WEIGHTS = {True: 0.06, False: 0.18}
"""The weight of a part's block, by whether it is content. It is divided by the root of their number."""
_PART_ROLE_WEIGHT = 1.5

_PLAIN_PAGES = 2
"""How many plain pages are made from each real page."""
_PAGES_WITH_A_PART = 3

_TYPE_OF_PART = {"thread": "forum", "cards": "collection", "product": "product", "operation": "documentation"}
_SENTENCE = re.compile(r".{25,140}?[.!?。]")
_POST = re.compile("post|message|reply|answer", re.I)
_CIPHER = str.maketrans(
    string.ascii_letters, "".join(chr(first + step) for first in (0x561, 0x531) for step in range(26))
)
"""Maps Latin letters to Armenian ones, to imitate a language of which the lexicon knows no word."""


def variants_of(
    sample: Sample, studied: Studied, example: Example, written: Sequence[Written], random: Random
) -> Iterator[Example]:
    if not (example.weights[example.labels > 0.8]).any():
        return
    variant = _Variant(sample, studied, example, written, random)
    can_splice = len(variant.paragraphs) >= FEWEST_PARAGRAPHS and sample.page_type in (None, "article")
    plans = [(True, False), (True, True)] if can_splice else []
    if sample.page_type in (None, "article", "documentation", "service"):
        plans += [(False, True)]
    made = [variant.make(spliced=spliced, bare=bare) for spliced, bare in plans]
    if sample.page_type in (None, "article", "documentation", "service"):
        made += [variant.plain() for _ in range(1 if sample.set_name == "manuals" else _PLAIN_PAGES)]
        made += [variant.with_part(on_plain_page=True) for _ in range(_PAGES_WITH_A_PART)]
    if can_splice and random.random() < 0.5:
        made.append(variant.with_part(on_plain_page=False))
    if sample.page_type in (None, "article", "documentation", "forum") or random.random() < 0.5:
        made.append(variant.with_hashed_classes())
    if sample.page_type == "forum":
        made.append(variant.as_comments())
    elif sample.page_type in (None, "article"):
        made.append(variant.outweighed())
    yield from filter(None, made)


class _Variant:
    def __init__(
        self, sample: Sample, studied: Studied, example: Example, written: Sequence[Written], random: Random
    ) -> None:
        self._sample, self._studied, self._example, self._random = sample, studied, example, random
        self._page = studied.page
        self._places = {element: place for place, element in enumerate(self._studied.elements[0].iter())}
        self._copies: list[_Element] = []
        self._wanted = (example.labels > 0.5) | (example.weights == 0) & studied.kept_by_rules
        promos = [text for text in written if text.role != CONTENT and text.fold == example.fold]
        language = (studied.metadata.language or "en")[:2].lower()
        self._promos = [text for text in promos if text.language == language] or promos
        others = [text for text in written if text.role == CONTENT and text.fold == example.fold]
        self._digressions = [text for text in others if text.language == language] or others
        self._roles_put_in: list[int] = []
        self.paragraphs = self._body_paragraphs()

    def make(self, *, spliced: bool, bare: bool) -> Example | None:
        random = self._random
        root = self._copy()
        paragraphs = self.paragraphs[: random.randint(FEWEST_PARAGRAPHS, 7) if bare else None]
        if bare:
            self._strip(root, paragraphs if spliced else None)
        left = [element for element in map(self._copy_of, paragraphs) if element.getparent() is not None]
        if len(left) >= (FEWEST_PARAGRAPHS if spliced else 1):
            splicer = Splicer(left, random)
            if spliced:
                if self._digressions and random.random() < 0.25:
                    splicer.digress(random.choice(self._digressions).text)
                splicer.splice(self._promo())
            else:
                splicer.rearrange()
                if random.random() < 0.35:
                    splicer.add_notices([self._promo() for _ in range(random.randint(2, 3))])
        is_ciphered = random.random() < (0.3 if bare else 0.12)
        changed = study([_ciphered(root) if is_ciphered else root], None if bare else self._sample.url)
        return self._labelled(changed, bare=bare, is_ciphered=is_ciphered) if changed.page.texts else None

    def plain(self) -> Example | None:
        root, paragraphs = self._plain_page()
        if root is None:
            return None
        random = self._random
        if paragraphs:
            splicer, choice = Splicer(paragraphs, random), random.random()
            if choice < 0.45 and len(paragraphs) >= FEWEST_PARAGRAPHS:
                splicer.splice(self._promo())
            elif choice < 0.25:
                splicer.promo_beside(self._promo())
            else:
                splicer.rearrange()
                if random.random() < 0.5:
                    splicer.add_notices([self._promo() for _ in range(random.randint(2, 3))])
        changed = study([_ciphered(root) if random.random() < 0.25 else root], None)
        return self._spliced(changed, *_plain_labels(changed.page)) if changed.page.texts else None

    def with_part(self, *, on_plain_page: bool) -> Example | None:
        """The page, or a plain one made from it, with one of the written parts."""
        random, texts = self._random, self._texts_for_parts()
        if on_plain_page:
            root, paragraphs = self._plain_page()
        else:
            root, paragraphs = self._copy(), [*map(self._copy_of, self.paragraphs)]
        if root is None or not paragraphs or not all(texts.values()):
            return None
        name = random.choice(part_names(whole_pages=on_plain_page))
        put_part(name, write_part(name, texts, random), paragraphs, random)
        changed = study([root], None if on_plain_page else self._sample.url)
        if not changed.page.texts:
            return None
        roles = part_roles(changed.page)
        is_part = roles >= 0
        labels, weights = _plain_labels(changed.page) if on_plain_page else np.zeros((2, len(roles)))
        labels[is_part], weights[is_part] = roles[is_part] == CONTENT, 0
        for is_content, weight in _PART_WEIGHTS.items():
            alike = is_part & ((roles == CONTENT) == is_content)
            weights[alike] = weight / np.sqrt(max(alike.sum(), 1))
        targets = Targets.of_content(labels, weights)
        is_taught = is_part & ~np.isin(roles, (COMMENT, TEASER))  # position tells these, not wording
        targets.roles[is_taught] = roles[is_taught]
        targets.role_weights[is_taught] = _PART_ROLE_WEIGHT / np.sqrt(max(is_taught.sum(), 1))
        page_type = _TYPE_OF_PART.get(name, self._sample.page_type)
        return example_of(replace(self._sample, page_type=page_type), changed, targets, is_variant=True)

    def _texts_for_parts(self) -> dict[str, list[str]]:
        page, is_content = self._page, self._example.labels > 0.8
        blocks = [(page.texts[block], page.kinds[block]) for block in np.flatnonzero(is_content).tolist()]
        prose = [text for text, kind in blocks if kind == "paragraph" and 80 < len(text) < 700]
        # Use the second half, which a plain page seldom shows, so that the part does not repeat the page.
        prose = prose[len(prose) // 2 :] if len(prose) > 7 else []
        words = " ".join(prose).split()
        return {
            "prose": prose,
            "sentence": [found.strip() for text in prose for found in _SENTENCE.findall(text)],
            "heading": [" ".join(words[at : at + 2 + at % 5]).capitalize() for at in range(0, len(words), 7)],
            "words": [word.strip(".,").capitalize() for word in words if 4 < len(word) < 15],
            "bio": [text.filled(self._sample.site, "business") for text in self._promos if text.role == BIO],
        }

    def _plain_page(self) -> tuple[_Element | None, list[_Element]]:
        """The root of a plain page with a stretch of this page's content, and its paragraphs."""
        page, metadata = self._page, self._studied.metadata
        wanted = (self._example.labels > 0.8) & (page.link_densities < 0.5)
        wanted[[*metadata.headline_blocks, *metadata.byline_blocks]] = False
        if not metadata.title or page.lengths @ wanted < 300:
            return None, []
        plain = PlainPage(page, self._studied.elements, wanted, ~self._wanted, self._random)
        return plain.root, plain.build(metadata.title, metadata.site_name or self._sample.site).findall("p")

    def outweighed(self) -> Example | None:
        """The page with its article cut short, beside long comments or teasers. None if it has none."""
        page, example = self._page, self._example
        is_other_prose = (page.lengths > 100) & (page.link_densities < 0.3) & ~self._wanted
        if page.lengths[is_other_prose].sum() < 800:
            return None
        root = self._copy()
        length = (page.lengths * self._wanted).cumsum() - page.lengths
        cut_off = self._wanted & (length > self._random.choice([400, 700, 1000]))
        stays, goes = example.evidence.containers.totals(np.array([self._wanted & ~cut_off, cut_off]))
        self._clear(example.evidence.containers.tops[(stays == 0) & (goes > 0)].tolist())
        changed = study([root], self._sample.url)
        return self._labelled(changed, bare=True, is_ciphered=False) if changed.page.texts else None

    def as_comments(self) -> Example | None:
        """The forum thread with "comment" for "post" in its classes and ids, as on a link aggregator."""
        root = self._copy()
        for element in root.iter(etree.Element):
            for attribute in ("class", "id"):
                if _POST.search(names := element.get(attribute, "")) and names.isprintable():
                    element.set(attribute, _POST.sub("comment", names))
        changed, example = study([root], self._sample.url), self._example
        if changed.page.texts != self._page.texts:
            return None
        targets = Targets.of_content(example.labels, example.weights / 3)
        return example_of(self._sample, changed, targets, is_variant=True)

    def with_hashed_classes(self) -> Example | None:
        """The page with each class name replaced by a hash, as some build tools do."""
        root = self._copy()
        for element in root.iterfind(".//*[@class]"):
            hashes = (f"c{zlib.crc32(name.encode()):x}" for name in element.get("class", "").split())
            element.set("class", " ".join(hashes))
        changed, example = study([root], self._sample.url), self._example
        places = {key: block for block, key in enumerate(_numbered(self._page.texts))}
        originals = np.array([places.get(key, -1) for key in _numbered(changed.page.texts)], dtype=np.int64)
        weights = _HASHED_WEIGHT * (originals >= 0)
        targets = Targets(
            example.labels[originals],
            example.weights[originals] * weights,
            example.roles[originals],
            example.role_weights[originals] * weights / 4,
        )
        return example_of(self._sample, changed, targets, is_variant=True) if len(originals) else None

    def _promo(self) -> str:
        metadata, random = self._studied.metadata, self._random
        topics = [word for word in (metadata.title or "").split() if len(word) > 4] or ["news"]
        promo = random.choice(self._promos)
        self._roles_put_in.append(promo.role)
        return writable(promo.filled(metadata.site_name or self._sample.site, random.choice(topics)))

    def _spliced(self, changed: Studied, labels: Floats, weights: Floats) -> Example:
        """The example for a page with inserted promos.

        Only the role model learns from a promo inside the body. The content model would learn to drop
        paragraphs from the middle of articles.
        """
        page, targets = changed.page, Targets.of_content(labels, weights)
        weights[_marked(page, INNER_PROMO)] = 0
        is_promo = _marked(page, PROMO, INNER_PROMO)
        is_own = _marked(page, OWN) & ~is_promo
        targets.role_weights[np.flatnonzero(is_own)[[0, -1] if is_own.any() else []]] = _SPLICED_ROLE_WEIGHT
        if len(self._roles_put_in) == 1:
            weights[is_promo] *= _SHARED_PROMO_FACTOR
            targets.roles[is_promo] = self._roles_put_in[0]
            targets.role_weights[is_promo] = _SPLICED_ROLE_WEIGHT / max(is_promo.sum(), 1)
        self._roles_put_in.clear()
        return example_of(self._sample, changed, targets, is_variant=True)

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
        for mark, weight in ((OWN, _OWN_WEIGHT), (PROMO, _PROMO_WEIGHT)):
            blocks = _marked(page, mark)
            labels[blocks], weights[blocks] = mark == OWN, weight / np.sqrt(max(blocks.sum(), 1))
        return self._spliced(changed, labels, weights)

    def _copy(self) -> _Element:
        root = copy.deepcopy(self._studied.elements[0])
        self._copies = list(root.iter())
        return root

    def _clear(self, nodes: list[int]) -> None:
        for node in nodes:
            if node and self._studied.elements[node] in self._places:  # only the first root was copied
                self._copy_of(node).clear(keep_tail=True)

    def _copy_of(self, node: int) -> _Element:
        return self._copies[self._places[self._studied.elements[node]]]

    def _body_paragraphs(self) -> list[int]:
        """The content paragraphs of the element that has most of them."""
        page = self._page
        tags, parents = page.outline.tags, page.outline.parents
        nodes = dict.fromkeys(page.nodes[(self._example.labels > 0.8) & (page.lengths > 45)].tolist())
        paragraphs = [
            node for node in nodes if tags[node] == "p" and self._studied.elements[node] in self._places
        ]
        for body, _ in Counter(parents[node] for node in paragraphs).most_common(1):
            if tags[body] not in ("body", "html"):
                return [node for node in paragraphs if parents[node] == body]
        return []

    def _strip(self, root: _Element, paragraphs: list[int] | None) -> None:
        """Cuts the article short and removes much of what surrounds it, often metadata and classes too."""
        page, containers, random = self._page, self._example.evidence.containers, self._random
        wanted = self._wanted
        if paragraphs:
            cut_off = wanted & (page.nodes > paragraphs[-1])
        else:
            length = (page.lengths * wanted).cumsum()
            cut_off = wanted & (length - page.lengths > random.choice([150, 300, 600, 1200, 3000]))
        stays, goes = containers.totals(np.array([wanted & ~cut_off, cut_off]))
        # Long boilerplate beside a short article is the hard case, so it is often left in.
        is_prose = (page.lengths > 100) & (page.link_densities < 0.3)
        has_prose = containers.totals(is_prose & (random.random() < 0.4)) > 0
        share = random.choice([0.2, 0.4, 0.7])
        at_random = np.array([random.random() < share for _ in has_prose]) & ~has_prose
        self._clear(containers.tops[(stays == 0) & ((goes > 0) | at_random)].tolist())
        if random.random() < 0.7:
            etree.strip_elements(root, "meta", "script", "link", "img", "svg", with_tail=False)
        if random.random() < 0.6:
            self._clear([hidden.node for hidden in page.hidden])  # it would show without its class
            etree.strip_attributes(root, "class", "id", "role", "itemprop")


def _plain_labels(page: Page) -> tuple[Floats, Floats]:
    """The labels and the weights of a plain page's blocks."""
    is_own, is_promo = _marked(page, OWN), _marked(page, PROMO, INNER_PROMO)
    weights = np.where(is_promo, 2, np.where(is_own, min(1, 10 / max(is_own.sum(), 1)), 0.4))
    return np.where(is_own & ~is_promo, 1.0, 0.0), _PLAIN_WEIGHT * weights


def _numbered(texts: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Each text with the number of times that it has come so far."""
    seen: Counter[str] = Counter()
    for text in texts:
        seen[text] += 1
        yield text, seen[text]


def _ciphered(root: _Element) -> _Element:
    etree.strip_elements(root, "script", "meta", with_tail=False)
    for element in root.iter():
        if isinstance(element.tag, str) and element.tag != "style" and element.text:
            element.text = _cipher(element.text)
        if element.tail:
            element.tail = _cipher(element.tail)
    return root


def _cipher(text: str) -> str:
    return writable(text.translate(_CIPHER))


def _marked(page: Page, *marks: str) -> Mask:
    nodes = [node for node, names in enumerate(page.attributes) if not names.keys().isdisjoint(marks)]
    return page.within(np.array(nodes, dtype=np.int64))[page.nodes]
