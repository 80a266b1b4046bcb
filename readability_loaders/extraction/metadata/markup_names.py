"""The tag names, class names and paths that metadata is found by. Lists of tag names are best first."""

import re

from readability_loaders.extraction.metadata.values import lazy_pattern, word_list, word_set
from readability_loaders.extraction.page import boilerplate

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
    dcterms:creator dcterm:creator author authors og:author dc:author cxenseparse:author articleauthor"""
)
CARD_FIELDS = (("twitter:label1", "twitter:data1"), ("twitter:label2", "twitter:data2"))
CARD_AUTHOR = lazy_pattern(r"\b(?:by|von|par|por|door|av|af|da|przez|auth?or)\W*$", re.I)
PUBLISHED_TAGS = word_list(
    """citation_publication_date citation_date citation_online_date article:published_time
    og:article:published_time og:published_time article:published article:published_date
    article:publish_date published_time datepublished parsely-pub-date sailthru:date dcterms:issued
    dc:date:issued dcterms:created dc:date:created pubdate publishdate publish-date publish_date
    published-date published_date published_at publication_date publication-date og:pubdate og:publish_date
    cxenseparse:recs:publishtime"""
)
PUBLISHED_TAG = lazy_pattern(r"publi(?:sh|shed|cation)[-_:]?(?:date|time|at)|date[-_:]?publi")
"""Matches any other `<meta>` name for the publication date."""
VAGUE_DATE_TAGS = ("dc:date", "dcterms:date", "date", "created", "creation_date", "ms:date")
"""Date tags that may instead mean the last change, or the moment the page was served."""
MODIFIED_TAGS = word_list(
    """article:modified_time og:article:modified_time og:updated_time datemodified dcterms:modified
    dc:date:modified dc:modified last-modified lastmod revised"""
)

RIGHT_TO_LEFT_LANGUAGES = word_set("ar ckb dv fa he iw ps sd ug ur yi")
LANGUAGE_NAMES = {"english": "en", "german": "de", "deutsch": "de", "french": "fr", "spanish": "es"}

# These are matched against elements written as "<tag> classes id itemprop". A blog's "tag-reviews" or
# "has-sidebar" says what the article has, not what the element is.
_NOT_A_STATE = r"(?<!has-)(?<!no-)(?<!with-)(?<!tag-)(?<!category-)(?<!show-)"
_NEVER = (
    r"<nav>|<blockquote>|<figcaption>|comment(?!ary|s-open)|kommentar|related|breadcrumb"
    r"|(?:wp|image|img|photo|media)[-_]*caption"
)
NEVER_THE_ARTICLE = lazy_pattern(rf"(?=[<ckrbwipm]){_NOT_A_STATE}(?:{_NEVER})")
_OTHER_ARTICLES = (
    rf"{_NEVER}|recommend|popular|trending|recent|latest|testimonial|reviews?\b|feedback|site-footer"
    r"|page-footer|colophon|more-(?:stories|posts|articles)"
)
OTHER_ARTICLES = lazy_pattern(rf"(?=[<ckrbwipmstlf]){_NOT_A_STATE}(?:{_OTHER_ARTICLES})")
ELSEWHERE = lazy_pattern(rf"(?=[<ckrbwipmstlf]){_NOT_A_STATE}(?:{_OTHER_ARTICLES}|<aside>|sidebar)")
BOILERPLATE = lazy_pattern(f"<(?:{'|'.join(boilerplate.TAGS)}|dialog)>|{boilerplate.WIDGET_NAMES}")
LOGO = lazy_pattern(r"logo(?!ut)|(?:site|blog)[-_]*(?:title|name|brand)|navbar-brand|branding")

AUTHOR_NAMES = word_list("author byline autor auteur writer username user-name user-info postuser posted-by")
NOT_A_NAME = lazy_pattern(
    r"authori[sz]|authorit|authoring|typewriter|follow|subscri|\bbtn|button"
    r"|(?:author|user|byline)[-_]*(?:title|role|job|position|categor|credential|label|info-title)"
)
HANDLE = lazy_pattern(r"name|user|\bfn\b|(?:^| )(?:post-|entry-)?author(?: |$)")
"""Matches classes in which a single word, such as a user name, counts as a name."""
AUTHOR_PATH = lazy_pattern(
    r"/(?:authors?|autor(?:en|in|es|e|i|zy)?|auteurs?|byline|contributors?|writers?|yazar(?:lar)?|penulis)/[^/]"
)
PROFILE_PATH = lazy_pattern(r"/(?:members?|users?|u|profiles?|by)/[^/]|/[~@]\w")
THREAD_PATH = lazy_pattern(
    r"/(?:threads?|topics?|t|questions?|discussions?|comments|issues)/|[/-]forums?(?:/|$)"
    r"|(?:view|show)(?:topic|thread)|/(?:thread|topic)-?\d",
    re.I,
)
ARTICLE_PATH = lazy_pattern(r"/(?:blogs?|news|articles?|artikel|posts?|stories|insights|(?:19|20)\d\d)/.")
FORUM_HOST = lazy_pattern(r"forum|^(?:bbs|boards?|discuss|discourse)\.")
FORUM_NAME = lazy_pattern(rf"(?=[fwbtd]){_NOT_A_STATE}(?:forum|wpforo|\bbb[sp]\b|\bthread|\bdiscussion)")
THREAD_TYPES = ("discussionforumposting", "question")
DATE_NAMES = word_list("date publish posted datum timestamp meta byline")

HOME_TITLES = word_set(
    "home homepage startseite start accueil inicio index untitled untitleddocument document"
)
GENERIC_TITLES = HOME_TITLES | word_set(
    """blog news aktuelles menu navigation search suche article artikel press presse pressemitteilung
    pressemitteilungen pressrelease faq faqs forum forums loading"""
)
