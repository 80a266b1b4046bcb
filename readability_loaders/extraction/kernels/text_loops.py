# cython: infer_types=True, boundscheck=False, wraparound=False
"""The kernels of `text_arrays` as plain loops."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from readability_loaders.extraction.kernels import buffers
from readability_loaders.extraction.kernels.types import Hashes, Ints

buffers.prepare()

_SLOTS = 1 << 15
_HASHED, _CHAINS, _LONGEST_CHAIN = 4, 1 << 10, 5_000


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


class ValueFinder:
    """Tries the pattern only at colons after which three characters hash as an opening does."""

    def __init__(self, pattern: str, openings: Sequence[str]) -> None:
        self._pattern = re.compile(pattern)
        self._is_taken = buffers.new_flags(_SLOTS)
        for opening in openings:
            slot = 0
            for place in range(len(opening)):
                slot |= (ord(opening[place]) & 31) << 10 - 5 * place
            self._is_taken[slot : slot + (1 << 15 - 5 * len(opening))] = True

    def search(self, css: str, start: int, stop: int) -> re.Match[str] | None:
        is_taken = buffers.flags(self._is_taken)
        stop = min(stop, len(css))
        for colon in range(start, stop):
            if css[colon] == ":":
                first, slot = colon + 1, 0
                while first < stop and css[first].isspace():
                    first += 1
                for place in range(first, first + 3):
                    slot = slot << 5 | (ord(css[place]) & 31 if place < stop else 0)
                if is_taken[slot] and (found := self._pattern.match(css, colon, stop)):
                    return found
        return None


class NameIndex:
    """Chains the places of `.` and `#` by a hash of the characters from there on."""

    def __init__(self, css: str) -> None:
        self._css = css
        self._firsts = buffers.new_ints(_CHAINS)
        self._links = buffers.new_ints(2 * (css.count(".") + css.count("#") + 1))
        self._link(css)

    def _link(self, css: str) -> None:
        first_of, links, link = buffers.ints(self._firsts), buffers.ints(self._links), 0
        for place in range(len(css) - _HASHED, -1, -1):
            if css[place] == "." or css[place] == "#":
                chain, link = _chain_of(css, place), link + 2
                links[link], links[link + 1] = place, first_of[chain]
                first_of[chain] = link

    def find(self, name: str, start: int) -> int:
        css = self._css
        if len(name) < _HASHED or name[0] not in ".#":
            return css.find(name, start)
        first_of, links = buffers.ints(self._firsts), buffers.ints(self._links)
        link, place = first_of[_chain_of(name, 0)], 0
        for _ in range(_LONGEST_CHAIN):
            if not link:
                return -1
            place, link = links[link], links[link + 1]
            if place >= start and css.startswith(name, place):
                return int(place)
        return css.find(name, max(start, place))


def _chain_of(text: str, start: int) -> int:
    chain = 0
    for place in range(start, start + _HASHED):
        chain = (chain * 31 + ord(text[place])) & _CHAINS - 1
    return chain


class WordBits:
    """An automaton. Its state is the longest beginning of a word that the text so far ends with."""

    def __init__(self, words: Iterable[tuple[str, int]]) -> None:
        own_bits = {"": 0}
        for word, bits in words:
            own_bits |= {word[:size]: own_bits.get(word[:size], 0) for size in range(1, len(word) + 1)}
            own_bits[word] |= bits
        states = {start: state for state, start in enumerate(sorted(own_bits, key=len))}
        letters = set("".join(states))
        self._moves = np.zeros((len(states), 128), np.uint32)
        self._bits = np.zeros(len(states), np.int64)
        for start, state in states.items():
            shorter = next((states[start[cut:]] for cut in range(1, len(start)) if start[cut:] in states), 0)
            self._moves[state] = self._moves[shorter]
            self._bits[state] = self._bits[shorter] | own_bits[start]
            for last in letters:
                if start + last in states:
                    self._moves[state, [ord(last), ord(last.upper())]] = states[start + last]

    def __call__(self, strings: Sequence[str]) -> Ints:
        return _bits_met(strings, self._moves, self._bits)


def _bits_met(strings: Sequence[str], moves: Hashes, bits: Ints) -> Ints:
    found: Ints = buffers.new_ints(len(strings))
    move_of, bits_of, found_in = buffers.hashes(moves), buffers.ints(bits), buffers.ints(found)
    for row in range(len(strings)):
        text, state, met = strings[row], move_of[0x20], 0
        for character in text:
            point = ord(character)
            state = move_of[state * 128 + point] if point < 128 else 0
            met |= bits_of[state]
        found_in[row] = met | bits_of[move_of[state * 128 + 0x20]]
    return found
