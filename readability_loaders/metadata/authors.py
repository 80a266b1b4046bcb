"""Who wrote the page, from the best evidence that names anyone."""

from collections.abc import Iterable, Iterator

from readability_loaders.metadata import vocabulary
from readability_loaders.metadata.jsonld import LinkedData
from readability_loaders.metadata.names import catalogued_names, looks_like_person, names_in
from readability_loaders.metadata.surroundings import LONGEST_BYLINE, Surroundings
from readability_loaders.metadata.tags import Tags, source_of
from readability_loaders.metadata.values import Found, clean, key

_MOST_AUTHORS = 50

Names = Found[list[str]]


def find_authors(
    data: LinkedData, tags: Tags, around: Surroundings, sites: set[str]
) -> Found[tuple[str, ...]] | None:
    """People come before the site itself, which is the author only if nobody else is named."""
    the_site = None
    for names, source, block in _evidence(data, tags, around):
        distinct = {key(name): name for name in names[:_MOST_AUTHORS]}
        if people := tuple(name for letters, name in distinct.items() if letters not in sites):
            return Found(people, source, block)
        if distinct and source != "meta":
            the_site = the_site or Found(tuple(distinct.values()), source, block)
    return the_site


def _evidence(data: LinkedData, tags: Tags, around: Surroundings) -> Iterator[Names]:
    yield from _tagged(tags, vocabulary.SCHOLARLY_AUTHOR_TAGS)
    for authors in data.authors():
        yield Found([name for author in authors for name in names_in(data.text(author))], "json_ld")
    yield from _microdata(around)
    yield from _labelled(around)
    marked = around.visible.named(vocabulary.AUTHOR_NAMES, around.start, len(around.page.ends))
    yield from _marked(around, filter(around.is_near, marked))
    yield from _tagged(tags, vocabulary.AUTHOR_TAGS)
    yield from _marked(around, marked)


def _tagged(tags: Tags, tag_names: tuple[str, ...]) -> Iterator[Names]:
    for tag in tag_names:
        if entries := tags.raw(tag)[:_MOST_AUTHORS]:
            source = source_of(tag)
            read = catalogued_names if source in ("citation", "dublin_core") else names_in
            yield Found([name for entry in entries for name in read(clean(entry))], source)


def _microdata(around: Surroundings) -> Iterator[Names]:
    visible, page = around.visible, around.page
    for node in around.own(visible.with_property("author") or visible.with_property("creator")):
        named = next(
            (inner for inner in visible.with_property("name") if node <= inner < page.ends[node]), node
        )
        text = clean(page.elements[named].get("content")) or visible.text(named)
        yield Found(names_in(text), "microdata", visible.block_at(named))


def _labelled(around: Surroundings) -> Iterator[Names]:
    """Lines near the headline that say "By" or "Author:"."""
    page = around.page
    for block in around.lines:
        text = page.texts[block]
        label = vocabulary.BYLINE_LABEL().match(text)
        if label and around.is_own_block(block):
            if label.end() == len(text) and block + 1 < len(page.texts):
                block += 1
                text = page.texts[block][:LONGEST_BYLINE]
            names = names_in(clean(text.replace("\n", " | ")))
            if names and looks_like_person(names[0]):
                yield Found(names, "byline", block)


def _marked(around: Surroundings, nodes: Iterable[int]) -> Iterator[Names]:
    visible = around.visible
    for node in nodes:
        blocks = visible.blocks(node)
        if len(blocks) == 1 and len(text := visible.text(node)) <= LONGEST_BYLINE and around.is_own(node):
            yield Found(names_in(text), "byline", blocks[0])
