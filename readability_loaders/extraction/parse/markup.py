"""Turns text or bytes into UTF-8 that lxml reads whole, and refuses input that is not HTML."""

import html as entities
import re

from readability_loaders.charsets import decode
from readability_loaders.errors import ReadabilityError
from readability_loaders.extraction.parse.confluence import with_cdata_as_text

MOST_ATTRIBUTES = 5_000
"""The limit for one element, since lxml's time grows with the square of the number of attributes."""

_SIGNATURES = {
    "a PDF document": rb"\s*%PDF-\d",
    "a PNG image": rb"\x89PNG",
    "a JPEG image": rb"\xff\xd8\xff",
    "a GIF image": rb"GIF8[79]a",
    "a WebP image": rb"RIFF....WEBP",
    "a TIFF image": rb"II\*\x00|MM\x00\*",
    "an AVIF or HEIF image": rb"....ftyp(?:avi|hei|mif)",
    "an audio or video file": rb"\x00...ftyp|RIFF....(?:WAVE|AVI )|ID3[\x02-\x04]|OggS\x00|\x1aE\xdf\xa3",
    "a ZIP archive, such as a Word or EPUB file": rb"PK\x03\x04",
    "gzip data (unpack it first)": rb"\x1f\x8b",
    "an RTF document": rb"\{\\rtf",
}
_JSON_OPENING = re.compile(
    rb'\s*(?:\[\s*)*+(?:\{\s*(?:"[^"]*+"\s*:|\}\s*(?:[,\]]|\Z))|(?<=\[)\s*(?:"|\]\s*\Z|-?\d+\s*,))'
)
_SVG_OPENING = re.compile(rb"\s*(?:<[?!][^>]*+>\s*)*+<svg[\s>]")
_CONTROLS = bytes([*range(9), *range(14, 27), *range(28, 32)])
_SAMPLE = 1024
_MOST_CONTROLS = 0.05
"""Input is binary if more of its first bytes are control characters. Random bytes have twice this share."""

# A browser breaks the line at these end tags even where they close nothing. lxml drops them, and glues the
# words on either side.
_GLUING_END_TAG = re.compile(
    rb"</(?:[pP]|[hH][1-6]|[uoUO][lL]|[bB][rR](?<!<br></br))\s*>(?=[^\s<]|<(?i:[abiu]|em|span|strong|font)[\s>])"
)
_CDATA = re.compile(rb"(?<![/*\s])(\s*+)<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)
_CROWDED_TAG = re.compile(
    rb"""<[a-zA-Z][^\s/>]*+(?:[\s/]*+[^\s/>][^\s/>=]*+(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]*+))?+){%d}"""
    % (MOST_ATTRIBUTES + 1)
)


def utf8_markup(html: str | bytes, charset: str | None, max_bytes: int) -> bytes:
    """`charset` is as for `charsets.decode`."""
    if isinstance(html, str):
        markup = _encoded(html.removeprefix("\ufeff"))
        _check_size(markup, max_bytes)
    else:
        _check_size(html, max_bytes)
        markup = _encoded(decode(html, charset))
    if kind := _other_format(html if isinstance(html, bytes) else markup, markup):
        raise ReadabilityError(f"The input is {kind}, not HTML.")
    if markup.startswith(b"<?xml") and b"<![CDATA[" in markup:
        markup = _CDATA.sub(_as_text, markup)
    return _GLUING_END_TAG.sub(_unglued, with_cdata_as_text(markup))


def _encoded(html: str) -> bytes:
    try:
        return html.encode()
    except UnicodeEncodeError:  # a lone surrogate, at which lxml would cut the page
        return html.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()


def _check_size(html: bytes, max_bytes: int) -> None:
    if len(html) > max_bytes:
        raise ReadabilityError(f"The page has {len(html):,} bytes, more than max_bytes={max_bytes:,}.")


def _other_format(raw: bytes, markup: bytes) -> str | None:
    opening, closing = markup[:_SAMPLE], markup[-_SAMPLE:].rstrip()
    if _SVG_OPENING.match(opening) and closing.endswith(b"</svg>") and markup.count(b"<svg") == 1:
        return "an SVG image"
    controls = len(opening) - len(opening.translate(None, _CONTROLS))
    if opening.lstrip().startswith(b"<") and not controls:
        return None
    if _JSON_OPENING.match(opening) and closing.endswith((b"}", b"]")):
        return "JSON"
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, raw[:_SAMPLE], re.S):
            return kind
    return "binary data" if controls > max(_MOST_CONTROLS * len(opening), 2) else None


def _as_text(section: re.Match[bytes]) -> bytes:
    """In XHTML a CDATA section is text, where an HTML parser sees a comment."""
    if section[2].lstrip()[:1] in (b"{", b"["):  # JSON-LD, in a script, where entities are not read
        return section[0]
    return section[1] + entities.escape(section[2].decode(), quote=False).encode()


def _unglued(end_tag: re.Match[bytes]) -> bytes:
    return b"<br>" if end_tag[0][2] in b"bB" else end_tag[0] + b" "


def may_have_crowded_tag(markup: bytes) -> bool:
    """Whether a tag may have too many attributes. Only long stretches with no `<` need checking."""
    stride = 2 * MOST_ATTRIBUTES
    position = markup.find(b"<")
    while 0 <= position < len(markup) - stride:
        following = markup.rfind(b"<", position + 1, position + stride)
        if following < 0:
            following = markup.find(b"<", position + stride)
            if _CROWDED_TAG.match(markup, position, len(markup) if following < 0 else following):
                return True
        position = following
    return False
