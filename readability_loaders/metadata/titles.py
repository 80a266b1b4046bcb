"""The title and the visible headline: what the page shows, checked against what it declares."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from readability_loaders.metadata import vocabulary
from readability_loaders.metadata.values import Found, clean, host_and_path, key, lazy, words
from readability_loaders.metadata.visible import Visible

_SEPARATOR = lazy(
    r"( [-–—|·•»«›>/~]{1,2} | ?[|｜] ?| :: |(?<=[\u4e00-\u9fff])(?:_|-+|—+)(?=[\u4e00-\u9fff]))"
)
_MOST_HEADINGS = 12
_MOST_BLOCKS = 400
_LONGEST_HEADLINE = 300
_AGREEMENT = 0.5
"""The share of words that a heading and a declared title have in common when they name the same thing."""
_PERMALINK_MARKS = " ¶#§🔗\u200b"


class Headline(NamedTuple):
    text: str
    node: int
    blocks: range


class Titles:
    def __init__(
        self, visible: Visible, declared: Sequence[Found[str]], sites: Sequence[str], url: str | None
    ):
        self._visible = visible
        self._page = visible.page
        host, self._path = host_and_path(url)
        self._sites = {key(name) for name in (*sites, host, *host.split(".")[:-1])} - {""}
        self._declared = list({title.value: title for title in reversed(declared)}.values())
        self._declared.sort(key=declared.index)
        self._parts = [_SEPARATOR().split(title.value) for title in self._declared]
        self._bare = [self._without_site(parts) for parts in self._parts]
        self._word_sets = [set(words(text)) for text in dict.fromkeys(self._variants())]
        self.headline = self._find_headline()

    def title(self) -> Found[str] | None:
        if self.headline:
            return Found(self.headline.text, "headline")
        for title, bare in zip(self._declared, self._bare, strict=True):
            if not self._is_site(bare):
                return Found(bare, title.source)
        return self._declared[0] if self._declared else None

    def site_name(self) -> Found[str] | None:
        """The end of a declared title that is the host's name, or all that is left beside the headline."""
        for title, parts in zip(self._declared, self._parts, strict=True):
            if len(parts) > 1:
                for end, rest in ((parts[-1], parts[:-2]), (parts[0], parts[2:])):
                    beside_headline = self.headline and key("".join(rest)) == key(self.headline.text)
                    if key(end) and (beside_headline or self._is_site(end)):
                        return Found(end, title.source)
        return None

    def _is_site(self, text: str) -> bool:
        return key(text) in self._sites

    def _without_site(self, parts: list[str]) -> str:
        if len(parts) == 1:
            return parts[0]
        if self._is_site(parts[0]):
            return "".join(parts[2:])
        for index in range(2, len(parts), 2):
            if self._is_site(parts[index]):
                return "".join(parts[: index - 1])
        if len(parts[-1]) < len("".join(parts[:-2])) or "|" in parts[-2]:
            return "".join(parts[:-2])
        return "".join(parts)

    def _variants(self) -> Iterator[str]:
        for parts, bare in zip(self._parts, self._bare, strict=True):
            if not self._is_site(bare):
                yield bare
                if len(parts) > 1:
                    yield max(parts, key=len)
                    if not self._is_site(parts[0]):
                        yield parts[0]

    def _agreement(self, text: str) -> float:
        own = set(words(text))
        shares = (2 * len(own & other) / (len(own) + len(other)) for other in self._word_sets)
        return max(shares, default=0) if own else 0

    def _find_headline(self) -> Headline | None:
        first_level = [heading for heading in self._headings("h1") if not self._is_logo(heading)]
        scores = [self._agreement(heading.text) for heading in first_level]
        if scores and max(scores) >= _AGREEMENT:
            return first_level[scores.index(max(scores))]
        if repeated := self._block_that_repeats_title():
            return repeated
        own = [heading for heading in first_level if key(heading.text) not in vocabulary.GENERIC_TITLES]
        if own and (len(own) == 1 or max(scores) > 0 or not self._word_sets):
            return max(own, key=lambda heading: scores[first_level.index(heading)])
        return None

    def _headings(self, tag: str) -> Iterator[Headline]:
        for node in self._page.tagged(tag)[:_MOST_HEADINGS].tolist():
            blocks = self._visible.blocks(node)
            if 0 < len(blocks) < 4:
                text = _headline_text(" ".join(self._page.texts[blocks.start : blocks.stop]))
                if text:
                    yield Headline(text, node, blocks)

    def _is_logo(self, heading: Headline) -> bool:
        if self._is_site(heading.text):
            return True
        around = list(islice(self._visible.ancestors(heading.node), 2))
        if any(
            vocabulary.LOGO().search(self._visible.names(node)) for node in around if self._is_small(node)
        ):
            return True
        link = self._page.elements[heading.node].find("a")
        if link is None:
            link = self._page.elements[around[-1]]
        target = link.get("href", "")
        return (
            target.startswith(("/", "http"))
            and not host_and_path(target)[1]
            and "?" not in target
            and "#" not in target
        )

    def _is_small(self, node: int) -> bool:
        return bool(self._page.ends[node] - node < 12)

    def _block_that_repeats_title(self) -> Headline | None:
        """A lower heading or a plain block that says what the declared title says."""
        page = self._page
        sizes = {len(text) + slack for text in self._variants() for slack in range(-3, 4)}
        best = None
        for block, text in enumerate(page.texts[:_MOST_BLOCKS]):
            if len(text) in sizes and set(words(text)) in self._word_sets and _headline_text(text):
                node = int(page.nodes[block])
                found = Headline(_headline_text(text), node, range(block, block + 1))
                if self._is_logo(found) or self._visible.is_elsewhere(node, 0):
                    continue
                if page.kinds[block] == "heading":
                    return found
                if best is None and page.kinds[block] == "paragraph":
                    best = found
        return best


def _headline_text(text: str) -> str:
    if len(text) > _LONGEST_HEADLINE:
        return ""
    text = clean(text)
    return (text if text[-2:-1].isupper() else text.rstrip(_PERMALINK_MARKS)).removeprefix("# ")
