"""One quick pass over a page's markup, for what a crawler must know before anything is extracted."""

import re
from urllib.parse import urljoin

from lxml import etree

from readability_loaders.charsets import decode
from readability_loaders.extraction.page import boilerplate
from readability_loaders.sources.results import RawPage
from readability_loaders.sources.urls import is_web_url, page_key, without_shared_session_id, without_tracking
from readability_loaders.sources.web.client import PRODUCT_TOKEN

_REFRESH = re.compile(r"\s*([\d.]+)\s*[;,\s]\s*(?:url\s*=\s*)?['\"]?([^'\"]+)", re.IGNORECASE)
# A stub is a page that only redirects. With a longer wait in seconds, or more characters, it is a real page.
_LONGEST_STUB_WAIT = 15
_LONGEST_STUB = 300
_UNSEEN = frozenset({"script", "style", "template", "noscript", "title", "iframe", "noframes"})
_ACCOUNT_FIELD = re.compile(r"user|login|e-?mail|identifier|samlrequest", re.IGNORECASE)
_LOG_OUT_LABEL = re.compile(
    r"(?:log|sign)[- ]?(?:me )?(?:out|off)|abmelden|ausloggen|déconnexion|cerrar sesión"
)
_DIRECTIVE_WITH_VALUE = re.compile(r"(?:max-[\w-]+|unavailable_after)\s*:\s*[^\s,;]*")
"""Removed before the rest is read, since the "none" of `max-image-preview: none` does not mean `noindex`."""
_WORD_AND_COLON = re.compile(r"(?<![\w-])([a-z][\w-]*)(?:/[\w.]*)?(\s*:)?")
_ZERO_SIZE = re.compile(r"\s*[01](?:px)?\s*")
_HIDING_STYLE = re.compile(r"display:none|visibility:hidden|(?:^|;)(?:width|height):[01](?:px)?(?:$|[;!])")
_ROUTE = re.compile(r"(?:!/?|/)\w")
"""The start of a fragment that names a page of an app: `#/guide`, `#!/guide` or `#!guide`."""


def header_directives(values: list[str]) -> set[str]:
    """The directives for our crawler in X-Robots-Tag headers, such as `noindex`.

    A word before a colon names the crawler that the rest of that header is for.
    """
    directives: set[str] = set()
    for value in values:
        is_for_us = True
        for word, colon in _words(value):
            if colon:
                is_for_us = word == PRODUCT_TOKEN
            elif is_for_us:
                directives.add(word)
    return directives


def _words(value: str) -> list[tuple[str, str]]:
    return _WORD_AND_COLON.findall(_DIRECTIVE_WITH_VALUE.sub("", value.lower()))


class Scan:
    """Reads a page's links, frames and robots directives. As an lxml parser target, it builds no tree."""

    def __init__(self, page: RawPage, charset: str | None) -> None:
        self.directives: set[str] = set()
        """The directives in `<meta name=robots>`, such as `noindex`."""
        self.title = ""
        self.has_password_field = False
        self.has_account_field = False
        self._url = page.url or page.source
        self._base: str | None = None
        self._canonical = ""
        self._refresh: re.Match[str] | None = None
        self._targets: list[str] = []
        self._frames: list[str] = []
        self._has_more_than_frames = False
        """Whether it has links, a form, or text that extraction could find in a script or an attribute."""
        self._label: list[str] | None = None
        self._texts: list[str] = []
        self._closed_to_text: list[str] = []
        html = page.html
        if not isinstance(html, str):
            html = decode(html, charset)
        if html.strip():
            parser = etree.HTMLParser(target=self, encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]
            etree.fromstring(html.encode("utf-8", "replace"), parser)
        self.text = " ".join("".join(self._texts).split())
        self._base = _joined(self._url, self._base or "") or self._url

    @property
    def links(self) -> list[str]:
        targets = dict.fromkeys(target.partition("#")[0].strip() for target in self._targets)
        return without_shared_session_id(list(filter(None, map(self._address, targets))), self._url)

    @property
    def routes(self) -> set[str]:
        """The fragments, such as `/guide`, by which its links lead to other views of the same URL."""
        parts = (target.strip().partition("#") for target in self._targets)
        return {
            fragment
            for address, _, fragment in parts
            if _ROUTE.match(fragment) and page_key(_joined(self._base or "", address)) == page_key(self._url)
        }

    @property
    def only_frame(self) -> str:
        """The URL of its frame, if the page shows one frame and, at most, its own title."""
        frames = [url for target in self._frames if is_web_url(url := _joined(self._base or "", target))]
        is_bare = not self._has_more_than_frames and self.text in " ".join(self.title.split())
        return frames[0] if len(frames) == 1 and is_bare else ""

    @property
    def canonical(self) -> str:
        return self._address(self._canonical)

    @property
    def refresh(self) -> str:
        return self._address(self._refresh[2]) if self._refresh else ""

    @property
    def is_stub(self) -> bool:
        seconds = self._refresh[1].partition(".")[0][:9] if self._refresh else ""
        return (
            bool(self.refresh) and int(seconds or 0) <= _LONGEST_STUB_WAIT and len(self.text) <= _LONGEST_STUB
        )

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("frame", "iframe") and not self._closed_to_text and _shows_a_url(attributes):
            self._frames.append(attributes["src"])
        elif tag in ("a", "form") or "srcdoc" in attributes or attributes.get("type") == "application/json":
            self._has_more_than_frames |= not {"iframe", "noframes"}.intersection(self._closed_to_text)
        if tag in ("a", "area"):
            is_followed = "nofollow" not in attributes.get("rel", "").lower()
            self._label = [] if is_followed and tag == "a" else None
            if is_followed:
                self._targets.append(attributes.get("href", ""))
        elif tag in _UNSEEN or tag in boilerplate.TAGS:
            self._closed_to_text.append(tag)
        elif tag == "meta":
            self._read_meta(attributes)
        elif tag == "input":
            kind = attributes.get("type", "").lower()
            self.has_password_field |= kind == "password"
            self.has_account_field |= bool(_ACCOUNT_FIELD.search(f"{kind} {attributes.get('name', '')}"))
        elif tag == "link" and "canonical" in attributes.get("rel", "").lower().split():
            self._canonical = self._canonical or attributes.get("href", "")
        elif tag == "frame":
            self._label = None
            self._targets.append(attributes.get("src", ""))
        elif tag == "base" and self._base is None:
            self._base = attributes.get("href")

    def end(self, tag: str) -> None:
        if tag == "a" and self._label is not None:
            label = " ".join("".join(self._label).lower().split())
            # A "Log out" link is not followed, unless its fragment shows that it leads into a manual.
            if _LOG_OUT_LABEL.fullmatch(label) and not self._targets[-1].partition("#")[2]:
                self._targets.pop()
            self._label = None
        elif self._closed_to_text and tag == self._closed_to_text[-1]:
            self._closed_to_text.pop()

    def data(self, text: str) -> None:
        if self._label is not None:
            self._label.append(text)
        if not self._closed_to_text:
            self._texts.append(text)
        elif self._closed_to_text == ["title"]:
            self.title += text
        elif "noscript" in self._closed_to_text and self._closed_to_text[-1] != "iframe" and text.strip():
            self._has_more_than_frames = True

    def close(self) -> None:
        pass

    def _read_meta(self, attributes: dict[str, str]) -> None:
        content = attributes.get("content", "")
        if attributes.get("name", "").strip().lower() in ("robots", PRODUCT_TOKEN):
            self.directives.update(word for word, _ in _words(content))
        # A refresh in <noscript> leads to "please turn on JavaScript".
        if attributes.get("http-equiv", "").lower() == "refresh" and "noscript" not in self._closed_to_text:
            self._refresh = self._refresh or _REFRESH.match(content)

    def _address(self, target: str) -> str:
        url = without_tracking(_joined(self._base or "", target)) if target.strip() else ""
        return url if is_web_url(url) else ""


def _shows_a_url(frame: dict[str, str]) -> bool:
    """False for the hidden frames of trackers and sign-in scripts, and for one with inline content."""
    is_hidden = (
        "hidden" in frame
        or any(_ZERO_SIZE.fullmatch(frame.get(side, "")) for side in ("width", "height"))
        or _HIDING_STYLE.search("".join(frame.get("style", "").lower().split()))
    )
    return bool(frame.get("src", "").strip()) and "srcdoc" not in frame and not is_hidden


def _joined(base: str, target: str) -> str:
    try:
        return urljoin(base, target.strip())
    except ValueError:
        return ""
