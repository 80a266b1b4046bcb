"""Prints a digest of each page's whole result: python -m benchmarks.digests [CORPUS] > before.txt

Two builds, or the code before and after a change that should alter nothing, must print the same.
"""

import argparse
import hashlib
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import readability_loaders
from benchmarks.sets import read_set

_ROOT = Path(__file__).parents[1]
_SETS = ("wcxb", "article-extraction-benchmark", "readability", "trafilatura", "world", "manuals")
_OPTIONS = (
    {},
    {"links": True, "images": True},
    {},
    {"drop_selectors": ["b", "aside"], "keep_selectors": ["footer"]},
    {"engine": "readability"},
)
"""Pages take turns with these."""


def pages(corpus: Path | None, every: int) -> Iterator[tuple[str, str | bytes, str | None]]:
    for path in sorted([*_ROOT.glob("tests/**/*.html"), *_ROOT.glob("examples/pages/*.html")]):
        yield str(path.relative_to(_ROOT)), path.read_bytes(), None
    for name in _SETS if corpus else ():
        for sample in read_set(corpus, name, every):
            yield f"{name}/{sample.id}", sample.html, sample.url


def digest(html: str | bytes, url: str | None, options: dict[str, object]) -> str:
    article = readability_loaders.extract(html, url, **options)
    blocks = [(block, block.xpath, block.anchor) for block in (*article.blocks, *article.hidden_blocks)]
    result = (article, article.metadata_sources, article.markdown, article.html, blocks)
    return hashlib.sha256(ascii(result).encode()).hexdigest()[:16]


def builds_in_use() -> set[str]:
    """Which builds the modules that can be compiled come from."""
    package = Path(readability_loaders.__file__).parent
    names = [
        ".".join(types.relative_to(package.parent).with_suffix("").parts)
        for types in package.rglob("*.pxd")
        if "cdef inline" not in types.read_text()
    ]
    return {"pure" if import_module(name).__file__.endswith(".py") else "compiled" for name in names}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth page of a corpus")
    parser.add_argument("--build", choices=("pure", "compiled"), help="fail if another is in use")
    arguments = parser.parse_args()
    if arguments.build and builds_in_use() != {arguments.build}:
        sys.exit(f"Not every module is {arguments.build}.")
    for turn, (name, html, url) in enumerate(pages(arguments.corpus, arguments.every)):
        print(digest(html, url, _OPTIONS[turn % len(_OPTIONS)]), name)


if __name__ == "__main__":
    main()
