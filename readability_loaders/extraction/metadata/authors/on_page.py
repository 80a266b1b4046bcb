"""Mentions of possible authors on the visible page, with one function for each kind of sign."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

import numpy as np

from readability_loaders.extraction.metadata import byline_words, markup_names
from readability_loaders.extraction.metadata.authors.mentions import AuthorMention, AuthorSign
from readability_loaders.extraction.metadata.authors.names import has_given_name, looks_like_person, names_in
from readability_loaders.extraction.metadata.headline_area import LONGEST_LINE, HeadlineArea
from readability_loaders.extraction.metadata.values import ELEMENT_BREAK, clean, lazy_pattern, letters_of

_MOST_WORDS_BEFORE_LABEL = 12
_MOST_FAR_NAMES = 2
"""More names far from the headline are those of a list of articles, reviews or customers."""
_MOST_NEAR_NAMES = 3
_MOST_SEGMENTS = 5
_FOOTER_BLOCKS = 4
_LONGEST_SIGNATURE = 50
_LONGEST_TARGET = 300
_LABEL_OPENINGS = frozenset(
    label[:2] for label in (*byline_words.SIGNATURES, *byline_words.LABELS_ON_OWN_LINE)
)
_SEGMENT_END = lazy_pattern(rf"(?<![,&]){ELEMENT_BREAK}(?![,&]|(?:and|und)\b)|[|•·–—]| - ")


def labelled_near(area: HeadlineArea) -> Iterator[AuthorMention]:
    """Lines near the headline that say "By" or "Author:"."""
    hint = byline_words.LABEL_HINT().search
    blocks = [block for block, text in area.lowered.items() if hint(text)]
    return islice(_labelled(area, blocks, area.lines, "label"), _MOST_NEAR_NAMES)


def microdata(area: HeadlineArea) -> Iterator[AuthorMention]:
    """The authors of the first item that has any, unless it is a review of what the page is about."""
    visible, page = area.visible, area.page
    names: list[str] = []
    first_item = first_node = 0
    for node in visible.with_property("author") or visible.with_property("creator"):
        item = visible.item_of(node)
        if names and (not item or item != first_item):
            break
        if area.is_about_article(node) and (
            "review" not in visible.item_type(item) or visible.holds(item, area.anchor)
        ):
            name = next(
                (inner for inner in visible.with_property("name") if visible.holds(node, inner)), node
            )
            found = names_in(clean(page.attributes[name].get("content")) or visible.text(name))
            if found and not names:
                first_item, first_node = item, name
            names += found
    if names:
        yield AuthorMention(names, "microdata", "microdata", visible.block_at(first_node))


def linked_near(area: HeadlineArea) -> Iterator[AuthorMention]:
    """Links to an author's page, close to the headline and to each other."""
    names: list[str] = []
    blocks: list[int] = []
    for node in area.visible.tagged("a", area.header_nodes):
        if found := _linked_names(area, node, profiles=not names):
            block = area.visible.block_at(node)
            if block in area.lines and (not blocks or block <= blocks[-1] + 1):
                names += found
                blocks.append(block)
    if names:
        yield AuthorMention(names, "link", block=blocks[0])


def marked_near(area: HeadlineArea) -> Iterator[AuthorMention]:
    """Elements near the headline whose class says "author"."""
    nodes = area.nodes_in_lines(area.visible.with_class_or_id(markup_names.AUTHOR_NAMES, area.header_nodes))
    return islice((mention for mention, _ in _marked(area, list(nodes), "class")), _MOST_NEAR_NAMES)


def bare_near(area: HeadlineArea, most_lines: int | None = None) -> Iterator[AuthorMention]:
    """Names with no label or markup. They start with a given name, or have a date or a portrait nearby."""
    for block, text in islice(area.lines.items(), most_lines):
        if area.page.kinds[block] in ("term", "caption") or (
            text.endswith(".") and ELEMENT_BREAK not in text
        ):
            continue
        for date in reversed(area.dates_of(block)):
            text = f"{text[: date.start]}|{text[date.end :]}"
        for raw in _SEGMENT_END().split(text, _MOST_SEGMENTS):
            segment = raw.strip(f" ,:{ELEMENT_BREAK}")
            if " " not in segment or not segment[0].isupper() or segment.endswith((".", "?", "!")):
                continue
            if not (has_given_name(segment) or area.is_beside_date(block) or area.has_portrait(segment)):
                continue
            second_word = segment.split(" ", 2)[1]
            if second_word.islower() and second_word not in byline_words.PARTICLES:
                continue
            names = names_in(segment)
            if names and looks_like_person(names[0]) and _is_credited_in(area, block, names[0]):
                yield AuthorMention(names, "bare", block=block)


def site_owner(area: HeadlineArea, site_names: Iterable[str]) -> Iterator[AuthorMention]:
    """The person whom a personal site is named after, or who holds the copyright in its footer."""
    texts = area.page.texts
    notices = (byline_words.COPYRIGHT().search(text[:LONGEST_LINE]) for text in texts[-_FOOTER_BLOCKS:])
    holders = [notice[1].partition(" All ")[0].strip() for notice in notices if notice]
    for name in (*site_names, *texts[:1], *holders):
        # With a third word, it is a firm, a school or a wiki that is named after someone.
        is_full_name = has_given_name(name) and sum(len(word) > 2 for word in name.split()) == 2
        if is_full_name and looks_like_person(name) and names_in(name) == [name]:
            yield AuthorMention([name], "site_owner")


def marked_far(area: HeadlineArea) -> list[AuthorMention]:
    """The first few elements below the headline whose class says "author". In a thread, the first one."""
    nodes = area.visible.with_class_or_id(markup_names.AUTHOR_NAMES, area.article_nodes)
    found: dict[str, AuthorMention] = {}
    for mention, classes in _marked(area, nodes, "far_class"):
        found.setdefault(mention.names[0], mention)
        if "user" in classes or area.is_thread or len(found) > _MOST_FAR_NAMES:
            break
    return list(found.values())


def labelled_far(area: HeadlineArea) -> Iterator[AuthorMention]:
    """A credit such as "Written by" further down, unless there are many."""
    page = area.page
    blocks = [
        block
        for block, text in area.later_texts()
        if text[:2] in _LABEL_OPENINGS
        and (text.startswith(byline_words.SIGNATURES) or text in byline_words.LABELS_ON_OWN_LINE)
        and (area.is_line(block) or (text.startswith("Written by") and page.kinds[block] == "paragraph"))
        and block not in area.lines
    ]
    if len(blocks) <= _MOST_FAR_NAMES:
        pairs = (line for block in blocks for line in range(block, min(block + 2, len(page.texts))))
        lines = {line: area.visible.block_text(line)[:LONGEST_LINE] for line in pairs}
        found = _labelled(area, blocks, lines, "far_label")
        for mention in found:
            name, block = mention.names[0], mention.block or 0
            follows_bare_word = block not in blocks and " " not in page.texts[block - 1]
            if looks_like_person(name) and (not follows_bare_word or has_given_name(name)):
                yield mention


def linked_far(area: HeadlineArea) -> Iterator[AuthorMention]:
    """The first link to an author's page or, in a thread, to a member's."""
    for node in area.visible.tagged("a", area.article_nodes):
        if names := _linked_names(area, node, profiles=area.is_thread):
            yield AuthorMention(names, "far_link", block=area.visible.block_at(node))
            return


def signatures(area: HeadlineArea) -> Iterator[AuthorMention]:
    """A name on a line of its own, straight after prose or before its bearer's biography."""
    page, later = area.page, area.later_blocks
    lengths = page.lengths[later.start : later.stop]
    is_long = np.concatenate(([False], lengths > LONGEST_LINE, [False]))
    places = np.flatnonzero((lengths <= _LONGEST_SIGNATURE) & (is_long[:-2] | is_long[2:])) + later.start
    signs: dict[int, AuthorSign] = {}
    for block in places.tolist():
        if has_given_name(text := page.texts[block]):
            has_biography = _opens_biography(text, page.texts[block + 1 : block + 3])
            signs[block] = "biography" if has_biography else "signature"
    for block, sign in signs.items() if len(signs) <= _MOST_FAR_NAMES else ():
        names = names_in(area.visible.block_text(block))
        is_person = names and looks_like_person(names[0]) and block not in area.lines
        if is_person and area.is_line(block) and _is_credited_in(area, block, names[0]):
            yield AuthorMention(names, sign, block=block)


def _opens_biography(name: str, following: Sequence[str]) -> bool:
    """Whether a text like "Ada is a sailor" or "Ada Pell writes on tides" follows the line "Ada Pell"."""
    first = name.partition(" ")[0]
    for text in following:
        if text.startswith(first):
            rest = text.removeprefix(name if text.startswith(name) else first)
            return rest[:20].lstrip().partition(" ")[0] in byline_words.BIOGRAPHY_VERBS
    return False


def _labelled(
    area: HeadlineArea, blocks: list[int], lines: Mapping[int, str], sign: AuthorSign
) -> Iterator[AuthorMention]:
    for labelled in blocks:
        block, text = labelled, lines[labelled]
        label = byline_words.LABEL_IN_LINE().search(text)
        if not label or not _introduces_author(text[: label.start()]):
            continue
        rest = text[label.end() :].strip(f" :{ELEMENT_BREAK}")
        if not rest and block + 1 in lines:
            block, rest = block + 1, lines[block + 1]
        names = names_in(rest)
        if not names or area.visible.is_code_in(labelled, label[0].partition(ELEMENT_BREAK)[0].strip(" :")):
            continue
        # An API's field or a table's column is called "author" too, and then no person's name follows.
        may_be_field = byline_words.FIELD_NAME().match(label[0]) and (
            label[0][0].islower() or (block != labelled and ":" not in text)
        )
        if may_be_field and not (
            has_given_name(names[0]) or (label[0][0].isupper() and looks_like_person(names[0]))
        ):
            continue
        # Rules out sentences such as "By the way" and "Von Berlin nach Rom".
        is_name = looks_like_person(names[0]) or _is_set_off(names[0], rest)
        if is_name and area.is_block_about_article(block) and not area.visible.is_code_in(block, names[0]):
            yield AuthorMention(names, sign, block=block)


def _introduces_author(before: str) -> bool:
    return before.count(" ") <= _MOST_WORDS_BEFORE_LABEL and not byline_words.OTHER_CREDIT().search(before)


def _is_set_off(name: str, text: str) -> bool:
    """Whether a handle or a first name is all that follows the label, up to a separator or a date."""
    after = text.partition(name)[2].lstrip()
    if " " in name and (name.islower() or name.count(" ") > 2):
        return False
    is_cut_off = after.startswith((*f"{ELEMENT_BREAK}|·•—–»", "on ", "am ")) and not name.endswith("ing")
    return is_cut_off or not after


def _linked_names(area: HeadlineArea, node: int, *, profiles: bool) -> list[str]:
    """The names in a link to an author's page. With `profiles`, also in one to the named member's page."""
    link = area.page.attributes[node]
    target = link.get("href", "")[:_LONGEST_TARGET]
    is_author = "author" in link.get("rel", "") or bool(markup_names.AUTHOR_PATH().search(target))
    if not is_author and not (profiles and markup_names.PROFILE_PATH().search(target)):
        return []
    names = names_in(area.visible.text(node))
    is_named = names and (is_author or letters_of(names[0]) in letters_of(target))
    return names if is_named and _is_credited(area, node) else []


def _marked(
    area: HeadlineArea, nodes: Sequence[int], sign: AuthorSign
) -> Iterator[tuple[AuthorMention, str]]:
    """Names in elements whose class or id says "author", each with that class. Inner elements win."""
    visible = area.visible
    for node, following in zip(nodes, [*nodes[1:], 0], strict=False):
        classes, blocks = visible.class_and_id(node), visible.blocks(node)
        if not blocks or markup_names.NOT_A_NAME().search(classes):
            continue
        if len(blocks) > 1 and following and visible.block_at(following) == blocks[0]:
            continue
        if not area.is_line(blocks[0]) or _is_link_target(area, node, blocks[0]):
            continue
        names = names_in(visible.text(node) if len(blocks) == 1 else visible.block_text(blocks[0]))
        is_handle = names and " " not in names[0] and markup_names.HANDLE().search(classes)
        is_name = names and (is_handle or looks_like_person(names[0]))
        if is_name and _is_credited(area, node) and not visible.is_code_in(blocks[0], names[0]):
            yield AuthorMention(names, sign, block=blocks[0]), classes


def _is_link_target(area: HeadlineArea, node: int, block: int) -> bool:
    """Whether only the id says "author", as the anchor of a section or of an API's member does."""
    outline = area.page.outline
    classes = outline.classes[node].lower()
    if any(part in classes for part in markup_names.AUTHOR_NAMES):
        return False
    text = letters_of(area.page.texts[block])
    return area.page.kinds[block] in ("heading", "term") or text in letters_of(outline.ids[node])


def _is_credited(area: HeadlineArea, node: int) -> bool:
    """Whether the name is this article's author's, not a commenter's, a reviewer's or a photographer's."""
    return not byline_words.OTHER_CREDIT().search(area.visible.text_before(node)) and area.is_about_article(
        node
    )


def _is_credited_in(area: HeadlineArea, block: int, name: str) -> bool:
    node = area.visible.node_with(block, name.partition(" ")[0])
    return not area.visible.is_code(node) and _is_credited(area, node)
