"""Inline tokens as Markdown."""

import re
import unicodedata
from collections.abc import Iterator

from readability_loaders.extraction.render import escaping
from readability_loaders.extraction.render.escaping import MARKUP
from readability_loaders.extraction.render.inline import Token
from readability_loaders.extraction.render.inline_styles import DELIMITERS, STYLES

_PAIRED_MARKS = "".join(DELIMITERS.values()) + "$"
_LIKE_A_DEFINITION = re.compile(r"\[(?:[^\[\]\\]|\\.)*+\]:")
_FIRST_UNSPACED = "\u2e80"
"""From here on come the Chinese, Japanese and Korean scripts, where emphasis has no space around it."""
_UNDERSCORE_AT_AN_EDGE = re.compile(r"\W_|_(?!\w)")
_URL = re.compile(r"""(?<!\w)https?://(?:[^\s<>`|"\\\]\x00-\x1f]|\](?!\())+(?<![.,;:!?)\]'])""")


def inline_markdown(tokens: list[Token], *, starts_lines: bool) -> str:
    """Line breaks come out as bare new lines. `starts_lines` is false in a heading or a cell."""
    text = _written(tokens, starts_lines)
    if "\\" in text and "://" in text:
        return _written(list(_with_urls_apart(tokens)), starts_lines)
    return text


def text_markdown(text: str, *, starts_lines: bool) -> str:
    """The same for text with no formatting."""
    escaped = _escaped(text, "", starts_lines)
    if len(escaped) > len(text) and "://" in text:
        return inline_markdown([("text", text, "")], starts_lines=starts_lines)
    return escaped


def _with_urls_apart(tokens: list[Token]) -> Iterator[Token]:
    """A backslash would break a bare URL, so one that may need any goes between angle brackets."""
    in_link = False
    for token in tokens:
        in_link = token[0] == "open" if token[0] in ("open", "close") and token[1] == "a" else in_link
        if token[0] != "text" or in_link:
            yield token
            continue
        done = 0
        for url in _URL.finditer(token[1]):
            if escaping.escape(url[0], _PAIRED_MARKS) != url[0] or _UNDERSCORE_AT_AN_EDGE.search(url[0]):
                if done < url.start():
                    yield "text", token[1][done : url.start()], ""
                yield "url", url[0], ""
                done = url.end()
        if done < len(token[1]):
            yield "text", token[1][done:], ""


def _written(tokens: list[Token], starts_lines: bool) -> str:
    if len(tokens) == 1 and tokens[0][0] == "text":
        return _escaped(tokens[0][1], "", starts_lines)
    parts: list[str] = []
    markup: list[str] = []
    in_link = False
    for kind, value, target in _merged_code(_writable(tokens)):
        if kind == "text":
            parts.append(_hide_brackets(value, markup) if in_link else value)
        elif kind == "break":
            parts.append("\n")
        elif kind in ("open", "close") and value != "a":
            parts.append(MARKUP)
            markup.append(DELIMITERS[value])
        else:
            in_link = kind == "open" or (in_link and kind != "close")
            parts.append(MARKUP)
            markup.append(_markup((kind, value, target)))
    text = _escaped("".join(parts), "".join(markup), starts_lines)
    if markup:
        text = _interleave(text.split(MARKUP), markup)
    if starts_lines and _LIKE_A_DEFINITION.match(text):  # code in a link's text, where nothing can be escaped
        unlinked = [token for token in tokens if token[:2] not in (("open", "a"), ("close", "a"))]
        return _written(unlinked, True) if len(unlinked) < len(tokens) else text
    return text


def _escaped(text: str, markup: str, starts_lines: bool) -> str:
    text = escaping.escape(text, markup)
    return escaping.escape_line_starts(text) if starts_lines else text


def _hide_brackets(text: str, markup: list[str]) -> str:
    """Escapes every bracket in a link's text, and moves it to `markup` so that it is not escaped twice."""
    if "[" not in text and "]" not in text:
        return text
    markup += ["\\" + character for character in text if character in "[]"]
    return text.replace("[", MARKUP).replace("]", MARKUP)


def _markup(token: Token) -> str:
    kind, value, target = token
    if kind == "code":
        return escaping.code_span(value)
    if kind == "math":
        return escaping.formula(value, display=bool(target))
    if kind == "url":
        return f"<{value}>"
    if kind == "note":
        return f"[{value}]"
    if kind == "image":
        brackets: list[str] = []
        alt = escaping.escape(_hide_brackets(value, brackets), "`$")
        return f"![{_interleave(alt.split(MARKUP), brackets)}]({escaping.destination(target)})"
    return "[" if kind == "open" else f"]({escaping.destination(target)})"


def _interleave(texts: list[str], markup: list[str]) -> str:
    parts = [texts[0]]
    for mark, text in zip(markup, texts[1:], strict=True):
        if mark[0] == "[" and parts[-1].endswith("!"):
            parts[-1] = parts[-1][:-1] + "\\!"
        # After a footnote's mark these would make a link or a note, and in a link a footnote's mark.
        joins_mark = mark[0] == "[" and text.startswith("^" if mark == "[" else ("(", ":"))
        parts += (mark, "\\" + text if joins_mark else text)
    return "".join(parts)


def _merged_code(tokens: list[Token]) -> list[Token]:
    """Joins adjacent code spans, which Markdown cannot write side by side."""
    merged: list[Token] = []
    code: list[str] = []
    for token in tokens:
        if token[0] == "code":
            code.append(token[1])
            continue
        if code:
            merged.append(("code", "".join(code), ""))
            code = []
        merged.append(token)
    return [*merged, ("code", "".join(code), "")] if code else merged


def _writable(tokens: list[Token]) -> list[Token]:
    """Leaves out the emphasis that would split a word, or that Markdown would not read back."""
    opened: list[int] = []
    unwritable: set[int] = set()
    for index, (kind, style, _) in enumerate(tokens):
        if kind == "open" and style != "a":
            opened.append(index)
        elif kind == "close" and style != "a":
            opening = opened.pop()
            if not _can_delimit(tokens, opening, index, is_nested=bool(opened)):
                unwritable.update((opening, index))
    return [token for index, token in enumerate(tokens) if index not in unwritable] if unwritable else tokens


def _can_delimit(tokens: list[Token], opening: int, closing: int, *, is_nested: bool) -> bool:
    before, after = _neighbour(tokens, opening, -1), _neighbour(tokens, closing, 1)
    if before == after == " " and not is_nested:
        return True
    if opening and tokens[opening - 1][0] == "close" and tokens[opening - 1][1] != "a":
        return False
    first, last = _neighbour(tokens, opening, 1), _neighbour(tokens, closing, -1)
    is_alone = not is_nested and tokens[opening + 1][0] == tokens[closing - 1][0] == "text"
    if is_nested and _is_punctuation(first) and (before != " " or tokens[opening - 1][0] == "open"):
        return False  # it could as well close the emphasis around it
    if STYLES[tokens[opening][1]].splits_words and is_alone and first.isalnum() and last.isalnum():
        return True
    return _is_edge(before, first, is_alone) and _is_edge(after, last, is_alone)


def _is_edge(outside: str, inside: str, is_alone: bool) -> bool:
    if outside == " " or _is_punctuation(outside):
        return True
    return is_alone and max(outside, inside) >= _FIRST_UNSPACED and inside.isalnum()


def _is_punctuation(character: str) -> bool:
    """Symbols outside ASCII count in CommonMark but not on GitHub, so they are not relied on."""
    return unicodedata.category(character)[0] in ("PS" if character.isascii() else "P")


def _neighbour(tokens: list[Token], index: int, step: int) -> str:
    """The nearest character in this direction that is not a delimiter of emphasis."""
    while 0 <= (index := index + step) < len(tokens):
        kind, value, _ = tokens[index]
        if kind == "text":
            return value[0 if step > 0 else -1]
        if kind == "break":
            break
        if kind not in ("open", "close") or value == "a":
            return "["
    return " "
