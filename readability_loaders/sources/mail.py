"""An email to a page: its body, with its subject, sender and date."""

import quopri
import re
from contextlib import suppress
from copy import deepcopy
from datetime import UTC
from email import message_from_bytes, policy
from email.message import EmailMessage
from html import escape, unescape
from typing import cast

from readability_loaders.charsets import decode
from readability_loaders.sources.media import HTML, TEXT
from readability_loaders.sources.results import Cause, RawPage, Refusal

_QUOTED = "quoted-printable"
_LONGEST_HEADER = 400
"""In characters: the same limit as for a title or byline that is found on a page."""
# In format=flowed, a line that ends with a space runs on, unless it opens a signature.
_SOFT_BREAK = re.compile(r"(?<!^--) \r?\n(?:>+ ?| )?(?=[^\r\n])", re.MULTILINE)
_NOT_SHOWN = re.compile(r"<!--.*?(?:-->|\Z)|<(title|style|script)\b.*?(?:</\1>|\Z)|<[^<>]*+>", re.S | re.I)


def page_of_mail(source: str, data: bytes, encoding: str | None) -> RawPage:
    try:
        message = message_from_bytes(
            data if b"\n" in data else data.replace(b"\r", b"\n"), policy=policy.default
        )
        parts = _body_parts(message)
        media_type = HTML if any(part.get_content_type() == HTML for part in parts) else TEXT
        body = "\n\n".join(_text(part, media_type, encoding) for part in parts)
    except (RecursionError, LookupError, ValueError, AttributeError) as error:  # the parser's, on odd headers
        raise Refusal(Cause.DAMAGED, f"The email cannot be parsed: {type(error).__name__}.") from None
    if not message.keys():
        raise Refusal(Cause.DAMAGED, "It is not an email: it has no headers.")
    if not parts:
        raise Refusal(Cause.NOT_HTML, "The email has no HTML or text body. Attachments are not read.")
    if message.is_multipart() and message.defects and parts[-1] is list(message.walk())[-1]:
        raise Refusal(Cause.DAMAGED, "The email is cut short inside its body.")
    return RawPage(source, body, metadata=_metadata(message), media_type=media_type)


def _body_parts(message: EmailMessage) -> list[EmailMessage]:
    """The parts that make up the body. There are several if attachments stand between pieces of its text."""
    parts = []
    pending = [message]
    while pending:
        part = pending.pop()
        if (body := _preferred_body(part)) is None:
            continue
        if body is part:
            parts.append(part)
            continue
        children = cast(list[EmailMessage], part.get_payload())
        if part.get_content_subtype() in ("alternative", "related"):
            children = [child for child in children if body in child.walk()]
        pending += reversed(children)
    return parts


def _preferred_body(part: EmailMessage) -> EmailMessage | None:
    """The HTML, unless it has no words and there is a plain version."""
    html, plain = (cast(EmailMessage | None, part.get_body((kind,))) for kind in ("html", "plain"))
    if (
        html
        and plain is not None
        and not re.search(r"\w", unescape(_NOT_SHOWN.sub("", _text(html, HTML, None))))
    ):
        return plain
    return plain if html is None else html


def _payload(part: EmailMessage) -> bytes:
    """The part's decoded bytes, without the blanks that mail relays add to lines and Python would keep."""
    part = deepcopy(part)
    encoding = str(part.get("content-transfer-encoding", "")).strip().lower()
    if encoding:
        part.replace_header("content-transfer-encoding", "8bit" if encoding == _QUOTED else encoding)
    payload = cast(bytes, part.get_payload(decode=True))
    if encoding != _QUOTED:
        return payload
    return quopri.decodestring(b"\n".join(line.rstrip(b" \t\r") for line in payload.split(b"\n")))


def _text(part: EmailMessage, media_type: str, encoding: str | None) -> str:
    # Senders label any bytes as us-ascii, MIME's default, so that label is ignored.
    label = (part.get_content_charset() or "").replace("us-ascii", "")
    text = decode(_payload(part), encoding or label or None)
    if part.get_content_type() == HTML:
        return text
    if str(part.get_param("format")).lower() == "flowed":
        text = _SOFT_BREAK.sub("" if str(part.get_param("delsp")).lower() == "yes" else " ", text)
    if media_type == TEXT:
        return text
    return "".join(f"<p>{escape(paragraph)}</p>" for paragraph in re.split(r"\n\s*\n", text))


def _metadata(message: EmailMessage) -> dict[str, str | int]:
    found: dict[str, str | int] = {}
    odd_header = suppress(LookupError, ValueError, AttributeError, TypeError, OverflowError)
    with odd_header:
        found["title"] = _clean(message["subject"] or "")
    with odd_header:
        found["byline"] = _clean(message["from"].addresses[0].display_name)
    with odd_header:
        sent = message["date"].datetime
        sent = sent.replace(tzinfo=sent.tzinfo or UTC)
        found.update(published=sent.isoformat(), published_ts=int(sent.timestamp()))
    return {key: value for key, value in found.items() if value}


def _clean(header: str) -> str:
    """Raw UTF-8 in a header arrives as surrogates, which stores reject."""
    return " ".join(header.encode("utf-8", "surrogateescape").decode("utf-8", "replace").split())[
        :_LONGEST_HEADER
    ]
