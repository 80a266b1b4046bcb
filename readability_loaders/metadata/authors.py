"""Who wrote the page, from the best evidence that names anyone."""

from collections.abc import Iterable, Iterator

from readability_loaders.metadata import bywords, vocabulary
from readability_loaders.metadata.dates import dates_in
from readability_loaders.metadata.jsonld import LinkedData, is_organisation
from readability_loaders.metadata.names import (
    catalogued_names,
    looks_like_person,
    names_in,
    organisation_name,
)
from readability_loaders.metadata.surroundings import LONGEST_LINE, Surroundings
from readability_loaders.metadata.tags import Tags, source_of
from readability_loaders.metadata.titles import DeclaredTitles
from readability_loaders.metadata.values import SEAM, Found, clean, key

_MOST_AUTHORS = 50
_MOST_BLOCKS = 600
_LONGEST_LIST = 2000

Names = Found[list[str]]


def find_authors(
    data: LinkedData, tags: Tags, around: Surroundings, titles: DeclaredTitles
) -> Found[tuple[str, ...]] | None:
    """The site itself is the author only if nobody else is named."""
    the_site = None
    for names, source, block in _evidence(data, tags, around):
        distinct = list({key(name): name for name in names[:_MOST_AUTHORS]}.values())
        if people := [name for name in distinct if not titles.is_site(name)]:
            if block is None:
                people, source, block = _completed(Found(people, source), around)
            return Found(tuple(people), source, block)
        if distinct and (source != "meta" or looks_like_person(distinct[0])):
            the_site = the_site or Found(tuple(distinct), source, block)
    return the_site


def _evidence(data: LinkedData, tags: Tags, around: Surroundings) -> Iterator[Names]:
    visible = around.visible
    yield from _tagged(tags, vocabulary.SCHOLARLY_AUTHOR_TAGS)
    organisations = []
    for authors in data.authors():
        people = [author for author in authors if not is_organisation(author)]
        yield Found([name for author in people for name in names_in(data.text(author))], "json_ld")
        organisations += [data.text(author) for author in authors if is_organisation(author)]
    yield from _labelled(around, around.lines)
    yield from _microdata(around)
    yield from _linked(around)
    yield Found([name for text in organisations for name in organisation_name(text)], "json_ld")
    yield from _tagged(tags, vocabulary.AUTHOR_TAGS)
    yield from _marked(around, around.near_nodes(visible.named(vocabulary.AUTHOR_NAMES, around.near)))
    if around.headline:
        yield from _unlabelled(around)
        yield from _marked(
            around, visible.named(vocabulary.AUTHOR_NAMES, range(around.start, len(around.page.ends)))
        )
        yield from _signed(around, around.headline.blocks.stop)


def _completed(declared: Names, around: Surroundings) -> Names:
    """Publishing systems often declare only the first author, or an account's name, where the byline has all."""
    letters = [key(name) for name in declared.value]
    for shown in _labelled(around, around.lines):
        shown_letters = key("".join(shown.value))
        if all(name in shown_letters for name in letters) and all(map(looks_like_person, shown.value)):
            if len(shown.value) > len(letters) or " " not in declared.value[0]:
                return shown
        break
    return declared


def _tagged(tags: Tags, tag_names: tuple[str, ...]) -> Iterator[Names]:
    for tag in tag_names:
        if entries := tags.raw(tag)[:_MOST_AUTHORS]:
            source = source_of(tag)
            read = catalogued_names if source in ("citation", "dublin_core") else names_in
            yield Found([name for entry in entries for name in read(clean(entry, _LONGEST_LIST))], source)


def _microdata(around: Surroundings) -> Iterator[Names]:
    """The authors of the first item that has any."""
    visible, page = around.visible, around.page
    names: list[str] = []
    first_item = first_node = None
    for node in visible.with_property("author") or visible.with_property("creator"):
        item = next(
            (
                step
                for step in visible.ancestors(page.outline.parents[node])
                if "itemscope" in page.elements[step].attrib
            ),
            0,
        )
        if names and (item != first_item or not item):
            break
        if around.is_own(node) and "review" not in page.elements[item].get("itemtype", "").lower():
            name = next(
                (inner for inner in visible.with_property("name") if visible.holds(node, inner)), node
            )
            names += names_in(clean(page.elements[name].get("content")) or visible.text(name))
            first_item, first_node = item, first_node or name
    if first_node:
        yield Found(names, "microdata", visible.block_at(first_node))


def _labelled(around: Surroundings, lines: dict[int, str]) -> Iterator[Names]:
    """Lines that say "By" or "Author:"."""
    for block, text in lines.items():
        label = bywords.LABEL_IN_LINE().search(text)
        if not label or bywords.OTHER_CREDIT().search(text, 0, label.start()):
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


def _is_set_off(name: str, text: str) -> bool:
    after = text.partition(name)[2].lstrip()
    return name.count(" ") < 3 and (
        not after or after[0] in f"{SEAM}|·•—–»" or after.startswith(("on ", "am "))
    )


def _linked(around: Surroundings) -> Iterator[Names]:
    """Links to an author's page, close to the headline and to each other."""
    visible = around.visible
    names: list[str] = []
    first = last = None
    for node in visible.tagged("a", around.near):
        link = around.page.elements[node]
        if "author" not in link.get("rel", "") and not vocabulary.AUTHOR_PATH().search(
            link.get("href", "")[:300]
        ):
            continue
        block = visible.block_at(node)
        if (
            block in around.lines
            and (last is None or block <= last + 1)
            and _is_credited(around, node, block)
        ):
            if found := names_in(visible.text(node)):
                names += found
                first, last = first or block, block
    yield Found(names, "byline", first)


def _marked(around: Surroundings, nodes: Iterable[int]) -> Iterator[Names]:
    """Elements whose class says that they hold an author. The innermost has least besides the name."""
    visible, nodes = around.visible, list(nodes)
    for index, node in enumerate(nodes):
        blocks = visible.blocks(node)
        inner = (
            [other for other in nodes[index + 1 :] if visible.holds(node, other)] if len(blocks) > 1 else []
        )
        if not blocks or inner or vocabulary.NOT_A_NAME().search(visible.names(node)):
            continue
        text = visible.text(node) if len(blocks) == 1 else visible.block_text(blocks[0])
        names = names_in(text) if len(text) <= LONGEST_LINE else []
        is_handle = names and " " not in names[0] and vocabulary.HANDLE().search(visible.names(node))
        if names and (is_handle or looks_like_person(names[0])) and _is_credited(around, node, blocks[0]):
            yield Found(names, "byline", blocks[0])


def _is_credited(around: Surroundings, node: int, block: int) -> bool:
    """Whether the name is this article's author's, not a commenter's, a reviewer's or a photographer's."""
    page = around.page
    first = page.first_pieces[node]
    before = " ".join(" ".join(page.pieces[max(first - 4, 0) : first])[-300:].split())[-40:]
    return not bywords.OTHER_CREDIT().search(before) and around.is_own(node, block)


def _unlabelled(around: Surroundings) -> Iterator[Names]:
    """A bare name under the headline, borne out by a portrait or by the author's biography."""
    page = around.page
    for block, text in list(around.lines.items())[:6]:
        for segment in text.split(SEAM)[:4]:
            if (
                len(segment) < 40
                and page.kinds[block] != "heading"
                and looks_like_person(segment)
                and names_in(segment) == [segment]
            ):
                portraits = (
                    page.elements[node].get("alt", "") for node in around.visible.tagged("img", around.near)
                )
                is_dated = any(
                    next(dates_in(around.lines.get(other, "")), None) for other in range(block - 1, block + 3)
                )
                if (
                    is_dated and any(segment in alt and len(alt) < len(segment) + 20 for alt in portraits)
                ) or (
                    is_dated
                    and any(
                        later.startswith((f"{segment} is ", f"{segment} ist ")) or later == segment
                        for later in page.texts[block + 8 : block + _MOST_BLOCKS]
                    )
                ):
                    if around.is_own_block(block):
                        yield Found([segment], "byline", block)


def _signed(around: Surroundings, start: int) -> Iterator[Names]:
    """A "Written by" further down."""
    texts = around.page.texts
    for block, text in enumerate(texts[start : start + _MOST_BLOCKS], start):
        if text.startswith(vocabulary.SIGNATURES) and around.is_line(block):
            lines = {
                line: around.visible.block_text(line) for line in range(block, min(block + 2, len(texts)))
            }
            yield from (found for found in _labelled(around, lines) if looks_like_person(found.value[0]))
            return
