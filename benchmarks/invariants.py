"""Checks every corpus page under both engines: python -m benchmarks.invariants CORPUS

No page may raise, and each block's `xpath` must find one element that holds the block's text, in a tree that
lxml parsed apart from the package.
"""

import argparse
import html
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

import readability_loaders
from benchmarks.extractors import as_text
from benchmarks.sets import READERS, read_set
from readability_loaders.training.corpora import Sample

ENGINES = ("learned", "readability")

# Where a page keeps a formula's TeX or an icon's meaning, if not as text.
_TEXT_ATTRIBUTES = ("alttext", "alt", "data-tex", "data-latex", "data-math", "title", "aria-label")
# Around TeX and struck-out text, before a superscript, and for ticks and task states.
_ADDED_MARKS = str.maketrans("", "", "$^~✓✗☑☐")
_PIECES = etree.XPath(
    ".//text()" + "".join(f" | .//@{name}" for name in _TEXT_ATTRIBUTES), smart_strings=False
)

_HAS_FORMULA = etree.XPath(
    "boolean(descendant-or-self::*[contains(name(), 'math') or starts-with(@type, 'math/tex')"
    " or contains(@class, 'math') or contains(@class, 'katex') or name() = 'mjx-container'])"
)
_TEX_COMMAND = re.compile(r"\\(?:begin|end)\{\w+\}|\\[a-zA-Z]+")


def holds(element: etree._Element, text: str) -> bool:
    """Whether the text is some of the element's text nodes, each whole and all in order.

    Nodes may be left out, since descendants may be hidden or be blocks of their own.
    """
    wanted = _squeezed(text)
    reached = {0}
    for piece in filter(None, map(_squeezed, _PIECES(element))):
        reached |= {start + len(piece) for start in reached if wanted.startswith(piece, start)}
    return len(wanted) in reached


def holds_around_formulas(element: etree._Element, text: str) -> bool:
    """A formula is rewritten as TeX, so where there is one only the words must be there, in order."""
    if not _HAS_FORMULA(element):
        return False
    source, position = _squeezed("".join(_PIECES(element))), 0
    for word in re.findall(r"[^\W\d_]{3,}", _TEX_COMMAND.sub(" ", text)):
        if (position := source.find(word, position)) < 0:
            return False
        position += len(word)
    return True


def script_holds(element: etree._Element, text: str) -> bool:
    """Whether a string in a JSON-LD script has the text, perhaps as escaped HTML."""
    if element.tag != "script":
        return False
    return any(_squeezed(text) in _squeezed(_without_markup(string)) for string in _strings(element.text))


def faults_of(sample: Sample, engine: str) -> Iterator[str]:
    try:
        article = readability_loaders.extract(sample.html, sample.url, engine=engine)
        _ = article.text, article.markdown, article.html
        blocks = [(block, block.xpath) for block in article.blocks]
    except Exception as error:
        yield f"raised {error!r}"
        return
    markup = as_text(sample.html).encode()
    root = etree.fromstring(markup, etree.HTMLParser(encoding="utf-8", huge_tree=True)) if blocks else None
    for block, xpath in blocks:
        found = root.xpath(xpath)
        if len(found) != 1:
            yield f"{xpath} finds {len(found)} elements"
        elif found[0].xpath("ancestor::template and descendant-or-self::slot"):
            continue  # the text is its host's, in the order of the slots
        elif not any(check(found[0], block.text) for check in (holds, holds_around_formulas, script_holds)):
            yield f"{xpath} does not hold {block.text[:80]!r}"


def _squeezed(text: str) -> str:
    """Without white space and invisible characters, which a block folds away, or the marks that it adds."""
    text = "".join(text.translate(_ADDED_MARKS).split())
    return text if text.isprintable() else "".join(filter(str.isprintable, text))


def _strings(script: str) -> Iterator[str]:
    """Scans, because scripts that are not quite JSON are read too."""
    start = script.find('"')
    while start >= 0:
        try:
            string, end = json.decoder.scanstring(script, start + 1, False)
        except ValueError:
            return
        yield string
        start = script.find('"', end)


def _without_markup(string: str) -> str:
    root = etree.HTML(
        f"<p>{html.unescape(string)}".encode(errors="replace"), etree.HTMLParser(encoding="utf-8")
    )
    return root.xpath("string()")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--sets", nargs="+", choices=READERS, default=list(READERS))
    parser.add_argument("--engines", nargs="+", choices=ENGINES, default=ENGINES)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth page")
    arguments = parser.parse_args()
    runs = failures = 0
    for set_name in arguments.sets:
        for sample in read_set(arguments.corpus, set_name, arguments.every):
            for engine in arguments.engines:
                runs += 1
                if faults := list(faults_of(sample, engine)):
                    failures += 1
                    print(f"{set_name} {sample.id}, {engine}: {len(faults)} faults, first: {faults[0]}")
    print(f"{failures} of {runs} extractions broke an invariant.")
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
