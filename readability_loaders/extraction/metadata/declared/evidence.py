"""Finds a page's declared facts in its visible blocks, or in a text."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from readability_loaders.extraction.metadata import values
from readability_loaders.extraction.metadata.dates.parsing import dates_in
from readability_loaders.extraction.metadata.declared.facts import Fact
from readability_loaders.extraction.metadata.declared.prices import prices_in
from readability_loaders.extraction.metadata.values import lazy_pattern
from readability_loaders.extraction.page.arrays import Mask, Page

_Phrase = tuple[str, ...]

_PHRASE_LENGTH = 4
"""A longer fact is matched by its runs of this many words, since a page may split or reword it a little."""
_SHARE_OF_BLOCK = 0.4
"""The share of a block's letters that must belong to facts."""
_SHARE_OF_FACT = 0.7
"""The share of a fact's phrases that a text must have."""
_LONGEST_LABELLED_VALUE = 100
"""The most characters in a labelled price, date, phone number or SKU. A longer block only mentions it."""
_SHORTEST_PHRASE = 3
"""The fewest letters in a fact. A shorter one, such as the size "M", is found all over a page."""
_PHONE_DIGITS = 7
"""Only the end of a phone number is compared, since its prefix is written in many ways."""
_NUMERIC_KINDS = ("price", "date", "phone")
# Digits and letters are separate words, so that "200g" equals "200 g".
_WORD = lazy_pattern(r"\d+|[\u3040-\u30ff\u4e00-\u9fff]|[^\W\d_\u3040-\u30ff\u4e00-\u9fff]+")
_ASCII_WORD = lazy_pattern(r"[a-z]+|[0-9]+")
_DIGIT = lazy_pattern(r"[0-9]")
_PHONE = lazy_pattern(r"[0-9](?:[-–. ()/]{0,3}[0-9]){6,14}")
_MARKDOWN_NOISE = lazy_pattern(r"\]\([^()\s]{0,2000}\)|[*\\]")


def blocks_that_say(page: Page, facts: Sequence[Fact]) -> Mask:
    """A mask of the blocks that say one of the facts, or a part of a long one, and not much else."""
    mask = np.zeros(len(page.texts), dtype=np.bool_)
    if not facts:
        return mask
    numbers = {_comparable(fact) for fact in facts if fact.kind in _NUMERIC_KINDS}
    kinds = {fact.kind for fact in numbers}
    phrases = _Phrases(fact.text for fact in facts if fact.kind not in (*_NUMERIC_KINDS, "brand"))
    skus = _Phrases(fact.text for fact in facts if fact.kind == "sku")
    # A shop's own brand is all over its menus, so it counts only alone or after a label.
    brands = {fact.text.casefold() for fact in facts if fact.kind == "brand"}
    digits = set(map(_digits_to_search, numbers))

    def says_number(block: int) -> bool:
        return any(not numbers.isdisjoint(_numbers_in(line, kinds)) for line in _short_lines(page, block))

    for block, text in enumerate(page.texts):
        words = _words(text) if phrases.vocabulary else []
        is_short = len(text) <= _LONGEST_LABELLED_VALUE
        if (
            phrases.fill(words)
            or (is_short and skus.vocabulary and skus.letters_in(words))
            or (is_short and brands and text.rpartition(":")[2].strip().casefold() in brands)
            or (digits and any(map(text.__contains__, digits)) and says_number(block))
        ):
            mask[block] = True
    return mask


def missing_facts(facts: Sequence[Fact], text: str) -> tuple[Fact, ...]:
    """The facts that a plain or Markdown text lacks. A page may declare facts that it never shows."""
    if not facts:
        return ()
    text = " ".join(_MARKDOWN_NOISE().sub("", text).split())
    numbers = set(_numbers_in(text, {fact.kind for fact in facts}))
    words = _words(text)
    present = {phrase for length in range(_PHRASE_LENGTH) for phrase in _runs(words, length + 1)}

    def is_present(fact: Fact) -> bool:
        if fact.kind in _NUMERIC_KINDS:
            return _comparable(fact) in numbers
        phrases = _phrases(fact.text)
        return sum(phrase in present for phrase in phrases) >= _SHARE_OF_FACT * len(phrases)

    return tuple(fact for fact in facts if not is_present(fact))


def _words(text: str) -> list[str]:
    if not text.isascii():
        return _WORD().findall(text.casefold())
    return _ASCII_WORD().findall(text.lower()) if _DIGIT().search(text) else values.words(text)


def _runs(words: list[str], length: int) -> Iterable[_Phrase]:
    return zip(*(words[start:] for start in range(length)), strict=False)


def _phrases(text: str) -> list[_Phrase]:
    words = _words(text)
    if sum(map(len, words)) < _SHORTEST_PHRASE and text.isascii():
        return []
    return list(_runs(words, min(len(words), _PHRASE_LENGTH)))


class _Phrases:
    """The phrases of some facts, indexed so that a block is searched in one pass over its words."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._phrases = {phrase for text in texts for phrase in _phrases(text)}
        self.vocabulary = set[str]().union(*self._phrases)
        self._lengths_by_first_word: dict[str, set[int]] = {}
        for phrase in self._phrases:
            self._lengths_by_first_word.setdefault(phrase[0], set()).add(len(phrase))

    def fill(self, words: list[str]) -> bool:
        """Whether the phrases make up a good part of the words."""
        if self.vocabulary.isdisjoint(words):
            return False
        needed = _SHARE_OF_BLOCK * len("".join(words))
        at_most = len("".join(filter(self.vocabulary.__contains__, words)))
        return at_most >= needed and self.letters_in(words) >= needed

    def letters_in(self, words: list[str]) -> int:
        """How many letters of the words lie in one of the phrases."""
        if self.vocabulary.isdisjoint(words):
            return 0
        letters = counted = 0
        for start, word in enumerate(words):
            for length in self._lengths_by_first_word.get(word, ()):
                stop = start + length
                if stop > counted and tuple(words[start:stop]) in self._phrases:
                    letters += sum(map(len, words[max(start, counted) : stop]))
                    counted = stop
        return letters


def _short_lines(page: Page, block: int) -> set[str]:
    """The block's lines or rows that are short enough to be a value with its label."""
    text = page.texts[block]
    lines = {line for line in text.split("\n") if len(line) <= _LONGEST_LABELLED_VALUE}
    if len(text) <= _LONGEST_LABELLED_VALUE:  # with spaces between elements, $19<sup>99</sup> is not $1999
        lines.add(" ".join(" ".join(page.pieces[page.starts[block] : page.stops[block]]).split()))
    return lines


def _comparable(fact: Fact) -> Fact:
    """A price, date or phone number in the form that `_numbers_in` gives."""
    if fact.kind == "phone":
        return Fact("phone", "".join(_DIGIT().findall(fact.text))[-_PHONE_DIGITS:])
    return Fact("price", f"{float(fact.text):.2f}") if fact.kind == "price" else fact


def _digits_to_search(number: Fact) -> str:
    """The last digits of a price's whole part, a year or a phone number, which no notation splits."""
    return number.text.replace("-", ".").partition(".")[0][-3 if number.kind == "price" else -2 :]


def _numbers_in(text: str, kinds: Iterable[str]) -> Iterator[Fact]:
    if "price" in kinds:
        yield from (Fact("price", f"{price:.2f}") for price in prices_in(text))
    if "phone" in kinds:
        yield from (_comparable(Fact("phone", number)) for number in _PHONE().findall(text))
    if "date" in kinds:
        for language in ("en-US", "en-GB"):  # month first, and day first
            yield from (Fact("date", date.day) for date in dates_in(text, language))
