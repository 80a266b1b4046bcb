"""Makes pages on which place alone cannot tell a pitch from the article.

A real article gets a pitch beside or inside its body, and has its own first or last paragraphs moved out.
Both take the same shapes, so the model has to learn from their text.
"""

import copy
from random import Random

from lxml import etree
from lxml.etree import _Element

FEWEST_PARAGRAPHS = 4
OWN, PITCH = "data-spliced-own", "data-spliced-pitch"
"""Attributes that mark the elements put in. No feature reads them."""

_PLAIN_NAMES = """note text-block block module extra box c-text copy info highlight intro teaser outro kicker x1 row
    section-text mt-4 para standfirst end-note lede aside-text message inner wrap""".split()


class Splicer:
    """Changes the tree around `paragraphs`, which are children of the article's body."""

    def __init__(self, paragraphs: list[_Element], random: Random) -> None:
        self._paragraphs = paragraphs
        self._body = next(paragraphs[0].iterancestors())
        self._random = random

    def splice(self, pitch: str) -> None:
        random, paragraphs = self._random, self._paragraphs
        moved = random.choice(["lead", "lead", "tail", "tail", "rest", "none"])
        if moved == "lead":
            self._put_beside(self._shaped(self._taken(paragraphs[0]), OWN), before=True)
        elif moved == "tail":
            self._put_beside(self._shaped(self._taken(paragraphs[-1]), OWN), before=False)
        elif moved == "rest":
            self._split_by_advert()
        if moved != "none" and random.random() < 0.25:
            return
        if random.random() < 0.7:
            self._put_beside(self._shaped(pitch, PITCH), before=random.random() < 0.4)
        else:
            shaped = self._boxed(pitch) if random.random() < 0.25 else self._shaped(pitch, PITCH, inside=True)
            random.choice(paragraphs[1:-2]).addnext(shaped)
            # A paragraph of the article in the same shape, lest the shape be learnt as a sign.
            if moved == "none":
                paragraph = paragraphs[-2]
                paragraph.addprevious(self._shaped("".join(paragraph.itertext()), OWN, inside=True))
                self._taken(paragraph)

    def _taken(self, paragraph: _Element) -> str:
        text = " ".join("".join(paragraph.itertext()).split())
        paragraph.clear(keep_tail=True)
        paragraph.tag = "span"
        return text

    def _split_by_advert(self) -> None:
        rest = etree.Element(self._body.tag if self._body.tag in ("div", "section") else "div", {OWN: ""})
        rest.set("class", self._body.get("class", ""))
        for paragraph in self._paragraphs[-self._random.randint(1, len(self._paragraphs) // 2) :]:
            rest.append(copy.deepcopy(paragraph))
            self._taken(paragraph)
        advert = etree.Element("div", {"class": self._random.choice(["ad", "slot", "unit"])})
        etree.SubElement(advert, "a", href="/ad").text = self._random.choice(["Advertisement", "Anzeige", ""])
        self._put_beside(advert, before=False)
        advert.addnext(rest)

    def _put_beside(self, element: _Element, *, before: bool) -> None:
        anchor = self._body
        climbs = self._random.random() < 0.5
        while (
            climbs
            and (parent := anchor.getparent()) is not None
            and len(parent) == 1
            and parent.tag != "body"
        ):
            anchor = parent
        (anchor.addprevious if before else anchor.addnext)(element)

    def _shaped(self, text: str, mark: str, *, inside: bool = False) -> _Element:
        random = self._random
        shape = random.choice(["p", "p", "p", "bare", "wrapped", "wrapped", "p" if inside else "twin"])
        paragraph = outer = etree.Element("div" if shape == "bare" else "p")
        self._write(paragraph, "".join(filter(str.isprintable, text)), linked=random.random() < 0.35)
        if shape in ("wrapped", "twin"):
            outer = etree.Element(random.choice(["div", "div", "section"]))
            outer.append(paragraph)
        if shape == "twin":
            outer.set("class", self._body.get("class", ""))
        elif random.random() < 0.6:
            outer.set("class", random.choice(_PLAIN_NAMES))
        elif shape == "p":
            outer.set("class", self._paragraphs[1].get("class", ""))
        outer.set(mark, "")
        return outer

    def _boxed(self, pitch: str) -> _Element:
        """A box with the pitch's opening as its heading and its last words as a button."""
        words = pitch.split(" ")
        box = etree.Element("div", {PITCH: "", "class": self._random.choice(_PLAIN_NAMES)})
        etree.SubElement(box, self._random.choice(["h2", "h3", "h4"])).text = " ".join(words[:5])
        etree.SubElement(box, "p").text = pitch
        etree.SubElement(box, self._random.choice(["a", "button"])).text = " ".join(words[-2:]).rstrip(".")
        return box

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
