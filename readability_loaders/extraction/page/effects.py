"""Decides what an element does to the text around it, where its tag alone does not tell.

Each kind of markup has a function in `handlers.py` and a row in `HANDLERS`. Rows are tried in order.
"""

from collections.abc import Callable, Collection
from typing import NamedTuple

from lxml.etree import _Element

from readability_loaders.extraction.page import handlers, vocabulary
from readability_loaders.extraction.page.arrays import Kind
from readability_loaders.extraction.page.css import visibility
from readability_loaders.extraction.page.inspection import Inspection
from readability_loaders.extraction.page.markup import formulas, symbols
from readability_loaders.extraction.page.markup.arrangement import PendingAction
from readability_loaders.extraction.page.traits import (
    CLONE,
    EMOJI,
    MATH,
    NOTE,
    PAGE_BREAK,
    POPUP,
    STYLED,
    TAB_ROW,
    TASK,
)
from readability_loaders.extraction.page.visit import (
    CONTEXTUAL,
    EFFECTS,
    Visit,
)


class Handler(NamedTuple):
    """A function, called for an element that has any of these tags, attributes, traits or actions.

    It returns the element's final effect, or None to let the handlers after it go on.
    """

    function: Callable[[Inspection, Visit], int | None]
    tags: Collection[str] = ()
    attributes: Collection[str] = ()
    traits: int = 0
    actions: Collection[PendingAction] = ()
    always: bool = False
    """Whether it is called for every element that is inspected for any reason."""
    only_if_inspected: bool = False
    """Whether its tags are too little reason to inspect an element, which takes time."""


_ANY_TRAIT = -1
_STYLE_OR_ROLE = ("style", "role")
_STRUCTURE_TAGS = {
    *("code", "dialog", "input", "noscript", "ol", "slot", "sup", "table", "template"),
    *vocabulary.CODE_TAGS,
    *vocabulary.STRUCK_TAGS,
}
HANDLERS = (
    Handler(handlers.note_fallback_images, tags=["noscript"]),
    Handler(handlers.tab_panel, actions=["panel"]),
    Handler(handlers.tab_label, actions=["label"]),
    Handler(handlers.unslotted_children, actions=["unslotted"]),
    Handler(handlers.note_control, tags=vocabulary.CONTROL_TAGS),
    Handler(handlers.frame, tags=["iframe"], only_if_inspected=True),
    Handler(handlers.script, tags=["script"]),
    Handler(handlers.template, tags=["template"]),
    Handler(handlers.svg, tags=["svg"]),
    Handler(handlers.skipped_tag, tags=vocabulary.SKIPPED_TAGS, only_if_inspected=True),
    Handler(handlers.note_role_and_itemprop, attributes=["role", "itemprop", "aria-modal"]),
    Handler(handlers.decoration, always=True),
    Handler(handlers.hidden, attributes=visibility.HIDING_ATTRIBUTES, always=True),
    Handler(handlers.tooltip, attributes=["role"], traits=POPUP),
    Handler(handlers.cloned_slide, traits=CLONE),
    # From here on, the element is visible.
    Handler(handlers.set_apart, always=True),
    Handler(handlers.formula, tags=formulas.TAGS, traits=MATH),
    Handler(handlers.empty_date, tags=["time"]),
    Handler(handlers.page_break, attributes=_STYLE_OR_ROLE, traits=PAGE_BREAK),
    Handler(handlers.tab, actions=["tab"]),
    Handler(handlers.sidenote, attributes=["role"], traits=NOTE),
    Handler(handlers.task, tags=["input"], attributes=symbols.TASK_ATTRIBUTES, traits=TASK, actions=["task"]),
    Handler(handlers.moved_sidenote, actions=["note"]),
    Handler(handlers.part_of_line, actions=["inline"]),
    Handler(handlers.kind_of_block, _STRUCTURE_TAGS, _STYLE_OR_ROLE, _ANY_TRAIT),
    Handler(
        handlers.arrangement,
        {"ol", "slot", "table", *vocabulary.STRUCK_TAGS},
        _STYLE_OR_ROLE,
        EMOJI | STYLED | TAB_ROW,
        ["icon", "lines"],
    ),
    Handler(handlers.shadow_host, always=True),
)


def _bits(chosen: list[bool]) -> int:
    """A set of handlers as one number, with a bit for each row of `HANDLERS`."""
    return sum([1 << bit for bit, is_chosen in enumerate(chosen) if is_chosen])


def _index(column: list[Collection[str]]) -> dict[str, int]:
    return {name: _bits([name in other for other in column]) for names in column for name in names}


_ALWAYS = _bits([row.always for row in HANDLERS])
_OF_TAG = _index([row.tags for row in HANDLERS])
_OF_ATTRIBUTE = _index([row.attributes for row in HANDLERS])
_OF_ACTION = _index([row.actions for row in HANDLERS])
_FUNCTIONS: dict[int, list[Callable[[Inspection, Visit], int | None]]] = {}
"""The functions of each set of handlers that has been needed so far."""

NOTABLE_TAGS = frozenset(
    ["title", *[tag for row in HANDLERS if not row.only_if_inspected for tag in row.tags]]
)
NOTABLE_ATTRIBUTES = frozenset(_OF_ATTRIBUTE)
"""The walk inspects an element that has one of these tags or attributes. It keeps the text of a `<title>`."""


class Dispatcher:
    """Calls the handlers during one walk."""

    def __init__(self, page: Inspection) -> None:
        self._page, self._pending, self._visit = page, page.arranger.pending, Visit()
        self._handlers_of_traits: dict[int, int] = {}

    def effect_of(
        self,
        element: _Element,
        node: int,
        tag: str,
        keys: dict[str, str],
        traits: int,
        within: Kind | None,
        parent: int,
        holder: int,
    ) -> int:
        """Calls the element's handlers in order, until one returns an effect."""
        at = self._visit
        at.element, at.node, at.tag, at.keys, at.traits = element, node, tag, keys, traits
        at.within, at.parent, at.holder = within, parent, holder
        at.action = self._pending.get(element, "") if self._pending else ""
        at.effect = EFFECTS.get(tag, CONTEXTUAL)
        chosen = _ALWAYS | _OF_TAG.get(tag, 0) | _OF_ACTION.get(at.action, 0)
        for name in keys:
            chosen |= _OF_ATTRIBUTE.get(name, 0)
        if traits:
            if traits not in self._handlers_of_traits:
                self._handlers_of_traits[traits] = _bits([bool(row.traits & traits) for row in HANDLERS])
            chosen |= self._handlers_of_traits[traits]
        if chosen not in _FUNCTIONS:
            _FUNCTIONS[chosen] = [row.function for bit, row in enumerate(HANDLERS) if chosen >> bit & 1]
        for function in _FUNCTIONS[chosen]:
            effect = function(self._page, at)
            if effect is not None:
                return effect
        return at.effect
