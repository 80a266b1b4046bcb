"""Manuals, the questions that their authors labelled, and the text that answers each.

Nothing here uses the package, so that a fault in it cannot cancel itself out.
"""

import hashlib
import posixpath
import re
import subprocess
import tempfile
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import lxml.html
from lxml import etree

RUN_WORDS = 4
ENOUGH_RUNS = 50
"""A hit needs this many of the answer's four-word runs, or half of them if that is fewer."""
FEWEST_RUNS = 10
SENTENCE_WORDS = range(8, 41)
LARGEST_PAGE = 200_000
QUESTIONS_A_KIND = 1500

_WORD = re.compile(r"[^\W_]+")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z(])")
_INLINE = {
    "a",
    "abbr",
    "acronym",
    "b",
    "cite",
    "code",
    "em",
    "i",
    "kbd",
    "samp",
    "span",
    "strong",
    "tt",
    "var",
}
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_TERM_LEVEL = 7
_LINK_MARK = "\ue000"

Entries = Iterator[tuple[str, str]]
"""An index entry's words, and where it points."""


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def runs(text_words: list[str]) -> list[tuple[str, ...]]:
    return list(zip(*(text_words[skip:] for skip in range(RUN_WORDS)), strict=False))


def docbook_entries(index) -> Entries:
    for term in index.xpath("//div[@class='index']//dt"):
        above = term.xpath("ancestor::dd/preceding-sibling::dt[1]")
        name = " ".join((step.text or "").strip(" ,\n") for step in (*above, term))
        yield from ((name, href) for href in term.xpath("a[@class='indexterm']/@href"))


def sphinx_entries(index) -> Entries:
    for item in index.xpath("//table[contains(@class, 'genindextable')]//li[a]"):
        steps = (*item.xpath("ancestor::li"), item)
        name = " ".join((step.text or "").strip() or step.xpath("string(a[1])") for step in steps)
        yield from ((name, href) for href in item.xpath("a/@href"))


def link_entries(xpath: str) -> Callable[..., Entries]:
    return lambda index: ((link.text_content(), link.get("href")) for link in index.xpath(xpath))


@dataclass(frozen=True)
class Manual:
    name: str
    package: str
    """Debian's."""
    folder: str
    indexes: tuple[str, ...]
    entries: Callable[..., Entries]
    navigation: str
    """An XPath for what is no part of any answer. The pipelines still get it."""
    skip: str
    """A pattern for the paths of indexes, release notes and source listings."""


MANUALS = (
    Manual(
        "Django",
        "python-django-doc",
        "python-django-doc/html",
        ("genindex.html",),
        sphinx_entries,
        "//div[@id='hd' or @id='sidebar' or @id='ft' or contains(@class, 'toctree-wrapper')]",
        r"^_|genindex|modindex|^search|^contents|^releases/",
    ),
    Manual(
        "Octave",
        "octave-doc",
        "octave/octave.html",
        ("Concept-Index.html", "Function-Index.html"),
        link_entries("//table[starts-with(@class, 'index-')]//td[2]/a"),
        "//div[@class='header'] | //ul[@class='section-toc']",
        r"-Index\.html|^index|^XREF",
    ),
    Manual(
        "PostgreSQL",
        "postgresql-doc-15",
        "postgresql-doc-15/html",
        ("bookindex.html",),
        docbook_entries,
        "//div[@class='navheader' or @class='navfooter' or @class='toc']",
        r"^bookindex|^release-",
    ),
    Manual(
        "SQLite",
        "sqlite3-doc",
        "sqlite3",
        ("keyword_index.html",),
        link_entries("//li[not(ancestor::div[@class='nosearch'])]/a"),
        "/html/body/div[@class='nosearch'][1] | //div[@class='fancy_toc'] | //svg",
        r"^releaselog/|^syntax|_index\.html|^index|crossref|doclist|sitemap|(func|const|obj)list|^changes",
    ),
)
# Alternate manuals, in the order of the alphabet.
HALVES = {"tuning": MANUALS[::2], "held-out": MANUALS[1::2]}


class Answer(NamedTuple):
    page: str
    runs: frozenset[tuple[str, ...]]
    """The section's four-word runs that stand nowhere else on its page."""

    def is_in(self, found: set[tuple[str, ...]]) -> bool:
        return len(self.runs & found) >= min(ENOUGH_RUNS, len(self.runs) / 2)


class Question(NamedTuple):
    kind: str
    text: str
    answers: tuple[Answer, ...]
    """Any one of them will do."""
    asked_on: str | None = None
    """A cross-reference's own page, which is left out of its search."""


class ManualPage:
    """A page as a list of words, with the place of each anchor and of each section's start."""

    def __init__(self, name: str, html: bytes, navigation: str) -> None:
        self.name, self.html = name, html.decode(errors="replace")
        root = lxml.html.document_fromstring(html, lxml.html.HTMLParser(encoding="utf-8"))
        for element in root.xpath(f"{navigation} | //head | //script | //style"):
            element.drop_tree()
        self.words: list[str] = []
        self._anchors: dict[str, int] = {"": 0}
        self._starts: list[tuple[int, int]] = []  # a word's place, and the level of what starts there
        self._read(root)
        self.references = list(_cross_references(root))

    def _read(self, root) -> None:
        line: list[str] = []
        for event, element in etree.iterwalk(root, events=("start", "end", "comment")):
            if element.tag not in _INLINE:
                self.words += words("".join(line))
                line.clear()
            if event == "start":
                if anchor := element.get("id") or (element.tag == "a" and element.get("name")):
                    self._anchors.setdefault(anchor, len(self.words))
                if element.tag in _LEVELS or _starts_entry(element):
                    self._starts.append((len(self.words), _LEVELS.get(element.tag, _TERM_LEVEL)))
            line.append((element.text if event == "start" else element.tail) or "")

    def answer(self, anchor: str) -> Answer | None:
        """From a heading to the next of its level or above; from elsewhere to the next heading or entry."""
        if anchor not in self._anchors:
            return None
        start = self._anchors[anchor]
        later = bisect_right(self._starts, (start, _TERM_LEVEL))
        level = min((level for at, level in self._starts[:later] if at == start), default=_TERM_LEVEL)
        ends = (at for at, other in self._starts[later:] if other <= level and anchor)
        inside = Counter(runs(self.words[start : next(ends, None)]))
        everywhere = Counter(runs(self.words))
        own = frozenset(run for run, count in inside.items() if count == everywhere[run])
        return Answer(self.name, own) if len(own) >= FEWEST_RUNS else None


def _starts_entry(element) -> bool:
    if element.tag != "dt":
        return element.tag == "hr"
    before = element.getprevious()
    return bool(element.get("id")) and (before is None or before.tag != "dt")


def _cross_references(root) -> Entries:
    """Each sentence with exactly one link, and where that points."""
    for paragraph in root.xpath("//p[.//a[@href]]"):
        links = paragraph.xpath(".//a[@href]")
        for link in links:
            link.text = _LINK_MARK + (link.text or "")
        hrefs = (link.get("href") for link in links)
        for sentence in _SENTENCE_END.split(" ".join(paragraph.text_content().split())):
            own = [next(hrefs, "") for _ in range(sentence.count(_LINK_MARK))]
            if len(own) == 1 and len(words(sentence)) in SENTENCE_WORDS:
                yield sentence.replace(_LINK_MARK, ""), own[0]


def shuffled(text: str) -> bytes:
    """A sort key that gives the same arbitrary order in every run."""
    return hashlib.sha256(text.encode()).digest()


def unpacked(manual: Manual, folder: Path) -> Path:
    """The manual's pages, fetched with apt-get the first time."""
    if not (folder / manual.package).exists():
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            subprocess.run(["apt-get", "download", manual.package], cwd=scratch, check=True)
            subprocess.run(["dpkg-deb", "-x", *Path(scratch).glob("*.deb"), "tree"], cwd=scratch, check=True)
            Path(scratch, "tree").rename(folder / manual.package)
    return folder / manual.package / "usr/share/doc" / manual.folder


def read_pages(manual: Manual, root: Path) -> list[ManualPage]:
    names = (path.relative_to(root).as_posix() for path in root.rglob("*.html") if path.is_file())
    return [
        ManualPage(name, (root / name).read_bytes(), manual.navigation)
        for name in sorted(names, key=shuffled)
        if not re.search(manual.skip, name) and 0 < (root / name).stat().st_size <= LARGEST_PAGE
    ]


def sample(pages: list[ManualPage], most_words: int) -> list[ManualPage]:
    """The first pages, up to that many words."""
    return [page for page in pages if (most_words := most_words - len(page.words)) >= 0]


def questions(
    manual: Manual, root: Path, pages: list[ManualPage], indexed: list[ManualPage]
) -> list[Question]:
    """Those that the `indexed` pages answer. A cross-reference may stand on any of `pages`."""
    by_name = {page.name: page for page in indexed}
    asked: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for name in manual.indexes:
        index = lxml.html.parse(root / name, lxml.html.HTMLParser(encoding="utf-8"))
        for text, href in manual.entries(index):
            asked["index", " ".join(text.split())].append((name, href))
    for page in pages:
        for text, href in page.references:
            asked["cross-reference", text].append((page.name, href))
    found: dict[str, list[Question]] = defaultdict(list)
    for (kind, text), links in sorted(asked.items(), key=lambda item: shuffled(item[0][1])):
        is_boilerplate = kind != "index" and len(links) > 1
        if len(found[kind]) == QUESTIONS_A_KIND or is_boilerplate or not words(text):
            continue
        if answers := tuple(filter(None, (_answer(*link, by_name) for link in links))):
            found[kind].append(Question(kind, text, answers, links[0][0]))
    return [question for kind in sorted(found) for question in found[kind]]


def _answer(origin: str, href: str, pages: dict[str, ManualPage]) -> Answer | None:
    path, _, anchor = href.partition("#")
    name = posixpath.normpath(posixpath.join(posixpath.dirname(origin), path))
    return pages[name].answer(unquote(anchor)) if name in pages and name != origin else None
