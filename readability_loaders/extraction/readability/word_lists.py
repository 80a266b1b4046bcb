"""The rules' word lists and tag lists. The facts are those of Mozilla Readability 0.6.0."""

from typing import Generic, NamedTuple, TypeVar

# Each is looked for anywhere in a lower-cased class or id, so "comment" also finds "user-comments".
UNLIKELY_WORDS = """-ad- ad-break agegate ai2html banner breadcrumbs combx comment community cover-wrap disqus
    extra footer gdpr header legends menu pager pagination popup related remark replies rss shoutbox sidebar
    skyscraper social sponsor supplemental yom-remote"""
RESCUING_WORDS = "and article body column content main shadow"
POSITIVE_WORDS = "article blog body content entry main page pagination post story text"
NEGATIVE_WORDS = """-ad- banner com- combx comment contact footer gdpr hidden masthead media meta outbrain
    promo related scroll share shopping shoutbox sidebar skyscraper sponsor tags widget"""
NEGATIVE_NAME = "hid"
"""A negative word that counts only as a whole class name, since it is part of many other words."""
SHARE_WORDS = "share sharedaddy"
"""These count only as whole words: "shareholder" is not a widget."""

UNLIKELY_ROLES = frozenset(
    {"alert", "alertdialog", "complementary", "dialog", "menu", "menubar", "navigation"}
)

COMMAS = ",\u060c\u2e32\u2e34\u2e41\ufe10\ufe11\ufe50\uff0c"

VIDEO_HOSTS = """archive.org dailymotion.com player.twitch.tv player.vimeo.com upload.wikimedia.org v.qq.com
    youtube-nocookie.com youtube.com"""

AD_LABELS = "ad advertisement advertising anuncio pub publicité werb werbung реклама 广告"
LOADING_LABELS = "cargando chargement loading загрузка 正在加载"

_T = TypeVar("_T")


class TagGroups(NamedTuple, Generic[_T]):
    """One value for each group of tags that a rule asks about."""

    a: _T
    body: _T
    br: _T
    div: _T
    figure: _T
    img: _T
    input: _T
    li: _T
    p: _T
    table: _T
    ul: _T
    code: _T
    root: _T
    ignored: _T
    heading: _T
    top_heading: _T
    list: _T
    form: _T
    embed: _T
    boilerplate: _T
    scored: _T
    """Scored as paragraphs, like `p`."""
    phrasing: _T
    transparent: _T
    """Elements, such as links, that are inline only if all of their content is."""
    structure: _T
    """A `div` with none of these in it is a paragraph."""
    text_holder: _T
    """Elements that hold text. A container with no text in any of them is clutter."""
    wrapper: _T
    """Elements that do not count as their parent's children when they are empty."""
    keeps_its_tag: _T
    """A winner or an appended sibling with any other tag is treated as a `div` in the clean-up."""


TAGS = TagGroups(
    a="a",
    body="body",
    br="br",
    div="div",
    figure="figure",
    img="img",
    input="input",
    li="li",
    p="p",
    table="table",
    ul="ul",
    code="code",
    root="#document body html",
    ignored="head noscript script style",
    heading="h1 h2 h3 h4 h5 h6",
    top_heading="h1 h2",
    list="ol ul",
    form="fieldset form",
    embed="embed iframe object",
    boilerplate="aside button footer",
    scored="h2 h3 h4 h5 h6 pre section td",
    phrasing="""a abbr audio b bdo br button cite code data datalist del dfn em embed font i img input ins kbd
        label mark math meter object output progress q ruby samp select small span strong sub sup textarea
        time var wbr""",
    transparent="a del ins",
    structure="blockquote div dl img ol p pre table ul",
    text_holder="blockquote div dl font li ol p pre span table td ul",
    wrapper="div h1 h2 h3 h4 h5 h6 header section",
    keeps_its_tag="article ol p section ul",
)

STARTING_SCORES = {
    "div": 5,
    **dict.fromkeys(("blockquote", "pre", "td"), 3),
    **dict.fromkeys(("address", "dd", "dl", "dt", "form", "li", "ol", "ul"), -3),
    **dict.fromkeys(("th", *TAGS.heading.split()), -5),
}
