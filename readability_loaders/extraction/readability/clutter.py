"""Conditional clean-up: forms, tables, lists and divs that hold links, images or controls, not prose."""

from collections.abc import Callable, Iterable
from functools import partial
from operator import sub
from typing import NamedTuple

import numpy as np

from readability_loaders.extraction.page.arrays import Floats, Ints, Mask
from readability_loaders.extraction.readability import word_lists
from readability_loaders.extraction.readability.constants import RuleConstants
from readability_loaders.extraction.readability.tree import Tree
from readability_loaders.reasons import Code

_FILLERS = frozenset(
    word_lists.AD_LABELS.split()
    + [label + dots for label in word_lists.LOADING_LABELS.split() for dots in ("", "…", "...")]
)
_LONGEST_FILLER = max(map(len, _FILLERS))
_VIDEO_ADDRESSES = tuple(f"//{www}{host}" for host in word_lists.VIDEO_HOSTS.split() for www in ("", "www."))

_Details = dict[str, float | str]


class Removal(NamedTuple):
    """A subtree that a rule leaves out, and the reason that its blocks get."""

    node: int
    code: Code
    details: _Details


class _Contents(NamedTuple):
    """What an element holds. Every field is a sum over nodes, so a removed child can be subtracted."""

    length: float
    linked: float
    commas: float
    paragraphs: float
    images: float
    items: float
    videos: float
    filler: float
    inputs: float
    embeds: float
    in_headings: float
    in_lists: float
    in_holders: float
    """`in_lists` and `in_holders` count a character once for each list, or text element, around it."""


_CONTROLS = [_Contents._fields.index(field) for field in ("inputs", "embeds")]


class _Place(NamedTuple):
    """What is known of an element apart from its contents."""

    weight: float
    is_list: bool
    in_figure: bool
    has_plain_children: bool
    lists_around: int
    holders_around: int


# Like `NamedTuple._make`, without its check of the length, which is slow when run for every element.
_as_contents: Callable[[Iterable[float]], _Contents] = partial(tuple.__new__, _Contents)
_as_place: Callable[[Iterable[object]], _Place] = partial(tuple.__new__, _Place)


def find_clutter(
    tree: Tree, targets: Mask, left: Mask, class_weight: float, *, by_controls: bool
) -> list[Removal]:
    """The `targets` that are clutter. Children go first, so a parent is judged by the nodes still `left`.

    Inputs and embeds count only if `by_controls` is set. Readability removes them once it has judged forms.
    """
    nodes = _unprotected(tree, targets & left, left)[::-1]
    if not len(nodes):
        return []
    lists, holders = tree.depths(tree.tags.list), tree.depths(tree.tags.text_holder)
    contents = _contents(tree, nodes, left, lists, holders)
    contents[:, _CONTROLS] *= by_controls
    counted = tree.counts_as_child & left
    places = zip(
        (tree.leanings[nodes] * class_weight).tolist(),
        tree.tags.ul[nodes].tolist(),
        tree.markup.is_near(nodes, tree.tags.figure).tolist(),
        (tree.children(counted & (tree.children(counted) > 1))[nodes] == 0).tolist(),
        lists[nodes].tolist(),
        holders[nodes].tolist(),
        strict=True,
    )

    removals = []
    losses: list[tuple[int, list[float]]] = []  # each judged subtree and what it lost, latest last
    ends = tree.page.ends[nodes].tolist()
    for node, end, total, place in zip(
        nodes.tolist(), ends, contents.tolist(), map(_as_place, places), strict=True
    ):
        rest = total
        while losses and losses[-1][0] < end:
            rest = list(map(sub, rest, losses.pop()[1]))
        if any(rest) and (removal := _judge(node, rest, place, tree.constants)):
            removals.append(removal)
            losses.append((node, total))
        elif rest is not total:
            losses.append((node, list(map(sub, total, rest))))
    return removals


def _unprotected(tree: Tree, targets: Mask, left: Mask) -> Ints:
    """The targets that may be removed: those not in code, and neither in nor around a data table."""
    if tree.page.data_tables:
        is_data = np.zeros(tree.size, dtype=np.bool_)
        is_data[list(tree.page.data_tables)] = True
        targets = targets & (tree.depths(is_data) == 0) & (tree.totals(is_data & left) == 0)
    nodes = targets.nonzero()[0]
    return nodes[~tree.markup.is_near(nodes, tree.tags.code)]


def _contents(tree: Tree, nodes: Ints, left: Mask, lists: Ints, holders: Ints) -> Floats:
    """A row of `_Contents` for each of `nodes`."""
    page, tags, size = tree.page, tree.tags, tree.size
    length, linked, commas = tree.own
    run_lengths = tree.lengths[size:] * tree.is_run
    runs = np.maximum(np.bincount(page.nodes, run_lengths > 0, size), tree.is_div & tree.has_run)
    short = (left[page.nodes] & (page.lengths <= _LONGEST_FILLER)).nonzero()[0].tolist()
    fillers = np.array([block for block in short if page.texts[block].lower() in _FILLERS], dtype=np.int64)
    own = {
        "length": length,
        "linked": linked,
        "commas": commas,
        "paragraphs": runs + tree.is_paragraph[:size],
        "images": tags.img,
        "items": tags.li,
        "videos": _videos(tree, left),
        "filler": np.bincount(page.nodes[fillers], page.lengths[fillers], size),
        "inputs": tags.input,
        "embeds": tags.embed,
        "in_headings": length * (tree.depths(tags.heading) > 0),
        "in_lists": length * lists,
        "in_holders": length * holders + np.bincount(page.nodes, run_lengths, size),
    }
    counted = left.nonzero()[0]
    running = np.zeros((len(own), len(counted) + 1))
    for row, field in zip(running, _Contents._fields, strict=True):
        row[1:] = own[field][counted]
    running = running.cumsum(axis=1).T
    return running[counted.searchsorted(page.ends[nodes])] - running[counted.searchsorted(nodes)]


def _videos(tree: Tree, among: Mask) -> Mask:
    """A mask of the embeds from video sites. An element that holds one is never clutter."""
    is_video = np.zeros(tree.size, dtype=np.bool_)
    for node in (tree.tags.embed & among).nonzero()[0].tolist():
        addresses = " ".join(tree.page.attributes[node].values()).lower()
        is_video[node] = any(address in addresses for address in _VIDEO_ADDRESSES)
    return is_video


def _judge(node: int, row: list[float], place: _Place, constants: RuleConstants) -> Removal | None:
    if place.weight < 0:
        return Removal(node, Code.NEGATIVE_WEIGHT, {"weight": place.weight})
    contents = _as_contents(row)
    if contents.commas >= constants.clutter_max_commas or contents.videos:
        return None
    in_lists = contents.in_lists - contents.length * place.lists_around
    is_list = place.is_list or in_lists > contents.length * constants.clutter_dominant_share
    fault = (contents.linked and _link_fault(contents, place, is_list, constants)) or _other_fault(
        contents, place, is_list, constants
    )
    # A list with one image to an item is a gallery that belongs to the article.
    if fault is None or (is_list and place.has_plain_children and contents.images == contents.items):
        return None
    return Removal(node, Code.CLUTTER, fault)


def _link_fault(
    contents: _Contents, place: _Place, is_list: bool, constants: RuleConstants
) -> _Details | None:
    length = contents.length
    link_density = round(contents.linked, 4) / (length or 1)
    if place.weight > 0:
        has_too_many = link_density > constants.clutter_weighted_link_density
    else:
        has_too_many = link_density > constants.clutter_link_density and not is_list
    if has_too_many:
        return {"test": "links", "length": int(length), "link_density": link_density}
    if link_density and length < constants.clutter_min_length:
        is_heading = contents.in_headings >= length * constants.clutter_dominant_share
        if not (is_list or is_heading or place.in_figure or contents.images in (1, 2)):
            return {"test": "short", "length": int(length), "link_density": link_density}
    return None


def _other_fault(
    contents: _Contents, place: _Place, is_list: bool, constants: RuleConstants
) -> _Details | None:
    length, paragraphs, images = contents.length, contents.paragraphs, contents.images
    if length and contents.filler == length:
        return {"test": "filler", "length": int(length)}
    if images > 1 and images > paragraphs * constants.clutter_images_per_paragraph and not place.in_figure:
        return {"test": "images", "images": int(images), "paragraphs": int(paragraphs)}
    if contents.items > paragraphs + constants.clutter_max_list_items and not is_list:
        return {"test": "items", "items": int(contents.items), "paragraphs": int(paragraphs)}
    if contents.inputs and contents.inputs > paragraphs // constants.clutter_paragraphs_per_input:
        return {"test": "inputs", "inputs": int(contents.inputs), "paragraphs": int(paragraphs)}
    if contents.embeds > 1 or (contents.embeds and length < constants.clutter_embed_min_length):
        return {"test": "embeds", "embeds": int(contents.embeds), "length": int(length)}
    if not images and contents.in_holders <= length * place.holders_around:
        return {"test": "no_paragraphs", "length": int(length)}
    return None
