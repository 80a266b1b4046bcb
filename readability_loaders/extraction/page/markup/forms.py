"""Finds the forms that a reader fills in, such as a job application, whose text is not the page's content."""

import re

import numpy as np

from readability_loaders.extraction.page.arrays import Ints, Mask, Page

_TYPED_INPUTS = frozenset(("", "text", "email", "tel", "url", "password", "file", "date"))
_NOT_ABOUT_THE_READER = re.compile(r"qty|quantity|search|^[qs]$", re.I)
_FORM_NAME = re.compile(r"(?<![a-z])(?:form|apply|application)(?![a-z])|[a-z]Form(?![a-z])")
_APPLICATION_NAME = re.compile(r"appl(?:y|ication)|bewerb|candidat", re.I)
_SHOP_NAME = re.compile(r"cart|basket|product|buy|warenkorb|panier", re.I)
_FEWEST_FIELDS = 3
_MOST_WRAPPERS = 8
_MOST_TEXT_A_FIELD = 800
"""Characters. An element with more text than this for each of its controls holds more than a form."""
_LONGEST_INTRODUCTION = 300
"""Characters. More text than this before the first control, or after the last, may be the page's content."""
_LONGEST_NOTICES = 2500
"""The same limit in an application form, where such text is a privacy notice or a declaration."""
_LONGEST_LABEL = 120
_LEAST_TEXT_OUTSIDE = 150
"""Characters, links aside. On a page with less outside its form, the form is the content."""


def form_blocks(page: Page) -> Mask:
    """A mask of the blocks that are a form's labels, hints, notices, options and buttons.

    A form has at least three fields to fill in, or two if one takes a file. So a search box, a list with
    checkboxes and a product's options are none. Nor is a `<form>` around the page's headline or main text.
    """
    mask = np.zeros(len(page.texts), dtype=bool)
    inputs = page.tagged("input", "textarea")
    if len(inputs) < 2:
        return mask
    shown = [node for node in inputs.tolist() if page.attributes[node].get("type", "").lower() != "hidden"]
    typed = [node for node in shown if _is_typed_in(page, node)]
    files = [node for node in typed if page.attributes[node].get("type", "").lower() == "file"]
    fields = np.array(sorted(typed + files), dtype=np.int64)  # a field for a file counts twice
    if len(fields) < _FEWEST_FIELDS:
        return mask
    controls = np.union1d(shown, page.tagged("select", "button"))
    uploads = np.array(files, dtype=np.int64)
    landmarks = np.union1d(page.tagged("h1")[:1], page.tagged("main", "article"))
    labels = page.tagged("label", "legend")
    unlinked = page.lengths * (1 - page.link_densities)
    total, done = unlinked.sum(), 0
    for form in _containers(page, fields, files):
        if form < done or len(_inside(page, fields, form)) < _FEWEST_FIELDS:
            continue
        if len(_inside(page, landmarks, form)) or _SHOP_NAME.search(_names_of(page, form)):
            continue
        own = _inside(page, controls, form)
        longest = _LONGEST_NOTICES if _is_application(page, form, uploads) else _LONGEST_INTRODUCTION
        blocks = _blocks_of(page, form, own, _inside(page, labels, form), longest)
        is_dense = page.lengths[blocks].sum() <= _MOST_TEXT_A_FIELD * len(own)
        if is_dense and total - unlinked[blocks].sum() >= _LEAST_TEXT_OUTSIDE:
            mask[blocks], done = True, page.ends[form]
    return mask


def _is_typed_in(page: Page, node: int) -> bool:
    keys = page.attributes[node]
    if "readonly" in keys or "disabled" in keys or _NOT_ABOUT_THE_READER.search(keys.get("name", "")):
        return False
    return keys.get("type", "").lower() in _TYPED_INPUTS


def _containers(page: Page, fields: Ints, files: list[int]) -> list[int]:
    """The elements that may be forms, outer ones first. One that a script submits often has no `<form>`."""
    outline = page.outline
    around: set[int] = set()
    for node in fields.tolist():
        for _ in range(_MOST_WRAPPERS):
            around.add(node := outline.parents[node])
    named = [
        node
        for node in around
        if page.roles.get(node) == "form" or _FORM_NAME.search(f"{outline.ids[node]} {outline.classes[node]}")
    ]
    for node in files:  # the nearest element that holds an upload with other fields needs no name
        for _ in range(_MOST_WRAPPERS):
            if len(_inside(page, fields, node := outline.parents[node])) >= _FEWEST_FIELDS:
                named.append(node)
                break
    return sorted({*page.tagged("form", "fieldset").tolist(), *named})


def _is_application(page: Page, form: int, uploads: Ints) -> bool:
    """Whether this is a `<form>` that takes a file or is named as an application, after a headline and text.

    The page's content is then outside it, and its own paragraphs are notices.
    """
    headlines = page.tagged("h1")
    if page.outline.tags[form] != "form" or not len(headlines) or headlines[0] > form:
        return False
    start, stop = page.starts.searchsorted(page.first_pieces[[headlines[0], form]])
    if (page.lengths[start:stop] * (1 - page.link_densities[start:stop])).sum() < _LEAST_TEXT_OUTSIDE:
        return False
    return bool(len(_inside(page, uploads, form)) or _APPLICATION_NAME.search(_names_of(page, form)))


def _inside(page: Page, nodes: Ints, container: int) -> Ints:
    return nodes[nodes.searchsorted(container) : nodes.searchsorted(page.ends[container])]


def _names_of(page: Page, form: int) -> str:
    keys = page.attributes[form]
    return f"{keys.get('id', '')} {keys.get('class', '')} {keys.get('action', '')}"


def _blocks_of(page: Page, form: int, controls: Ints, labels: Ints, longest: int) -> slice:
    """The form's blocks, without text of over `longest` characters before or after all of its controls."""
    start, first = page.starts.searchsorted(page.first_pieces[[form, controls[0]]]).tolist()
    last, stop = page.starts.searchsorted(page.end_pieces[[controls[-1], form]]).tolist()
    if page.lengths[start:first].sum() > longest:
        has_label = len(labels) and labels[0] < controls[0] and page.lengths[first - 1] <= _LONGEST_LABEL
        start = first - bool(has_label)
    return slice(start, stop if page.lengths[last:stop].sum() <= longest else last)
