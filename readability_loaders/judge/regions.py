"""Decides where the content is: first its regions, and then the blocks in the light of them.

The content model's mistakes belong at the edges of a region, never in the middle. So inside one, a block has
the benefit of the doubt, unless the role model takes it for something else. Blocks that belong together, such
as the items of a list, are then decided together.
"""

import numpy as np

from readability_loaders.judge.decoding import decode, log_odds
from readability_loaders.learned.columns import nearest
from readability_loaders.learned.element_names import GROUPS
from readability_loaders.learned.evidence import Evidence
from readability_loaders.learned.features import PageInputs
from readability_loaders.learned.models import Scores
from readability_loaders.page.model import Floats, Ints, Mask

T = dict(
    sure=0.8,
    run=0.5,
    body=0.5,
    man=2.0,
    manbody=2.0,
    inset=1.0,
    lst=1.0,
    sib=0.2,
    manlo=-1.0,
    other=0.5,
    fit=0.8,
    lk=0.0,
    mlk=0.0,
    head=2.0,
    nohead=1.5,
    cap=3,
    pb=0.0,
    pc=0.0,
    oc=0.0,
    ob=1.0,
    small=600,
    pbox=0.5,
    plist=1.0,
    pcolon=1.0,
    alone=0.85,
)

_NAVIGATION = [GROUPS.index(group) for group in ("tag_nav", "name_trail")]


def page_threshold(probabilities: Floats, lengths: Ints, keep_threshold: float) -> float:
    """The option's value where the page is clear, and less where nothing on it stands out.

    A block improves the expected F1 exactly when its probability is over half of that F1.
    """
    order = np.argsort(-probabilities, kind="stable")
    content = (probabilities * lengths)[order].cumsum()
    if not len(content):
        return keep_threshold
    best = float((2 * content / (lengths[order].cumsum() + content[-1])).max())
    return min(keep_threshold * best, float(probabilities.max()))


def content_margins(inputs: PageInputs, scores: Scores, threshold: float) -> Floats:
    evidence, p = inputs.evidence, scores.probabilities
    size = len(p)
    margins = log_odds(p) - log_odds(threshold)
    is_sure = (p > max(T["sure"], threshold)) & ~evidence.is_heading
    before, after = nearest(is_sure)
    in_run = (before >= 0) & (after < size)
    containers = evidence.containers
    content = evidence.sizes * p
    held, length = containers.totals(np.array([content, evidence.sizes]))
    fits = 2 * held / (length + content.sum())
    body = fits.argmax()
    in_body = np.zeros(size, bool)
    in_body[containers.starts[body] : containers.stops[body]] = fits[body] > T["fit"]
    manual = float(np.clip(1 - scores.manual_odds / T["manlo"], 0, 1))
    bonus = in_run * (T["run"] + manual * T["man"]) + in_body * (T["body"] + manual * T["manbody"])
    bonus = bonus * (1 - (T["mlk"] if manual else T["lk"]) * evidence.link_densities)
    bonus += T["inset"] * (in_run & evidence.is_kind("code", "table", "quote", "caption"))
    bonus *= np.clip(1 - (scores.roles.other + scores.roles.promo) / T["other"], 0, 1)
    bonus[(inputs.name_groups[_NAVIGATION] > 1.5).any(axis=0)] = 0
    return margins + bonus


def ties_between(evidence: Evidence) -> Floats:
    containers = evidence.containers
    near = containers.around[0]
    is_item = evidence.is_kind("list_item", "term", "definition")
    nxt = lambda a: np.roll(a, -1)
    same = near == nxt(near)
    nested = (
        same
        | (containers.around[1] == nxt(near))
        | (near == nxt(containers.around[1]))
        | (containers.around[2] == nxt(near))
        | (near == nxt(containers.around[2]))
    )
    ties = T["sib"] * (same & ~evidence.is_heading & ~nxt(evidence.is_heading))
    ties += T["lst"] * (is_item & nxt(is_item) & nested)
    ties += T["cap"] * (same & evidence.is_kind("caption") & nxt(evidence.is_kind("table")))
    return ties


def has_text_under(evidence: Evidence, kept: Mask) -> Mask:
    is_heading, levels = evidence.is_heading, evidence.holder_tags
    section_ends = np.zeros_like(levels)
    for level in np.unique(levels[is_heading]):
        ours = is_heading & (levels == level)
        section_ends[ours] = nearest(is_heading & (levels <= level))[1][ours]
    text = nearest(kept & ~is_heading)[1]
    return text < section_ends, text - np.arange(len(text))


def decide_regions(inputs, scores, roles, marks, threshold):
    margins = content_margins(inputs, scores, threshold)
    marks.kept[:] = decode(margins, ties_between(inputs.evidence))
    marks.kept[[*inputs.metadata.title_blocks, *inputs.metadata.byline_blocks]] = False


def decide_headings(inputs, marks, threshold):
    evidence, p = inputs.evidence, marks.confidences
    if not evidence.is_heading.any():
        return
    has, distance = has_text_under(evidence, marks.kept)
    margins = log_odds(p) - log_odds(threshold)
    H = evidence.is_heading
    orphaned = H & ~has & (distance > 1) & (margins < T["nohead"])
    if (marks.kept & ~H).sum() > (marks.kept & orphaned).sum():
        marks.kept[orphaned] = False
    marks.kept[
        H & has & (distance <= 2) & (margins > -T["head"]) & (T.get("hp", 0) | ~is_promo(marks.roles))
    ] = True


from readability_loaders.roles import is_promo
