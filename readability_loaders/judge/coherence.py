"""Makes the model's verdicts on single blocks fit together: whole lists, and headings with their sections."""

import numpy as np

from readability_loaders.learned.columns import group_totals, nearest
from readability_loaders.learned.reading import KIND_CODES, Reading
from readability_loaders.page.marks import Marks
from readability_loaders.page.model import Floats, Mask, Page
from readability_loaders.reasons import Code

_ITEM_KINDS = [KIND_CODES[kind] for kind in ("list_item", "term", "definition")]
_BLOCKS_AN_ITEM = 2.5
"""A list with more is one of cards or posts, each with furniture of its own, and is not judged as one."""
_LEAST_FOR_HEADING = 0.04
"""A heading that the model is surer about is furniture, such as "Advertisement", whatever follows it."""
_SURE_HEADING = 0.85
"""One that it is this sure of is an entry in its own right, as in a listing."""


def keep_lists_whole(page: Page, reading: Reading, marks: Marks, threshold: float) -> None:
    lists = page.tagged("ul", "ol", "dl")
    is_item = np.isin(reading.kinds, _ITEM_KINDS)
    if not (len(lists) and is_item.any()):
        return
    firsts = np.searchsorted(page.starts, page.first_pieces[lists])
    stops = np.searchsorted(page.starts, page.end_pieces[lists])
    items = page.tagged("li", "dt", "dd")
    is_plain = stops - firsts <= _BLOCKS_AN_ITEM * (
        items.searchsorted(page.ends[lists]) - items.searchsorted(lists)
    )
    firsts, stops = firsts[is_plain], stops[is_plain]
    if not len(firsts):
        return
    # A nested list goes with the outermost plain one.
    reach = np.maximum.accumulate(stops)
    outermost = np.concatenate([[True], firsts[1:] >= reach[:-1]])
    here = np.arange(len(is_item))
    groups = firsts[outermost].searchsorted(here, side="right")
    inside = here < np.concatenate([[0], stops[outermost]])[groups]
    sizes = reading.sizes * inside
    chances = group_totals(groups, sizes * marks.confidences) / (group_totals(groups, sizes) + 1e-9)
    _overrule(marks, inside, chances >= threshold, Code.WITH_GROUP, list_probability=chances)


def keep_headings_with_sections(page: Page, reading: Reading, marks: Marks) -> None:
    is_heading = reading.is_heading
    if not is_heading.any():
        return
    here = np.arange(len(is_heading))
    _, text = nearest(~is_heading)
    _, next_kept = nearest(marks.kept & ~is_heading)
    opens_kept_text = (next_kept == text) & (text < len(here)) & (text - here <= 2)
    rescued = is_heading & opens_kept_text & (marks.confidences > _LEAST_FOR_HEADING)
    _overrule(marks, rescued, rescued, Code.WITH_SECTION)

    section_ends = np.full(len(here), len(here))
    for level in np.unique(reading.holder_tags[is_heading]):
        ours = is_heading & (reading.holder_tags == level)
        section_ends[ours] = nearest(is_heading & (reading.holder_tags <= level))[1][ours]
    orphaned = (
        is_heading & ~opens_kept_text & (next_kept >= section_ends) & (marks.confidences < _SURE_HEADING)
    )
    if (marks.kept & ~is_heading).sum() > (marks.kept & orphaned).sum():
        _overrule(marks, orphaned, ~orphaned, Code.WITH_SECTION)


def keep_captions_with_tables(reading: Reading, marks: Marks) -> None:
    captions = np.zeros_like(marks.kept)
    captions[:-1] = (reading.kinds[:-1] == KIND_CODES["caption"]) & (reading.kinds[1:] == KIND_CODES["table"])
    _overrule(marks, captions, np.roll(marks.kept, -1), Code.WITH_GROUP)


def _overrule(marks: Marks, blocks: Mask, keep: Mask, code: Code, **details: Floats) -> None:
    changed = blocks & (keep != marks.kept)
    marks.decide(changed & keep, code, keep=True, probability=marks.confidences, **details)
    marks.decide(changed & ~keep, code, keep=False, probability=marks.confidences, **details)
