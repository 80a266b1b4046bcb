"""Finds the texts that are kept, or dropped, on many pages, in bounded memory."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from readability_loaders.article import Article, Block
from readability_loaders.auditing.doubts import ELSEWHERE_IN_OUTPUT
from readability_loaders.auditing.findings import Change, RepeatedText
from readability_loaders.explain.display import shortened
from readability_loaders.explain.remedies import Remedies, pattern_for
from readability_loaders.reasons import Code

_FEWEST_PAGES = 3
_MOST_COUNTED = 20_000
"""Different texts. Beyond it the rarer half is forgotten, so a count may be too low, but never too high."""
_LISTED = 15
_LONGEST_TEXT = 200
_STRUCTURAL_KINDS = ("heading", "term", "code")
"""These repeat in any good manual, as "Parameters" does, and the text beside them needs them."""
_LETTER = re.compile(r"[^\W\d_]")
_LABEL = re.compile(r"[^\n:：]{3,40}(?::(?=\s)|：)")
_MOST_LABELLED_WORDS = 40
_SWITCHES: dict[str, Change] = {Code.CAPTION: Change("captions"), Code.COMMENT: Change("comments")}


@dataclass(slots=True)
class _Count:
    pages: int = 0
    example: RepeatedText | None = None


@dataclass(slots=True)
class _LabelCount(_Count):
    words: set[int] = field(default_factory=set)
    """The hashes of the words that have followed the label."""

    @property
    def is_template(self) -> bool:
        """Few different words follow "Available languages:", and many follow "Note:" or "Price:"."""
        return len(self.words) <= min(_MOST_LABELLED_WORDS, self.pages / 2)


_Counted = TypeVar("_Counted", bound=_Count)


class RepeatCounter:
    def __init__(self) -> None:
        self._kept: dict[int, _Count] = {}
        self._labels: dict[str, _LabelCount] = {}
        self._dropped: dict[int, _Count] = {}

    def add(self, source: str, article: Article) -> None:
        blocks = [block for block in article.blocks if _LETTER.search(block.text)]
        kept = [b for b in blocks if b.verdict != "drop" and b.kind not in _STRUCTURAL_KINDS]
        dropped = [b for b in blocks if b.verdict == "drop" and b.reason.code not in ELSEWHERE_IN_OUTPUT]
        remedies = cache(lambda: Remedies(article))
        _count(self._kept, source, kept, lambda block: Change("drop_patterns", pattern_for(block.text)))
        _count(self._dropped, source, dropped, lambda block: _how_to_keep(block, remedies()))
        self._count_labels(source, kept)

    def kept(self) -> tuple[RepeatedText, ...]:
        """A label whose text varies a little stands for all its variants."""
        texts = list(_examples(self._kept.values()))
        labelled = Counter[str | None]()
        for text in texts:
            labelled[_label_of(text.text)] = max(labelled[_label_of(text.text)], text.pages)
        labels = {
            label: count
            for label, count in self._labels.items()
            if count.is_template and count.pages > labelled[label]
        }
        others = (text for text in texts if _label_of(text.text) not in labels)
        return _commonest([*_examples(labels.values()), *others])

    def dropped(self) -> tuple[RepeatedText, ...]:
        return _commonest(_examples(self._dropped.values()))

    def _count_labels(self, source: str, blocks: list[Block]) -> None:
        seen = set()
        for block in blocks:
            if not (label := _label_of(block.text)):
                continue
            count = self._labels.setdefault(label, _LabelCount())
            if len(count.words) <= _MOST_LABELLED_WORDS:
                words = block.text[len(label) :].split(maxsplit=_MOST_LABELLED_WORDS)
                count.words.update(map(hash, words))
            count.pages += label not in seen
            seen.add(label)
            if count.pages == _FEWEST_PAGES and not count.example:
                change = Change("drop_patterns", pattern_for(label, is_whole=False))
                count.example = RepeatedText(f"{label} …", 0, source, block.reason.code, change)
        _forget_rarest(self._labels)


def _count(
    counts: dict[int, _Count], source: str, blocks: list[Block], change_for: Callable[[Block], Change | None]
) -> None:
    for key, block in {hash(block.text): block for block in blocks}.items():
        count = counts.setdefault(key, _Count())
        count.pages += 1
        if count.pages == _FEWEST_PAGES:
            text = shortened(block.text, _LONGEST_TEXT)
            count.example = RepeatedText(text, 0, source, block.reason.code, change_for(block))
    _forget_rarest(counts)


def _forget_rarest(counts: dict[Any, _Counted]) -> None:
    if len(counts) > _MOST_COUNTED:
        for key, _ in sorted(counts.items(), key=lambda item: item[1].pages)[: -_MOST_COUNTED // 2]:
            del counts[key]


def _label_of(text: str) -> str | None:
    return found[0] if (found := _LABEL.match(text)) else None


def _how_to_keep(block: Block, remedies: Remedies) -> Change | None:
    if block.reason.code in _SWITCHES:
        return _SWITCHES[block.reason.code]
    # The last remedy names a container if there is one, and other pages share that more often than a path.
    changes = [Change(remedy.option, remedy.value) for remedy in remedies.of(block)]
    return changes[-1] if changes else None


def _examples(counts: Iterable[_Count]) -> Iterable[RepeatedText]:
    return (count.example._replace(pages=count.pages) for count in counts if count.example)


def _commonest(texts: Iterable[RepeatedText]) -> tuple[RepeatedText, ...]:
    """The longest text stands for all that one change reverses, so that one menu does not fill the list."""
    by_change: dict[object, RepeatedText] = {}
    for text in sorted(texts, key=lambda text: (-text.pages, -len(text.text), text.text)):
        by_change.setdefault(text.change or text.text, text)
    return tuple(by_change.values())[:_LISTED]
