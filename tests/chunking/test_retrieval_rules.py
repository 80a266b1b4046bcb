"""The rules by which the promo retrieval benchmark makes queries and judges chunks."""

from benchmarks.promo_queries import Page, article_queries

FIRST = "The harbour closed on Monday after the tide rose above the old stone wall."
LAST = "Engineers said that the repairs would take until the end of next winter."
PROMO = "Join our boating club today and sail for less."
PAGE = Page("https://example.com/", b"", f"{FIRST} Too short.\n{LAST}", PROMO)


def test_a_query_is_a_sentence_without_every_third_word():
    assert [query.text for query in article_queries([PAGE])] == [
        "The harbour on Monday the tide above the stone wall",
        "Engineers said the repairs take until end of winter",
    ]


def test_a_hit_needs_the_page_and_half_of_the_sentence():
    query = next(article_queries([PAGE]))
    assert query.is_answered_by(PAGE, "The **harbour** closed on Monday after the tide rose")
    assert not query.is_answered_by(PAGE, "The harbour closed on Monday after the tide")
    assert not query.is_answered_by(Page("https://example.org/", b"", FIRST), FIRST)


def test_promos_and_boilerplate_are_told_from_the_article():
    assert PAGE.has_promo(f"{LAST}\n\n{PROMO}")
    assert not PAGE.has_promo(LAST)
    assert not PAGE.is_boilerplate(f"Share this\n\n{FIRST}")
    assert PAGE.is_boilerplate(f"Home News Sport Weather Contact\n\n{FIRST}")
