"""Authors that the visible page names, by each kind of sign that a name is the author's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from readability_loaders.metadata import byline_words, markup_names
from readability_loaders.metadata.dates import dates_in
from readability_loaders.metadata.names import looks_like_person, names_in
from readability_loaders.metadata.surroundings import LONGEST_LINE, Surroundings
from readability_loaders.metadata.values import SEAM, Found, clean, key

Credits = Iterator[Found[list[str]]]

_MOST_WORDS_BEFORE_LABEL = 12
_MOST_FAR_NAMES = 2
"""More names far from the headline are those of a list of articles, reviews or customers."""
_BARE_NAME_LINES = 6
_LONGEST_BARE_NAME = 40
_LONGEST_TARGET = 300


def labelled(around: Surroundings, lines: Mapping[int, str]) -> Credits:
    """Lines that say "By" or "Author:"."""
    for block, text in lines.items():
        label = byline_words.LABEL_HINT().search(text.lower()) and byline_words.LABEL_IN_LINE().search(text)
        if not label or not _introduces_author(text[: label.start()]):
            continue
        rest = text[label.end() :].strip(f" :{SEAM}")
        if not rest and block + 1 in lines:
            block, rest = block + 1, lines[block + 1]
        names = names_in(rest)
        # "By the way" and "Von Berlin nach Rom" start alike, but go on as sentences.
        if (
            names
            and (looks_like_person(names[0]) or _is_set_off(names[0], rest))
            and around.is_own_block(block)
        ):
            yield Found(names, "byline", block)


def microdata(around: Surroundings) -> Credits:
    """The authors of the first item that has any, unless it is a review of what the page is about."""
    visible, page = around.visible, around.page
    names: list[str] = []
    first_item = first_node = 0
    for node in visible.with_property("author") or visible.with_property("creator"):
        item = visible.item_of(node)
        if names and (not item or item != first_item):
            break
        is_review = "review" in page.elements[item].get("itemtype", "").lower()
        if around.is_own(node) and (not is_review or visible.holds(item, around.anchor)):
            name = next(
                (inner for inner in visible.with_property("name") if visible.holds(node, inner)), node
            )
            found = names_in(clean(page.elements[name].get("content")) or visible.text(name))
            if found and not names:
                first_item, first_node = item, name
            names += found
    if names:
        yield Found(names, "microdata", visible.block_at(first_node))


def linked(around: Surroundings) -> Credits:
    """Links to an author's page, close to the headline and to each other."""
    visible = around.visible
    names: list[str] = []
    blocks: list[int] = []
    for node in visible.tagged("a", around.near):
        link = around.page.elements[node]
        target = link.get("href", "")[:_LONGEST_TARGET]
        is_author = "author" in link.get("rel", "") or bool(markup_names.AUTHOR_PATH().search(target))
        if not is_author and (names or not markup_names.PROFILE_PATH().search(target)):
            continue
        block, text = visible.block_at(node), visible.text(node)
        if block not in around.lines or (blocks and block > blocks[-1] + 1):
            continue
        if (
            (found := names_in(text))
            and (is_author or key(found[0]) in key(target))
            and _is_credited(around, node)
        ):
            names += found
            blocks.append(block)
    if names:
        yield Found(names, "byline", blocks[0])


def marked_near(around: Surroundings) -> Credits:
    nodes = around.near_nodes(around.visible.named(markup_names.AUTHOR_NAMES, around.near))
    return (found for found, _ in _marked(around, list(nodes)))


def marked_far(around: Surroundings) -> Credits:
    """An author's box under the article, or the first poster in a thread."""
    credits = []
    for found, classes in _marked(around, around.visible.named(markup_names.AUTHOR_NAMES, around.onwards)):
        credits.append(found)
        if "user" in classes:
            break
        if len({credit.value[0] for credit in credits}) > _MOST_FAR_NAMES:
            return
    yield from credits


def unlabelled(around: Surroundings) -> Credits:
    """A bare name beside the date, borne out by a portrait or by a biography."""
    lines = around.lines
    for block in list(lines)[:_BARE_NAME_LINES]:
        if around.page.kinds[block] == "heading":
            continue
        for name in filter(_is_bare_name, lines[block].split(SEAM)[:4]):
            is_dated = any(any(dates_in(lines.get(line, ""))) for line in range(block - 1, block + 3))
            if is_dated and _is_borne_out(around, name) and around.is_own_block(block):
                yield Found([name], "byline", block)


def signed(around: Surroundings) -> Credits:
    """A "Written by" further down, if there is only one."""
    blocks = [
        block
        for block, text in around.later_texts()
        if text.startswith(byline_words.SIGNATURES) and around.is_line(block)
    ]
    if len(blocks) <= _MOST_FAR_NAMES:
        pairs = (line for block in blocks for line in range(block, min(block + 2, len(around.page.texts))))
        lines = {line: around.visible.block_text(line) for line in pairs}
        yield from (found for found in labelled(around, lines) if looks_like_person(found.value[0]))


def _introduces_author(before: str) -> bool:
    return before.count(" ") <= _MOST_WORDS_BEFORE_LABEL and not byline_words.OTHER_CREDIT().search(before)


def _is_set_off(name: str, text: str) -> bool:
    """Whether a handle or a first name is all that follows the label, up to a separator or a date."""
    after = text.partition(name)[2].lstrip()
    if " " in name and (name.islower() or name.count(" ") > 2):
        return False
    is_cut_off = after.startswith((*f"{SEAM}|·•—–»", "on ", "am ")) and not name.endswith("ing")
    return is_cut_off or not after


def _marked(around: Surroundings, nodes: Sequence[int]) -> Iterable[tuple[Found[list[str]], str]]:
    """Names in elements whose class says "author", with that class. An inner one has less besides."""
    visible = around.visible
    for node, following in zip(nodes, [*nodes[1:], 0], strict=False):
        classes, blocks = visible.names(node), visible.blocks(node)
        if not blocks or markup_names.NOT_A_NAME().search(classes):
            continue
        if len(blocks) > 1 and visible.holds(node, following):
            continue
        text = visible.text(node) if len(blocks) == 1 else visible.block_text(blocks[0])
        names = names_in(text) if len(text) <= LONGEST_LINE else []
        is_handle = names and " " not in names[0] and markup_names.HANDLE().search(classes)
        if names and (is_handle or looks_like_person(names[0])) and _is_credited(around, node):
            yield Found(names, "byline", blocks[0]), classes


def _is_credited(around: Surroundings, node: int) -> bool:
    """Whether the name is this article's author's, not a commenter's, a reviewer's or a photographer's."""
    return not byline_words.OTHER_CREDIT().search(around.visible.text_before(node)) and around.is_own(node)


def _is_bare_name(text: str) -> bool:
    return len(text) < _LONGEST_BARE_NAME and looks_like_person(text) and names_in(text) == [text]


def _is_borne_out(around: Surroundings, name: str) -> bool:
    for node in around.visible.tagged("img", around.near):
        description = around.page.elements[node].get("alt", "")
        if name in description and len(description) < _LONGEST_BARE_NAME:
            return True
    openings = tuple(f"{name} {verb} " for verb in byline_words.BIOGRAPHY_VERBS)
    return any(text.startswith(openings) for _, text in around.later_texts())
