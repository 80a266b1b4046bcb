"""Bytes to text: one library call, chosen by where the bytes come from."""

import sys

from w3lib.encoding import html_to_unicode, resolve_encoding

from readability_loaders.errors import OptionError

UNLABELLED = ""
"""The `charset` of a server's response whose headers name none. That of a file is None."""


def decode(raw: bytes, charset: str | None) -> str:
    """`charset` is the caller's `encoding`, or else the label that the bytes were sent with.

    What was sent is read as a browser reads it. A file is judged by its bytes, because editors save it
    again in another charset and leave its `<meta>` as it was.
    """
    if charset is not None:
        return html_to_unicode(f"text/html; charset={charset}", raw)[1]
    import chardet  # slow to import, and needed only here

    # By default chardet stops after 200,000 bytes, which may all be ASCII. For binary data it names nothing.
    codec = chardet.detect(raw, prefer_superset=True, max_bytes=sys.maxsize)["encoding"]
    return raw.decode(codec or "utf-8", "replace")


def storable_text(text: str) -> str:
    """Without NULs, and with U+FFFD for each lone surrogate. Stores and tokenizers refuse both."""
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace("\0", "")


def check_encoding(name: object) -> None:
    """w3lib ignores a charset that browsers do not know, so such a name would do nothing."""
    if name is not None and not (
        isinstance(name, str) and resolve_encoding(name.lower().removesuffix("-sig"))
    ):
        raise OptionError(f"encoding must name a charset of the web, such as 'shift_jis', not {name!r}")
