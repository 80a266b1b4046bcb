import pytest

from readability_loaders.extraction.metadata.authors.names import catalogued_names, names_in
from tests.extraction.metadata.pages import (
    H1,
    PROSE,
    SENTENCE,
    article,
    meta,
    read,
    script,
    texts_of,
    under_headline,
)

ADA, BO = "Ada Pell", "Bo van Dijk"


@pytest.mark.parametrize(
    "byline",
    [
        *(
            "By Ada Pell",
            "Written by: Ada Pell",
            "Von Ada Pell am 14.03.2023",
            "Par Ada Pell, le 14 mars 2023",
        ),
        *(
            "Ada Pell March 14, 2023 4 min read",
            "Ada Pell | Tide Tables",
            "Ada Pell (she/her)",
            "Ada Pell, Ph.D.",
        ),
        *("Ada Pell, Senior Editor, Tide Tables", "Senior Editor Ada Pell", "Ada Pell Staff Writer"),
        *("Ada Pell, Leith", "Ada Pell for the Gazette", "Ada Pell <ada@tides.example>", "Autorin: Ada Pell"),
        "Ada Pell Updated yesterday",
    ],
)
def test_a_name_without_its_trimmings(byline):
    assert names_in(byline) == [ADA]


@pytest.mark.parametrize(
    "byline",
    [
        *(
            "Ada Pell and Bo van Dijk",
            "Ada Pell, Bo van Dijk",
            "Ada Pell & Bo van Dijk",
            "Ada Pell; Bo van Dijk",
        ),
        *("Von Ada Pell und Bo van Dijk", "Ada Pell, Editor, and Bo van Dijk, Reporter"),
        "Ada Pell, MD, Bo van Dijk, RN",
    ],
)
def test_several_names(byline):
    assert names_in(byline) == [ADA, BO]


@pytest.mark.parametrize(
    "name",
    ["Ada Pell Jr.", "J. R. Pell", "Seán O'Pell-Ames", "Bank of Leith", "Ada Head", "张三", "May Read"],
)
def test_names_that_stay_whole(name):
    assert names_in(name) == [name]


@pytest.mark.parametrize(
    "text",
    [
        "admin",
        "Unknown",
        "{{ author }}",
        "https://social.example/ada",
        "ada@tides.example",
        "Staff Writer",
        "Sign in",
        "1234",
        "",
    ],
)
def test_what_names_nobody(text):
    assert names_in(text) == []


def test_catalogued_names_are_turned_round():
    assert catalogued_names("Pell, Ada; van Dijk, Bo") == [ADA, BO]
    assert catalogued_names("Ada Pell, Bo van Dijk") == [ADA, BO]
    assert read(head=meta("author", "Pell, Ada")).authors == (ADA,)


@pytest.mark.parametrize(
    ("head", "source"),
    [
        (article(author=[{"name": ADA}, {"givenName": "Bo", "familyName": "van Dijk"}]), "json_ld"),
        (meta("citation_author", "Pell, Ada") + meta("citation_author", "van Dijk, Bo"), "citation"),
        (meta("DC.creator", ADA) + meta("DC.creator", BO), "dublin_core"),
        (meta("article:author", "https://social.example/ada") + meta("author", f"{ADA}, {BO}"), "meta"),
    ],
)
def test_each_declaration_is_read_and_named(head, source):
    found = read(head=head)
    assert (found.authors, found.sources["authors"]) == ((ADA, BO), source)


@pytest.mark.parametrize(
    "markup",
    [
        "<p><span>By</span><a>Ada Pell</a><span>Tides</span><span>4 min</span></p>",
        "<p>Posted on March 14, 2023 by Ada Pell in Notes</p>",
        "<div>Written by</div><div>Ada Pell</div>",
        "<p>Reviewed by Bo van Dijk</p><p>By Ada Pell</p>",
        '<p><a href="/author/ap">Ada Pell</a></p>',
        '<div class="post-author"><span>AP</span><span>Ada</span><span>Pell</span></div>',
        '<p itemprop="author" itemscope><span itemprop="name">Ada Pell</span> of Leith</p>',
        '<img src="a.png" alt="Ada Pell"><p>Ada Pell</p><p>14 March 2023</p>',
        f'{PROSE}<div class="author-box"><h4>Ada Pell</h4><p>She sails.</p></div>',
        f"{PROSE}<p>Written by Ada Pell</p>",
    ],
)
def test_visible_bylines(markup):
    assert under_headline(markup).authors == (ADA,)


def test_a_chinese_byline():
    assert under_headline("<p>作者：张三、李四 来源：海潮网</p>").authors == ("张三", "李四")


@pytest.mark.parametrize(
    "markup",
    [
        f'{PROSE}<ol class="comment-list"><li><b class="author" itemprop="author">Ada Pell</b></li></ol>',
        "<figure><figcaption>By Ada Pell</figcaption></figure>",
        '<p>Photo by <a href="/author/ap">Ada Pell</a></p>',
        "<p>By the time you read this, the tide has turned.</p>",
        "<p>Von Berlin nach Rom ist es weit.</p>",
        "<p>Coastal Science</p><p>14 March 2023</p>",
        '<p class="authorized-dealer">Authorized Dealer</p>',
        PROSE + "".join(f'<p class="author">{name} Pell</p>' for name in ("Ada", "Cy", "Di")),
        f'{PROSE}<div><h3><a href="/neap">Why neap tides are so feeble</a></h3><p>By Ada Pell</p></div>',
    ],
)
def test_other_people_are_not_authors(markup):
    assert under_headline(markup).authors == ()


def test_a_person_comes_before_the_site():
    head = article(author={"@type": "Organization", "name": "Wind and Water"})
    assert under_headline("<p>By Ada Pell</p>", head=head).authors == (ADA,)
    assert read(head=head).authors == ("Wind and Water",)
    assert read(head=meta("author", "TideTables")).authors == ()


def test_the_byline_completes_a_declaration():
    assert under_headline(f"<p>By {ADA} and {BO}</p>", head=article(author=ADA)).authors == (ADA, BO)
    assert under_headline(f"<p>By {ADA}</p>", head=article(author="adapell")).authors == (ADA,)


@pytest.mark.parametrize(
    "lines",
    [
        ["By Ada Pell, Senior Editor | Tuesday, March 14, 2023 9:30 am | 4 min read"],
        ["Written by", "Ada Pell", "Last updated:", "14 March 2023", "5 min read"],
    ],
)
def test_byline_blocks(lines):
    markup = "".join(f"<p>{line}</p>" for line in ["A short standfirst", *lines, "A short opening."])
    assert texts_of("byline_blocks", H1 + markup + PROSE) == lines


@pytest.mark.parametrize(
    "markup",
    [
        "<p>Ada Pell went to the shore to find out.</p>",
        "<p>Applications close on 14 March 2023.</p>",
        "<h2>14 March 2023</h2>",
        "<p>14 March 2023 – 20 March 2023</p>",
        "<ul><li>1 March 2023</li><li>2 March 2023</li><li>3 March 2023</li></ul>",
        "<pre>2023-03-14</pre>",
    ],
)
def test_content_is_no_byline_block(markup):
    assert texts_of("byline_blocks", H1 + markup + PROSE, article(author=ADA)) == []


def test_a_threads_first_post_keeps_its_byline():
    body, url = f"{H1}<p>by ada77 » Tue Mar 14, 2023</p>{PROSE}", "https://tides.example/threads/spring.12"
    assert read(body, url=url).authors == ("ada77",)
    assert texts_of("byline_blocks", body, url=url) == []


@pytest.mark.parametrize(
    "data",
    [
        {"@type": "VideoObject", "author": {"@type": "Person", "name": ADA}},
        {"@type": "Thesis", "creator": ADA},
        {"@type": "Article", "author": {"@type": "Role", "roleName": "Lead", "author": {"name": ADA}}},
        [{"@type": "Article", "author": "#ada"}, {"@type": "Person", "@id": "#ada", "name": ADA}],
    ],
)
def test_json_ld_authors_of_any_work_through_roles_and_references(data):
    assert read(head=script(data)).authors == (ADA,)


def test_json_ld_that_names_no_author_of_this_page():
    assert read(head=article(author="#missing")).authors == ()
    assert read(head=script([{"@type": "VideoObject", "author": name} for name in (ADA, BO)])).authors == ()


@pytest.mark.parametrize(
    "markup",
    [
        '<h2 id="_mapping_authors">MAPPING AUTHORS</h2>',
        '<dl><dt id="Commit.author">Commit Author</dt><dd>Who made it.</dd></dl>',
        "<p><code>author</code>: <code>Ada Pell</code></p>",
        "<p>author: string</p>",
        '<p class="author">wordpressadmin</p>',
        '<p class="author">ABONE OL</p>',
        "<p>Plugin Status Report</p><p>Updated 14 March 2023</p>",
    ],
)
def test_headings_members_accounts_and_buttons_are_not_authors_and_stay(markup):
    assert under_headline(markup).authors == ()
    assert set(texts_of("byline_blocks", H1 + markup + PROSE)) <= {"Updated 14 March 2023"}


@pytest.mark.parametrize(
    "markup",
    [
        "<p>Ada Pell</p><p>14 March 2023</p>",
        "<p>Contributors: Ada Pell</p>",
        "<p>Blog Beitrag von Ada Pell</p>",
        f"{PROSE}<p>This post was written by Ada Pell, Parkside Hospital.</p>",
        f"{PROSE * 6}<p>by</p><p>Ada Pell</p>",
        f"{PROSE}<h3>Ada Pell</h3><p>Ada Pell is a pilot. {SENTENCE * 2}</p>",
        f'{PROSE}<div class="author-text"><p>Ada Pell</p><p class="author-bio">She sails.</p></div>',
    ],
)
def test_credits_on_an_article(markup):
    assert under_headline(markup, head=article()).authors == (ADA,)


def test_a_twitter_card_names_the_author():
    card = meta("twitter:label1", "Written by") + meta("twitter:data1", ADA)
    assert read(head=card).authors == (ADA,)


def test_a_dated_post_on_a_personal_site_is_by_its_owner():
    footer = f"<footer>© 2023 {ADA}. All rights reserved.</footer>"
    assert read(f"{H1}<p>14 March 2023</p>{PROSE}{footer}").authors == (ADA,)
    assert read(H1 + PROSE + footer).authors == ()
    assert read(f"{H1}<p>14 March 2023</p>{PROSE}<footer>© 2023 Ada Pell Boatyard</footer>").authors == ()


def test_a_publishers_address_is_no_list_of_authors():
    assert read(head=meta("author", "TideTables, Leith, Scotland")).authors == ()


def test_links_complete_a_declared_first_author():
    links = f'<p><a href="/author/a">{ADA}</a>, <a href="/author/b">Ben Ames</a></p>'
    assert under_headline(links, head=article(author=ADA)).authors == (ADA, "Ben Ames")


def test_an_account_name_may_end_in_a_long_number():
    assert names_in("user447274") == ["user447274"]
    assert names_in("5f3a9c21d4e8") == []


def test_a_guessed_author_stays_in_the_text():
    body = f"{H1}<p>{ADA}</p>{PROSE}"
    assert read(body, article()).authors == (ADA,)
    assert texts_of("byline_blocks", body, article()) == []


def posts(template):
    entries = [
        (ADA, "14 March 2023", SENTENCE),
        (BO, "15 March 2023", "Yes."),
        (ADA, "16 March 2023", SENTENCE),
    ]
    return H1 + "".join(template.format(name=name, day=day, text=text) for name, day, text in entries)


@pytest.mark.parametrize(
    "body",
    [
        posts('<div class="post"><p class="author">{name}</p><p class="when">{day}</p><p>{text}</p></div>'),
        posts("<article><header>By {name} | <time>{day}</time></header><p>{text}</p></article>"),
        posts("<p>Posted by {name} on {day}</p><p>{text}</p>"),
        f'<div class="forum-post">{H1}<p>By {ADA}</p><p>14 March 2023</p>{PROSE}</div>',
    ],
    ids=["thread", "live blog", "no containers", "no replies yet"],
)
def test_posters_and_their_dates_are_never_byline_blocks(body):
    assert read(body).authors == (ADA,)
    assert texts_of("byline_blocks", body) == []
