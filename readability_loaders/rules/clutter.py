"""Conditional clean-up: forms, tables, lists and divs that hold links, images or controls, not prose."""

from operator import sub
from typing import NamedTuple

import numpy as np

from readability_loaders.page.model import Floats, Mask
from readability_loaders.reasons import Code
from readability_loaders.rules import vocabulary
from readability_loaders.rules.constants import RuleConstants
from readability_loaders.rules.tree import Text, Tree
from readability_loaders.rules.unlikely import Removal

_FILLERS = frozenset(
    vocabulary.AD_LABELS.split()
    + [label + dots for label in vocabulary.LOADING_LABELS.split() for dots in ("", "…", "...")]
)
_LONGEST_FILLER = max(map(len, _FILLERS))
_VIDEO_ADDRESSES = tuple(f"//{www}{host}" for host in vocabulary.VIDEO_HOSTS.split() for www in ("", "www."))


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
    in_headings: float
    in_lists: float
    in_holders: float
    """These three count each character once for every such element around it, up to the root."""
    inputs: float
    embeds: float


class _Place(NamedTuple):
    """What is known of an element apart from its contents."""

    weight: float
    is_list: bool
    in_figure: bool
    has_plain_children: bool
    lists_around: int
    holders_around: int


class Clutter:
    """Judges elements among `nodes`, children before their parents."""

    def __init__(self, tree: Tree, text: Text, nodes: Mask, class_weight: float) -> None:
        self._tree = tree
        self._class_weight = class_weight
        self._nodes = nodes.nonzero()[0]
        self._lists = tree.depths(tree.tagged("ol ul"))
        self._holders = tree.depths(tree.tagged(vocabulary.TEXT_HOLDER_TAGS))
        self._own = self._own_contents(text, nodes)
        is_data_table = np.zeros(tree.size, dtype=np.bool_)
        is_data_table[list(tree.page.data_tables)] = True
        self._open = nodes.copy()
        if tree.page.data_tables:
            self._open &= (tree.depths(is_data_table) == 0) & (tree.totals(is_data_table & nodes) == 0)
        counted = tree.counts_as_child & nodes
        self._has_plain_children = tree.children(counted & (tree.children(counted) > 1)) == 0

    def sweep(self, targets: Mask, left: Mask, *, with_controls: bool) -> list[Removal]:
        """Controls and embeds are furniture, so they count only in a sweep made before furniture goes."""
        tree = self._tree
        nodes = (targets & left & self._open).nonzero()[0]
        if not len(nodes):
            return []
        nodes = nodes[~tree.is_near(nodes, tree.tagged("code"))]
        running = np.zeros((len(self._nodes) + 1, len(_Contents._fields)))
        np.cumsum(self._own * left[self._nodes, None], axis=0, out=running[1:])
        if not with_controls:
            running[:, -2:] = 0
        totals = (
            running[self._nodes.searchsorted(tree.page.ends[nodes])]
            - running[self._nodes.searchsorted(nodes)]
        )
        holds_something = totals.any(axis=1)
        nodes, totals = nodes[holds_something][::-1], totals[holds_something][::-1]
        places = zip(
            (tree.leanings(nodes) * self._class_weight).tolist(),
            tree.tagged("ul")[nodes].tolist(),
            tree.is_near(nodes, tree.tagged("figure")).tolist(),
            self._has_plain_children[nodes].tolist(),
            self._lists[nodes].tolist(),
            self._holders[nodes].tolist(),
            strict=True,
        )

        removals = []
        gone: list[tuple[int, list[float]]] = []  # subtrees met so far, nearest last, and what each has lost
        for node, end, total, place in zip(
            nodes.tolist(), tree.page.ends[nodes].tolist(), totals.tolist(), places, strict=True
        ):
            rest = total
            while gone and gone[-1][0] < end:
                rest = list(map(sub, rest, gone.pop()[1]))
            if removal := _judge(node, _Contents._make(rest), _Place._make(place), tree.constants):
                removals.append(removal)
                gone.append((node, total))
            elif rest is not total:
                gone.append((node, list(map(sub, total, rest))))
        return removals

    def _own_contents(self, text: Text, nodes: Mask) -> Floats:
        """A row of `_Contents` for each of `nodes`, without its descendants."""
        tree, page = self._tree, self._tree.page
        length, linked, commas = text.own
        run_lengths = text.lengths[tree.size :] * tree.is_run
        runs = np.maximum(np.bincount(page.nodes, run_lengths > 0, tree.size), tree.is_div & tree.has_run)
        # A run is a paragraph inside its node, and so is the one that an unwrapped `div` stands for.
        in_runs = np.bincount(page.nodes, run_lengths, tree.size)
        is_embed = tree.tagged(vocabulary.EMBED_TAGS) & nodes
        is_video = np.zeros(tree.size, dtype=np.bool_)
        is_video[[node for node in is_embed.nonzero()[0].tolist() if self._is_video(node)]] = True
        short = (nodes[page.nodes] & (page.lengths <= _LONGEST_FILLER)).nonzero()[0].tolist()
        fillers = [block for block in short if page.texts[block].lower() in _FILLERS]
        columns = _Contents(
            length=length,
            linked=linked,
            commas=commas,
            paragraphs=runs + tree.is_paragraph[: tree.size],
            images=tree.tagged("img"),
            items=tree.tagged("li"),
            videos=is_video,
            filler=np.bincount(page.nodes[fillers], page.lengths[fillers], tree.size),
            in_headings=length * (tree.depths(tree.tagged(vocabulary.HEADING_TAGS)) > 0),
            in_lists=length * self._lists,
            in_holders=length * self._holders + in_runs,
            inputs=tree.tagged("input"),
            embeds=is_embed,
        )
        return np.array(columns, dtype=np.float64).T[self._nodes]

    def _is_video(self, node: int) -> bool:
        addresses = " ".join(self._tree.page.elements[node].values()).lower()
        return any(address in addresses for address in _VIDEO_ADDRESSES)


def _judge(node: int, contents: _Contents, place: _Place, constants: RuleConstants) -> Removal | None:
    if place.weight < 0:
        return Removal(node, Code.NEGATIVE_WEIGHT, {"weight": place.weight})
    if contents.commas >= constants.clutter_max_commas or contents.videos:
        return None
    length = contents.length
    link_density = round(contents.linked, 6) / length if length else 0.0
    in_lists = contents.in_lists - length * place.lists_around
    is_list = place.is_list or in_lists > length * constants.clutter_dominant_share
    fault = _fault(contents, place, link_density, is_list, constants)
    # A list with one image to an item is a gallery that belongs to the article.
    if fault is None or (is_list and place.has_plain_children and contents.images == contents.items):
        return None
    test, details = fault
    return Removal(node, Code.CLUTTER, {"test": test, "length": int(length), **details})


def _fault(
    contents: _Contents, place: _Place, link_density: float, is_list: bool, constants: RuleConstants
) -> tuple[str, dict[str, float]] | None:
    length, paragraphs, images = contents.length, int(contents.paragraphs), int(contents.images)
    if length and contents.filler == length:
        return "filler", {}
    if link_density:
        if place.weight > 0:
            if link_density > constants.clutter_weighted_link_density:
                return "links", {"link_density": link_density}
        elif not is_list and link_density > constants.clutter_link_density:
            return "links", {"link_density": link_density}
        is_heading = contents.in_headings >= length * constants.clutter_dominant_share
        is_excused = is_list or is_heading or place.in_figure or images in (1, 2)
        if length < constants.clutter_min_length and not is_excused:
            return "short", {"link_density": link_density}
    if images > max(1, paragraphs * constants.clutter_images_per_paragraph) and not place.in_figure:
        return "images", {"images": images, "paragraphs": paragraphs}
    if contents.items > paragraphs + constants.clutter_max_list_items and not is_list:
        return "list_items", {"items": int(contents.items), "paragraphs": paragraphs}
    if contents.inputs > paragraphs // constants.clutter_paragraphs_per_input:
        return "inputs", {"inputs": int(contents.inputs), "paragraphs": paragraphs}
    if contents.embeds > (length >= constants.clutter_embed_min_length):
        return "embeds", {"embeds": int(contents.embeds)}
    if not images and contents.in_holders <= length * place.holders_around:
        return "no_paragraphs", {}
    return None
