"""The kept blocks as HTML. Every tag and attribute is written here; none is copied from the page."""

from html import escape

from readability_loaders.extraction.page.arrays import Cell
from readability_loaders.extraction.render.content import Content
from readability_loaders.extraction.render.flow import flow
from readability_loaders.extraction.render.grid import rows_of
from readability_loaders.extraction.render.inline import Inline, Token
from readability_loaders.extraction.render.inline_styles import STYLES
from readability_loaders.extraction.render.languages import language_of
from readability_loaders.extraction.render.nesting import Frame, Nesting, shared_depth

_STYLES = (*STYLES, "code", "a")
_TAG_OF_KIND = {"term": "dt", "definition": "dd", "caption": "figcaption"}
_WRAPPER_OF_KIND = {"term": "dl", "definition": "dl", "caption": "figure"}
_LIST_OF_FRAME = {"bullet": "ul", "number": "ol"}


def sanitised_html(content: Content) -> str:
    inline, nesting = Inline(content, _STYLES, images=True, marks={}), Nesting(content, {})
    parts: list[str] = []
    last: tuple[Frame, ...] = ()
    wrapper = None
    for block, node, start, stop in flow(content, images=True):
        frames = nesting.frames(node)
        wanted = None if block is None else _WRAPPER_OF_KIND.get(content.page.kinds[block])
        if frames != last or wanted != wrapper or wrapper == "figure":
            parts += [f"</{wrapper}>"] if wrapper else []
            parts += _reframe(last, frames)
            parts += [f"<{wanted}>"] if wanted else []
        last, wrapper = frames, wanted
        if block is None:
            parts.append(f"<p>{_inline_html(inline.tokens(start, stop))}</p>")
        else:
            parts.append(_block_html(content, inline, block, start, stop))
    parts += [f"</{wrapper}>"] if wrapper else []
    return "\n".join(parts + _reframe(last, ()))


def _reframe(old: tuple[Frame, ...], new: tuple[Frame, ...]) -> list[str]:
    depth = shared_depth(old, new)
    closing = [tag for frame in reversed(old[depth:]) for tag in _closing_tags(frame)]
    opening = [tag for frame in new[depth:] for tag in _opening_tags(frame)]
    if closing and opening and old[depth].group == new[depth].group and old[depth].kind == new[depth].kind:
        del closing[-1], opening[0]  # the next item of the same list
        if new[depth].label and int(new[depth].label) != int(old[depth].label) + 1:
            opening[0] = f'<li value="{new[depth].label}">'
    return closing + opening


def _opening_tags(frame: Frame) -> list[str]:
    if frame.kind == "quote":
        return ["<blockquote>"]
    start = f' start="{frame.label}"' if frame.label not in ("", "1") else ""
    counted = f' type="{frame.type}"' if frame.type else ""
    return [f"<{_LIST_OF_FRAME[frame.kind]}{counted}{start}>", "<li>"]


def _closing_tags(frame: Frame) -> list[str]:
    return ["</blockquote>"] if frame.kind == "quote" else ["</li>", f"</{_LIST_OF_FRAME[frame.kind]}>"]


def _block_html(content: Content, inline: Inline, block: int, start: int, stop: int) -> str:
    kind = content.page.kinds[block]
    if kind == "code":
        language = language_of(content, block)
        named = f' class="language-{language}"' if language else ""
        return f"<pre><code{named}>{escape(content.page.texts[block], quote=False)}</code></pre>"
    if kind == "table":
        rows = ["".join(_cell_html(inline, cell) for cell in row.cells) for row in rows_of(content, block)]
        return "\n".join(["<table>", *(f"<tr>{row}</tr>" for row in rows), "</table>"])
    tag = f"h{content.heading_level(block)}" if kind == "heading" else _TAG_OF_KIND.get(kind, "p")
    return f"<{tag}>{_inline_html(inline.tokens(start, stop))}</{tag}>"


def _cell_html(inline: Inline, cell: Cell) -> str:
    tag = "th" if cell.is_header else "td"
    spans = f' colspan="{cell.columns}"' * (cell.columns > 1) + f' rowspan="{cell.rows}"' * (cell.rows > 1)
    return f"<{tag}{spans}>{_inline_html(inline.tokens(cell.start, cell.stop))}</{tag}>"


def _inline_html(tokens: list[Token]) -> str:
    return "".join(map(_token_html, tokens)).replace("</code><code>", "")


def _token_html(token: Token) -> str:
    kind, value, target = token
    if kind == "open":
        return f'<a href="{escape(target)}">' if target else f"<{value}>"
    if kind == "close":
        return f"</{value}>"
    if kind == "break":
        return "<br>\n"
    if kind == "image":
        return f'<img src="{escape(target)}" alt="{escape(value)}">'
    text = escape(value, quote=False)
    if kind == "math":
        opening, closing = ("\\[", "\\]") if target else ("\\(", "\\)")
        return f'<span class="math">{opening}{text}{closing}</span>'
    return f"<code>{text}</code>" if kind == "code" else text
