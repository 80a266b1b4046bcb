"""Decodes bytes: with w3lib if a server sent them, and with chardet if they come from a file."""

import sys

from w3lib.encoding import html_to_unicode, resolve_encoding

from readability_loaders.errors import OptionError

UNLABELLED = ""
"""The `charset` to pass for a server's response whose headers name none. For a file, pass None."""


def decode(raw: bytes, charset: str | None) -> str:
    """`charset` is the caller's `encoding`, or else the charset in the response's headers, or None for a
    file.

    A response is decoded as a browser would. A file's charset is detected from its bytes, because editors
    save a file in another charset and leave its `<meta>` as it was.
    """
    if charset is not None:
        return html_to_unicode(f"text/html; charset={charset}", raw)[1]
    import chardet  # slow to import, and needed only here

    # By default chardet stops after 200,000 bytes, which may all be ASCII. For binary data it names nothing.
    codec = chardet.detect(raw, prefer_superset=True, max_bytes=sys.maxsize)["encoding"]
    return raw.decode(codec or "utf-8", "replace")


def storable_text(text: str) -> str:
    """Removes NULs, and replaces each lone surrogate with U+FFFD. Stores and tokenizers refuse both."""
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace("\0", "")


def check_encoding(name: object) -> None:
    """Refuses a charset that browsers do not know, which w3lib would silently ignore."""
    if name is not None and not (
        isinstance(name, str) and resolve_encoding(name.lower().removesuffix("-sig"))
    ):
        raise OptionError(f"encoding must name a charset of the web, such as 'shift_jis', not {name!r}")
