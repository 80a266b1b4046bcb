"""What `metadata`, `process`, `sites`, `languages` and `skip_duplicates` must do on any route.

Each check takes `load(path, **settings)`, which gives a list of (text, metadata), and an empty folder.
"""

from readability_loaders import Options
from tests.promo_and_encoding_checks import saved, text_of
from tests.sources.pages import article, paragraph

CANONICAL = '<link rel="canonical" href="https://www.docs.test/guide/tides">'
PRODUCT = """<script type="application/ld+json">[
{"@context": "https://schema.org", "@type": "Product", "name": "Story chair", "sku": "CH-9",
 "brand": {"@type": "Brand", "name": "Oakum"},
 "offers": {"@type": "Offer", "price": "129.50", "priceCurrency": "EUR",
            "availability": "https://schema.org/InStock"}},
{"@context": "https://schema.org", "@type": "BreadcrumbList", "itemListElement": [
 {"@type": "ListItem", "position": 1, "name": "Home"},
 {"@type": "ListItem", "position": 2, "name": "Seating"}]}
]</script><link rel="next" href="https://shop.test/chair?page=2">
<link rel="canonical" href="https://shop.test/chair">"""


def redact(text, metadata):
    assert not any(key.startswith("_") for key in metadata)
    return text.replace("ferry", "[boat]")


def metadata_is_added_and_not_embedded(load, folder):
    records = load(saved(folder, article("a").encode()), metadata={"tenant": "acme=1", "title": "Own"})
    assert {(metadata["tenant"], metadata["title"]) for _, metadata in records} == {("acme=1", "Own")}
    assert "acme" not in text_of(records)


def process_edits_the_text(load, folder):
    text = text_of(load(saved(folder, article("a").encode()), process=redact))
    assert "[boat]" in text and "ferry" not in text


def a_site_has_its_options_in_place_of_the_runs(load, folder):
    path = saved(folder, article("a", head=CANONICAL).encode())
    own = Options(drop_patterns=["part 1 "])
    for host, gone, kept in (("docs.test", 1, 2), ("other.test", 2, 1)):
        text = text_of(load(path, sites={host: own}, drop_patterns="part 2 "))
        assert paragraph("a", kept) in text and paragraph("a", gone) not in text


def another_language_is_skipped(load, folder):
    path = saved(folder, article("a").replace("<html>", '<html lang="en-GB">').encode())
    assert load(path, languages=["fr", "en"]) and not load(path, languages=["fr"])


def a_products_keys_are_given_and_not_embedded(load, folder):
    expected = {"price": 129.5, "currency": "EUR", "sku": "CH-9", "brand": "Oakum", "availability": "InStock"}
    expected.update(breadcrumbs="Home > Seating", next_url="https://shop.test/chair?page=2")
    ((text, metadata),) = load(saved(folder, article("chair", head=PRODUCT).encode()))
    assert {key: metadata.get(key) for key in expected} == expected
    assert [value for value in expected.values() if str(value) in text] == []


def copies_are_skipped(load, folder):
    for name, story in (("a", "one"), ("b", "one"), ("c", "two")):
        (folder / f"{name}.html").write_text(article(story))
    assert [metadata["source"][-6:] for _, metadata in load(folder, skip_duplicates=True)] == [
        "a.html",
        "c.html",
    ]


def the_sites_name_leads_the_context(load, folder):
    path = saved(folder, article("a", head='<meta property="og:site_name" content="Tide Times">').encode())
    assert text_of(load(path, context="site")).startswith("Tide Times > Story a")


STEERING_CHECKS = [
    metadata_is_added_and_not_embedded,
    process_edits_the_text,
    a_site_has_its_options_in_place_of_the_runs,
    another_language_is_skipped,
    a_products_keys_are_given_and_not_embedded,
]
