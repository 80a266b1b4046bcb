"""Reads the labels of single blocks and of whole pages, and finds the blocks that they belong to."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from readability_loaders.errors import ReadabilityError
from readability_loaders.extraction.page.arrays import Ints, Page
from readability_loaders.roles import BOILERPLATE, ROLES
from readability_loaders.training.corpora import read_text

SHIPPED_LABELS = Path(__file__).with_name("texts") / "roles.jsonl"
"""Model-labelled blocks of the public corpora. They hold none of the pages' text."""
SHIPPED_PAGES = SHIPPED_LABELS.with_name("pages.jsonl")
"""Model-labelled whole pages: for each block, four hex digits of `checksums` and one of `labels`."""

UNLABELLED, MIXED = -1, -2
_CODES: dict[str, int] = {role: code for code, role in enumerate(ROLES)}
_CODES |= {"comment": BOILERPLATE, "mixed": MIXED}
_OPENING = 30


class BlockLabel(NamedTuple):
    xpath: str
    checksum: int | None
    """Of the block's text. It tells apart blocks that share an element, and notices a changed page."""
    role: int


class PageLabels(NamedTuple):
    blocks: Sequence[BlockLabel] = ()
    whole: Sequence[tuple[int, int]] = ()
    """The checksum and the role of every block, in order."""


PageKey = tuple[str, str]
"""A set's name, and a page's id in it."""


def checksum(text: str) -> int:
    return zlib.crc32("".join(filter(str.isalnum, text)).casefold()[:_OPENING].encode()) & 0xFFFF


def read_block_labels(paths: Iterable[Path]) -> dict[PageKey, list[BlockLabel]]:
    """JSON Lines with `page`, `xpath` and `label`, and optionally `text` or `checksum`, and `corpus`."""
    labels = defaultdict(list)
    for path in paths:
        for number, line in enumerate(
            read_text(path.with_name(path.name.removesuffix(".gz"))).split("\n"), 1
        ):
            if not line.strip():
                continue
            try:
                row = json.loads(line)
                check = checksum(row["text"]) if "text" in row else row.get("checksum")
                label = BlockLabel(row["xpath"], check, _CODES[row["label"]])
                labels[row.get("corpus", "pairs"), str(row["page"]).removesuffix(".html")].append(label)
            except (ValueError, KeyError, TypeError, AttributeError):
                raise ReadabilityError(
                    f"{path}, line {number}: expected JSON with a page, an xpath and one of the labels "
                    f"{', '.join(_CODES)}."
                ) from None
    return labels


def read_whole_pages() -> dict[PageKey, list[tuple[int, int]]]:
    """A label is a role's index, "m" for mixed, or "-" for a block that was not read."""
    codes = {"m": MIXED, "-": UNLABELLED} | {str(role): role for role in range(len(ROLES))}
    return {
        (row["corpus"], row["page"]): [
            (int(row["checksums"][4 * block : 4 * block + 4], 16), codes[label])
            for block, label in enumerate(row["labels"])
        ]
        for row in map(json.loads, read_text(SHIPPED_PAGES).splitlines())
    }


def whole_roles_of(page: Page, labels: Sequence[tuple[int, int]]) -> Ints:
    """By block: its role, `MIXED` or `UNLABELLED`.

    The page may be cut into blocks otherwise than when it was labelled, so blocks are matched by their text.
    """
    labelled, found = defaultdict(list), defaultdict(list)
    for check, role in labels:
        labelled[check].append(role)
    for block, text in enumerate(page.texts if labels else ()):
        found[checksum(text)].append(block)
    roles = np.full(len(page.texts), UNLABELLED)
    for check, blocks in found.items():
        if len(labelled[check]) == len(blocks):
            roles[blocks] = labelled[check]
        elif len(set(labelled[check])) == 1:
            roles[blocks] = labelled[check][0]
    return roles


def roles_of(page: Page, labels: Sequence[BlockLabel]) -> Ints:
    """By block: its role, `MIXED` or `UNLABELLED`. Of two labels for one block, the later stands."""
    roles = np.full(len(page.texts), UNLABELLED)
    blocks_at = defaultdict(list)
    for block, node in enumerate(page.nodes.tolist() if labels else ()):
        blocks_at[page.outline.xpath(node)].append(block)
    for label in labels:
        for block in blocks_at[label.xpath]:
            if label.checksum in (None, checksum(page.texts[block])):
                roles[block] = label.role
    return roles
