"""The names and words that metadata is found by. Lists of tag names are best first."""

import re

from readability_loaders.metadata.values import lazy, word_list, word_set

TITLE_TAGS = (
    "citation_title",
    "og:title",
    "twitter:title",
    "dc:title",
    "dcterms:title",
    "parsely-title",
    "title",
)
SITE_TAGS = (
    "og:site_name",
    "citation_journal_title",
    "application-name",
    "dc:publisher",
    "dcterms:publisher",
)
DESCRIPTION_TAGS = (
    "og:description",
    "description",
    "twitter:description",
    "dc:description",
    "dcterms:description",
    "dcterms:abstract",
    "citation_abstract",
)
IMAGE_TAGS = ("og:image", "og:image:secure_url", "og:image:url", "twitter:image", "twitter:image:src")
LANGUAGE_TAGS = (
    "content-language",
    "dc:language",
    "dcterms:language",
    "citation_language",
    "og:locale",
    "language",
)
SCHOLARLY_AUTHOR_TAGS = ("citation_author", "bepress_citation_author", "citation_authors")
AUTHOR_TAGS = word_list(
    """parsely-author sailthru:author byl article:author og:article:author article:author_name dc:creator
    dcterms:creator dcterm:creator author authors og:author dc:author cxenseparse:author"""
)
PUBLISHED_TAGS = word_list(
    """citation_publication_date citation_date citation_online_date article:published_time
    og:article:published_time og:published_time article:published article:published_date
    article:publish_date published_time datepublished parsely-pub-date sailthru:date dcterms:issued
    dc:date:issued dcterms:created dc:date:created pubdate publishdate publish-date publish_date
    published-date published_date published_at publication_date publication-date og:pubdate og:publish_date
    cxenseparse:recs:publishtime"""
)
VAGUE_DATE_TAGS = ("dc:date", "dcterms:date", "date", "created", "creation_date")
"""They may as well mean the last change, or the moment the page was served."""
MODIFIED_TAGS = word_list(
    """article:modified_time og:article:modified_time og:updated_time datemodified dcterms:modified
    dc:date:modified dc:modified last-modified lastmod revised"""
)

RIGHT_TO_LEFT_LANGUAGES = word_set("ar ckb dv fa he iw ps sd ug ur yi")
LANGUAGE_NAMES = {"english": "en", "german": "de", "deutsch": "de", "french": "fr", "spanish": "es"}

ELSEWHERE_TAGS = frozenset(("nav", "blockquote", "figcaption"))
ELSEWHERE = lazy(
    r"(?<!has-)(?<!no-)(?<!with-)(?<!tag-)(?<!category-)"
    r"(?:comment(?!ary|s-open)|kommentar|related|sidebar|recommend|teaser|popular|trending|recent|latest"
    r"|testimonial|reviews|caption|site-footer|page-footer|colophon|more-(?:stories|posts|articles))"
)
LOGO = lazy(r"logo(?!ut)|(?:site|blog)[-_]*(?:title|name|brand)|navbar-brand|branding")
AUTHOR_NAMES = ("author", "byline", "autor", "auteur", "writer", "username", "posted-by", "contributor")
DATE_NAMES = ("date", "publish", "time", "posted", "datum", "meta", "byline")

GENERIC_TITLES = word_set(
    """home homepage startseite start accueil inicio index blog news aktuelles menu navigation search suche
    untitled untitleddocument document article artikel press presse pressemitteilung pressemitteilungen
    pressrelease forum forums loading"""
)

_WRITTEN = (
    r"written|posted|published|authored|words|story|text|article|reporting|submitted|created|started|post|asked"
    r"|geschrieben|verfasst|veröffentlicht|erstellt|gepostet|publiziert|(?:ein )?(?:gast)?(?:beitrag|artikel|kommentar)"
    r"|interview|écrit|publié|rédigé|posté|escrito|publicado|scritto|pubblicato|geschreven|skrevet|skriven"
)
_BY = r"by|von|par|por|door|av|af|przez"
_AUTHOR = (
    r"authors?|author\(s\)|autor(?:in|en|innen|a|es|e|ka)?|autor[/*:]in|auteure?s?|verfasser(?:in)?|text|texte"
    r"|tekst|words|автор|yazar|szerző"
)
BYLINE_LABEL = lazy(
    rf"(?:(?:{_WRITTEN})(?: (?:and|&|und) \w+)? )?(?:{_BY})(?: ?: ?| |$)|(?:{_WRITTEN}) (?:di|da|de) "
    rf"|(?:{_AUTHOR}) ?: ?|(?:about |meet )?(?:the )?authors?(?: |$)|über (?:den|die) autor(?:in)? ?"
    r"|(?:作者|撰文|記者|记者|著者|筆者|文|글) ?[:：/／|｜] ?",
    re.I,
)
"""What stands before a name."""
OTHER_CREDIT = lazy(
    r"(?:review|edit|check|verif|photo|foto|image|bild|illustrat|translat|übersetz|sponsor|power|present|design"
    r"|approv|host|sort|filter|shop|browse|brought)\w*(?: \w+)?:? ?$",
    re.I,
)
"""What stands before "by" where the name is not an author's."""
NAME_END = lazy(
    r"[|•·⋅●»›\n]| [-–—/]+(?: |$)|[–—]|(?<![^\s,(])\d"
    r"|\b(?:on|am|at|in|im|for|für|from|of|le|el|op|um|vom|under|is|ist|has|was|writes|with contributions)\b(?![-'’])"
    r"|(?i:\b(?:(?:last|zuletzt|originally|first|medically) )?(?:updated?|published|posted|modified|reviewed|edited"
    r"|fact.checked|aktualisiert|veröffentlicht|publié|mis à jour|fotos?|photos?|photography|follow|share"
    r"|view all|read more|leave a|no comments|comments?|kommentare?|joined)\b)"
)
NAME_JOINT = lazy(
    r"(?i:,? (?:and|und|et|och|og|и) )| ?[;、，/]+ ?|,? [&+] | (?:y|e|en|i|with) (?=\S+ \S)|(, ?)"
)
PARTICLES = word_set("""al bin da das de del della den der di do dos du el la le ten ter van von y zu""")
NAME_SUFFIXES = frozenset(("jr", "sr", "ii", "iii", "iv", "inc", "ltd", "llc"))
CREDENTIALS = word_set("phd msc bsc psyd pharmd esq rdn edd meng")
ROLES = word_set(
    """editor editors writer reporter correspondent contributor columnist journalist critic producer analyst
    director manager founder cofounder ceo cto cmo coo cfo president vp head lead chief senior specialist
    expert consultant engineer developer designer professor researcher strategist coordinator officer
    associate assistant advocate intern contributing freelance managing executive marketer copywriter
    blogger scientist advisor architect coach owner partner author moderator redakteur redakteurin
    korrespondent korrespondentin chefredakteur chefredakteurin autor autorin journaliste rédacteur
    rédactrice periodista redactor"""
)
NO_NAMES = word_set(
    """admin administrator webmaster author authors autor unknown anonymous anonym user superuser guest null
    none undefined default na name editor wordpress root test by von more about home profile share contact
    login signin menu category tags date the wpadmin"""
)
BYLINE_WORDS = word_set(
    """by von par por door av af di de written posted published updated update modified last first
    originally edited on at in am um vom le à el op and und et y date datum stand author authors autor
    autorin text words veröffentlicht aktualisiert zuletzt geschrieben verfasst erstellt publié mis jour
    publicado actualizado pubblicato min mins minute minutes minuten read reading time lesezeit lesedauer
    lecture uhr h pm a p m t est edt cst cdt mst mdt pst pdt et pt ct gmt utc bst cet cest ist aest comment
    comments kommentar kommentare no keine leave views share staff reviewed 作 者 文 记 記 发 布 时 间 日 期 更 新 公 開 投
    稿"""
)
"""All that a byline may hold besides names, roles, dates and numbers."""
UPDATED = lazy(
    r"updat|modif|revis|review|edited|aktualis|geändert|bearbeitet|mis à jour|actualiz|aggiorn|bijgewerkt|更新|수정",
    re.I,
)
PUBLISHED = lazy(
    r"publi|posted|veröffentlicht|erschienen|erstellt|geschrieben|gepostet|verfasst|pubblicato|geplaatst"
    r"|\bdat(?:e|um) ?:|\bstand\b|发布|發布|公開|投稿|입력",
    re.I,
)
