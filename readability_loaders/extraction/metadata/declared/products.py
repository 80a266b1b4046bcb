"""The product that a page is about, with its price, currency, SKU, brand and availability."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from readability_loaders.extraction.metadata.declared.items import Item
from readability_loaders.extraction.metadata.declared.jsonld import Entity, LinkedData, kind_of
from readability_loaders.extraction.metadata.declared.prices import parse_price
from readability_loaders.extraction.metadata.declared.tags import MetaTags
from readability_loaders.extraction.metadata.values import Found, clean, letters_of, web_url, word_set, words

_PRODUCT_TYPES = word_set("product productgroup productmodel individualproduct someproducts vehicle car")
_SAME_NAME = 0.8
"""The share of words that a product's name and the page's title have in common if they name one thing."""
_SIMILAR_NAME = 0.5
"""The share that is enough for the only product on a page."""
_LONGEST_VALUE = 100
_PLACEHOLDERS = word_set("null none undefined na unknown 0")
_AVAILABILITIES = {
    name.lower(): name
    for name in word_set(
        """BackOrder Discontinued InStock InStoreOnly LimitedAvailability MadeToOrder OnlineOnly OutOfStock
        PreOrder PreSale Reserved SoldOut"""
    )
} | {"oos": "OutOfStock"}
_TAGS = {
    "price": (
        "product:sale_price:amount",
        "product:price:amount",
        "og:price:amount",
        "og:product:price:amount",
    ),
    "currency": ("product:price:currency", "og:price:currency", "og:product:price:currency"),
    "sku": ("product:sku", "og:sku"),
    "brand": ("product:brand", "og:brand"),
    "availability": ("product:availability", "og:availability"),
}


class Offer(NamedTuple):
    """What one offer or variant says. An empty value is one that it does not give."""

    price: float | None
    currency: str
    sku: str
    availability: str
    url: str


def own_products(items: list[Item], data: LinkedData, titles: Iterable[str], url: str | None) -> list[Item]:
    """The items that describe the page's own product. A shop and its review widget may each write one.

    `titles` are the page's headline and declared titles. A listing has no product of its own.
    """
    products = [item for item in items if item.kind in _PRODUCT_TYPES]
    if not products:
        return []
    title_words = [set(words(title)) for title in titles]
    names = [frozenset(words(data.text(item.entity))) for item in products]
    shares = {
        name: max((2 * len(name & title) / (len(name) + len(title)) for title in title_words), default=0)
        for name in names
        if name
    }
    here = _without_query(url)
    addresses = [_without_query(web_url(item.entity.get("url"), url)) for item in products]
    named_here = {name for name, address in zip(names, addresses, strict=True) if here and address == here}
    if len(named_here) == 1 and (len(shares) < 2 or shares.get(next(iter(named_here)), 0) >= _SIMILAR_NAME):
        best = named_here
    elif data.is_post:  # an article's product is one that it mentions
        return []
    else:
        is_alone = len(shares) == 1 and not any(addresses)
        needed = max([_SIMILAR_NAME if is_alone else _SAME_NAME, *shares.values()])
        best = {name for name, share in shares.items() if share >= needed}
        if is_alone and not best:  # a model's name is often a small part of its title
            best = {name for name in shares if any(name <= title for title in title_words)}
    own = [(item, at) for item, name, at in zip(products, names, addresses, strict=True) if name in best]
    if len(best) > 1:
        return []
    if len({address for _, address in own} - {""}) > 1:  # other colours or sizes under the same name
        return [item for item, address in own if address == here]
    return [item for item, _ in own]


def offers_of(product: Entity, data: LinkedData) -> list[Offer]:
    """The product's offers or, if it has none, those of its variants."""
    found = []
    variants = [] if product.get("offers") else data.things(product.get("hasVariant"))
    for seller in variants or [product]:
        for outer in data.things(seller.get("offers") or seller.get("Offers")) or [seller]:
            for offer in data.things(outer.get("offers")) or [outer]:
                price, currency = _price_of(offer, data)
                found.append(
                    Offer(
                        price,
                        _currency(currency or outer.get("priceCurrency")),
                        _identifier(offer.get("sku") or seller.get("sku")),
                        _availability(offer.get("availability") or outer.get("availability")),
                        clean(offer.get("url") or seller.get("url")),
                    )
                )
    return found


def product_fields(
    products: list[Item], data: LinkedData, tags: MetaTags, url: str | None
) -> dict[str, Found[str]]:
    """The product's fields by name. Offers that disagree on a field give no value for it."""
    kind = "".join(tags.raw("og:type")[:1]).lower()
    if not products and ("product" not in kind or "group" in kind):
        return {}
    fields: dict[str, Found[str]] = {}
    for name, value, source in _declared_values(products, data, tags, url):
        if value and name not in fields:
            fields[name] = Found(value, source)
    return fields


def _declared_values(
    products: list[Item], data: LinkedData, tags: MetaTags, url: str | None
) -> Iterator[tuple[str, str, str]]:
    """Each field's name, value and source, best first. A currency comes only with its price, or last."""
    currencies = []
    for source in ("json_ld", "microdata"):
        entities = [product.entity for product in products if product.source == source]
        offers = [offer for entity in entities for offer in offers_of(entity, data)]
        if url and "?" in url:  # the address may choose a variant
            offers = [offer for offer in offers if web_url(offer.url, url) == url] or offers
        priced = [offer for offer in offers if offer.price]
        currency = _agreed(offer.currency for offer in priced or offers)
        currencies.append(("currency", currency, source))
        if price := _agreed(str(offer.price) for offer in priced):
            yield "price", price, source
            yield currencies[-1]
        yield "sku", _agreed(_identifier(entity.get("sku")) for entity in entities), source
        yield "sku", _agreed(offer.sku for offer in offers), source
        yield "availability", _agreed(offer.availability for offer in offers), source
        for entity in entities:
            yield "brand", _identifier(data.text(data.each(entity.get("brand")))), source
    given = {name: tags.raw(next(tags.among(names), "")) for name, names in _TAGS.items()}
    yield "price", _agreed(str(parse_price(value) or "") for value in given["price"]), "open_graph"
    yield "currency", _agreed(map(_currency, given["currency"])), "open_graph"
    yield "sku", _agreed(map(_identifier, given["sku"])), "open_graph"
    yield "brand", _agreed(map(_identifier, given["brand"])), "open_graph"
    yield "availability", _agreed(map(_availability, given["availability"])), "open_graph"
    yield from currencies


def _price_of(offer: Entity, data: LinkedData) -> tuple[float | None, object]:
    """An offer's price and currency. A range of prices is no price, nor is a list price or one per kilo."""
    if "lowPrice" in offer and parse_price(offer["lowPrice"]) == parse_price(offer.get("highPrice")):
        return parse_price(offer["lowPrice"]), offer.get("priceCurrency")
    for priced in (offer, *data.things(offer.get("priceSpecification"))):
        is_other_price = kind_of(priced).endswith("specification") and (
            "referenceQuantity" in priced or "Sale" not in str(priced.get("priceType", "Sale"))
        )
        prices = set(map(parse_price, data.each(priced.get("price"))))
        if len(prices) == 1 and not is_other_price:
            return prices.pop(), priced.get("priceCurrency") or offer.get("priceCurrency")
    return None, offer.get("priceCurrency")


def _agreed(values: Iterable[str]) -> str:
    """The value, if all that are given are the same."""
    distinct = set(values) - {""}
    return distinct.pop() if len(distinct) == 1 else ""


def _text(value: object) -> str:
    """A property as text. Microdata often gives the same value twice."""
    values = value if isinstance(value, list) else [value]
    return _agreed(str(one) if type(one) is int else clean(one) for one in values)


def _identifier(value: object) -> str:
    text = _text(value)
    is_real = len(text) <= _LONGEST_VALUE and "{{" not in text and letters_of(text) not in _PLACEHOLDERS
    return text if is_real and letters_of(text) else ""


def _currency(value: object) -> str:
    code = _text(value).upper()
    return code if len(code) == 3 and code.isascii() and code.isalpha() else ""


def _availability(value: object) -> str:
    return _AVAILABILITIES.get(letters_of(_text(value).rpartition("/")[2].rpartition(":")[2]), "")


def _without_query(url: str | None) -> str:
    return (url or "").partition("#")[0].partition("?")[0].partition("//")[2].removeprefix("www.").rstrip("/")
