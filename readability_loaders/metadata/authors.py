"""Who wrote the page, from the best evidence that names anyone."""

from readability_loaders.metadata import markup_names, visible_authors
from readability_loaders.metadata.jsonld import LinkedData, is_organisation
from readability_loaders.metadata.names import (
    catalogued_names,
    declared_names,
    is_organisation_name,
    looks_like_person,
)
from readability_loaders.metadata.surroundings import Surroundings
from readability_loaders.metadata.tags import Tags, source_of
from readability_loaders.metadata.titles import DeclaredTitles
from readability_loaders.metadata.values import Found, clean, key
from readability_loaders.metadata.visible_authors import Credits

_MOST_AUTHORS = 50
_LONGEST_LIST = 2000


def find_authors(
    data: LinkedData, tags: Tags, around: Surroundings, titles: DeclaredTitles
) -> Found[list[str]] | None:
    """The site itself is the author only if nobody else is named, and not on the word of a bare meta tag."""
    the_site = None
    for names, source, block in _evidence(data, tags, around):
        distinct = list({key(name): name for name in names[:_MOST_AUTHORS]}.values())
        if people := [name for name in distinct if not titles.is_site(name)]:
            found = Found(people, source, block)
            return _completed(found, around) if block is None else found
        if distinct and (source != "meta" or looks_like_person(distinct[0])):
            the_site = the_site or Found(distinct, source, block)
    return the_site


def _evidence(data: LinkedData, tags: Tags, around: Surroundings) -> Credits:
    yield from _tagged(tags, markup_names.SCHOLARLY_AUTHOR_TAGS)
    organisations = []
    for authors in data.authors():
        people = [author for author in authors if not is_organisation(author)]
        yield Found([name for author in people for name in declared_names(data.text(author))], "json_ld")
        organisations += [data.text(author) for author in authors if is_organisation(author)]
    yield from visible_authors.labelled(around, around.lines)
    yield from visible_authors.microdata(around)
    yield from visible_authors.linked(around)
    yield Found(list(filter(is_organisation_name, organisations)), "json_ld")
    yield from _tagged(tags, markup_names.AUTHOR_TAGS)
    if around.headline and not around.is_shop:
        yield from visible_authors.marked_near(around)
        yield from visible_authors.unlabelled(around)
        yield from visible_authors.marked_far(around)
        yield from visible_authors.signed(around)


def _completed(declared: Found[list[str]], around: Surroundings) -> Found[list[str]]:
    """Sites often declare only the first author, or an account's name, where the byline has more."""
    shown = next(visible_authors.labelled(around, around.lines), None)
    if not shown or (len(shown.value) <= len(declared.value) and " " in declared.value[0]):
        return declared
    letters = key("".join(shown.value))
    has_all = all(key(name) in letters for name in declared.value)
    return shown if has_all and all(map(looks_like_person, shown.value)) else declared


def _tagged(tags: Tags, tag_names: tuple[str, ...]) -> Credits:
    for tag in tags.among(tag_names):
        source = source_of(tag)
        read = catalogued_names if source in ("citation", "dublin_core") else declared_names
        entries = (clean(entry, _LONGEST_LIST) for entry in tags.raw(tag)[:_MOST_AUTHORS])
        yield Found([name for entry in entries for name in read(entry)], source)
