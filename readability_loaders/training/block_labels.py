"""Reads role labels, given for single blocks or for every block of a page, and matches them to blocks."""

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
"""Model-labelled whole pages. Each block has four hex digits in `checksums` and a character in `labels`."""

UNLABELLED = -1
MIXED = -2
"""The label of a block that has more than one role."""
_CODES: dict[str, int] = {role: code for code, role in enumerate(ROLES)}
_CODES |= {"comment": BOILERPLATE, "mixed": MIXED}
_CHECKSUM_LENGTH = 30
"""How many of a block's first letters and digits its checksum covers."""

PageKey = tuple[str, str]
"""The name of a corpus, and a page's id in it."""


class BlockLabel(NamedTuple):
    xpath: str
    checksum: int | None
    """A checksum of the block's text. It tells apart blocks in one element, and detects a changed page."""
    role: int


class PageLabels(NamedTuple):
    blocks: Sequence[BlockLabel] = ()
    whole: Sequence[tuple[int, int]] = ()
    """If the page is labelled whole: the checksum and the role of every block, in order."""


def checksum(text: str) -> int:
    return zlib.crc32("".join(filter(str.isalnum, text)).casefold()[:_CHECKSUM_LENGTH].encode()) & 0xFFFF


def read_block_labels(paths: Iterable[Path]) -> dict[PageKey, list[BlockLabel]]:
    """Reads JSON Lines with `page`, `xpath` and `label`, and optionally `text`, `checksum` and `corpus`."""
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
    """Reads `SHIPPED_PAGES`. A label there is a role's index, "m" for mixed, or "-" for unlabelled."""
    codes = {"m": MIXED, "-": UNLABELLED} | {str(role): role for role in range(len(ROLES))}
    return {
        (row["corpus"], row["page"]): [
            (int(row["checksums"][4 * block : 4 * block + 4], 16), codes[label])
            for block, label in enumerate(row["labels"])
        ]
        for row in map(json.loads, read_text(SHIPPED_PAGES).splitlines())
    }


def whole_roles_of(page: Page, labels: Sequence[tuple[int, int]]) -> Ints:
    """Each block's role, `MIXED` or `UNLABELLED`, from the labels of a whole page.

    The page may now be split into other blocks than when it was labelled, so blocks are matched by checksum.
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
    """Each block's role, `MIXED` or `UNLABELLED`, from labels by XPath. A block's last label wins."""
    roles = np.full(len(page.texts), UNLABELLED)
    blocks_at = defaultdict(list)
    for block, node in enumerate(page.nodes.tolist() if labels else ()):
        blocks_at[page.outline.xpath(node)].append(block)
    for label in labels:
        for block in blocks_at[label.xpath]:
            if label.checksum in (None, checksum(page.texts[block])):
                roles[block] = label.role
    return roles
