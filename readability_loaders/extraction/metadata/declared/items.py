"""The page's schema.org items, from JSON-LD and microdata together."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from readability_loaders.extraction.metadata.declared.jsonld import Entity, LinkedData, decode, kind_of
from readability_loaders.extraction.metadata.declared.microdata import Microdata
from readability_loaders.extraction.metadata.values import Found, clean, lazy_pattern

_USEFUL_TYPES = lazy_pattern(
    r"product|vehicle|/car\b|breadcrumblist|recipe|faqpage|howto|event|jobposting|itemlist|business|store|restaurant|hotel"
)
"""Microdata of any other type is read only when a user asks for `structured_data`."""
_MOST_CRUMBS = 12
_LONGEST_CRUMB = 200


class StructuredData(NamedTuple):
    """What an `Article` keeps, to build its `structured_data` on demand."""

    scripts: tuple[str, ...]
    microdata: Microdata

    def items(self) -> tuple[Entity, ...]:
        """New dicts on each call. The members of a list or of a `@graph` are items of their own."""
        items: list[Entity] = []
        stack: list[Any] = [decode(script) for script in reversed(self.scripts)]
        while stack:
            value = stack.pop()
            if isinstance(value, list):
                stack += reversed(value)
            elif isinstance(value, dict) and value:
                stack.append(value.pop("@graph", None))
                if value.keys() - {"@context"}:
                    items.append(value)
        return (*items, *self.microdata.items())


class Item(NamedTuple):
    """An item at the top level, or the main entity of one. Those nested elsewhere describe other pages."""

    kind: str
    """Its type, lower-cased."""
    entity: Entity
    source: str


def top_items(data: LinkedData, microdata: Microdata) -> list[Item]:
    items = [Item(kind, entity, "json_ld") for kind, entity in data.entities()]
    return items + [Item(kind_of(item), item, "microdata") for item in microdata.items(_USEFUL_TYPES())]


def breadcrumbs(items: list[Item], data: LinkedData) -> Iterator[Found[str]]:
    """Each declared trail as "Home > Seating"."""
    for kind, entity, source in items:
        if kind == "breadcrumblist" or "breadcrumb" in entity:
            for trail in data.things(entity.get("breadcrumb", entity)):
                names = [name for name in listed_names(trail, data) if any(map(str.isalnum, name))]
                yield Found(" > ".join(clean(name, _LONGEST_CRUMB) for name in names[:_MOST_CRUMBS]), source)


def listed_names(item_list: Entity, data: LinkedData) -> list[str]:
    """The names in an `ItemList` or `BreadcrumbList`, in the order of their positions if all have one."""
    entries = data.things(item_list.get("itemListElement"))
    if all(str(entry.get("position"))[:9].isdecimal() for entry in entries):
        entries.sort(key=lambda entry: int(str(entry["position"])[:9]))
    names = (data.text(entry) or data.text(data.things(entry.get("item"))) for entry in entries)
    return list(filter(None, names))
