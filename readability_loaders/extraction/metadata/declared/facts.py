"""Lists the facts that a page declares about its own subject, such as a price or a recipe's steps."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Literal, NamedTuple

from readability_loaders.extraction.metadata.declared.items import Item, listed_names
from readability_loaders.extraction.metadata.declared.jsonld import Entity, LinkedData, is_organisation
from readability_loaders.extraction.metadata.declared.products import offers_of
from readability_loaders.extraction.metadata.values import Found, clean, lazy_pattern

FactKind = Literal[
    "name",
    "price",
    "sku",
    "brand",
    "description",
    "specification",
    "ingredient",
    "step",
    "question",
    "answer",
    "date",
    "address",
    "phone",
    "item",
]

_MOST_FACTS = 500
_MOST_LINES = 200
_LONGEST_FACT = 10_000
_DEEPEST_SECTION = 3
_TAG = lazy_pattern(r"</?[a-zA-Z][^<>]{0,1000}>")
_DAY = lazy_pattern(r"\d{4}-\d\d-\d\d")
_DATE_PROPERTIES = ("startDate", "endDate", "datePosted", "validThrough")
_SPECIFICATIONS = ("color", "material", "size", "model", "mpn")


class Fact(NamedTuple):
    """One thing that the page declares. A price is written as "19.99" and a date as "2024-03-14"."""

    kind: FactKind
    text: str


def declared_facts(
    items: list[Item], products: list[Item], fields: Mapping[str, Found[str]], data: LinkedData
) -> tuple[Fact, ...]:
    """`products` are the page's own, and `fields` their price, SKU and so on. An article gives no facts."""
    values = islice(_values(items, products, fields, data), _MOST_FACTS)
    return tuple(dict.fromkeys(Fact(kind, text) for kind, value in values if (text := _plain(value))))


_Values = Iterator[tuple[FactKind, object]]


def _values(
    items: list[Item], products: list[Item], fields: Mapping[str, Found[str]], data: LinkedData
) -> _Values:
    for kind in ("price", "sku", "brand"):
        if kind in fields:
            yield kind, fields[kind].value
    for product in products:
        yield from _of_product(product.entity, data, has_price="price" in fields)
    # Sites repeat their business and their coming events on every page, whatever its subject.
    has_subject = bool(products) or data.is_post
    is_event_page = not has_subject and sum(item.kind.endswith("event") for item in items) == 1
    for kind, entity, _ in items:
        if kind in ("recipe", "howto"):
            yield from _of_instructions(entity, data)
        elif kind == "faqpage":
            for question in data.things(entity.get("mainEntity")):
                yield "question", question.get("name")
                yield from (
                    ("answer", one.get("text")) for one in data.things(question.get("acceptedAnswer"))
                )
        elif kind == "jobposting" or (is_event_page and kind.endswith("event")):
            yield from _of_event_or_job(entity, data)
        elif kind in ("itemlist", "offercatalog") and not products:
            yield from (("item", name) for name in listed_names(entity, data))
        elif "address" in entity and not has_subject and not is_organisation(entity):
            yield from _of_place(entity, data)


def _of_product(product: Entity, data: LinkedData, has_price: bool) -> _Values:
    yield "name", data.text(product)
    yield from (("description", text) for text in data.each(product.get("description")))
    if not has_price:  # its variants differ in price
        yield from (("price", offer.price) for offer in offers_of(product, data))
    for name in _SPECIFICATIONS:
        yield "specification", product.get(name)
    for specification in data.things(product.get("additionalProperty")):
        yield "specification", specification.get("name")
        yield "specification", specification.get("value")


def _of_instructions(work: Entity, data: LinkedData) -> _Values:
    for name in ("recipeIngredient", "ingredients", "supply", "tool"):
        for ingredient in data.each(work.get(name), _MOST_LINES):
            yield "ingredient", data.text(ingredient)
    steps = data.each(work.get("recipeInstructions") or work.get("step"), _MOST_LINES)
    for _ in range(_DEEPEST_SECTION):
        sections, steps = steps, []
        for step in sections[:_MOST_LINES]:
            if isinstance(step, dict) and "itemListElement" in step:
                steps += data.each(step["itemListElement"], _MOST_LINES)
            else:
                yield "step", step.get("text") or step.get("name") if isinstance(step, dict) else step


def _of_event_or_job(entity: Entity, data: LinkedData) -> _Values:
    yield "name", entity.get("title") or entity.get("name")
    yield "description", entity.get("description")
    for name in _DATE_PROPERTIES:
        if day := _DAY().match(clean(entity.get(name))):
            yield "date", day[0]
    yield from (("price", offer.price) for offer in offers_of(entity, data))
    for place in data.things(entity.get("location") or entity.get("jobLocation")):
        yield "address", place.get("name")
        yield from _of_place(place, data)


def _of_place(place: Entity, data: LinkedData) -> _Values:
    yield "phone", place.get("telephone")
    for address in data.each(place.get("address")):
        if isinstance(address, dict):
            yield "address", address.get("streetAddress") or address.get("addressLocality")
        else:
            yield "address", address


def _plain(value: object) -> str:
    """A value as text, without the HTML that descriptions and answers often hold."""
    if type(value) in (int, float):
        return str(value)
    text = clean(value, _LONGEST_FACT)
    return " ".join(_TAG().sub(" ", text).split()) if "<" in text else text
