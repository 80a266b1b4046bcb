"""The learned engine: the model's probabilities turned into verdicts that a person can follow."""

from dataclasses import replace

import numpy as np

from readability_loaders.judge.coherence import make_coherent
from readability_loaders.learned.columns import stack
from readability_loaders.learned.features import page_features
from readability_loaders.learned.markup import GROUPS
from readability_loaders.learned.model import Scores, model_at
from readability_loaders.learned.reading import KIND_CODES, Reading
from readability_loaders.metadata import Metadata
from readability_loaders.options import Options
from readability_loaders.page.marks import OUTSIDE, SIBLING, Marks, Reasons
from readability_loaders.page.model import Floats, Ints, Mask, Page
from readability_loaders.reasons import Code
from readability_loaders.rules import Findings

_FURNITURE = {
    "comments": ("name_comments",),
    "related links": ("name_related",),
    "sharing": ("name_social",),
    "advert": ("name_advert",),
    "promo box": ("name_promo",),
    "overlay": ("name_overlay",),
    "navigation": ("name_navigation", "name_trail", "tag_nav"),
    "footer": ("name_footer", "tag_footer"),
    "sidebar": ("name_sidebar", "tag_aside"),
    "header": ("name_header", "tag_header"),
}
"""What to call the surroundings of a dropped block, the most telling first."""
_FURNITURE_NAMES = np.array([name for name, groups in _FURNITURE.items() for _ in groups])
_FURNITURE_ROWS = [GROUPS.index(group) for groups in _FURNITURE.values() for group in groups]
_SHORTEST_PITCH = 40
_LIKELY_PITCH, _CLEAR_PITCH, _PLAIN_PITCH = 0.5, 0.8, 0.97
_OFF_TOPIC = 0.1
_SURE = 0.9
_PITCH_MARGIN = 0.35
"""Added to a suspect's threshold. Many references keep a pitch, so the model is lenient."""
_NOT_A_FORUM = -2.5
"""Log odds. A thread taken for comments is a page lost, so there must be little doubt."""

_SHORTEST_COMMENTED_ARTICLE = 250


def judge_by_model(page: Page, metadata: Metadata, findings: Findings, options: Options) -> Marks:
    reading = Reading.of(page, metadata)
    features = page_features(page, metadata, findings, reading)
    furniture, matrix = features["groups"][_FURNITURE_ROWS], stack(features)
    del features  # twice the size of the matrix, which counts on a huge page
    scores = model_at(options.model).score(reading, matrix)
    chances = scores.chances
    is_text = np.ones(len(chances), dtype=bool)
    is_text[[*metadata.title_blocks, *metadata.byline_blocks]] = False
    threshold = page_threshold(chances[is_text], page.lengths[is_text], options.keep_threshold)
    suspects = _suspected_pitches(reading, scores)
    marks = replace(
        findings.marks,
        kept=chances >= threshold + _PITCH_MARGIN * suspects,
        confidences=chances,
        reasons=Reasons(len(chances), Code.CONTENT, probability=chances, length=page.lengths),
    )
    _give_reasons(page, marks, scores, furniture)
    marks.kept[~is_text] = False
    make_coherent(page, reading, marks, threshold, suspects | (scores.pitch >= _CLEAR_PITCH))
    if scores.forum_odds < _NOT_A_FORUM and reading.headline >= 0:
        _drop_comments(reading, marks)
    return marks


def _suspected_pitches(reading: Reading, scores: Scores) -> Mask:
    """Paragraphs that plainly pitch something off the subject, or probably do and stand apart."""
    is_paragraph = (reading.kinds == KIND_CODES["paragraph"]) & (reading.lengths >= _SHORTEST_PITCH)
    is_plain = (scores.pitch > _PLAIN_PITCH) & (scores.cohesion < _OFF_TOPIC)
    is_stray = (scores.pitch > _LIKELY_PITCH) & _stands_apart(reading, scores.chances)
    suspects: Mask = is_paragraph & (is_plain | is_stray)
    return suspects


def _stands_apart(reading: Reading, chances: Floats) -> Mask:
    """Outside the smallest box that has the headline and all that the model is sure of."""
    boxes, sure = reading.boxes, np.flatnonzero(chances > _SURE)
    apart = np.zeros(len(chances), dtype=bool)
    if reading.headline >= 0 and len(sure):
        holds = boxes.holding(reading.headline, sure[0], sure[-1])
        apart[: boxes.starts[holds].max()] = apart[boxes.stops[holds].min() :] = True
    return apart


def _drop_comments(reading: Reading, marks: Marks) -> None:
    """Under an article, comments are not content, however much longer than it they are."""
    boxes = reading.boxes
    is_named = reading.markup.box_groups[:, GROUPS.index("name_comments")] > 0
    in_comments = boxes.inherit(is_named & (boxes.starts > reading.headline), np.maximum)
    is_prose = marks.kept & ~in_comments & ~reading.is_heading & (reading.link_densities < 0.5)
    below_article = (reading.lengths * is_prose).cumsum() >= _SHORTEST_COMMENTED_ARTICLE
    marks.decide(marks.kept & in_comments & below_article, Code.COMMENT, keep=False)


def page_threshold(chances: Floats, lengths: Ints, keep_threshold: float) -> float:
    """The option's value where the page is clear, and less where nothing on it stands out.

    A block improves the expected F1 exactly when its probability is over half of that F1.
    """
    order = np.argsort(-chances, kind="stable")
    content = (chances * lengths)[order].cumsum()
    if not len(content):
        return keep_threshold
    best = float((2 * content / (lengths[order].cumsum() + content[-1])).max())
    return min(keep_threshold * best, float(chances.max()))


def _give_reasons(page: Page, marks: Marks, scores: Scores, furniture: Floats) -> None:
    give, dropped = marks.reasons.give, ~marks.kept
    numbers = {"probability": scores.chances, "length": page.lengths, "link_density": page.link_densities}
    wording = {**numbers, "pitch": scores.pitch, "cohesion": scores.cohesion}
    linked = page.link_densities > 0.5
    give(dropped, Code.BOILERPLATE, **numbers)
    give(dropped & linked, Code.LINKS, **numbers)
    surroundings = furniture > 1.5  # in a box of that name with under half of the page's prose
    inside = _FURNITURE_NAMES[surroundings.argmax(axis=0)]
    named: Mask = dropped & surroundings.any(axis=0)
    give(named & ~linked, Code.BOILERPLATE, inside=inside, **numbers)
    give(named & linked, Code.LINKS, inside=inside, **numbers)
    is_prose = ~linked & (page.lengths >= _SHORTEST_PITCH)
    pitches = scores.pitch > _LIKELY_PITCH
    give(dropped & is_prose & pitches & ((marks.origins != OUTSIDE) | ~named), Code.PITCH, **wording)
    give(dropped & is_prose & (pitches | ~named) & (marks.origins == SIBLING), Code.SIBLING_PROMO, **wording)
    give(~dropped & (marks.origins == SIBLING), Code.SIBLING_ARTICLE, **wording)
