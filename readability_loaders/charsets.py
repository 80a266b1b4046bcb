"""Refuses an unknown charset, and a page whose declared charset turns its words into garbage."""

import re

from w3lib.encoding import resolve_encoding

from readability_loaders.errors import OptionError, ReadabilityError

_NOT_TEXT = re.compile(rb"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1|\Z)|<[^<>]*+>", re.S | re.I)
_LOST = "\ufffd"
_LOST_IN_A_WORD = re.compile(r"\ufffd(?:(?<=[^\W\d]\ufffd)|(?=[^\W\d]|\ufffd))")
_NOT_WESTERN = re.compile(r"([À-ÿ])(?!\1)[¡-ÿ]{3,}|(?<=[a-z])[¹³¿±¶¼¾](?=[a-z])|(?:[‚ƒ].){2,}")
"""Cyrillic, Greek, Chinese or Korean; Polish; and Japanese, each as it reads in cp1252."""
_MOST_LOST = 0.25
"""As a share of the characters outside ASCII. Below it, the charset is right and a few bytes are damaged."""


def check_encoding(name: object) -> None:
    """w3lib passes over a charset that browsers do not know, so such a name would do nothing."""
    if name is not None and not (
        isinstance(name, str) and resolve_encoding(name.lower().removesuffix("-sig"))
    ):
        raise OptionError(f"encoding must name a charset of the web, such as 'shift_jis', not {name!r}")


def check_not_garbled(raw: bytes, codec: str, text: str) -> None:
    """`text` is `raw` as `codec` reads it. Damage in markup and scripts does not count."""
    if codec.startswith(("utf-16", "utf-32")) or (codec == "utf-8" and _LOST not in text) or raw.isascii():
        return
    as_utf8 = _NOT_TEXT.sub(b" ", raw).replace(_LOST.encode(), b"").decode("utf-8", "replace")
    if codec != "utf-8" and as_utf8.count(_LOST) < _MOST_LOST * _outside_ascii(as_utf8):
        raise ReadabilityError(f'The page would be read as {codec}, but is UTF-8. Pass encoding="utf-8".')
    words = as_utf8 if codec == "utf-8" else _NOT_TEXT.sub(b" ", text.encode()).decode()
    garbled = words.count(_LOST) if _LOST_IN_A_WORD.search(words) else 0
    if codec == "cp1252":  # it has a character for every byte, and servers and templates name it by default
        garbled = sum(len(found[0]) for found in _NOT_WESTERN.finditer(words))
    if garbled > _MOST_LOST * _outside_ascii(words):
        example = "cp1251" if codec == "cp1252" else "cp1252"
        raise ReadabilityError(f'The page is not in {codec}. Pass its charset, as in encoding="{example}".')


def _outside_ascii(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore"))
