"""Finds an article in the JSON from which a script would build the page."""

import json
import re
from collections.abc import Iterator
from typing import Any

from readability_loaders.extraction.page.arrays import Page
from readability_loaders.extraction.page.measures import document_title, in_boilerplate

_PROSE_LENGTH = 80
_MOST_PROSE = 500
"""Characters. A page that shows more text than this needs no script to show its article."""
_SHORTEST_BODY = 200
_BODY_KEY = re.compile(
    r"(?:article|post|story|page|main|full|raw)?_?(?:body|content|text|html|markdown|paragraphs|blocks)"
    r"_?(?:html|text|elements|blocks|raw|rendered|markdown)?",
    re.I,
)
_TITLE_KEYS = ("title", "headline", "headlines", "name", "heading")
_TEXT_KEYS = ("rendered", "html", "text", "value", "content", "children", "json", "data", "blocks", "root")
_INLINE_TYPE = re.compile(r"span|text$|link|strong|em$|bold|italic")
_ASSIGNMENT = re.compile(r"""__[A-Za-z_]{3,40}["'\]]{0,2}\s*=\s*(?:JSON\.parse\(\s*(?=")|(?=[{\[]))""")
_MOST_ASSIGNMENTS = 5
_DEEPEST_RICH_TEXT = 12
_MARKUP = re.compile(r"<(?:p|br|div|li|h[1-6])\b", re.I)
_NOT_LETTERS = re.compile(r"\W+")


def stored_bodies(page: Page) -> tuple[tuple[int, str], ...]:
    """The script's node and the article's text or HTML, if the page shows little and stores one."""
    is_prose = page.lengths >= _PROSE_LENGTH
    if page.lengths[is_prose].sum() > 4 * _MOST_PROSE or not len(scripts := page.tagged("script")):
        return ()
    prose = page.lengths[is_prose & ~in_boilerplate(page)].sum()
    if prose > _MOST_PROSE:
        return ()
    headlines = [text for text, kind in zip(page.texts, page.kinds, strict=True) if kind == "heading"]
    titles = _letters(document_title(page) + "".join(headlines[:1]))
    found = [
        (len(title) > 5 and title in titles, len(body), node, body, title)
        for node in scripts.tolist()
        for state in _states(page.attributes[node].get("type", ""), page.raw_texts[node].decode())
        for title, body in _bodies(state)
    ]
    if not found:
        return ()
    is_titled, _, node, body, title = max(found)
    # Other records are teasers, notices and the next article.
    is_alone = not prose and not title and len({entry[3] for entry in found}) == 1 and _MARKUP.search(body)
    return ((node, body),) if is_titled or is_alone else ()


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).lower()


def _states(media_type: str, script: str) -> Iterator[Any]:
    if len(script) < _SHORTEST_BODY or "ld+json" in media_type:
        return
    starts = [len(script) - len(script.lstrip())] if "json" in media_type else []
    for start in starts or [found.end() for found in _ASSIGNMENT.finditer(script)][:_MOST_ASSIGNMENTS]:
        try:
            state = json.JSONDecoder(strict=False).raw_decode(script, start)[0]
            yield json.loads(state) if isinstance(state, str) else state
        except (ValueError, RecursionError):  # a program, not data
            continue


def _bodies(state: Any) -> Iterator[tuple[str, str]]:
    """Each long value under a name for a body, with the letters of the nearest title."""
    # Nuxt flattens its state into one list, where a number stands for the entry at that index.
    table = state if isinstance(state, list) else []
    pending = [(state, "")]
    while pending:
        value, title = pending.pop()
        if isinstance(value, list):
            pending += [(item, title) for item in value if isinstance(item, (dict, list))]
        elif isinstance(value, dict):
            if table:
                value = {key: _entry(table, item) for key, item in value.items()}
            own = next((value[key] for key in _TITLE_KEYS if key in value), None)
            own = next(iter(own.values()), None) if isinstance(own, dict) else own
            title = _letters(own[:300]) if isinstance(own, str) else title
            for key, item in value.items():
                if not item or (isinstance(item, str) and len(item) < _SHORTEST_BODY):
                    continue
                if _BODY_KEY.fullmatch(key) and len(body := _text(item, 0)) >= _SHORTEST_BODY:
                    yield title, body.encode(errors="replace").decode()
                elif isinstance(item, (dict, list)):
                    pending.append((item, title))


def _entry(table: list[Any], item: Any) -> Any:
    is_index = isinstance(item, int) and 0 <= item < len(table)
    return table[item] if is_index and isinstance(table[item], str) else item


def _text(value: Any, depth: int) -> str:
    """A string as it is, and a tree of rich text as HTML."""
    if isinstance(value, str):
        return value
    if depth > _DEEPEST_RICH_TEXT:
        return ""
    if isinstance(value, list):
        return "".join(_part(item, depth + 1) for item in value)
    if not isinstance(value, dict) or any(key in value for key in _TITLE_KEYS[:2]):  # a record of its own
        return ""
    return next((text for key in _TEXT_KEYS if key in value and (text := _text(value[key], depth + 1))), "")


def _part(item: Any, depth: int) -> str:
    text = _text(item, depth)
    if isinstance(item, dict) and depth > 2:
        kind = next((item[key] for key in ("type", "_type", "nodeType") if key in item), "text")
        if _INLINE_TYPE.search(str(kind)) and (kind != "text" or "content" not in item):
            return text
    return text and f"<div>{text}</div>"
