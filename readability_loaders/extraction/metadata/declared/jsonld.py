"""The page's JSON-LD: its entities, their references, and the one that the page is about."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from readability_loaders.extraction.metadata.values import (
    clean,
    host_and_path,
    lazy_pattern,
    printable,
    word_set,
)
from readability_loaders.extraction.page.arrays import Page

Entity = dict[str, Any]

_MOST_SCRIPTS = 100
_MOST_ENTITIES = 500
_MOST_VALUES = 50
_MOST_SUBJECTS = 8
_DEEPEST_NAME = 4

_POST, _WORK, _PAGE, _OTHER = range(4)
"""Ranks of types, by how likely an entity is to be the page's subject. Lower is likelier."""
_POST_ENDINGS = ("article", "posting", "report", "question", "recipe", "liveblogpost", "blogpost")
_WORK_TYPES = word_set(
    """product productgroup review howto course event podcastepisode softwareapplication book movie dataset
    creativework"""
)
_OTHER_WORK_TYPES = word_set(
    """apireference audiobook audioobject blog chapter claimreview clip code collection comicstory
    criticreview digitaldocument episode game guide learningresource legislation manuscript map message
    mobileapplication musicalbum musiccomposition musicrecording newsletter painting periodical photograph
    play podcastseries poem poster presentationdigitaldocument publicationissue quiz radioepisode sculpture
    shortstory softwaresourcecode textdigitaldocument thesis tvepisode tvseries userreview videogame
    videoobject visualartwork webapplication webcontent"""
)
"""Other kinds of CreativeWork. Pages often only embed these, so only their author is used."""
_PUBLISHER_ENDINGS = ("organization", "corporation")
_REFERENCE = {"@id", "@type"}
_HOLDERS = ("@graph", "mainEntity")
_REPLIES = ("acceptedAnswer", "suggestedAnswer", "comment")
_THREAD_TYPES = ("discussionforumposting", "socialmediaposting", "question")

_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
_TRAILING_COMMA = lazy_pattern(r",(?=\s{0,200}[\]}])")


class _Subject(NamedTuple):
    rank: int
    node: int
    kind: str
    entity: Entity


class LinkedData:
    """A page's JSON-LD. Only top-level and main entities are read: other nested ones are other pages'."""

    def __init__(self, page: Page, url: str | None) -> None:
        self._entries: list[_Subject] = []
        self._by_id: dict[str, Entity] = {}
        scripts = dict(_scripts(page))
        self.scripts = tuple(scripts.values())
        for node, text in islice(scripts.items(), _MOST_SCRIPTS):
            self._collect(node, decode(text))
        self._subjects = self._own_subjects(host_and_path(url)[1])[:_MOST_SUBJECTS]

    @property
    def kinds(self) -> list[str]:
        return [entry.kind for entry in self._entries]

    @property
    def is_product(self) -> bool:
        return bool(self._subjects) and self._subjects[0].kind.startswith("product")

    @property
    def is_thread(self) -> bool:
        return bool(self._subjects) and self._subjects[0].kind in ("discussionforumposting", "question")

    @property
    def is_post(self) -> bool:
        return bool(self._subjects) and self._subjects[0].rank == _POST

    def entities(self) -> Iterator[tuple[str, Entity]]:
        """The lower-cased type and the entity, for each top-level or main entity."""
        return ((entry.kind, entry.entity) for entry in self._entries)

    def values(self, name: str) -> Iterator[Any]:
        """The property's values on what the page is about, best first, with references followed."""
        for entry in self._subjects:
            if name in entry.entity:
                yield from self.each(entry.entity[name])

    def titles(self) -> Iterator[str]:
        for entry in self._subjects:
            title = self.text(entry.entity.get("headline")) or self.text(entry.entity.get("name"))
            if title and entry.kind != "faqpage":
                yield title

    def authors(self) -> Iterator[list[Any]]:
        """The author list of each entity that the page is about or, if it has no article, of another work."""
        works = self._subjects
        if not any(entry.rank == _POST for entry in self._entries):
            others = [entry for entry in self._entries if entry.kind in _OTHER_WORK_TYPES]
            works = works + others if len(others) == 1 else works  # several are a list of works
        for entry in works:
            if authors := self._people(entry.entity):
                yield authors

    def site_names(self) -> Iterator[str]:
        yield from (self.text(entry.entity) for entry in self._entries if entry.kind == "website")
        yield from map(self.text, self.values("publisher"))

    def bodies(self) -> tuple[tuple[int, str], ...]:
        """The text of the main entity and, in a thread, of its replies."""
        subjects = self._subjects[:1]
        if subjects and subjects[0].kind == "question":
            subjects = [entry for entry in self._entries if entry.kind == "question"]
        texts: dict[str, int] = {}
        seen: set[int] = set()
        for rank, node, kind, entity in subjects:
            posts = self._thread(entity, seen) if kind in _THREAD_TYPES else [entity]
            for post in posts:
                text = post.get("articleBody") or post.get("text") or post.get("reviewBody")
                text = text or (post.get("description") if rank == _WORK else None)
                if isinstance(text, str) and text.strip():
                    texts.setdefault(text, node)
        return tuple((node, printable(text)) for text, node in texts.items())

    def each(self, value: object, most: int | None = _MOST_VALUES) -> list[Any]:
        """One value or many as a list, with references replaced by what they point to."""
        items = value[:most] if isinstance(value, list) else [value]
        return [self._follow(item) if isinstance(item, dict) else item for item in items if item]

    def things(self, value: object) -> list[Entity]:
        """Those of a property's values that are entities, also where a list is wrapped in another."""
        if isinstance(value, list) and len(value) == 1:
            value = value[0]
        return [item for item in self.each(value, _MOST_ENTITIES) if isinstance(item, dict)]

    def text(self, value: object) -> str:
        """A string, or the name of a thing."""
        for _ in range(_DEEPEST_NAME):
            if isinstance(value, list):
                value = value[0] if value else None
            elif isinstance(value, dict):
                value = value.get("name") or value.get("@value") or _full_name(value)
        return clean(value)

    def _people(self, work: Entity) -> list[Any]:
        """A work's authors, also where a `Role` wraps one or a string is the `@id` of one."""
        people = []
        for author in self.each(work.get("author") or work.get("creator")):
            is_role = isinstance(author, dict) and kind_of(author).endswith("role")
            for person in self.each(author.get("author") or author.get("creator")) if is_role else [author]:
                if isinstance(person, str):
                    person = self._by_id.get(person, None if person.startswith(("#", "_:", "/")) else person)
                people.append(person)
        return list(filter(None, people))[:_MOST_VALUES]

    def _follow(self, item: Entity) -> object:
        if "@value" in item:
            return item["@value"]
        name = item.get("@id")
        return self._by_id.get(name, item) if isinstance(name, str) and "name" not in item else item

    def _thread(self, opening: Entity, seen: set[int]) -> Iterator[Entity]:
        stack = [] if id(opening) in seen else [opening]
        seen.add(id(opening))
        while stack:
            post = stack.pop()
            yield post
            replies = [reply for name in _REPLIES for reply in self.each(post.get(name), most=None)]
            for reply in reversed(replies):
                if isinstance(reply, dict) and id(reply) not in seen:
                    seen.add(id(reply))
                    stack.append(reply)

    def _collect(self, node: int, stack: list[Any]) -> None:
        stack.reverse()
        while stack and len(self._entries) < _MOST_ENTITIES:
            item = stack.pop()
            if isinstance(item, list):
                stack += reversed(item)
            elif isinstance(item, dict):
                kind = kind_of(item)
                self._entries.append(_Subject(_rank(kind), node, kind, item))
                for named in (item, item.get("author"), item.get("publisher"), item.get("image")):
                    if (
                        isinstance(named, dict)
                        and isinstance(named.get("@id"), str)
                        and named.keys() - _REFERENCE
                    ):
                        self._by_id.setdefault(named["@id"], named)
                if kind != "faqpage":  # its questions are a section of the page
                    stack += [item[name] for name in _HOLDERS if name in item]

    def _own_subjects(self, path: str) -> list[_Subject]:
        subjects = sorted((entry for entry in self._entries if entry.rank < _OTHER), key=lambda e: e.rank)
        if not any(entry.kind == "qapage" for entry in subjects):  # loose questions are a page's FAQ
            subjects = [entry for entry in subjects if entry.kind != "question" or "author" in entry.entity]
        posts = [entry for entry in subjects if entry.rank == _POST]
        if len(posts) > 1:
            paths = [_path_of(entry.entity) for entry in posts]
            if len(set(paths) - {None}) > 1:  # teasers of other pages, which may stand beside the page's own
                own = [entry for entry, its_path in zip(posts, paths, strict=True) if its_path == path]
                return own + subjects[len(posts) :]
        return subjects


def kind_of(entity: Entity) -> str:
    """The entity's type, lower-cased and without "schema.org/". Of several, the most article-like."""
    kind = entity.get("@type")
    if isinstance(kind, list):
        return min(
            (_bare(name) for name in kind[:_MOST_VALUES] if isinstance(name, str)), key=_rank, default=""
        )
    return _bare(kind) if isinstance(kind, str) else ""


def is_organisation(value: object) -> bool:
    return isinstance(value, dict) and kind_of(value).endswith(_PUBLISHER_ENDINGS)


def _bare(kind: str) -> str:
    return kind.rpartition("/")[2].rpartition(":")[2].lower()


def _rank(kind: str) -> int:
    if kind.endswith(_POST_ENDINGS):
        return _POST
    return _WORK if kind in _WORK_TYPES else _PAGE if kind.endswith("page") else _OTHER


def _full_name(person: Entity) -> str:
    return f"{clean(person.get('givenName'))} {clean(person.get('familyName'))}"


def _path_of(entity: Entity) -> str | None:
    address = entity.get("url") or entity.get("mainEntityOfPage")
    if isinstance(address, dict):
        address = address.get("@id")
    return host_and_path(address)[1] if isinstance(address, str) else None


def _scripts(page: Page) -> Iterator[tuple[int, str]]:
    for node in page.tagged("script").tolist():
        kind = page.attributes[node].get("type")
        if kind and "ld+json" in kind.lower():
            yield node, page.raw_texts[node].decode()


def decode(text: str) -> list[Any]:
    """The script's JSON in a list, or []. CDATA marks, comments around it and trailing commas are allowed."""
    text = text.replace("<![CDATA[", "", 1)
    start = min((index for index in (text.find("{"), text.find("[")) if index >= 0), default=0)
    for repair in (False, True):
        try:
            return [
                _DECODER.raw_decode(_TRAILING_COMMA().sub("", text[start:]) if repair else text[start:])[0]
            ]
        except (ValueError, RecursionError):
            continue
    return []
