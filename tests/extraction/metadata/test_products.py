import pytest

from readability_loaders.extraction.metadata.declared.prices import parse_price
from tests.extraction.metadata.pages import PROSE, meta, read, script

URL = "https://shop.example/p/alder-stool"
BODY = f"<h1>Alder stool</h1>{PROSE}"
OFFER = {
    "@type": "Offer",
    "price": "49.90",
    "priceCurrency": "eur",
    "availability": "https://schema.org/InStock",
}
MICRODATA_OFFER = '<meta itemprop="price" content="49,90"><meta itemprop="priceCurrency" content="EUR">'
PRODUCT = 'itemscope itemtype="https://schema.org/Product"'


def product(name="Alder stool", **properties):
    return {"@type": "Product", "name": name, "offers": OFFER, **properties}


def shop(*items, body=BODY, head="", url=URL):
    return read(body, head + "".join(map(script, items)), url=url)


def fields(metadata):
    return metadata.price, metadata.currency, metadata.sku, metadata.brand, metadata.availability


def test_json_ld_gives_every_field_and_its_source():
    metadata = shop(product(sku=7041, brand={"@type": "Brand", "name": "Holm"}))
    assert fields(metadata) == (49.9, "EUR", "7041", "Holm", "InStock")
    assert metadata.sources["price"] == metadata.sources["brand"] == "json_ld"


@pytest.mark.parametrize(
    "item",
    [
        {"@graph": [product(offers={"@id": "#offer"}), {"@id": "#offer", **OFFER}]},
        {"@type": "ItemPage", "mainEntity": product()},
        product(offers=[OFFER, {**OFFER, "price": 49.9}]),
        product(
            offers={"@type": "AggregateOffer", "lowPrice": 49.9, "highPrice": "49.90", "priceCurrency": "EUR"}
        ),
        product(
            offers={
                "priceSpecification": [
                    {"@type": "UnitPriceSpecification", "priceType": "ListPrice", "price": 60},
                    OFFER,
                ]
            }
        ),
        {"@type": "ProductGroup", "name": "Alder stool", "hasVariant": [product("Red"), product("Blue")]},
    ],
)
def test_shapes_of_an_offer(item):
    assert fields(shop(item))[:2] == (49.9, "EUR")


@pytest.mark.parametrize(
    "offer",
    [
        f'<div itemprop="offers" itemscope>{MICRODATA_OFFER}</div>',
        f'<div itemprop="offers" itemscope style="display:none">{MICRODATA_OFFER}</div>',
        f'<div hidden><!-- for robots --><p itemprop="offers" itemscope>{MICRODATA_OFFER}</p></div>',
        '<p itemprop="offers" itemscope><span hidden itemprop="price">49.90</span>'
        '<b itemprop="priceCurrency">EUR</b></p>',
        '<p itemprop="offers" itemscope><b itemprop="price">49<sup>,90</sup> €</b>'
        '<b itemprop="priceCurrency">EUR</b></p>',
    ],
)
def test_microdata_shown_or_hidden(offer):
    metadata = shop(body=f'<div {PRODUCT}><h1 itemprop="name">Alder stool</h1>{offer}{PROSE}</div>')
    assert (metadata.price, metadata.currency, metadata.sources["price"]) == (49.9, "EUR", "microdata")


def test_a_product_that_is_hidden_whole():
    hidden = (
        f'<div hidden><div {PRODUCT}><b itemprop="name">Alder stool</b><i itemprop="sku">A-1</i></div></div>'
    )
    assert shop(body=BODY + hidden).sku == "A-1"


def test_raised_cents_do_not_multiply_the_price():
    body = f'<div {PRODUCT}><h1 itemprop="name">Alder stool</h1><b itemprop="price">49<sup>90</sup></b></div>'
    assert shop(body=body).price is None


@pytest.mark.parametrize(("kind", "price"), [("product", 1249.0), ("product.group", None), ("article", None)])
def test_open_graph_counts_on_a_product_page(kind, price):
    assert shop(head=meta("og:type", kind) + meta("product:price:amount", "1,249.00")).price == price


OTHER = product("Alder bench", sku="B-2", offers={"price": 120})


@pytest.mark.parametrize(
    "items",
    [
        (OTHER, product()),
        (product(isRelatedTo=OTHER),),
        ({**OTHER, "url": "/p/alder-bench"}, product("Alder stool, model 7", url=URL)),
        ({**OTHER, "name": "Alder stool", "url": "/p/alder-stool-tall"}, product(url=URL)),
    ],
)
def test_related_products_give_nothing(items):
    assert fields(shop(*items))[:3] == (49.9, "EUR", None)


@pytest.mark.parametrize(
    "items",
    [
        (product(), OTHER),
        (product(url=URL),),
        (product("Oak bench"),),
        ({"@type": "ItemList", "itemListElement": [{"item": product("Stools and benches")}]},),
        ({"@type": "BlogPosting", "headline": "Stools and benches"}, product("Stools and benches")),
    ],
)
def test_a_listing_or_an_article_has_no_product(items):
    body = "<h1>Stools and benches</h1><h2>Alder stool</h2><h2>Alder bench</h2>"
    assert not any(fields(shop(*items, body=body, url="https://shop.example/seating")))


def test_variants_at_different_prices_give_none_unless_the_address_chooses_one():
    item = product(offers=[{**OFFER, "url": "?size=s"}, {**OFFER, "price": 59, "url": "?size=l"}])
    assert fields(shop(item)) == (None, "EUR", None, None, "InStock")
    assert shop(item, url=URL + "?size=l").price == 59
    assert shop(product(offers={"lowPrice": 5, "highPrice": 9})).price is None


@pytest.mark.parametrize(
    "value", [None, True, [], [[]], {}, {"@id": []}, "", "{{sku}}", "N/A", [{"a": 1}, None]]
)
def test_odd_values_give_nothing(value):
    offer = dict.fromkeys(("price", "priceCurrency", "availability", "priceSpecification", "offers"), value)
    assert not any(fields(shop(product(sku=value, brand=value, url=value, offers=offer))))


@pytest.mark.parametrize(
    ("text", "price"),
    [
        *[
            (text, 1299.5)
            for text in ("1299.5", "$1,299.50", "1.299,50 €", "1\xa0299,50", "CHF 1'299.50", "1299.500")
        ],
        ("Rs. 1,23,450.00", 123450),
        ("1.299.000", 1299000),
        ("0.125", 0.125),
        ("49,-", 49),
        *[
            (text, None)
            for text in ("1.299", "1,299", "0.00", "-5", "10-20", "$.99", "19 99", "2 for 5", "5k", "free")
        ],
        (10**400, None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_price_notations(text, price):
    assert parse_price(text) == price
