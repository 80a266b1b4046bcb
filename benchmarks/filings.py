"""Measures how companies' reports to the SEC are read: python -m benchmarks.filings CORPUS [--half HALF]

The rules were developed on the first, third, fifth and seventh filing in name order. The others are held out.
The patterns here are the benchmark's own, so that a fault in the package's cannot cancel itself out.
"""

import argparse
import gzip
import re
from pathlib import Path
from typing import NamedTuple

from readability_loaders import Article, extract

_LONG_BLOCK = 200
_LONE_SIGN = re.compile(r"(?:^|\|) *(\**)\\?[$)%]\1 *(?=\||$)", re.M)
_PAGE_NUMBER = re.compile(r"(?:page )?[-–]? ?(?:[a-z]-)?(?:\d{1,3}|[ivx]{1,5}) ?[-–]?", re.I)
_ITEM = re.compile(r"item\s+(\d{1,2}[a-c]?)\b", re.I)


class Counts(NamedTuple):
    long_blocks: int
    long_blocks_dropped: int
    lone_signs: int
    """Cells or lines of the Markdown that hold only `$`, `)` or `%`."""
    page_numbers: int
    """Kept blocks that are only a page number."""
    items: int
    """The distinct Items that open a block or a table's row, as they do in the table of contents."""
    items_as_headings: int


def count(article: Article) -> Counts:
    long_blocks = [block for block in article.blocks if len(block.text) >= _LONG_BLOCK]
    kept = [block for block in article.blocks if block.verdict != "drop"]
    return Counts(
        len(long_blocks),
        sum(block.verdict == "drop" for block in long_blocks),
        len(_LONE_SIGN.findall(article.markdown)),
        sum(bool(_PAGE_NUMBER.fullmatch(block.text)) for block in kept),
        len(_items([line for block in article.blocks for line in block.text.split("\n")])),
        len(_items([block.text for block in kept if block.kind == "heading"])),
    )


def _items(lines: list[str]) -> set[str]:
    return {found[1].upper() for found in map(_ITEM.match, lines) if found}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--half", choices=("development", "held-out"), help="measure only these filings")
    arguments = parser.parse_args()
    print("| Filing | Half | Long blocks dropped | Lone signs | Page numbers | Items as headings |")
    print("|---|---|---|---|---|---|")
    for index, path in enumerate(sorted((arguments.corpus / "filings").glob("*.html.gz"))):
        half = "held-out" if index % 2 else "development"
        if arguments.half in (None, half):
            counts = count(extract(gzip.decompress(path.read_bytes())))
            dropped = f"{counts.long_blocks_dropped} of {counts.long_blocks}"
            items = f"{counts.items_as_headings} of {counts.items}"
            row = (path.name.partition(".")[0], half, dropped, counts.lone_signs, counts.page_numbers, items)
            print("|", " | ".join(map(str, row)), "|")


if __name__ == "__main__":
    main()
