"""Makes the model's verdicts on single blocks fit together: whole lists, and headings with their sections."""

import numpy as np

from readability_loaders.extraction.kernels import group_totals, nearest
from readability_loaders.extraction.model.evidence import KIND_CODES, Evidence
from readability_loaders.extraction.model.hashed_words import STOP
from readability_loaders.extraction.page.arrays import Floats, Mask, Page
from readability_loaders.extraction.page.marks import Marks
from readability_loaders.reasons import Code

_ITEM_KINDS = [KIND_CODES[kind] for kind in ("list_item", "term", "definition")]
_INSET_KINDS = [KIND_CODES[kind] for kind in ("table", "code", "caption", "quote")]
_BLOCKS_AN_ITEM = 2.5
"""A list with more is one of cards or posts, each with boilerplate of its own, and is not judged as one."""
# Under these probabilities a block is boilerplate whatever is around it, like "Advertisement" or "Reply".
_LEAST_FOR_HEADING = 0.1
_LEAST_FOR_PEER_HEADING = 0.03
_LEAST_FOR_INSET = 0.1
_LEAST_FOR_ITEM = 0.03
_LEAST_FOR_SECTION = 0.2
_DOUBT = 0.2
"""How near to the threshold a probability is in doubt."""
_SURE = 0.8
_RUN_ON = 0.25
"""How far under the threshold the text between two sure blocks may fall."""
_SURE_HEADING = 0.7
_HEADING_ALONE = 0.85
"""A heading over this is an entry in its own right, as in a listing."""
_LONGEST_LABEL = 25
"""Characters of a link, such as "Edit", that may stand between a heading and its text."""


def make_coherent(page: Page, evidence: Evidence, marks: Marks, threshold: float, is_promo: Mask) -> None:
    _keep_passages_whole(evidence, marks, threshold, is_promo)
    _keep_text_that_runs_on(evidence, marks, threshold, is_promo)
    _keep_sections_of_sure_headings(evidence, marks)
    _keep_lists_whole(page, evidence, marks, threshold)
    _keep_tables_code_and_quotes(evidence, marks)
    if evidence.is_heading.any():
        opens_text = _keep_headings_of_kept_text(evidence, marks)
        _drop_headings_of_nothing(evidence, marks, opens_text)


def _keep_passages_whole(evidence: Evidence, marks: Marks, threshold: float, is_promo: Mask) -> None:
    """A sentence in doubt goes with the others in its container, unless it clearly promotes something."""
    is_sentence = (evidence.kinds == KIND_CODES["paragraph"]) & (evidence.prose.last_kinds == STOP)
    is_sentence &= ~is_promo & (evidence.link_densities < 0.3)
    sizes, passages = evidence.sizes * is_sentence, evidence.families[2]
    probabilities = group_totals(passages, sizes * marks.confidences) / (group_totals(passages, sizes) + 1e-9)
    in_doubt = is_sentence & (np.abs(marks.confidences - threshold) < _DOUBT)
    _overrule(marks, in_doubt, probabilities >= threshold, Code.WITH_GROUP, group_probability=probabilities)


def _keep_text_that_runs_on(evidence: Evidence, marks: Marks, threshold: float, is_promo: Mask) -> None:
    """Doubtful text stays where the article runs through it unbroken, from one sure block to another."""
    probabilities = marks.confidences
    is_sure = probabilities > max(_SURE, threshold)
    may_stay = (probabilities > threshold - _RUN_ON) & (evidence.link_densities < 0.5) & ~is_promo
    before, after = nearest(is_sure | ~(may_stay | marks.kept))
    sure = np.append(is_sure, False)  # past either end
    rescued = may_stay & sure[before] & sure[after]
    _overrule(marks, rescued, rescued, Code.WITH_GROUP)


def _keep_sections_of_sure_headings(evidence: Evidence, marks: Marks) -> None:
    """Amid the article, a section that is nothing but a list of links still belongs to it."""
    is_heading, probabilities = evidence.is_heading, marks.confidences
    sections = is_heading.cumsum()
    is_sure = group_totals(sections, is_heading & (probabilities > _SURE_HEADING) & marks.kept) > 0
    is_empty = group_totals(sections, marks.kept & ~is_heading) == 0
    before, after = nearest(marks.kept & ~is_heading)
    amid = (before >= 0) & (after < len(probabilities))
    rescued = (
        is_sure
        & is_empty
        & amid
        & np.isin(evidence.kinds, _ITEM_KINDS)
        & (probabilities > _LEAST_FOR_SECTION)
    )
    _overrule(marks, rescued, rescued, Code.WITH_SECTION)


def _keep_lists_whole(page: Page, evidence: Evidence, marks: Marks, threshold: float) -> None:
    lists, items = page.tagged("ul", "ol", "dl"), page.tagged("li", "dt", "dd")
    firsts = np.searchsorted(page.starts, page.first_pieces[lists])
    stops = np.searchsorted(page.starts, page.end_pieces[lists])
    counts = items.searchsorted(page.ends[lists]) - items.searchsorted(lists)
    is_plain = (stops > firsts) & (stops - firsts <= _BLOCKS_AN_ITEM * counts)
    firsts, stops = firsts[is_plain], stops[is_plain]
    if not len(firsts):
        return
    # A nested list goes with the outermost plain one.
    outermost = np.concatenate([[True], firsts[1:] >= np.maximum.accumulate(stops)[:-1]])
    here = np.arange(len(marks.kept))
    groups = firsts[outermost].searchsorted(here, side="right")
    inside = here < np.concatenate([[0], stops[outermost]])[groups]
    sizes = evidence.sizes * inside
    total = group_totals(groups, sizes) + 1e-9
    probabilities = group_totals(groups, sizes * marks.confidences) / total
    kept = group_totals(groups, sizes * marks.kept)
    is_all_there_is = (kept > 0) & ~(marks.kept & ~inside & ~evidence.is_heading).any()
    keep = (probabilities >= threshold) | (kept > total / 2) | is_all_there_is
    inside &= marks.confidences >= _LEAST_FOR_ITEM
    _overrule(marks, inside, keep, Code.WITH_GROUP, group_probability=probabilities)


def _keep_tables_code_and_quotes(evidence: Evidence, marks: Marks) -> None:
    """A table, code, a caption or a quote between kept blocks stays. A table's caption goes with it."""
    is_inset = np.isin(evidence.kinds, _INSET_KINDS)
    if not is_inset.any():
        return
    before, after = nearest(~is_inset)
    kept = np.append(marks.kept, False)  # past either end
    likely = (marks.confidences > _LEAST_FOR_INSET) & (evidence.link_densities < 0.5)
    rescued = is_inset & kept[before] & kept[after] & likely
    _overrule(marks, rescued, rescued, Code.WITH_GROUP)
    captions = np.zeros_like(marks.kept)
    captions[:-1] = (evidence.kinds[:-1] == KIND_CODES["caption"]) & (
        evidence.kinds[1:] == KIND_CODES["table"]
    )
    captions[:-1] &= evidence.containers.around[0][:-1] == evidence.containers.around[0][1:]
    _overrule(marks, captions, np.roll(marks.kept, -1), Code.WITH_GROUP)


def _keep_headings_of_kept_text(evidence: Evidence, marks: Marks) -> Mask:
    is_heading, container = evidence.is_heading, evidence.containers.around[0]
    is_label = (
        np.roll(is_heading, 1) & (container == np.roll(container, 1)) & (evidence.lengths < _LONGEST_LABEL)
    )
    _, text = nearest(~is_heading & (marks.kept | ~is_label))
    opens_text: Mask = is_heading & np.append(marks.kept, False)[text] & (text - np.arange(len(text)) <= 2)
    has_kept_peer = group_totals(evidence.holder_tags, is_heading & marks.kept) > 0
    least = np.where(has_kept_peer, _LEAST_FOR_PEER_HEADING, _LEAST_FOR_HEADING)
    rescued = opens_text & (marks.confidences > least)
    _overrule(marks, rescued, rescued, Code.WITH_SECTION)
    return opens_text


def _drop_headings_of_nothing(evidence: Evidence, marks: Marks, opens_text: Mask) -> None:
    is_heading, levels = evidence.is_heading, evidence.holder_tags
    kept_text = marks.kept & ~is_heading
    section_ends = np.zeros_like(levels)
    for level in np.unique(levels[is_heading]):
        ours = is_heading & (levels == level)
        section_ends[ours] = nearest(is_heading & (levels <= level))[1][ours]
    orphaned = is_heading & ~opens_text & (nearest(kept_text)[1] >= section_ends)
    orphaned &= marks.confidences < _HEADING_ALONE
    if kept_text.sum() > (marks.kept & orphaned).sum():  # or else the page is a list of titles
        _overrule(marks, orphaned, ~orphaned, Code.WITH_SECTION)


def _overrule(marks: Marks, blocks: Mask, keep: Mask, code: Code, **details: Floats) -> None:
    changed = blocks & (keep != marks.kept)
    marks.decide(changed & keep, code, keep=True, probability=marks.confidences, **details)
    marks.decide(changed & ~keep, code, keep=False, probability=marks.confidences, **details)
