"""Groups of tags and of words in class names, ids and roles. Changing one means training again."""

NAME_GROUPS = {
    "content": "content article story entry post body text prose richtext rte "
    "wysiwyg markdown inhalt beitrag contents commentary",
    "main": "main primary",
    "lead": "lead intro summary standfirst dek subtitle subhead abstract excerpt description desc",
    "navigation": "nav navigation navbar navbox navframe menu submenu megamenu dropdown "
    "navi topbar toolbar drawer",
    "trail": "breadcrumb crumb crumbs pagination pager paging prev previous next skip",
    "toc": "toc contents tableofcontents jump anchor",
    "header": "header masthead head banner hero",
    "footer": "footer foot bottom colophon contentinfo copyright legal disclaimer disclosure",
    "sidebar": "sidebar side aside rail secondary complementary widget",
    "comments": "comment respond disqus kommentar kommentare commentaire comentario discussion",
    "thread": "reply replies message thread topic forum answer question cooked postbit",
    "related": "related recommend recommended recommendation similar popular trending recent latest more "
    "also suggest upsell outbrain taboola",
    "social": "share sharing social follow facebook twitter like likes reaction vote print",
    "promo": "promo promotion promotional cta newsletter subscribe subscriber subscription signup optin "
    "donate paywall membership offer callout",
    "advert": "ad ads advert advertisement advertising sponsor sponsored adsense dfp affiliate "
    "anzeige werbung",
    "overlay": "modal popup dialog overlay cookie consent gdpr tooltip popover alert notice toast lightbox",
    "meta": "meta byline date time published posted info stats timestamp",
    "author": "author writer contributor bio biography profile avatar user username signature autor",
    "tags": "tag tags category categories label badge keywords taxonomy",
    "media": "caption credit figure image img photo gallery video player media thumbnail embed",
    "card": "card teaser item tile grid listing result results collection",
    "slider": "carousel slider slide swiper slick",
    "product": "product price spec specs specification details feature features",
    "shop": "cart checkout shipping filter facet sort wishlist variant quantity",
    "review": "review reviews rating testimonial",
    "folded": "faq accordion tab tabs tabpanel collapse toggle",
    "control": "form login search edit editsection qr qrcode button btn input field action actions",
    "title": "title heading headline name",
    "notes": "footnote references citation note source sources",
    "switched": "hidden hide mobile desktop sticky fixed",
}

JOINED_WORDS = """content article navigation navbar submenu dropdown breadcrumb header banner footer bottom
    copyright sidebar widget comment kommentar thread message answer related recommend popular social sharing
    newsletter subscribe signup paywall advert sponsor cookie consent overlay dialog byline author avatar
    caption gallery player thumbnail teaser listing carousel slider swiper product filter review accordion
    button search headline footnote hidden mobile sticky""".split()
"""Words of the groups that are also known when run together with others, as in "mainfooter"."""

LOOKALIKES = """preview research multiplayer automobile production productivity authority authorize
    authorization authorized navigator contention commenced messaging overlap""".split()
"""Words that begin or end like one of `JOINED_WORDS`, and belong to no group."""

TAG_GROUPS = {
    "article": "article",
    "main": "main",
    "section": "section",
    "nav": "nav menu",
    "header": "header",
    "footer": "footer",
    "aside": "aside",
    "form": "form fieldset dialog",
    "figure": "figure",
    "list": "ul",
    "numbered": "ol",
    "definitions": "dl",
    "table": "table",
    "quote": "blockquote",
    "details": "details",
    "link": "a",
    "button": "button label",
    "noscript": "noscript",
}

HOLDER_TAGS = "p li h1 h2 h3 h4 h5 h6 div td pre table".split()
"""A block's own tag is one of these, or "other"."""

INLINE_GROUPS = {
    "link": "a",
    "bold": "b strong",
    "italic": "i em",
    "small": "small time cite",
    "code": "code",
    "span": "span",
    "control": "button label",
}

COUNTED_GROUPS = {
    "links": "a",
    "images": "img",
    "inputs": "input select textarea",
    "buttons": "button",
    "icons": "svg",
    "embeds": "iframe video script",
    "times": "time",
}

DECLARED_TYPES = {
    "news": "newsarticle reportagenewsarticle",
    "article": "article blogposting techarticle",
    "product": "product productgroup og:product product.item",
    "thread": "discussionforumposting qapage",
    "list": "collectionpage itemlist product.group",
}

PAGE_TYPES = ("article", "documentation", "service", "forum", "listing", "collection", "product")
