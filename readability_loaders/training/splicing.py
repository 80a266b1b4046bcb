"""Edits a real page so that position alone cannot tell a promo from the article.

A promo is put beside or inside the article's body, and the article's first or last paragraphs are moved out
of it. Both get the same kinds of markup, so the model has to learn from their text.
"""

import copy
from random import Random

from lxml import etree
from lxml.etree import _Element

FEWEST_PARAGRAPHS = 4

# These attributes label the inserted elements. No feature reads them.
OWN = "data-spliced-own"
"""Marks the article's own text."""
PROMO = "data-spliced-promo"
"""Marks a promo outside the article's body."""
INNER_PROMO = "data-spliced-inner-promo"
"""Marks a promo between the article's paragraphs."""

PLAIN_NAMES = """note text-block block module extra container c-text copy info highlight intro teaser outro
    kicker x1 row section-text mt-4 para standfirst end-note lede aside-text message inner wrap""".split()
"""Class names for inserted elements, used for promos and content alike."""


class Splicer:
    """Changes the tree around `paragraphs`, which are children of the article's body."""

    def __init__(self, paragraphs: list[_Element], random: Random) -> None:
        self._paragraphs = paragraphs
        self._body = next(paragraphs[0].iterancestors())
        self._random = random

    def splice(self, promo: str) -> None:
        random, paragraphs = self._random, self._paragraphs
        moved = random.choice(["lead", "lead", "tail", "tail", "tail", "rest", "rest", "none"])
        if moved == "lead":
            self._put_beside(self._shaped(self._taken(paragraphs[0]), OWN), before=True)
        elif moved == "tail":
            self._put_beside(self._shaped(self._taken(paragraphs[-1]), OWN), before=False)
        elif moved == "rest":
            self._split_by_advert()
        if moved != "none" and random.random() < 0.25:
            return
        if random.random() < 0.7:
            self.promo_beside(promo)
        else:
            shaped = (
                self._in_container(promo)
                if random.random() < 0.25
                else self._shaped(promo, INNER_PROMO, inside=True)
            )
            random.choice(paragraphs[1:-2]).addnext(shaped)
            # Give a real paragraph such markup too, or the model would learn that the markup means a promo.
            if moved == "none":
                paragraph = paragraphs[-2]
                paragraph.addprevious(self._shaped("".join(paragraph.itertext()), OWN, inside=True))
                self._taken(paragraph)

    def promo_beside(self, promo: str) -> None:
        self._put_beside(self._shaped(promo, PROMO), before=self._random.random() < 0.4)

    def digress(self, text: str) -> None:
        """Adds an off-topic paragraph that is still content, like an update or an aside."""
        model = self._random.choice([self._paragraphs[0], *self._paragraphs[:-1:3]])
        paragraph = etree.Element("p", {OWN: "", "class": model.get("class", "")})
        paragraph.text = text
        model.addprevious(paragraph)

    def rearrange(self) -> None:
        """May wrap the body's children in extra divs, as a page builder does, or repeat a paragraph."""
        random, body = self._random, self._body
        children = [child for child in body.iterchildren(etree.Element) if len(child) or child.text]
        choice = random.random()
        if choice < 0.1 and self._paragraphs[0] in children:
            for _ in range(random.choice([1, 3, 10, 40])):
                self._paragraphs[0].addnext(copy.deepcopy(self._paragraphs[0]))
        elif choice < 0.6:
            names = random.sample(PLAIN_NAMES, random.randint(1, 3))
            wrapped, inner = True, None
            for child in children:
                if inner is None or child.tag in ("h2", "h3") or random.random() < 0.3:
                    wrapped = random.random() < 0.8
                    inner = etree.Element("div", {"class": names[0]})
                    child.addprevious(inner)
                    for name in names[1:]:
                        inner = etree.SubElement(inner, "div", {"class": name})
                if wrapped:
                    inner.append(child)

    def add_notices(self, texts: list[str]) -> None:
        """Adds a container of notices outside the body. It may hold more prose than the article does."""
        container = etree.Element("div", {PROMO: "", "class": self._random.choice(PLAIN_NAMES)})
        if self._random.random() < 0.4:
            etree.SubElement(container, "h2").text = " ".join(texts[0].split(" ")[:3])[:30]
        for text in texts:
            etree.SubElement(container, "p").text = text
        anchors = [
            ancestor for ancestor in self._body.iterancestors() if ancestor.tag not in ("body", "html")
        ]
        anchor = self._random.choice(anchors or [self._body])
        if anchors and self._random.random() < 0.5:  # at the very end, where overlays are put
            anchor = [anchors[-1], *anchors[-1].itersiblings(etree.Element)][-1]
        anchor.addnext(container)

    def _taken(self, paragraph: _Element) -> str:
        text = " ".join("".join(paragraph.itertext()).split())
        paragraph.clear(keep_tail=True)
        paragraph.tag = "span"
        return text

    def _split_by_advert(self) -> None:
        rest = etree.Element(self._body.tag if self._body.tag in ("div", "section") else "div", {OWN: ""})
        rest.set("class", self._body.get("class", ""))
        for paragraph in self._paragraphs[-self._random.randint(1, min(len(self._paragraphs) // 2, 4)) :]:
            rest.append(copy.deepcopy(paragraph))
            self._taken(paragraph)
        advert = etree.Element("div", {"class": self._random.choice(["ad", "slot", "unit"])})
        etree.SubElement(advert, "a", href="/ad").text = self._random.choice(["Advertisement", "Anzeige", ""])
        self._put_beside(advert, before=False)
        for ancestor in self._body.iterancestors():  # wrap the second part like the first, as a grid does
            if ancestor is advert.getparent():
                break
            wrapper = etree.Element("div", {"class": ancestor.get("class", "")})
            wrapper.append(rest)
            rest = wrapper
        advert.addnext(rest)

    def _put_beside(self, element: _Element, *, before: bool) -> None:
        anchor = self._body
        climbs = self._random.random() < 0.5
        while climbs and (parent := anchor.getparent()) is not None and _only_wraps(parent, anchor):
            anchor = parent
        (anchor.addprevious if before else anchor.addnext)(element)

    def _shaped(self, text: str, mark: str, *, inside: bool = False) -> _Element:
        random = self._random
        shape = random.choice(["p", "p", "p", "bare", "wrapped", "wrapped", "p" if inside else "twin"])
        paragraph = outer = etree.Element("div" if shape == "bare" else "p")
        self._write(paragraph, writable(text), linked=random.random() < 0.35)
        if shape in ("wrapped", "twin"):
            outer = etree.Element(random.choice(["div", "div", "section"]))
            outer.append(paragraph)
        if shape == "twin":
            outer.set("class", self._body.get("class", ""))
        elif random.random() < 0.6:
            outer.set("class", random.choice(PLAIN_NAMES))
        elif shape == "p":
            outer.set("class", self._paragraphs[:2][-1].get("class", ""))
        outer.set(mark, "")
        return outer

    def _in_container(self, promo: str) -> _Element:
        """A container with the promo's opening as its heading and its last words as a button."""
        words = promo.split(" ")
        container = etree.Element("div", {INNER_PROMO: "", "class": self._random.choice(PLAIN_NAMES)})
        etree.SubElement(container, self._random.choice(["h2", "h3", "h4"])).text = " ".join(words[:5])
        etree.SubElement(container, "p").text = promo
        etree.SubElement(container, self._random.choice(["a", "button"])).text = " ".join(words[-2:]).rstrip(
            "."
        )
        return container

    def _write(self, paragraph: _Element, text: str, *, linked: bool) -> None:
        random = self._random
        holder = (
            etree.SubElement(paragraph, random.choice(["em", "strong"]))
            if random.random() < 0.15
            else paragraph
        )
        words = text.split(" ")
        if not linked or len(words) < 8:
            holder.text = text
            return
        start = random.randrange(len(words) - 2)
        stop = start + random.randint(2, 4)
        holder.text = " ".join([*words[:start], ""])
        link = etree.SubElement(holder, "a", href="/more")
        link.text, link.tail = " ".join(words[start:stop]), " ".join(["", *words[stop:]])


def writable(text: str) -> str:
    """Replaces unprintable characters with spaces. lxml reads control characters, but will not write them."""
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)


def _only_wraps(parent: _Element, child: _Element) -> bool:
    others = (other for other in parent.iterchildren(etree.Element) if other is not child)
    return parent.tag not in ("body", "html") and not any(
        "".join(other.itertext()).strip() for other in others
    )
