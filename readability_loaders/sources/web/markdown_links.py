"""The links of a Markdown document, such as an `llms.txt`."""

import re
from collections.abc import Iterator
from urllib.parse import urljoin, urlsplit

_FENCE = re.compile(r"\s*(`{3,}+(?!.*`)|~{3,}+)")
_CODE = re.compile(r"`[^`]*+`")
_TARGET = r"(?:<([^<>]*+)>|((?:[^\s()]|\([^\s()]*+\))++))"
_IMAGE = re.compile(rf"!\[[^\[\]]*+\]\(\s*+{_TARGET}")
# Inline, a reference's definition, or a bare URL in angle brackets or as a list's item.
_LINK = re.compile(
    rf"(?:\]\(|^ {{0,3}}\[[^\]^]++\]:)\s*+{_TARGET}|<(https?://[^\s<>]++)>|^\s*+[-*+] (https?://\S*[^\s:,])"
)


def markdown_links(text: str, base: str) -> Iterator[str]:
    """The links in order, without fragments. Images, code and schemes such as mailto are left out."""
    fence = ""
    for line in text.splitlines():
        mark = _FENCE.match(line)
        if fence or mark:
            is_closing = fence and mark and mark[1].startswith(fence) and not line[mark.end() :].strip()
            fence = "" if is_closing else fence or (mark[1] if mark else "")
            continue
        for forms in _LINK.findall(_IMAGE.sub("", _CODE.sub("", line))):
            target = "".join(forms).replace("&amp;", "&").partition("#")[0].strip()
            try:
                if target and urlsplit(target).scheme in ("", "http", "https"):
                    yield urljoin(base, target)
            except ValueError:
                yield target  # which is then reported as malformed
