"""The language of a code block, as highlighters and site generators name it."""

import re

from readability_loaders.extraction.page.arrays import Page
from readability_loaders.extraction.render.content import Content, code_elements

_ATTRIBUTES = ("data-language", "data-lang", "data-code-language", "data-enlighter-language", "language")
_NAME = re.compile(r"[a-z][a-z0-9+#._-]{0,29}")
_PREFIXED = re.compile(
    r"(?:^|\s)(?:(?:language|lang|highlight-source|highlight-text|highlight|mw-highlight-lang|src)-"
    r"|brush:\s*|lang:|sourcecode\s+(?!sourcecode))([^\s;]+)"
)
_UNSPECIFIED = frozenset(
    """auto default generic nohighlight none null plain plaintext text txt undefined""".split()
)
_BARE_NAMES = frozenset(
    """bash c clojure console cpp csharp css dart diff dockerfile elixir erlang go graphql groovy haskell
    html http ini java javascript js json jsx julia kotlin lisp lua makefile markdown matlab nginx
    objectivec perl php powershell py python r ruby rust scala scss sh shell sql swift toml ts tsx
    typescript xml yaml yml zsh""".split()
)
"""Recognised without a prefix, as in `class="hljs python"`."""
_WRAPPER_WORDS = frozenset("""block box code container content line lines wrap wrapper""".split())
"""Words that follow `highlight-` in a class name, and are not languages."""


def language_of(content: Content, block: int) -> str:
    """The language of a code block, or "" if the page does not name it."""
    for node in code_elements(content.page, block):
        attributes = content.attributes.get(node, {})
        named = [attributes[name].strip().lower() for name in _ATTRIBUTES if name in attributes]
        named += _named_by_classes(content.page, node)
        if (language := attributes.get("lang", "").lower()) in _BARE_NAMES:
            named.append(language)
        for name in filter(_NAME.fullmatch, named):
            return "" if name in _UNSPECIFIED else name
    return ""


def _named_by_classes(page: Page, node: int) -> list[str]:
    classes = page.outline.classes[node].lower()
    is_code = page.outline.tags[node] in ("pre", "code")
    if not (is_code or "highlight" in classes or "language-" in classes or "code" in classes):
        return []
    prefixed = [name for name in _PREFIXED.findall(classes) if name not in _WRAPPER_WORDS]
    return prefixed + [name for name in classes.split() if name in _BARE_NAMES]
