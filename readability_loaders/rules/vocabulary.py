"""The rules' word lists and tag lists. The facts are those of Mozilla Readability 0.6.0."""

# Each is looked for anywhere in a lower-cased class or id, so "comment" also finds "user-comments".
UNLIKELY_WORDS = """-ad- ad-break agegate ai2html banner breadcrumbs combx comment community cover-wrap disqus
    extra footer gdpr header legends menu pager pagination popup related remark replies rss shoutbox sidebar
    skyscraper social sponsor supplemental yom-remote"""
RESCUING_WORDS = "and article body column content main shadow"
POSITIVE_WORDS = "article blog body content entry main page pagination post story text"
NEGATIVE_WORDS = """-ad- banner com- combx comment contact footer gdpr hidden masthead media meta outbrain
    promo related scroll share shopping shoutbox sidebar skyscraper sponsor tags widget"""
NEGATIVE_NAME = "hid"
"""Too short to be looked for inside other names."""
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

HEADING_TAGS = "h1 h2 h3 h4 h5 h6"
SCORED_TAGS = "h2 h3 h4 h5 h6 p pre section td"
PHRASING_TAGS = """a abbr audio b bdo br button cite code data datalist del dfn em embed font i img input ins
    kbd label mark math meter object output progress q ruby samp select small span strong sub sup textarea
    time var wbr"""
TRANSPARENT_TAGS = "a del ins"
"""Phrasing only while all that is in them is."""
STRUCTURE_TAGS = "blockquote div dl img ol p pre table ul"
"""A `div` with none of these in it is a paragraph."""
TEXT_HOLDER_TAGS = f"{STRUCTURE_TAGS} font li span td"
IGNORED_TAGS = "head noscript script style"
WRAPPER_TAGS = f"div header section {HEADING_TAGS}"
"""Without content, these do not count as children."""
ROOT_TAGS = "#document body html"
FURNITURE_TAGS = "aside button footer"
EMBED_TAGS = "embed iframe object"
KEEP_THEIR_TAG = frozenset({"article", "ol", "p", "section", "ul"})
"""Any other element is cleaned as a `div` once it has won or passed the gate."""

STARTING_SCORES = {
    "div": 5,
    **dict.fromkeys(("blockquote", "pre", "td"), 3),
    **dict.fromkeys(("address", "dd", "dl", "dt", "form", "li", "ol", "ul"), -3),
    **dict.fromkeys(("th", *HEADING_TAGS.split()), -5),
}
