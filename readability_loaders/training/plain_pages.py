"""Rebuilds part of a real page's content as a small, plain page. The corpora have almost no such pages.

A plain page has no metadata, few class names and little boilerplate, and its paragraphs may all be short.
"""

import copy
import re
from collections.abc import Sequence
from random import Random

import numpy as np
from lxml import etree
from lxml.etree import SubElement, _Element

from readability_loaders.extraction.page.arrays import Mask, Page
from readability_loaders.training.splicing import OWN, PLAIN_NAMES, writable

_SENTENCE_END = re.compile(r"(?<=[^\W\d]{3}[.!?]) |(?<=[。！？])")
_BODIES = [
    "article",
    "article",
    "main",
    "main article",
    "div",
    "div div",
    "main div",
    "div article",
    "section",
]
"""Choices for the nested tags around the content, outermost first."""
_TAG_OF_KIND = {"heading": "h2", "quote": "blockquote", "list_item": "li", "caption": "figcaption"}
_TABLE_OR_CODE = ("table", "code")
_TABLE_OR_CODE_LENGTH = 150
"""The characters that a table or code block counts for, however long, so that it leaves room for prose."""


class PlainPage:
    def __init__(
        self, page: Page, elements: Sequence[_Element], wanted: Mask, unwanted: Mask, random: Random
    ) -> None:
        self._page, self._elements, self._random = page, elements, random
        self._content = np.flatnonzero(wanted).tolist()
        is_link = page.link_densities > 0.9
        self._links = np.flatnonzero(unwanted & is_link & (page.lengths < 70)).tolist()
        self._last_lines = np.flatnonzero(unwanted & ~is_link & (page.lengths < 120))[-3:].tolist()
        self._captions = [
            text for text, kind in zip(page.texts, page.kinds, strict=True) if kind == "caption"
        ]
        self._sentences = random.choice([[1], [1, 1, 2], [1, 2, 9], [9]])
        self.root = etree.Element("html")

    def build(self, title: str, site: str) -> _Element:
        """Fills `root`, and returns the element that holds the content."""
        random = self._random
        SubElement(SubElement(self.root, "head"), "title").text = writable(f"{title} | {site}")
        body = holder = SubElement(self.root, "body")
        if random.random() < 0.85:
            header = SubElement(body, random.choice(["header", "header", "div"]))
            SubElement(header, "a", href="/").text = writable(site)
            self._add_links(SubElement(header, random.choice(["nav", "nav", "div"])), self._links[:12])
        for tag in random.choice(_BODIES).split():
            holder = self._container(holder, tag)
        if random.random() < 0.9:
            SubElement(holder, "h1", {OWN: ""}).text = writable(title)
        if random.random() < 0.3:
            holder = self._container(holder, "div")
        self._add_content(holder)
        if random.random() < 0.3:
            self._fold_sections(holder)
        if self._captions and random.random() < 0.5:
            self._add_figure(holder)
        if random.random() < 0.25:
            self._add_links(self._container(body, random.choice(["aside", "div"])), self._links[12:])
        if self._last_lines and random.random() < 0.85:
            footer = self._container(body, random.choice(["footer", "footer", "div"]))
            SubElement(footer, "p").text = writable(self._page.texts[random.choice(self._last_lines)])
        return holder

    def _container(self, parent: _Element, tag: str) -> _Element:
        is_named = tag == "div" and self._random.random() < 0.7
        return SubElement(parent, tag, {"class": self._random.choice(PLAIN_NAMES)} if is_named else {})

    def _add_links(self, container: _Element, blocks: list[int]) -> None:
        as_list = self._random.random() < 0.4
        container = SubElement(container, "ul") if as_list else container
        for block in self._random.sample(blocks, min(len(blocks), self._random.randint(2, 5))):
            link = SubElement(SubElement(container, "li") if as_list else container, "a", href="/more")
            link.text, link.tail = writable(self._page.texts[block]), " "

    def _add_content(self, body: _Element) -> None:
        random, kinds = self._random, self._page.kinds
        room = random.choice([130, 250, 400, 600, 900, 1500])
        for block in self._content[self._start() :]:
            if room <= 0 and kinds[block] not in _TABLE_OR_CODE:
                break
            element = self._element(block)
            element.set(OWN, "")
            if element.tag == "li":
                (body[-1] if len(body) and body[-1].tag == "ul" else SubElement(body, "ul")).append(element)
            else:
                body.append(element)
            if kinds[block] != "heading":
                room -= (
                    _TABLE_OR_CODE_LENGTH
                    if kinds[block] in _TABLE_OR_CODE
                    else len("".join(element.itertext()))
                )

    def _fold_sections(self, body: _Element) -> None:
        """Puts each heading and the block after it in an accordion, as questions and answers."""
        random, accordion = self._random, None
        for heading in body.findall("h2"):
            answer = heading.getnext()
            if answer is None or answer.tag == "h2":
                continue
            if accordion is None:
                accordion = etree.Element("div", {"class": random.choice(["accordion", "faq", "panels", ""])})
                heading.addprevious(accordion)
            if random.random() < 0.4:
                heading.tag = "summary"
                SubElement(accordion, "details").extend([heading, answer])
            else:
                SubElement(heading, random.choice(["button", "span"])).text, heading.text = heading.text, None
                accordion.append(heading)
                self._container(accordion, "div").append(answer)

    def _add_figure(self, body: _Element) -> None:
        figure = etree.Element("figure", {OWN: ""})
        SubElement(figure, "img", src="/photo.jpg")
        SubElement(figure, "figcaption").text = writable(self._random.choice(self._captions[:3]))
        body.insert(self._random.randint(1, max(len(body), 1)), figure)

    def _start(self) -> int:
        """Picks where to start in the content: at its top, or shortly before a heading, a table or code."""
        random, kinds = self._random, self._page.kinds
        sought = random.choice([(), ("heading",), _TABLE_OR_CODE])
        places = [place for place, block in enumerate(self._content[:-2]) if kinds[block] in sought]
        return max(random.choice(places) - random.randint(0, 4), 0) if places else 0

    def _element(self, block: int) -> _Element:
        page = self._page
        kind, source = page.kinds[block], self._elements[page.nodes[block]]
        sentences = _SENTENCE_END.split(page.texts[block])
        count = self._random.choice(self._sentences)
        if kind in _TABLE_OR_CODE or (source.tag == "p" and kind == "paragraph" and count >= len(sentences)):
            element: _Element = copy.deepcopy(source)  # with its links and emphasis
            element.tail = None
            etree.strip_attributes(element, "class", "id", "style")
            return element
        element = etree.Element(_TAG_OF_KIND.get(kind, "p"))
        element.text = writable(" ".join(sentences[:count]))
        return element
