import pytest

from tests.extraction.render.rendering import markdown, read_back, text


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("a <b>b </b>c", "a **b** c"),
        ("a<i> b</i>, c", "a *b*, c"),
        ("<b>a</b> <strong>b</strong>", "**a b**"),
        ("<b>a <i>b</i></b> <s>c</s>", "**a *b*** ~~c~~"),
        ("<b><b>a</b></b><i></i>", "**a**"),
        ("<b>S</b>ingers at nigh<b>t</b>", "Singers at night"),
        ("<b>Note:</b>glued", "Note:glued"),
        ("这是<b>重要</b>的", "这是**重要**的"),
        ("<code>a</code> <code>b</code>", "`a` `b`"),
        ("<code><span>a</span> <b>b</b></code><code>c</code>", "`a bc`"),
        ("<code>a`b</code> <code>`</code>", "``a`b`` `` ` ``"),
        ("<code>&lt;b&gt;*x*</code>", "`<b>*x*`"),
        ("one<br>two", "one  \ntwo"),
        ("one<br> <br>two", "one\n\ntwo"),
        ("<b><div>a</div><div>b</div></b>", "**a**\n\n**b**"),
        ("hy&shy;phen <b>hy&shy;phen</b>", "hyphen **hyphen**"),
    ],
)
def test_formatting(html, expected):
    assert markdown(f"<div>{html}</div>") == expected


@pytest.mark.parametrize(
    "plain",
    [
        "snake_case_name and _private",
        "2 * 3 * 4",
        "terms apply*",
        "from $5 to $10",
        "about ~5 or ~6",
        "a < b > c, AT&T",
        r"C:\Users\me",
        "see [1] and [2]",
        "#hashtag",
        "-5 degrees",
        "3.5 million",
        "a | b",
    ],
)
def test_harmless_text_gets_no_backslash(plain):
    assert markdown(f"<p>{plain.replace('<', '&lt;')}</p>") == plain


@pytest.mark.parametrize(
    "frame", ["<p>{}</p>", "<p>x<br>{}</p>", "<li>{}</li>", "<h2>{}</h2>", "<p><b>x</b> {}</p>"]
)
@pytest.mark.parametrize(
    "words",
    [
        *[
            "# title",
            "> quote",
            "- item",
            "+ item",
            "1. one",
            "2) two",
            "---",
            "===",
            "***",
            "___",
            "```",
            "~~~",
        ],
        *["*a*", "**a**", "_a_", "__init__", "~~a~~", "`a`", "$a$", "$$", r"\*", "a #", "[x] done", "|-|"],
        *[
            "[a](javascript:alert(1))",
            "![a](b)",
            "[a]: b",
            "[^1]",
            "<script>x</script>",
            "<http://a.b>",
            "&amp;",
        ],
    ],
)
def test_text_that_looks_like_markup_stays_text(frame, words):
    html = frame.format(words.replace("&", "&amp;").replace("<", "&lt;"))
    tree = read_back(html)
    assert tree.text_content().split() == text(html).split()
    assert [e.tag for e in tree.iter()] == [e.tag for e in read_back(frame.format("y")).iter()]


def test_links_only_on_request():
    html = '<p>See <a href="../b c?x=1&amp;y=(2">the <b>[new]</b> guide</a>!<a href="/z">z</a></p>'
    assert markdown(html) == "See the **[new]** guide!z"
    links = read_back(html, links=True, base_url="https://example.com/a/a/").findall(".//a")
    assert [(link.text_content(), link.get("href")) for link in links] == [
        ("the [new] guide", "https://example.com/a/b%20c?x=1&y=(2"),
        ("z", "https://example.com/z"),
    ]


@pytest.mark.parametrize(
    "target",
    ["javascript:alert(1)", " JaVa&#9;Script:x", "&#1;javascript:x", "data:text/html,x", "vbscript:x"],
)
def test_no_target_can_run_anything(target):
    html = f'<p><a href="{target}">a</a> <img src="{target}" alt="b"></p>'
    assert markdown(html, links=True, images=True, base_url="https://example.com/") == "a"


def test_a_link_cannot_turn_into_a_definition():
    assert markdown("<a href=/x><code>]:</code></a>", links=True) == "`]:`"


def test_an_unsafe_base_is_not_used():
    assert markdown('<a href="#x">a</a>', links=True, base_url="javascript:alert(1)//") == "[a](#x)"


def test_an_entity_in_a_target_cannot_spell_a_scheme():
    link = read_back('<a href="javascript&amp;colon;x">a</a>', links=True).find(".//a")
    assert ":" not in link.get("href")


@pytest.mark.parametrize(
    ("image", "address"),
    [
        ('<img src="a.jpg">', "a.jpg"),
        ('<img src="blank.gif" data-src="a.jpg" width="1">', "a.jpg"),
        ('<img src="s.jpg" srcset="m.jpg 600w, w_9,h_9/l.jpg 1200w,s.jpg 300w">', "w_9,h_9/l.jpg"),
        ('<img srcset="a.jpg, b.jpg 2x">', "b.jpg"),
        ('<picture><source srcset="a.webp"><img src="data:,"></picture>', "a.webp"),
        ('<img src="data:," data-unheard-of="a.png">', "a.png"),
        ('<img src="data:,"><noscript><img src="a.png"></noscript>', "a.png"),
        ('<img src="t.gif" width="1" height="1">', None),
    ],
)
def test_an_image_has_its_real_address(image, address):
    tree = read_back(f"<p>a</p>{image}<p>b</p>", images=True, base_url="https://example.com/")
    assert [e.get("src") for e in tree.iter("img")] == ([f"https://example.com/{address}"] if address else [])


def test_images_go_with_the_content_around_them():
    html = """<header><img src=logo.png><p>menu</p></header>
    <article><figure><img src=a.png alt="[a]"><figcaption>caption</figcaption></figure><p>body</p>
    <aside><img src=ad.png><p>advert</p></aside></article>"""
    assert markdown(html, images=True, dropping=("menu", "advert", "caption")) == "![\\[a\\]](a.png)\n\nbody"


@pytest.mark.parametrize(
    "heading",
    [
        'Title<a class="headerlink" href="#t">¶</a>',
        '<a href="#t"><span>#</span></a> Title',
        'Title<a href="/docs#t">&#8203;</a>',
        'Title <a href="#t">Permalink</a>',
        "Title<button>🔗</button>",
        '<a href="#t">Title</a>',
        '<b>Title</b><span class="mw-editsection">[<a href="/e">edit</a>]</span>',
    ],
)
def test_headings_lose_their_permalinks(heading):
    assert markdown(f"<h3>{heading}</h3>", links=True) == "### Title"


def test_a_heading_keeps_a_hash_that_is_a_word():
    assert text("<h2>C<span>#</span></h2>") == "C#"


def test_a_heading_in_parts_is_one_heading():
    assert markdown("<h2><span>1.</span><div>Mix</div></h2><div role=heading aria-level=4>Bake</div>") == (
        "## 1. Mix\n\n#### Bake"
    )


@pytest.mark.parametrize(
    "heading",
    [
        '<span>[<a href="index.php?action=edit&amp;section=1">edit</a>]</span> Tides',
        'Tides <a href="/harbour/edit?section=1">Edit</a>',
        'Tides <small><a href="/doku.php?id=harbour&amp;do=edit">[Bearbeiten]</a></small>',
    ],
)
def test_a_heading_loses_its_link_to_edit_the_section(heading):
    assert markdown(f"<h2>{heading}</h2>") == "## Tides"


@pytest.mark.parametrize(
    "heading", ['Using <a href="/commands/edit">edit</a>', '<b><a href="/?do=edit">Using edit</a></b> ']
)
def test_a_heading_that_is_about_editing_stays_whole(heading):
    assert text(f"<h2>{heading}</h2>") == "Using edit"
