"""A run of pieces as well-nested tokens, with white space folded and moved outside the formatting."""

import re
from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from readability_loaders.extraction.page.text import fold_line, is_visible
from readability_loaders.extraction.page.vocabulary import BREAK, HEADING_TAGS
from readability_loaders.extraction.render.content import Content
from readability_loaders.extraction.render.images import image_of
from readability_loaders.extraction.render.inline_styles import STYLE_OF_TAG, STYLES
from readability_loaders.extraction.render.urls import safe_url

Type = Literal["text", "code", "break", "open", "close", "image", "math", "note", "url"]
Token = tuple[Type, str, str]
"""Its type; its text, style or label; and a target, or "display" for a formula on a line of its own."""

# Lone dollars follow Pandoc's rule, which tells them from prices. The bounds keep the search linear.
_TEX = re.compile(
    r"\$\$([^$]{1,2000})\$\$|\\\[((?:(?!\\\[).){1,2000}?)\\\]|\\\(((?:(?!\\\().){1,500}?)\\\)"
    r"|(?<![\w\\])\$(?! )([^$]{1,500})(?<! )\$(?!\d)"
)
_SPACE: Token = ("text", " ", "")
_BREAK: Token = ("break", "", "")
_MOST_SPENT_ON_A_LINK = 2_000
"""A link around several blocks is repeated in each, until its address has used this many characters."""


class _Context(NamedTuple):
    styles: tuple[tuple[str, str], ...] = ()
    """Outermost first, each with its target."""
    code: int = 0
    mark: int = 0
    link: int = 0
    """The nodes of the inline code, the footnote mark and the link around the text."""


_PLAIN = _Context()


class Inline:
    """Formatting comes from a piece's ancestors, so it carries across the blocks inside one element."""

    def __init__(
        self, content: Content, styles: Collection[str], *, images: bool, marks: Mapping[int, str]
    ) -> None:
        self._content, self._images, self._marks = content, images, marks
        self._style_of = {tag: style for tag, style in STYLE_OF_TAG.items() if style in styles}
        self._contexts: dict[int, _Context] = {}
        self._spent_on_link: dict[int, int] = {}
        page = content.page
        links = content.hrefs if "a" in styles else ()
        is_special = content.within(
            content.formatting, links, marks, page.formulas, content.images if images else ()
        )
        self._is_special = is_special.tobytes()
        self._special_pieces = is_special[page.owners].tobytes()

    def is_plain(self, start: int, stop: int) -> bool:
        """Whether these pieces are text and nothing else."""
        page = self._content.page
        if page.typesets_math and _has_tex("".join(page.pieces[start:stop])):
            return False
        return self._special_pieces.find(1, start, stop) < 0

    def is_bold(self, start: int, stop: int) -> bool:
        pieces = self._content.page.pieces
        return all(
            ("strong", "") in self._context(self._content.page.owners.item(piece)).styles
            for piece in range(start, stop)
            if pieces[piece].strip(BREAK).strip()
        )

    def tokens(self, start: int, stop: int, *, without: str = "") -> list[Token]:
        """`without` is a style that the block has anyway, such as a heading's bold."""
        page, contexts = self._content.page, self._contexts
        tokens: list[Token] = []
        last = _PLAIN
        gap = None
        for piece, owner in zip(page.pieces[start:stop], page.owners[start:stop].tolist(), strict=True):
            if piece == BREAK:
                gap = _BREAK
                continue
            context = (contexts.get(owner) or self._context(owner)) if self._is_special[owner] else _PLAIN
            if piece[:1].isspace():
                gap = _BREAK if self._breaks(piece[0], context) else gap or _SPACE
            token = self._token(piece, owner, context)
            if token is None or (context.mark and context.mark == last.mark):
                continue
            if without and context.styles:
                context = context._replace(styles=tuple(s for s in context.styles if s[0] != without))
            if context.link:
                context = self._while_affordable(context, last)
            if not tokens or (context.mark and gap is _SPACE):
                gap = None
            elif gap is _SPACE and context.code and context == last:
                gap = ("code", " ", "")
            if context.styles != last.styles:
                _restyle(tokens, last.styles, context.styles, gap)
            elif gap:
                tokens.append(gap)
            if token[0] == "text" and page.typesets_math and _has_tex(token[1]):
                tokens += _with_formulas(token[1])
            elif context.code and self._breaks(piece, context):
                tokens += _code_lines(piece)
            else:
                tokens.append(token)
            last = context
            gap = (_BREAK if self._breaks(piece[-1], context) else _SPACE) if piece[-1:].isspace() else None
        if last.styles:
            _restyle(tokens, last.styles, (), None)
        return tokens

    def _while_affordable(self, context: _Context, last: _Context) -> _Context:
        """The context, but without its link once the target has been repeated in too many blocks."""
        depth = [name for name, _ in context.styles].index("a") + 1
        if context.styles[:depth] == last.styles[:depth]:  # it is still open
            return context
        spent = self._spent_on_link.get(context.link, 0)
        if spent >= _MOST_SPENT_ON_A_LINK:
            return _Context(context.styles[: depth - 1] + context.styles[depth:], context.code)
        self._spent_on_link[context.link] = spent + len(context.styles[depth - 1][1])
        return context

    def _breaks(self, text: str, context: _Context) -> bool:
        return "\n" in text and self._content.page.outline.tags[context.code] == "pre"

    def _token(self, piece: str, owner: int, context: _Context) -> Token | None:
        if not piece:
            image = image_of(self._content, owner) if self._images else None
            return image and ("image", image.alt, image.url)
        text = fold_line(piece)
        if not is_visible(text):
            return None
        if context.mark:
            return "note", self._marks[context.mark], ""
        if owner in self._content.page.formulas:
            return "math", text, "display" if self._content.page.formulas[owner] else ""
        return "code" if context.code else "text", text, ""

    def _context(self, node: int) -> _Context:
        contexts, outline = self._contexts, self._content.page.outline
        unknown = []
        while self._is_special[node] and node not in contexts:
            unknown.append(node)
            node = outline.parents[node]
        context = contexts.get(node, _PLAIN)
        for node in reversed(unknown):
            if node in self._marks:
                context = _Context(tuple(s for s in context.styles if s[0] != "a"), mark=node)
            elif not context.mark:
                if style := self._style_of.get(outline.tags[node]):
                    context = self._styled(context, style, node)
                if node in self._content.emphasis:
                    context = self._styled_by_css(context, node)
            contexts[node] = context
        return context

    def _styled_by_css(self, context: _Context, node: int) -> _Context:
        bits = self._content.emphasis[node]
        for name, style in STYLES.items():
            if bits & style.set_by_css:
                context = self._styled(context, name, node)
            elif bits & style.unset_by_css and not context.code:
                context = context._replace(styles=tuple(s for s in context.styles if s[0] != name))
        return context

    def _styled(self, context: _Context, style: str, node: int) -> _Context:
        if style == "code":
            return context if context.code else context._replace(code=node)
        if any(name == style for name, _ in context.styles) or (context.code and style != "a"):
            return context
        target = ""
        if style == "a":
            href, outline = self._content.hrefs.get(node, ""), self._content.page.outline
            is_permalink = href.startswith("#") and outline.tags[outline.parents[node]] in HEADING_TAGS
            target = "" if is_permalink else safe_url(href, self._content.base_url) or ""
            if not target:
                return context
        return _Context((*context.styles, (style, target)), context.code, 0, node if target else context.link)


def _has_tex(text: str) -> bool:
    return "$" in text or "\\" in text


def _with_formulas(text: str) -> list[Token]:
    """Text on a page whose script would typeset the TeX in it."""
    tokens: list[Token] = []
    done = 0
    for found in _TEX.finditer(text):
        if tex := found[found.lastindex or 0].strip():
            tokens += (
                ("text", text[done : found.start()], ""),
                ("math", tex, "display" * bool(found[1] or found[2])),
            )
            done = found.end()
    return [token for token in (*tokens, ("text", text[done:], "")) if token[1]]


def _code_lines(piece: str) -> list[Token]:
    """A code block in a table's cell, where there is no room for a fence."""
    lines = filter(None, map(fold_line, piece.split("\n")))
    return [token for line in lines for token in (_BREAK, ("code", line, ""))][1:]


def _restyle(
    tokens: list[Token], old: tuple[tuple[str, str], ...], new: tuple[tuple[str, str], ...], gap: Token | None
) -> None:
    shared = 0
    while shared < len(old) and shared < len(new) and old[shared] == new[shared]:
        shared += 1
    for style, target in reversed(old[shared:]):
        tokens.append(("close", style, target))
    if gap:
        tokens.append(gap)
    for style, target in new[shared:]:
        tokens.append(("open", style, target))
