import pytest

from readability_loaders.extraction.metadata.dates.parsing import dates_in, declared_date
from tests.extraction.metadata.pages import H1, PROSE, article, meta, read, script, under_headline


@pytest.mark.parametrize(
    "text",
    [
        *("2023-03-14", "2023/3/14", "2023.03.14", "14.03.2023", "14.3.23", "14. 3. 2023", "14/03/2023"),
        *("3/14/2023", "14-03-2023", "March 14, 2023", "Mar. 14th, 2023", "MARCH 14 2023", "14 Mar '23"),
        *("Tuesday, 14th of March 2023", "14-Mar-2023", "Tue Mar 14 09:00:00 UTC 2023", "14. März 2023"),
        *("14 mars 2023", "14 de marzo de 2023", "14 de março de 2023", "14 marzo 2023", "14 maart 2023"),
        *("14 marca 2023", "14. března 2023", "2023. március 14.", "14. maaliskuuta 2023", "14 Mart 2023"),
        *("14 марта 2023 г.", "14 березня 2023", "14 Μαρτίου 2023", "2023年3月14日", "2023년 3월 14일"),
        *("令和5年3月14日", "民國112年3月14日", "２０２３年３月１４日", "Issue 7 2023 | 14 March 2023"),
    ],
)
def test_spellings(text):
    assert [date.day for date in dates_in(text)] == ["2023-03-14"]


@pytest.mark.parametrize(
    "text",
    [
        *("March 14", "March 2023", "2023", "yesterday", "3 days ago", "11:40 am", "3月14日", "31.02.2023"),
        *("10.1.12.4", "0001-01-01", "1970-01-01", "12 apples 2023", "ISBN 978-3-16-148410-0"),
    ],
)
def test_what_is_not_a_whole_date_is_none(text):
    assert declared_date(text) == ""


@pytest.mark.parametrize(
    ("language", "day"),
    [("en-US", "2023-03-04"), ("en-GB", "2023-04-03"), ("fr", "2023-04-03"), ("en", ""), (None, "")],
)
def test_day_and_month_are_told_apart_by_locale_or_not_at_all(language, day):
    assert declared_date("03/04/2023", language) == day


def test_a_month_name_that_two_languages_share():
    assert declared_date("5 listopada 2023", "pl") == "2023-11-05"
    assert declared_date("5. listopada 2023", "hr") == "2023-10-05"


@pytest.mark.parametrize(
    ("raw", "iso"),
    [
        ("2023-03-14T09:30:00.123Z", "2023-03-14T09:30:00+00:00"),
        ("2023-03-14 09:30 -0500", "2023-03-14T09:30:00-05:00"),
        ("2023-03-14T09:30:00", "2023-03-14T09:30:00"),
        ("Tue, 14 Mar 2023 09:30:00 GMT", "2023-03-14T09:30:00+00:00"),
        ("2023-03-14T25:61:00+99:00", "2023-03-14"),
        ("20230314", "2023-03-14"),
        (1678786200, "2023-03-14T09:30:00+00:00"),
        ("1678786200000", "2023-03-14T09:30:00+00:00"),
    ],
)
def test_declared_dates_keep_their_time(raw, iso):
    assert declared_date(raw) == iso


@pytest.mark.parametrize(
    ("head", "source"),
    [
        (article(datePublished="2023-03-14"), "json_ld"),
        (meta("article:published_time", "2023-03-14"), "open_graph"),
        (meta("DC.date.issued", "2023-03-14"), "dublin_core"),
        (meta("citation_publication_date", "2023/03/14"), "citation"),
        (meta("acme-published-date", "2023-03-14"), "meta"),
        ('<meta itemprop="datePublished" content="2023-03-14">', "microdata"),
        ('<script>state = {"publishedAt":"2023-03-14T10:00:00Z"}</script>', "script"),
        (article(datePublished="soon") + meta("pubdate", "2023-03-14"), "meta"),
    ],
)
def test_each_declaration_is_read_and_named(head, source):
    found = read(head=head)
    assert (found.published, found.sources["published"]) == ("2023-03-14", source)


@pytest.mark.parametrize(
    "markup",
    [
        "<p>Published 14 March 2023 · Updated 2 May 2024</p>",
        "<p>Updated 2 May 2024</p><p>14 March 2023</p>",
        "<div>Last updated</div><div>2 May 2024</div><div>Published</div><div>14 March 2023</div>",
        '<p><time class="updated" datetime="2024-05-02">May</time> <time datetime="2023-03-14">March</time>',
        "<p>Veröffentlicht am 14.03.2023, aktualisiert am 02.05.2024</p>",
    ],
)
def test_an_update_is_told_from_the_publication(markup):
    found = under_headline(markup)
    assert (found.published, found.modified) == ("2023-03-14", "2024-05-02")


def test_an_update_that_is_the_only_date_shown_says_so():
    found = under_headline("<p>Updated 2 May 2024</p>")
    assert (found.published, found.sources["published"]) == ("2024-05-02", "updated")


def test_a_declared_change_is_no_publication():
    found = read(head=article(dateModified="2024-05-02"))
    assert (found.published, found.modified) == (None, "2024-05-02")


def test_an_earlier_dateline_overrules_a_declaration_and_a_later_one_does_not():
    head = article(datePublished="2023-03-15T02:00:00Z")
    assert under_headline("<p>March 14, 2023</p>", head=head).published == "2023-03-14"
    assert under_headline("<p>March 20, 2023</p>", head=head).published == "2023-03-15T02:00:00+00:00"


def test_the_day_in_the_url():
    url = "https://tidetables.example/2023/03/14/spring"
    assert read(url=url).published == "2023-03-14"
    assert read(head=article(datePublished="2023-03-13T23:30:00Z"), url=url).published == "2023-03-14"
    assert read(url="https://tidetables.example/2023/03/14-reasons").published is None


def test_a_press_release_opens_with_its_date():
    assert (
        under_headline(f"<p>Berlin, 14. März 2023 – {'Die Flut kommt. ' * 15}</p>").published == "2023-03-14"
    )


@pytest.mark.parametrize(
    "body",
    [
        f'{H1}{PROSE}<div class="comments"><time datetime="2023-03-14">then</time></div>',
        f'{H1}{PROSE}<aside><time datetime="2023-03-14">then</time></aside>',
        f'{H1}{PROSE}<div><h3><a href="/neap">Why neap tides are feeble</a></h3><p>14 March 2023</p></div>',
        f"{H1}<p>The highest water that anyone here can recall came on 14 March 2023, at dusk.</p>{PROSE}",
        f"{H1}<p>Joined: 14 March 2023</p>{PROSE}",
        H1 + PROSE + "".join(f'<p class="date">{day} March 2023</p>{PROSE}' for day in (1, 2, 3)),
        H1 + PROSE + '<script>[{"publishedAt":"2023-03-14"},{"publishedAt":"2023-03-15"}]</script>',
    ],
    ids=["comment", "aside", "teaser", "sentence", "member", "list", "other pages' data"],
)
def test_other_dates_are_not_the_pages(body):
    assert read(body).published is None


def test_a_date_under_a_product_is_a_reviews():
    body = f'{H1}{PROSE}<p class="date">14 March 2023</p>'
    assert read(body).published == "2023-03-14"
    assert read(body, head=script({"@type": "Product"})).published is None


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(
    "line", ["Tides 3.2.25 documentation", "3.2.25", "Release 2023.1.2", "Tides 22.04.10"]
)
def test_a_version_number_is_no_date(line, language):
    found = under_headline(f"<p>{line}</p>", attributes=f'lang="{language}"')
    assert (found.published, found.byline_blocks) == (None, ())


@pytest.mark.parametrize(
    "markup",
    ["<p>Stand: 14.3.23</p>", "<p>14.3.23, 9:30</p>", "<p>14.03.23</p>", '<p class="date">14.3.23</p>'],
)
def test_a_label_a_time_zeros_or_a_class_make_it_a_date(markup):
    assert under_headline(markup, attributes='lang="de"').published == "2023-03-14"


def test_a_sidebars_date_counts_only_under_the_label_published():
    assert read(f"{H1}{PROSE}<aside><p>Published</p><p>14 March 2023</p></aside>").published == "2023-03-14"
    assert read(f"{H1}{PROSE}<aside><p>Regatta</p><p>14 March 2023</p></aside>").published is None


def test_a_photo_credit_does_not_label_the_date_below_it():
    assert under_headline("<p>© Ada Pell</p><p>14 March 2023</p>").published == "2023-03-14"


def test_a_date_in_code_is_an_example():
    assert under_headline("<p><code>2023-03-14</code></p>").published is None
