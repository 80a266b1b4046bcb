"""Links that open a page at a passage: `#:~:text=first words,last words`."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from urllib.parse import quote

from readability_loaders.article import Format
from readability_loaders.chunking.atoms import Atom
from readability_loaders.chunking.inline_reader import visible_runs
from readability_loaders.chunking.structure import MARGIN

# A browser takes the first match on the page, so the start has to be distinctive. The end is only
# looked for after the start.
_START_LENGTH = 60
_END_LENGTH = 30
_LONGEST_TERM = 200
# A heading or a short line is often in the page's menu or table of contents as well.
_DISTINCTIVE_LENGTH = 20
# How many characters back to look for the same words. Without a bound, a huge page takes quadratic time.
_LOOK_BACK = 50_000
# A match must begin and end between words. In Chinese and Japanese, punctuation marks those places.
_WORD = re.compile(r"[^\s，。、！？；：]++[\s，。、！？；：]*+")
_NOT_ON_PAGE = re.compile(r"(?:`{3}|~{3}|\$\$).*|[-:| ]*")


def fragment_link(url: str | None, text: str, atoms: Sequence[Atom], format: Format) -> str | None:
    """The link to the atoms' text; the page's own URL if they have no words that a browser could find."""
    if not url or not url.lower().startswith(("http://", "https://", "file://")):
        return None
    page = url.partition(":~:")[0].removesuffix("#")
    body = [atom for atom in atoms if atom.wrapping.kind != "heading"] or atoms
    runs = list(_runs(text, body, format))
    if not runs:
        return page
    first = next((index for index, run in enumerate(runs) if len(run) >= _DISTINCTIVE_LENGTH), 0)
    words = _WORD.findall(runs[first])
    start = _leading(words, _START_LENGTH)
    if text.find("".join(start).strip(), max(atoms[0].start - _LOOK_BACK, 0), atoms[0].start) >= 0:
        start = _leading(words, _LONGEST_TERM)
    rest = words[len(start) :] if first == len(runs) - 1 else _WORD.findall(runs[-1])
    if not start:
        return page
    terms = [start, _leading(rest[::-1], _END_LENGTH)[::-1]]
    directive = ",".join(_encode("".join(term).strip()) for term in terms if term)
    return f"{page}{'' if '#' in page else '#'}:~:text={directive}"


def _runs(text: str, atoms: Sequence[Atom], format: Format) -> Iterator[str]:
    """Stretches of the page's text. A browser matches a term only within one of the page's blocks."""
    for is_code, lines in _stretches(text, atoms):
        for line in lines.split("\n"):
            bare = line[margin.end() :] if (margin := MARGIN.match(line)) else line
            if format == "text":
                runs = [bare]
            elif _NOT_ON_PAGE.fullmatch(bare):
                runs = []
            else:
                runs = [bare] if is_code else visible_runs(bare)
            yield from (run.strip() for run in runs if any(map(str.isalnum, run)))


def _stretches(text: str, atoms: Sequence[Atom]) -> Iterator[tuple[bool, str]]:
    for kind, group in groupby(atoms, lambda atom: atom.wrapping.kind):
        alike = list(group)
        yield kind == "code", text[alike[0].start : alike[-1].end]


def _leading(words: Sequence[str], length: int) -> list[str]:
    """The first words, until there are `length` characters."""
    taken: list[str] = []
    size = 0
    for word in words:
        if size >= length or size + len(word) > _LONGEST_TERM:
            break
        taken.append(word)
        size += len(word)
    return taken


def _encode(term: str) -> str:
    # In a text directive, a dash marks a prefix or a suffix.
    return quote(term, safe="", errors="replace").replace("-", "%2D")
