"""The effects that an element can have on the text around it, and the element that is being inspected."""

from lxml import etree
from lxml.etree import _Element

from readability_loaders.extraction.page import vocabulary
from readability_loaders.extraction.page.arrays import Kind
from readability_loaders.extraction.page.markup.arrangement import PendingAction

# The effects. The walk enters only the first three. CONTEXTUAL is inline amid text, and otherwise a block.
INLINE, BLOCK, CONTEXTUAL, LINE_BREAK, IMAGE, SKIPPED, FORMULA, NO_ELEMENT = range(8)
EFFECTS: dict[object, int] = {
    **dict.fromkeys(vocabulary.INLINE_TAGS | vocabulary.EMPTY_TAGS | {"input"}, INLINE),
    **dict.fromkeys(vocabulary.BLOCK_TAGS, BLOCK),
    **dict.fromkeys(vocabulary.SKIPPED_TAGS, SKIPPED),
    **dict.fromkeys((etree.Comment, etree.ProcessingInstruction, etree.Entity, None), NO_ELEMENT),
    "br": LINE_BREAK,
    "img": IMAGE,
}


class Visit:
    """The element that the walk has reached. One object is reused for a whole walk."""

    __slots__ = ("action", "effect", "element", "holder", "keys", "node", "parent", "tag", "traits", "within")

    element: _Element
    node: int
    tag: str
    keys: dict[str, str]  # its attributes
    traits: int  # what its classes suggest, as the bits in `traits.py`
    within: Kind | None  # the kind of the open block, if one is open
    parent: int
    holder: int  # the nearest node around it that is not inline
    action: PendingAction
    effect: int  # its effect so far, which a handler may change for those after it
