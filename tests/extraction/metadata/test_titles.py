import pytest

from readability_loaders import extract
from tests.extraction.metadata.pages import H1, PROSE, TITLE, article, meta, read, texts_of

TITLE_TAG = f"<title>{TITLE} | Tide Tables</title>"


@pytest.mark.parametrize(
    "title",
    [
        f"{TITLE} | Harbour Office",
        f"Tide Tables » {TITLE}",
        f"{TITLE} - Tide Tables - Notes from a small harbour on the east coast",
    ],
)
def test_a_declared_title_loses_the_sites_name(title):
    found = read(PROSE, f"<title>{title}</title>")
    assert (found.title, found.sources["title"]) == (TITLE, "title_tag")


def test_a_chinese_title_loses_the_sites_name():
    assert read(PROSE, "<title>老街的修伞铺重新开门了_海潮网</title>").title == "老街的修伞铺重新开门了"


@pytest.mark.parametrize("subtitle", [" - Part 2", ": a primer", " - a primer"])
def test_a_subtitle_stays(subtitle):
    head = meta("og:title", TITLE + subtitle) + f"<title>{TITLE}{subtitle} | Tide Tables</title>"
    assert read(PROSE, head).title == TITLE + subtitle


@pytest.mark.parametrize(
    "markup",
    [
        f'<h1><a href="/">The Almanac</a></h1><h2>{TITLE}</h2>',
        f'<h1 class="logo">The Almanac</h1>{H1}',
        f"<h1>Tide Tables</h1><div>{TITLE}</div>",
        f"<h1>Menu</h1>{H1}<h1>The moon</h1>",
        f"<nav><p>{TITLE}</p></nav><h3>{TITLE}</h3>",
    ],
)
def test_the_headline_is_not_a_logo_or_a_section(markup):
    assert texts_of("headline_blocks", markup + PROSE, TITLE_TAG) == [TITLE]
    assert read(markup + PROSE, TITLE_TAG).sources["title"] == "headline"


def test_section_headings_are_no_headline():
    body = f"<h1>The moon</h1>{PROSE}<h1>The sun</h1>{PROSE}"
    assert texts_of("headline_blocks", body, TITLE_TAG) == []
    assert read(body, TITLE_TAG).title == TITLE


@pytest.mark.parametrize(
    "heading",
    [
        f"<span>Explainer</span>{TITLE}",
        f"<time>14.03.2023</time> {TITLE}",
        f'{TITLE}<a href="#top">¶</a>',
        f"{TITLE} <button>Copy link</button>",
        "Why <em>spring</em> tides come in every sea<b>son</b>",
    ],
)
def test_the_title_is_the_headline_without_its_trimmings(heading):
    assert read(f"<h1>{heading}</h1>{PROSE}", TITLE_TAG).title == TITLE


@pytest.mark.parametrize("title", ["Learning C#", "#Tides of March", "Vec<T> & <br> in 2023", "R&amp;D"])
def test_a_headlines_own_marks_stay(title):
    assert read(f"<h1>{title.replace('&', '&amp;').replace('<', '&lt;')}</h1>{PROSE}").title == title


def test_a_slogan_gives_way_to_the_declared_title_except_over_a_byline():
    slogan = "<h1>Never get your feet wet again</h1>"
    assert read(slogan + PROSE, TITLE_TAG).title == TITLE
    assert read(f"{slogan}<p>By Ada Pell</p>{PROSE}", TITLE_TAG).title == "Never get your feet wet again"


def test_a_title_tag_that_only_names_the_site_gives_way():
    assert read(head="<title>Harbour Office</title>", url=None).title == TITLE


def test_a_home_page_is_called_after_its_site():
    assert read(PROSE, "<title>Home | Tide Tables</title>").title == "Tide Tables"


@pytest.mark.parametrize(
    ("head", "source"),
    [
        (meta("og:site_name", "Tide Tables"), "open_graph"),
        (article(publisher={"name": "Tide Tables"}), "json_ld"),
        (TITLE_TAG, "title_tag"),
    ],
)
def test_site_name(head, source):
    found = read(head=head, url=None)
    assert (found.site_name, found.sources["site_name"]) == ("Tide Tables", source)


def test_the_pages_heading_beats_an_earlier_one_with_the_manuals_longer_name():
    title = "<title>Quick start — Lanternfish 2.0 reference manual</title>"
    headings = "<h1>Lanternfish 2.0 reference manual</h1><h1>Quick start</h1>"
    assert extract(f"{title}{headings}<p>Install it first.</p>").title == "Quick start"


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "acme-20230930.htm",
        "acme-20230930",
        "Microsoft Word - report.doc",
        "Microsoft Word - Minutes_final",
        "Annual report 2023.DOCX",
        r"C:\Reports\Annual report.htm",
        "Document",
        "Untitled Document",
        "Untitled-1",
    ],
)
def test_a_file_name_is_never_the_title(name):
    head = f"<title>{name}</title>"
    assert read(f"<p>{name}</p>{PROSE}", head).title is None
    assert read(H1 + PROSE, head + meta("og:title", name)).title == TITLE


@pytest.mark.parametrize(
    "title", ["Node.js", "Writing a robots.txt", "How to open a .docx", "CVE-2023-44487"]
)
def test_a_title_may_speak_of_files(title):
    assert read(PROSE, f"<title>{title}</title>").title == title


def test_a_headline_that_names_a_file_is_the_title():
    assert read(f"<h1>robots.txt</h1>{PROSE}", "<title>robots.txt</title>").title == "robots.txt"


@pytest.mark.parametrize("price", ["<span>- £50</span>", "<small>129,00 €</small>", "<b>from $9 a month</b>"])
def test_a_price_in_the_headline_is_not_lost(price):
    name = "Oak garden bench for three"
    article = extract(f"<title>{name}</title><h1><span>{name}</span> {price}</h1><p>Made to last.</p>")
    assert price.split(">")[1].split("<")[0] in article.title + article.text
