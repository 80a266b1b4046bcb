"""One function for each kind of markup that needs special reading. `effects.py` says when each is called."""

from readability_loaders.extraction.page import vocabulary
from readability_loaders.extraction.page.arrays import Hidden
from readability_loaders.extraction.page.css.visibility import HIDING_ATTRIBUTES, HIDING_TAGS
from readability_loaders.extraction.page.inspection import Inspection
from readability_loaders.extraction.page.markup import code, diagrams, formulas, notes, pagination, tables
from readability_loaders.extraction.page.markup.composition import text_of
from readability_loaders.extraction.page.text import fold
from readability_loaders.extraction.page.traits import (
    BOX,
    CAPTION,
    CODE,
    GUTTER,
    GUTTER_IN_CODE,
    LINE,
    LISTING,
    NOTE,
    PAGE_BREAK,
    POPUP,
    SUSPECT,
    WIDGET,
)
from readability_loaders.extraction.page.visit import (
    BLOCK,
    CONTEXTUAL,
    FORMULA,
    IMAGE,
    INLINE,
    LINE_BREAK,
    NO_ELEMENT,
    SKIPPED,
    Visit,
)
from readability_loaders.extraction.page.vocabulary import BREAK
from readability_loaders.reasons import Code

_LINE_TAGS = ("p", "li")
_PROSE_KINDS = frozenset(("paragraph", "list_item", "quote", "definition", "caption"))


def note_fallback_images(page: Inspection, at: Visit) -> None:
    page.fallback_images[at.node] = [image.get("src", "") for image in at.element.iter("img")]


def tab_panel(page: Inspection, at: Visit) -> int:
    page.arranger.precede_with_label(at.element, at.parent)
    return NO_ELEMENT


def tab_label(page: Inspection, at: Visit) -> int:
    page.composition.replace(at.node, page.composition.made[at.element])
    if at.within not in ("code", "table"):
        page.kinds[at.node] = "term"
    return BLOCK


def unslotted_children(page: Inspection, at: Visit) -> int:
    items = page.composition.unslotted(at.element)
    if text := fold(" ".join([item if isinstance(item, str) else text_of(item) for item in items])):
        page.hidden.append(Hidden(at.node, Code.PLACEHOLDER, text))
    return SKIPPED


def note_control(page: Inspection, at: Visit) -> None:
    if at.within:
        page.fixes.controls.append(at.node)


def frame(page: Inspection, at: Visit) -> int:
    is_read = at.element in page.composition.frames and at.element not in page.to_set_apart
    if is_read and not page.visibility.why_hidden(at.element, at.tag, at.keys, True):
        page.composition.open_frame(at.parent, at.element)
    return SKIPPED


def script(page: Inspection, at: Visit) -> int:
    page.typesets_math = page.typesets_math or formulas.loads_typesetter(at.keys)
    is_tex = at.keys.get("type", "").startswith(formulas.TEX_TYPE)
    return FORMULA if is_tex and _read_formula(page, at) else SKIPPED


def template(page: Inspection, at: Visit) -> None:
    if page.shadow_roots.get(at.element.getparent()) is at.element:  # type: ignore[arg-type]
        at.effect = INLINE


def svg(page: Inspection, at: Visit) -> None:
    """Makes one block of a diagram's labels, a line each."""
    children = len(at.element)
    last_tag = at.element[-1].tag if children else ""
    if children == 1 and last_tag in ("path", "use"):  # most icons, which are quickly passed over
        return
    if last_tag in vocabulary.BLOCK_TAGS:
        at.effect = BLOCK  # it is unclosed, and lxml has put the rest of the page in it
    elif diagram := diagrams.read_diagram(at.element, page.why_hidden):
        at.effect = BLOCK
        if not page.why_hidden(at.element) and at.element not in page.to_set_apart:
            page.hidden += [Hidden(at.node, reason, text) for reason, text in diagram.hidden]
        page.composition.replace(at.node, [item for text in diagram.labels for item in (BREAK, text)][1:])


def skipped_tag(page: Inspection, at: Visit) -> int | None:
    return SKIPPED if at.effect == SKIPPED else None


def note_role_and_itemprop(page: Inspection, at: Visit) -> None:
    if "role" in at.keys:
        page.roles[at.node] = at.keys["role"].strip().lower()
    if at.keys.get("aria-modal") == "true":
        page.roles[at.node] = "dialog"
    if "itemprop" in at.keys:
        page.itemprops[at.node] = at.keys["itemprop"]


def decoration(page: Inspection, at: Visit) -> int | None:
    """Skips icons, line numbers and the buttons in code."""
    if at.traits & WIDGET:
        return SKIPPED
    if at.within != "code":
        return SKIPPED if at.traits & GUTTER and code.is_only_numbers(at.element) else None
    if at.tag == "button" or at.element in page.gutters:
        return SKIPPED
    is_marked = at.traits & GUTTER_IN_CODE or "user-select" in at.keys.get("style", "")
    has_text = is_marked and any(map(str.strip, at.element.itertext()))
    return SKIPPED if has_text and code.is_only_numbers(at.element) else None


def hidden(page: Inspection, at: Visit) -> int | None:
    visibility, keys = page.visibility, at.keys
    suspect = (
        bool(at.traits & SUSPECT)
        or keys.get("id") in visibility.suspect_ids
        or at.element in page.singled_out
        or (not visibility.suspect_attributes.isdisjoint(keys) and visibility.has_suspect_value(keys))
    )
    if not suspect and at.tag not in HIDING_TAGS and HIDING_ATTRIBUTES.isdisjoint(keys):
        return None
    reason = visibility.why_hidden(at.element, at.tag, keys, suspect)
    return _hide(page, at, reason) if reason else None


def tooltip(page: Inspection, at: Visit) -> int | None:
    is_marked = at.traits & POPUP or page.roles.get(at.node) == "tooltip"
    if not is_marked or at.traits & NOTE or at.within in (None, "code") or at.element in page.revealed:
        return None
    return _hide(page, at, Code.HIDDEN_CLASS) if notes.is_popup(at.element) else None


def cloned_slide(page: Inspection, at: Visit) -> int | None:
    return None if at.within == "code" or at.element in page.revealed else _hide(page, at, Code.HIDDEN_CLASS)


def _hide(page: Inspection, at: Visit, reason: Code) -> int:
    if text := fold(text_of(at.element)):
        page.hidden.append(Hidden(at.node, reason, text))
    return SKIPPED


def set_apart(page: Inspection, at: Visit) -> int | None:
    """Gives an element that the caller will drop a block of its own."""
    if at.element not in page.to_set_apart or at.effect == LINE_BREAK:
        return None
    page.set_apart.add(at.node)
    if at.effect == IMAGE:
        return SKIPPED
    if at.within in ("code", "table") or (at.within and at.effect != BLOCK):
        page.asides.append((at.node, fold(text_of(at.element))))
        return SKIPPED
    at.effect = BLOCK
    return None


def formula(page: Inspection, at: Visit) -> int | None:
    return FORMULA if at.within != "code" and _read_formula(page, at) else None


def _read_formula(page: Inspection, at: Visit) -> bool:
    found = formulas.read_formula(at.element, at.keys.get("class", "").split())
    if found:
        page.formulas[at.node] = found._replace(display=False) if at.action == "inline" else found
    return found is not None


def empty_date(page: Inspection, at: Visit) -> None:
    """Fills the hole in a sentence that `<time datetime="2026-03-31"/>` leaves for a script to fill."""
    if len(at.element) or at.element.text:
        return
    if at.within or getattr(at.element.getparent(), "tag", "") in _LINE_TAGS:
        page.composition.replace(at.node, [at.keys.get("datetime", "").partition("T")[0]])


def page_break(page: Inspection, at: Visit) -> None:
    style = at.keys.get("style", "")
    found = ("break-" in style or "BREAK-" in style) and pagination.BREAK_STYLE.search(style)
    if found or at.traits & PAGE_BREAK or page.roles.get(at.node) == "doc-pagebreak":
        page.page_breaks.append((at.node, not (found and "before" in found[0].lower())))


def tab(page: Inspection, at: Visit) -> int:
    page.arranger.move_label(at.element)
    return SKIPPED


def sidenote(page: Inspection, at: Visit) -> int | None:
    """Moves a note from the middle of a sentence to the end of its paragraph."""
    is_note = (at.traits & NOTE or page.roles.get(at.node) in notes.NOTE_ROLES) and at.action != "note"
    if not (is_note and at.within in _PROSE_KINDS and at.holder) or at.node in page.set_apart:
        return None
    if notes.is_toggle(at.element):
        return SKIPPED
    if not notes.is_sidenote(at.element):
        return None
    page.arranger.assign([at.element], "note")
    page.composition.append(at.holder, at.element)
    return SKIPPED


def moved_sidenote(page: Inspection, at: Visit) -> None:
    page.kinds[at.node], at.effect = "paragraph", BLOCK


def task(page: Inspection, at: Visit) -> None:
    if at.tag != "input" or at.keys.get("type", "").lower() == "checkbox":
        page.arranger.note_task(at.element, at.node, at.tag, at.within, at.holder, at.action)


def part_of_line(page: Inspection, at: Visit) -> None:
    """Runs on the cells of a table that only aligns an equation or a signature."""
    if at.effect == BLOCK:
        page.fixes.cells.append(at.node)
    if at.effect <= CONTEXTUAL:
        at.effect = INLINE


def kind_of_block(page: Inspection, at: Visit) -> None:
    """Finds the code blocks, data tables, headings and captions that a tag alone does not mark."""
    if at.action in ("note", "inline"):
        return
    role, style = page.roles.get(at.node), at.keys.get("style", "")
    if at.tag == "sup":
        page.fixes.superscripts.append(at.node)
    elif at.effect != BLOCK and (at.traits & BOX or (style and vocabulary.BOX_STYLE.search(style))):
        page.fixes.boxes.add(at.node)
    gutters = code.gutter_cells(at.element) if at.tag == "table" and at.within != "table" else None
    if gutters:
        page.gutters.update(gutters)
        page.singled_out.update(gutters)
    if at.within == "code" or at.within == "table":
        if role == "row" or role in tables.CELL_ROLES:
            at.effect = BLOCK
        return
    if (gutters and at.effect == BLOCK) or _is_code(page, at, style):
        page.kinds[at.node] = "code"
    elif at.tag == "table":
        _read_table(page, at)
    elif role in ("table", "grid") and tables.is_aria_table(at.element):
        page.kinds[at.node] = "table"
    elif role == "heading" and not at.within and at.effect <= CONTEXTUAL:
        page.kinds[at.node] = "heading"
    elif at.traits & CAPTION and (at.effect == BLOCK or (at.effect == CONTEXTUAL and not at.within)):
        page.kinds[at.node] = "caption"
    if at.node in page.kinds:
        at.effect = BLOCK


def _is_code(page: Inspection, at: Visit, style: str) -> bool:
    if at.effect == BLOCK:
        if at.traits & CODE or code.is_styled_as_code(style):
            return True
        if (at.traits & LISTING or code.is_monospaced(style)) and code.is_listing(at.element):
            return True
        if at.tag == "div" and (at.traits & LINE or at.parent in page.listings):
            if at.parent not in page.listings:
                listing = at.element.getparent()
                page.listings[at.parent] = at.parent > 0 and listing is not None and code.is_listing(listing)
                page.fixes.listings += [at.parent] * page.listings[at.parent]
            return page.listings[at.parent]
    if at.tag == "code":
        return not at.within and code.is_code_block(at.element)
    return at.tag in vocabulary.CODE_TAGS


def _read_table(page: Inspection, at: Visit) -> None:
    if lines := tables.written_lines(at.element):  # a signature is one line, and equations are one a row
        rows = () if lines == "signature" else ("tr", "tbody")
        page.arranger.assign(
            [part for part in at.element.iterdescendants("*") if part.tag not in rows], "inline"
        )
        page.fixes.signatures += [at.node] * (lines == "signature")
    elif tables.is_data_table(at.element):
        page.kinds[at.node] = "table"


def arrangement(page: Inspection, at: Visit) -> None:
    if at.effect <= CONTEXTUAL:
        style = at.keys.get("style", "")
        page.arranger.compose(at.element, at.node, at.tag, style, at.traits, at.within, at.action)


def shadow_host(page: Inspection, at: Visit) -> None:
    if page.shadow_roots and at.element in page.shadow_roots:
        rest = page.composition.open_shadow_root(at.node, at.element, page.shadow_roots[at.element])
        page.arranger.assign([rest], "unslotted")
