"""Finds the posts of a thread or the entries of a live blog, and the name and date that go with each.

The model judges a post by how much it says, so it loses "Thanks, that worked". But all posts of a page come
from one template: where the element that holds most of the content recurs, each of its copies is a post.
"""

import re
from collections import defaultdict
from itertools import compress
from typing import NamedTuple

import numpy as np

from readability_loaders.extraction.kernels import group_totals, running_totals
from readability_loaders.extraction.model.element_names import GROUPS
from readability_loaders.extraction.model.features import PageInputs
from readability_loaders.extraction.model.hashed_words import COLON, DIGIT
from readability_loaders.extraction.model.models import Scores
from readability_loaders.extraction.page.arrays import Floats, Ints, Mask

_MAY_BE_A_FORUM = -1.5
"""Log odds against the page's likeliest type."""
_SIGNED = -4.0
"""From these log odds, a page is a thread if most of its posts have a date."""
_SIGNED_FROM_THE_TOP = -6.5
"""From these, it is one if all have a date and no article stands over them."""
_LONGEST_OPENING = 200
"""Characters. More content than this before the first post is an article."""
_THREAD_TYPES = frozenset(("discussionforumposting", "qapage", "liveblogposting"))
_FEWEST_ENTRIES = 3
"""Of a live blog, which only the times over its entries give away."""
_LEAST_HELD, _LEAST_HELD_LIVE = 0.7, 0.5
"""The share of the content that the posts must hold, or the entries under a live blog's lead."""
_LEAST_PARTED = 0.7
"""The share of posts that something parts from the next. Paragraphs follow each other directly."""
_BENEFIT_OF_DOUBT = 0.15
_LEAST_RECURRING = 0.6
"""The share of posts that must have a line for it to be a part of the template."""
_NOTICE, _NO_PART_OF_A_POST = 0.5, 0.04
"""A block in a post goes over this probability of boilerplate, or under this one of content."""
_OPENING = 30
_LONGEST_LINE = 110
_MOST_WORDS_IN_A_NAME = 5
_AUTHOR, _META = GROUPS.index("name_author"), GROUPS.index("name_meta")

_CLOCK = re.compile(r"(?<![\d.])[012]?\d(?:[:h][0-5]\d(?!\d)|\.[0-5]\d ?(?:[ap]m|uhr|gmt|bst))", re.I)
_DAY = re.compile(
    r"(?<![\d,.])(?:19|20)\d\d(?![\d,])|\d\d?[./-]\d\d?[./-]\d\d|['’]\d\d\b|\d ?[月월]|\b\d\d?(?:[hdwy]|mo)\b"
    r"|\b(?:ago|vor|il y a|hace|fa|há|geleden|temu|назад|önce|yesterday|today)\b|[前전]",
    re.I,
)


class Thread(NamedTuple):
    """Each array has one value for each block."""

    posts: Mask
    signatures: Mask
    """The lines that say who wrote each post, and when."""


def find_thread(inputs: PageInputs, scores: Scores, kept: Mask) -> Thread | None:
    is_thread = scores.forum_odds > _MAY_BE_A_FORUM or not _THREAD_TYPES.isdisjoint(
        inputs.metadata.declared_types
    )
    may_be_live = not is_thread and _has_times(inputs, kept)
    if not (is_thread or may_be_live or scores.forum_odds > _SIGNED_FROM_THE_TOP):
        return None
    least_held = _LEAST_HELD_LIVE if may_be_live else _LEAST_HELD
    starts, stops = _post_bodies(inputs, scores.probabilities, least_held)
    if not len(starts):
        return None
    opens_page = inputs.page.lengths[: starts[0]] @ kept[: starts[0]] <= _LONGEST_OPENING
    if not (is_thread or may_be_live or opens_page or scores.forum_odds > _SIGNED):
        return None
    # A line is known by its containers too, unless those vary, as when only some entries have a heading.
    by_blocks = {tuple(line): line for row in (1, 0) for line in _template_lines(inputs, starts, stops, row)}
    lines = list(by_blocks.values())
    dates = max(lines, key=lambda blocks: _as_dates(inputs, blocks), default=[])
    needed_odds = _SIGNED_FROM_THE_TOP if opens_page and len(dates) >= len(starts) else _SIGNED
    is_signed = scores.forum_odds > needed_odds and bool(dates) and _as_dates(inputs, dates) > 0
    if not (is_thread or is_signed or (may_be_live and _are_times(inputs, dates))):
        return None
    names = max(lines, key=lambda blocks: _as_names(inputs, blocks), default=[])
    signatures = np.zeros(len(scores.probabilities), dtype=bool)
    signatures[dates] = bool(dates) and _as_dates(inputs, dates) > 0
    signatures[names] |= bool(names) and _as_names(inputs, names) > 0
    return Thread(_what_posts_say(inputs, scores, starts, stops), signatures)


def _has_times(inputs: PageInputs, kept: Mask) -> bool:
    """A quick test that spares most pages the search: short lines with digits amid the content."""
    evidence, likely = inputs.evidence, np.flatnonzero(kept)
    amid = slice(max(likely[0] - 2, 0), likely[-1]) if len(likely) else slice(0)
    shares = evidence.prose.shares
    lines = np.flatnonzero((shares[DIGIT, amid] > 0.08) & (evidence.lengths[amid] < _LONGEST_LINE / 2))
    texts = inputs.page.texts
    return (
        sum(_CLOCK.search(texts[block]) is not None for block in lines + (amid.start or 0)) >= _FEWEST_ENTRIES
    )


def _are_times(inputs: PageInputs, blocks: list[int]) -> bool:
    times = sum(_CLOCK.search(inputs.page.texts[block]) is not None for block in blocks)
    return times >= max(_FEWEST_ENTRIES, _LEAST_RECURRING * len(blocks))


def _post_bodies(inputs: PageInputs, probabilities: Floats, least_held: float) -> tuple[Ints, Ints]:
    """The ranges of blocks in the recurring element that fits the content best."""
    evidence, parents = inputs.evidence, inputs.page.parents
    containers, styles, sizes = evidence.containers, evidence.names.style_of_node, evidence.sizes
    nodes = containers.members
    # An element is known by its own tag and class, or where those say little, by its parents' too.
    steps = [styles[nodes], styles[parents[nodes]] << 3, styles[parents[parents[nodes]]] << 7]
    keys = (np.cumsum(steps, axis=0) * 3 + np.arange(3)[:, None]).ravel()
    order = np.argsort(keys, kind="stable")
    groups = np.unique(keys[order], return_inverse=True)[1]
    held_by = np.tile(containers.of_member, 3)[order]
    starts, stops = containers.starts[held_by], containers.stops[held_by]
    offsets = groups * (len(sizes) + 1)
    reached = np.concatenate([[-1], np.maximum.accumulate(stops + offsets)[:-1]]) - offsets
    outermost = starts >= reached
    groups, starts, stops, reached = (column[outermost] for column in (groups, starts, stops, reached))

    content = sizes * probabilities
    doubted = sizes * (1 - probabilities) * (1 - evidence.link_densities) * _BENEFIT_OF_DOUBT
    running = running_totals(np.array([content, content + doubted, sizes]))
    held, credited, length = (np.bincount(groups, row[stops] - row[starts]) for row in running)
    counts, parted = np.bincount(groups), np.bincount(groups, (reached >= 0) & (starts > reached))
    fits = credited / (length + content.sum())
    fits *= (counts > 1) & (parted >= _LEAST_PARTED * (counts - 1)) & (held >= least_held * content.sum())
    best = (groups == fits.argmax()) & (fits.max() > 0)
    return starts[best], stops[best]


def _what_posts_say(inputs: PageInputs, scores: Scores, starts: Ints, stops: Ints) -> Mask:
    """The posts without their buttons, notices and quotations of each other. No post is left empty."""
    probabilities, blocks = scores.probabilities, np.arange(len(scores.probabilities))
    in_post = starts.searchsorted(blocks, "right") > stops.searchsorted(blocks, "right")
    is_button = group_totals(inputs.evidence.copies, in_post) >= max(2, len(starts) / 2)
    is_notice = (scores.roles.other > _NOTICE) | (probabilities < _NO_PART_OF_A_POST)
    said: Mask = in_post & ((probabilities >= 0.5) | ~(is_button | is_notice | _quotes_the_page(inputs)))
    for start, stop in zip(starts.tolist(), stops.tolist(), strict=True):
        best = start + probabilities[start:stop].argmax()
        said[best] |= probabilities[best] >= _NO_PART_OF_A_POST or inputs.page.link_densities[best] < 0.9
    return said


def _quotes_the_page(inputs: PageInputs) -> Mask:
    is_quote = inputs.evidence.is_kind("quote")
    if not is_quote.any():
        return is_quote
    openings = [text[:_OPENING] for text in inputs.page.texts]
    own = {opening for opening, quoted in zip(openings, is_quote.tolist(), strict=True) if not quoted}
    repeats: Mask = is_quote & np.array([opening in own for opening in openings])
    return repeats


def _template_lines(inputs: PageInputs, starts: Ints, stops: Ints, row: int) -> list[list[int]]:
    """The blocks of each short line that the template puts around every post, by one `row` of `families`."""
    evidence = inputs.evidence
    families, is_short = evidence.families[row].tolist(), (evidence.lengths <= _LONGEST_LINE).tolist()
    reach = int((starts[1:] - stops[:-1]).max()) + 1
    edges = [max(int(starts[0]) - reach, 0), *stops.tolist()], [*starts.tolist(), int(stops[-1]) + reach]
    lines = defaultdict(list)
    for start, stop in zip(*edges, strict=True):
        seen: dict[int, int] = defaultdict(int)
        for block in range(start, min(stop, len(families))):
            seen[families[block]] += 1
            if is_short[block]:
                lines[families[block], seen[families[block]]].append(block)
    return [blocks for blocks in lines.values() if len(blocks) >= max(2, _LEAST_RECURRING * len(starts))]


def _as_dates(inputs: PageInputs, blocks: list[int]) -> float:
    """Over 0 if these lines are dates. A post's date has more detail than the day its author joined."""
    texts = [inputs.page.texts[block] for block in blocks]
    clocks = {text for text in set(texts) if _CLOCK.search(text)}
    dates = clocks.union(filter(_DAY.search, set(texts) - clocks))
    if sum(text in dates for text in texts) / len(texts) < _LEAST_RECURRING:
        return 0
    with_clock = sum(text in clocks for text in texts) / len(texts)
    groups = inputs.name_groups[:, blocks]
    in_profile = float((groups[_AUTHOR] > 1).mean() - (groups[_META] > 1).mean())
    return float(1 + 2 * with_clock + len(set(texts)) / len(texts) - in_profile / 2 + len(blocks) / 1000)


def _as_names(inputs: PageInputs, blocks: list[int]) -> float:
    """Over 0 if these lines are the posters' names: short, varying, and linked or marked as a user's."""
    evidence, texts = inputs.evidence, [inputs.page.texts[block] for block in blocks]
    prose = evidence.prose
    is_short = (prose.word_counts[blocks] <= _MOST_WORDS_IN_A_NAME) & (prose.shares[COLON, blocks] == 0)
    letters = {text: "".join(filter(str.isalpha, text)) for text in set(texts)}
    names = sum(
        len(letters[text]) > 1 and not (text[0].isdigit() or _DAY.search(text))
        for text in compress(texts, is_short.tolist())
    )
    if names / len(texts) < _LEAST_RECURRING:
        return 0
    wordings = set(letters.values())
    marked = float((inputs.name_groups[_AUTHOR, blocks] > 1).mean())
    linked = float((evidence.link_densities[blocks] > 0.3).mean())
    if len(wordings) == 1 and not (marked and linked):
        return 0
    return marked + linked + len(wordings) / len(texts) - 0.9 - blocks[0] / 10_000
