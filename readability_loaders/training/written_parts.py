"""Puts a model-written part on a page: an author's box, comments, a recipe card and so on, in varied markup.

`texts/parts.txt` is a grammar. `== name` opens a rule, and each line under it is one alternative. A part is a
rule whose name is followed by its place on the page, such as `inside` or `end`. In a line:

- `{a|b}` is a choice and `{rule}` a rule. Both are expanded before repeats, so copies share their markup.
- `((2-5 html))` repeats `html` two to five times.
- `[rule]` is text, chosen anew each time. `[prose]`, `[sentence]`, `[heading]` and `[words]` are real text.
- `is="role"` gives an element's role. Any closing tag closes the element that was opened last.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from html import escape
from pathlib import Path
from random import Random

import numpy as np
from lxml import etree
from lxml.etree import _Element

from readability_loaders.extraction.page.arrays import Ints, Page
from readability_loaders.roles import ROLES
from readability_loaders.training.block_labels import UNLABELLED
from readability_loaders.training.splicing import writable

_CHOICE = re.compile(r"\{([^{}]*)\}")
_REPEAT = re.compile(r"\(\((\d+)-(\d+) ((?:(?!\(\().)*?)\)\)")
_SLOT = re.compile(r"\[(\w+)\]")
_TAG = re.compile(r"<(/?)(\w+)[^>]*>")
_VOID_TAGS = ("img", "input")
_ROLE = "data-part-role"


@cache
def _grammar() -> tuple[dict[str, list[str]], dict[str, str]]:
    """Each rule's alternatives, and each part's place."""
    rules, places = {}, {}
    text = (Path(__file__).with_name("texts") / "parts.txt").read_text(encoding="utf-8")
    for section in text.split("\n== ")[1:]:
        head, *lines = section.strip().splitlines()
        name, _, place = head.partition(" ")
        rules[name] = lines
        if place:
            places[name] = place
    return rules, places


def part_names(*, whole_pages: bool) -> list[str]:
    """The names of the parts, each repeated once for each of its alternatives.

    `whole_pages` adds the parts that replace a page's content, such as a thread.
    """
    rules, places = _grammar()
    return [name for name, place in places.items() if whole_pages or place != "page" for _ in rules[name]]


def write_part(name: str, texts: Mapping[str, Sequence[str]], random: Random) -> list[_Element]:
    """Expands a part into elements. `texts` has the real text for slots such as `[prose]`."""
    rules = _grammar()[0]

    def chosen(line: str) -> str:
        while _CHOICE.search(line):
            line = _CHOICE.sub(lambda found: random.choice(rules.get(found[1]) or found[1].split("|")), line)
        return line

    def filled(slot: re.Match[str]) -> str:
        if slot[1] in rules:
            return _SLOT.sub(filled, chosen(random.choice(rules[slot[1]])))
        return escape(writable(random.choice(texts[slot[1]])))

    html = chosen(random.choice(rules[name]))
    while _REPEAT.search(html):  # the innermost first
        html = _REPEAT.sub(lambda found: found[3] * random.randint(int(found[1]), int(found[2])), html)
    html = _SLOT.sub(filled, _balanced(html).replace(' is="', f' {_ROLE}="'))
    return list(etree.fromstring(f"<body>{html}", etree.HTMLParser())[0])


def put_part(name: str, elements: list[_Element], paragraphs: Sequence[_Element], random: Random) -> None:
    """Puts a part in its place, relative to the paragraphs of the page's body."""
    place, body = _grammar()[1][name], next(paragraphs[0].iterancestors())
    around = [body, *(outer for outer in body.iterancestors() if outer.tag not in ("body", "html"))]
    articles = [outer for outer in around if outer.tag == "article"]
    if place == "page":
        body[:] = [*body.findall("h1"), *elements]
        return
    if place == "inside":
        anchor = random.choice(paragraphs[:-1] or paragraphs)
    elif place == "after_article":
        anchor = articles[0] if articles else around[:3][-1]
    elif place == "end" or random.random() < (0.5 if place == "edge" else 0.15):
        anchor = body[-1]
    else:
        anchor = random.choice(around[:3])
    for element in reversed(elements):
        anchor.addnext(element)


def part_roles(page: Page) -> Ints:
    """Each block's role from the `is="role"` of an inserted part, or `UNLABELLED`."""
    roles = np.full(len(page.ends), UNLABELLED)
    for node, attributes in enumerate(page.attributes):
        if _ROLE in attributes:
            roles[node : page.ends[node]] = ROLES.index(attributes[_ROLE])
    by_block: Ints = roles[page.owners[page.stops - 1]]
    return np.where(roles[page.nodes] >= 0, roles[page.nodes], by_block)


def _balanced(html: str) -> str:
    opened: list[str] = []

    def matching(tag: re.Match[str]) -> str:
        if tag[1]:
            return f"</{opened.pop()}>"
        if tag[2] not in _VOID_TAGS:
            opened.append(tag[2])
        return tag[0]

    return _TAG.sub(matching, html)
