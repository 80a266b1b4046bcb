"""The titles that a page declares, told apart from the name of its site."""

from collections.abc import Sequence

from readability_loaders.metadata import vocabulary
from readability_loaders.metadata.values import Found, host_and_path, key, lazy, words

_HAN = r"[\u3040-\u30ff\u4e00-\u9fff！？」』）]"
SEPARATOR = lazy(rf"( [-–—|·•»«›>/~:]{{1,2}} | ?[|｜] ?|[-_—](?<={_HAN}.)[-—]*(?={_HAN}))")
_SHORTEST_SITE_PREFIX = 5


class DeclaredTitles:
    def __init__(self, titles: Sequence[Found[str]], sites: Sequence[str], url: str | None) -> None:
        host = host_and_path(url)[0]
        self._sites = {key(name) for name in (*sites, host, *host.split(".")[:-1])} - {
            "",
            "blog",
            "news",
            "docs",
        }
        self._titles: dict[str, Found[list[str]]] = {}
        for text, source, _ in titles:
            self._titles.setdefault(text, Found(SEPARATOR().split(text), source))
        self.bare = [Found(self.without_site(parts), source) for parts, source, _ in self._titles.values()]
        """Each title without the site's name; those that are nothing else are left out."""
        self.bare = [title for title in self.bare if self.is_telling(title.value)]
        variants = [title.value for title in self.bare]
        for parts, _, _ in self._titles.values():
            if len(parts) > 1:
                variants += filter(self.is_telling, (max(parts[::2], key=len), parts[0]))
        self.variants = {text: frozenset(words(text)) for text in dict.fromkeys(variants)}
        """All that the headline may be, and its words."""

    def best(self) -> Found[str] | None:
        if self.bare:
            return self.bare[0]
        whole = [Found("".join(parts), source) for parts, source, _ in self._titles.values()]
        return max(whole, key=lambda title: len(title.value), default=None)

    def agreement(self, text: str) -> float:
        """The share of words that the text has in common with the closest declared title."""
        if text in self.variants:
            return 1
        own = set(words(text))
        shares = (2 * len(own & other) / (len(own) + len(other)) for other in self.variants.values())
        return max(shares, default=0) if own else 0

    def site_name(self, headline: str) -> Found[str] | None:
        """The end of a title that is the host's name, or all that is left of it beside the headline."""
        for parts, source, _ in self._titles.values():
            for end, rest in ((parts[-1], parts[:-2]), (parts[0], parts[2:])):
                if (
                    rest
                    and key(end)
                    and (self.is_site(end) or (headline and key("".join(rest)) == key(headline)))
                ):
                    return Found(end, source)
        return None

    def is_site(self, text: str) -> bool:
        return len(text) < 100 and key(text) in self._sites

    def is_telling(self, text: str) -> bool:
        letters = key(text[:100])
        return bool(letters) and letters not in self._sites and letters not in vocabulary.GENERIC_TITLES

    def without_site(self, parts: list[str]) -> str:
        """`parts` are a title's segments with the separators between them."""
        if len(parts) == 1:
            return parts[0]
        if self.is_site(parts[0]):
            return "".join(parts[2:])
        for index in range(2, len(parts), 2):
            if self.is_site(parts[index]):
                return "".join(parts[: index - 1])
        if len(parts[-1]) < len("".join(parts[:-2])) or "|" in parts[-2] or self._starts_with_site(parts[-1]):
            return "".join(parts[:-2])
        return "".join(parts)

    def _starts_with_site(self, text: str) -> bool:
        return key(text).startswith(tuple(site for site in self._sites if len(site) >= _SHORTEST_SITE_PREFIX))
