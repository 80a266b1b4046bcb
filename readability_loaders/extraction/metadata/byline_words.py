"""The words that bylines and datelines are made of. In a pattern, "¦" is where two elements meet."""

import re

from readability_loaders.extraction.metadata.dates.months import WEEKDAYS
from readability_loaders.extraction.metadata.values import lazy_pattern, word_list, word_set

_WRITTEN = (
    r"written|posted|published|authored|words|story|text|article|reporting|submitted|created|started|post|asked"
    r"|recipe|analysis|geschrieben|verfasst|veröffentlicht|erstellt|gepostet|publiziert|interview"
    r"|(?:this (?:\w+ ){1,2})?(?:was |is )written|(?:blog|guest) post"
    r"|(?:ein )?(?:gast|blog[ -]?)?(?:beitrag|artikel|kommentar)|écrit|publié|rédigé|posté|escrito"
    r"|publicado|scritto|pubblicato|geschreven|skrevet|skriven"
)
_BY = r"by|von|par|por|door|av|af|przez"
_AUTHOR = (
    r"authors?|author\(s\)|contributors?|autor(?:in|en|innen|a|es|e|ka|[/*:]in)?|auteure?s?|verfasser(?:in)?|interview"
    r"|te(?:xte?|kst)(?: (?:&|und|and|et) \w+)?|words|автор|yazar|szerző"
)
_LABEL = (
    rf"(?:(?:{_WRITTEN})(?: (?:and|&|und) \w+)?[ ¦])?(?:{_BY})(?: ?:|(?=[ ¦])|$)"
    rf"|(?:{_WRITTEN}) (?:di|da|de)\b"
    rf"|(?:{_AUTHOR})[ ¦]?:|(?:about |meet )?(?:the )?(?:authors?|autor(?:in)?)(?=¦|$)|thread starter"
    r"|über (?:den|die) autor(?:in)?\b|(?:作者|撰文|記者|记者|著者|筆者|文|글) ?[:：/／|｜]"
)
LABEL = lazy_pattern(_LABEL, re.I)
"""Matches the label before an author's name, such as "Written by"."""
LABEL_IN_LINE = lazy_pattern(
    rf"(?:^|(?<=[¦|·•—–])|(?<=[\d|·•—–,-] )|(?<=\d [ap]m )|(?<=\d uhr ))(?:{_LABEL})", re.I
)
LABEL_HINT = lazy_pattern(r"(?:by|von|p[ao]r|door|a[vf]|przez| d[iae])\b|aut[hoe]|thread|[:：/／|｜]")
"""A quick test on lower-cased text, which every match of `LABEL` passes."""
FIELD_NAME = lazy_pattern(r"(?:aut|text|words)", re.I)
"""The labels that are also the names of fields and columns."""
SIGNATURES = (
    *("Written by", "Written By", "WRITTEN BY", "Posted by", "Article by", "Article written by", "Words by"),
    *("This post was written", "This article was written", "Ein Beitrag von", "Ein Artikel von"),
    *("By ", "Author:", "Authors:", "About the author", "About the Author", "About The Author"),
    *(
        "Autor:",
        "Autorin:",
        "Text:",
        "Text von",
        "Von ",
        "Auteur",
        "Écrit par",
        "Publié par",
        "Escrito por",
        "Автор",
        "作者",
    ),
)
"""The openings of an author's credit below the article."""
LABELS_ON_OWN_LINE = frozenset(
    f"{spelling}{colon}"
    for label in ("by", "von", "par", "por", "author", "autor", "autorin", "published by", "geschrieben von")
    for spelling in (label, label.capitalize(), label.title(), label.upper())
    for colon in ("", ":")
)
COPYRIGHT = lazy_pattern(r"(?:©|\([cC]\)|Copyright)[\s©\d,–-]*\d[\s,–-]+(?:by )?([^\d.|·•,©]{5,40})")
"""Matches a copyright notice, and captures its holder."""
BIOGRAPHY_VERBS = word_set("is has writes works covers joined ist hat schreibt arbeitet est es è é")
HONORIFICS = word_set("Dr Dr. Prof Prof.")
GROUPS = word_set("team staff editorial editors redaktion rédaction redacción redazione desk newsroom")
OTHER_CREDIT = lazy_pattern(
    r"(?:review|edited|check|verif|photo|foto|image|bild|illustrat|translat|übersetz|sponsor|power|present"
    r"|design|approv|hosted|sort|filter|sold|updated|geprüft)\w*(?:[ ¦](?:by|von))?[ ¦:]*$",
    re.I,
)
"""Matches the label of someone who is not the author, such as "Photo by"."""
NAME_END = lazy_pattern(
    r"[|•·⋅●»›–—]|[ ¦][-/]+(?:[ ¦]|$)|[ ¦,]\d"
    r"|(?<![.-])\b(?:on|am|at|in|im|for|für|from|of|op|um|vom|under|is|ist|has|was|writes"
    r"|with contributions)\b(?![-'’])"
    r"| (?:le|el)(?:[ ¦]+)?$| For |¦In¦|来源|來源|责任编辑|编辑|发布|时间"
    r"|\b(?i:(?:(?:last|zuletzt|originally|first|medically) )?(?:updated?|published|posted|modified|reviewed"
    r"|edited|fact.checked|aktualisiert|veröffentlicht|publié|mis à jour|fotos?|photos?|photography|follow"
    r"|share|view all|read more|leave a|no comments|comments?|kommentare?|joined))\b"
)
NAME_JOINT = lazy_pattern(
    r",?[ ¦](?:(?i:and|und)|et|och|og|и|[&+])[ ¦]| ?[;、，/]+ ?|[ ¦](?:y|e|en|i|with)[ ¦](?=\S+ \S)|(,)"
)
"""Matches what separates two names. It captures a bare comma, which may instead precede a job title."""

PARTICLES = word_set("al bin da das de del della den der di do dos du el la le ten ter v. van von y zu")
NAME_SUFFIXES = word_set("jr sr ii iii iv inc ltd llc")
CREDENTIALS = word_set("phd md msc bsc psyd pharmd esq rdn edd meng")
ROLES = word_set(
    """editor editors writer reporter correspondent contributor columnist journalist critic producer analyst
    director manager founder cofounder ceo cto cmo coo cfo president vp head lead chief senior specialist
    expert consultant engineer developer designer researcher strategist coordinator officer associate
    assistant advocate intern contributing freelance managing executive marketer copywriter blogger scientist
    advisor architect coach owner partner author moderator attorney dietitian licensed certified professor
    leiter leiterin projektleiter projektleiterin sprecher sprecherin referent referentin volontär volontärin
    redakteur redakteurin korrespondent korrespondentin chefredakteur chefredakteurin autor autorin
    geschäftsführer geschäftsführerin journaliste rédacteur rédactrice periodista redactor"""
)
AFFILIATIONS = word_set(
    """university universität université institute institut college school hospital clinic health network
    foundation stiftung association department abteilung center centre media magazine news press agency"""
)
"""After a name and a comma, a phrase with one of these is where that person works."""
SURNAMES_TOO = word_set("head senior")
NO_NAMES = word_set(
    """admin administrator webmaster author authors autor unknown anonymous anonym user superuser guest null
    none undefined default na name editor wordpress root test by von more about home profile share contact
    login signin menu category tags date the wpadmin posts publisher text staff follow asked answered edited
    agencies string str object optional required boolean integer int type value username"""
)
INSIDE_NAMES = word_set("of for für")
"""Words that end a name, except after its first word, as in "Bank of England"."""
COMMANDS = word_set(
    """sign log login logout register join subscribe get view read click visit from anmelden einloggen
    registrieren abonnieren connexion follow folgen suivre abonnez-vous s'abonner seguir suscríbete
    suscribirse assine segui abbonati iscriviti abonneer volg prenumerera subskrybuj obserwuj abone takip
    giriş подписаться войти about über learn alle alles all more mehr"""
)
"""Words that start a button or link, such as "Sign in", and never a name."""
NOT_A_PERSON = lazy_pattern(
    r"(?:^|wordpress|wp|site|web|blog|super|sys|[\W_])admin(?:istrat(?:or|eur|ador))?(?:$|[\W\d_])|关注|關注|订阅|フォロー|구독"
)
"""An administrator's account, or a "Follow" button in a script without spaces. Matched in lower case."""
FILLERS = word_set(
    """by von par por door av af di de written posted published updated update modified last first originally
    edited on at in am um vom le à el op and und et y date datum stand author authors autor autorin text words
    veröffentlicht aktualisiert zuletzt geschrieben verfasst erstellt erschienen publié mis jour publicado
    actualizado pubblicato min mins minute minutes minuten read reading time lesezeit lesedauer lecture uhr h
    pm a p m t est edt cst cdt mst mdt pst pdt et pt ct gmt utc bst cet cest ist aest comment comments
    kommentar kommentare no keine leave views share staff reviewed dr prof md phd ago follow
    作 者 文 记 記 发 布 时 间 日 期 更 新 公 開 投 稿"""
)
"""All that a byline may hold besides names, roles, dates and numbers."""
READING_TIME = lazy_pattern(
    r"\d ?-?min\w*\.? (?:read|lese|de lecture)|(?:read(?:ing)? time|lesezeit|lesedauer)\W+\d", re.I
)
UPDATED = lazy_pattern(
    r"updat|modif|revis|review|edited|aktualis|geändert|bearbeitet|mis à jour|actualiz|aggiorn|bijgewerkt"
    r"|更新|수정"
)
PUBLISHED = lazy_pattern(
    r"publi|posted|veröffentlicht|erschienen|erstellt|geschrieben|gepostet|verfasst|pubblicato|geplaatst"
    r"|\bdat(?:e|um) ?:|\bstand\b|mise? en ligne|opublikowan|опубликован|yayınlan"
    r"|发布|發布|发表|發表|公開|投稿|입력"
)
DATE_LABELS = word_list(
    "Publi Posted Updated Last Date Datum Stand Veröffentlicht Erschienen Erstellt Aktualisiert"
)
OTHER_DATE = lazy_pattern(
    r"joined|regist\w+:? ?$|since|\bseit\b|deadline|expir|until|\bbis:? ?$|\bdue\b|deliver|\bborn|retrieved|©"
    r"|version:? ?$|default|example|e\.g\.|deprecat|\bas of\b"
)
"""Matches the label of a date that is not the page's, such as "Joined"."""
BEFORE_DAY = lazy_pattern(
    r"(?:\b(?:on|am|vom|den|le|dnia|dne|dat(?:e|um|a)|stand|published|posted|updated?|modified|erstellt"
    r"|veröffentlicht|aktualisiert|geändert)|[日间間期])\W{0,3}$"
)
"""Matches a word that precedes dates but never version numbers, such as "on"."""


def is_filler(word: str) -> bool:
    """Whether a byline may hold this lower-cased word beside its names and dates."""
    return word in FILLERS or word in WEEKDAYS or word in ROLES or word[0].isdigit()
