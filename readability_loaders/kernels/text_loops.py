# cython: infer_types=True
"""The kernels of `text_arrays` as plain loops."""

from collections.abc import Sequence

from readability_loaders.kernels import buffers
from readability_loaders.kernels.types import Ints

buffers.prepare()

_SLOTS = 1 << 15


def plainly_folded(raw: str) -> str | None:
    is_folded, after_space = True, False
    text = raw.strip()
    for character in text:
        point = ord(character)
        if 0x20 < point < 0x7F:
            after_space = False
        elif character.isspace():
            is_folded, after_space = is_folded and point == 0x20 and not after_space, True
        elif (0xA0 < point < 0x300 and point != 0xAD) or 0x370 <= point < 0x600 or 0x2010 <= point < 0x2028:
            after_space = False
        else:
            return None
    return text if is_folded else " ".join(text.split())


def stripped_lengths(texts: Sequence[str]) -> Ints:
    lengths: Ints = buffers.new_ints(len(texts))
    length_of = buffers.ints(lengths)
    for row in range(len(texts)):
        text = texts[row]
        start, stop = 0, len(text)
        while start < stop and text[start].isspace():
            start += 1
        while start < stop and text[stop - 1].isspace():
            stop -= 1
        length_of[row] = stop - start
    return lengths


class WordFinder:
    """Looks closer only where the last three characters hash as the first three of a word do."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words: dict[int, list[str]] = {}
        self._is_taken = buffers.new_flags(_SLOTS)
        for word in words:
            slot = (ord(word[0]) << 10 ^ ord(word[1]) << 5 ^ ord(word[2])) & _SLOTS - 1
            self._words.setdefault(slot, []).append(word)
            self._is_taken[slot] = True

    def find(self, text: str) -> list[str]:
        found = []
        is_taken, slot, done = buffers.flags(self._is_taken), 0, 0
        for place in range(len(text)):
            slot = (slot << 5 ^ ord(text[place])) & _SLOTS - 1
            if is_taken[slot] and place - 2 >= done:
                for word in self._words[slot]:
                    if text.startswith(word, place - 2):
                        found.append(word)
                        done = place - 2 + len(word)
                        break
        return found
