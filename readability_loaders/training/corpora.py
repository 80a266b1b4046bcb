"""Reads the labelled pages that a model may be trained on. Each corpus is read as it is published."""

import gzip
import json
import re
import runpy
import zlib
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from w3lib.encoding import html_to_unicode

from readability_loaders.errors import ReadabilityError

FOLDS = 5

# Second-level domains such as the "co" of bbc.co.uk. This short list stands in for the public suffix
# list: a miss only puts several sites in one fold, and never one site in two.
_REGISTRY_LABELS = "ac|co|com|edu|go|gob|gouv|gov|ne|net|or|org"
_SITE = re.compile(rf"[^.]+\.(?:(?:{_REGISTRY_LABELS})\.[a-z]{{2}}|[^.]+)$")
_SITE_IN_FILE_NAME = re.compile(rf"[\w-]+\.(?:(?:{_REGISTRY_LABELS})\.[a-z]{{2}}|[a-z]{{2,3}})\b")
_ARCHIVED = re.compile(r"https?://(?:web\.)?archive\.org/web/[^/]+/(?:https?:/+)?(.+)")
# Each manual's website. Other corpora have pages of these sites, which must share the manual's fold.
_HOMES_OF_MANUALS = {
    "django": "djangoproject.com",
    "git": "git-scm.com",
    "javadoc-jsoup": "jsoup.org",
    "mkdocs": "mkdocs.org",
    "postgresql": "postgresql.org",
    "rustdoc-cargo": "rust-lang.org",
    "sqlite": "sqlite.org",
}
_TYPES_OF_FACTS = {"products": "product", "recipes": "article", "courts": "listing"}


@dataclass(frozen=True, slots=True)
class Sample:
    """A page and its labels. A label that the corpus does not give is None, or empty for snippets."""

    set_name: str
    id: str
    url: str | None
    html: bytes | str = field(repr=False)
    site: str
    """The page's site. Pages of one site share a template, so they must share a fold."""
    page_type: str | None = None
    reference: str | None = field(default=None, repr=False)
    """The main content. Empty for a page that has none."""
    neutral: str = field(default="", repr=False)
    """Text that may stay or go, such as a manual's table of contents."""
    with_snippets: tuple[str, ...] = ()
    """Passages that the extracted text must contain."""
    without_snippets: tuple[str, ...] = ()
    """Passages that the extracted text must not contain."""
    facts: Mapping[str, Sequence[str]] = field(default_factory=dict, repr=False)
    """What the extracted text must contain, by kind, such as "price" or "ingredients"."""
    title: str | None = None
    author: str | None = None
    """Empty if the label says that the page has no author. The same goes for `date`."""
    date: str | None = None


def fold_of(site: str, folds: int = FOLDS) -> int:
    """The site's cross-validation fold, the same in every process."""
    return zlib.crc32(site.encode()) % folds


def site_of(url: str) -> str:
    """The registrable domain, or for a Wayback Machine URL that of the archived page."""
    if archived := _ARCHIVED.match(url):
        url = f"//{archived[1]}"
    host = urlsplit(url).hostname or ""
    return found[0] if (found := _SITE.search(host)) else host


def read_file(path: Path) -> bytes:
    """The bytes of the file, or else those of its gzipped copy, `path` + ".gz"."""
    if path.is_file():
        return path.read_bytes()
    if _gzipped(path).is_file():
        return gzip.decompress(_gzipped(path).read_bytes())
    raise ReadabilityError(f"Found neither {path} nor {_gzipped(path).name}.")


def find_files(folder: Path, pattern: str) -> list[Path]:
    """The files that match, gzipped or not, in order and named without `.gz`."""
    paths = {*folder.glob(pattern), *(path.with_suffix("") for path in folder.glob(f"{pattern}.gz"))}
    if not paths:
        raise ReadabilityError(f"{folder} has no file that matches {pattern}.")
    return sorted(paths)


def read_wcxb(folder: str | Path) -> Iterator[Sample]:
    """The dev split of Murrough-Foley/web-content-extraction-benchmark. All are saved as UTF-8."""
    for path in find_files(Path(folder), "dev/ground-truth/*.json"):
        record = json.loads(read_file(path))
        truth = record["ground_truth"]
        yield Sample(
            set_name="wcxb",
            id=path.stem,
            url=record["url"] or None,
            html=read_file(Path(folder, "dev", "html", f"{path.stem}.html")).decode(errors="replace"),
            site=site_of(record["url"]) or path.stem,
            page_type=record["_internal"]["page_type"]["primary"],
            reference=truth.get("main_content") or "",
            with_snippets=tuple(truth["with"]),
            without_snippets=tuple(truth["without"]),
            title=truth["title"],
            author=truth["author"] or "",
            date=truth["publish_date"] or "",
        )


def read_trafilatura(folder: str | Path) -> Iterator[Sample]:
    """The evaluation pages of adbar/trafilatura, which have snippets and no reference text."""
    tests = Path(folder, "tests")
    for key, record in json.loads(read_file(tests / "evaldata.json")).items():
        name, author = record["file"], record.get("author")
        url = key[key.index("http") :] if "://" in key else None  # other keys are notes on the page
        path = tests / "eval" / name
        yield Sample(
            set_name="trafilatura",
            id=name,
            url=url,
            html=read_file(path if _exists(path) else tests / "cache" / name),
            site=site_of(url) if url else _site_in_file_name(name),
            with_snippets=tuple(record["with"]),
            without_snippets=tuple(record["without"]),
            title=record.get("title"),
            author=", ".join(author) if isinstance(author, list) else author,
            date=record.get("date"),
        )


def read_world(folder: str | Path) -> Iterator[Sample]:
    """Articles in many languages and forum threads, from fundus, magic-html and harvest. All are UTF-8."""
    for record in map(json.loads, read_file(Path(folder, "pages.jsonl")).splitlines()):
        author = record.get("author")
        yield Sample(
            set_name="world",
            id=record["id"],
            url=record["url"] or None,
            html=read_file(Path(folder, "html", f"{record['id']}.html")).decode(errors="replace"),
            site=site_of(record["url"] or "") or record["id"],
            page_type=record["type"],
            reference=record["text"],
            title=record.get("title"),
            author=", ".join(author) if isinstance(author, list) else author,
            date=record.get("date"),
        )


def read_facts(folder: str | Path) -> Iterator[Sample]:
    """Products, recipes and courts' listings, each with the facts that its text must have. All are UTF-8."""
    for record in map(json.loads, read_file(Path(folder, "pages.jsonl")).splitlines()):
        facts = record["facts"]
        yield Sample(
            set_name="facts",
            id=record["id"],
            url=record["url"],
            html=read_file(Path(folder, "html", f"{record['id']}.html")).decode(errors="replace"),
            site=site_of(record["url"]),
            page_type=_TYPES_OF_FACTS[record["from"]],
            # A price can be written in many ways, so it cannot be searched for as a snippet.
            with_snippets=tuple(fact for kind in facts if kind != "price" for fact in facts[kind]),
            facts=facts,
        )


def manuals_script(folder: str | Path) -> dict[str, Any]:
    """Runs the folder's `manuals.py`, which fetches Debian's -doc packages and knows each page's content."""
    script = Path(folder, "manuals.py")
    if not script.is_file():
        raise ReadabilityError(f"Found no {script}.")
    return runpy.run_path(str(script))


def read_manuals(folder: str | Path) -> Iterator[Sample]:
    script = manuals_script(folder)
    for manual in script["SITES"]:
        for page in script["pages"](manual):
            yield Sample(
                set_name="manuals",
                id=page.id,
                url=None,
                html=page.raw,
                site=site_of_manual(manual.name),
                page_type="documentation",
                reference=page.text,
                neutral=page.neutral,
            )


def site_of_manual(name: str) -> str:
    return _HOMES_OF_MANUALS.get(name, name)


def read_pairs(folder: str | Path, labelled: Container[str] = ()) -> Iterator[Sample]:
    """Each NAME.html with its main content in NAME.txt. The pages of one subfolder count as one site.

    `labelled` names the pages that have block labels. Those need no NAME.txt.
    """
    for path in find_files(Path(folder), "**/*.html"):
        name = path.relative_to(folder).with_name(path.stem)
        text = path.with_suffix(".txt")
        yield Sample(
            set_name="pairs",
            id=name.as_posix(),
            url=None,
            html=read_file(path),
            site=name.parts[0],
            reference=None if name.as_posix() in labelled and not _exists(text) else read_text(text),
        )


def read_text(path: Path) -> str:
    content = read_file(path)
    text = html_to_unicode("text/plain; charset=utf-8", content)[1]  # a byte order mark wins
    if "\ufffd" in text and "\ufffd".encode() not in content:
        raise ReadabilityError(f"{path} is not UTF-8. Save it as UTF-8.")
    return text


def _site_in_file_name(name: str) -> str:
    return found[0] if (found := _SITE_IN_FILE_NAME.match(name)) else name


def _gzipped(path: Path) -> Path:
    return path.with_name(f"{path.name}.gz")


def _exists(path: Path) -> bool:
    return path.is_file() or _gzipped(path).is_file()
