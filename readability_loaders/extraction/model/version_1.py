"""What a model file of format 1 relies on. It names no features, so their order here must never change."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from readability_loaders.extraction.kernels import for_all, neighbours, prefix_sums
from readability_loaders.extraction.model.columns import Features
from readability_loaders.extraction.model.features import PageInputs
from readability_loaders.extraction.model.lexicon import WordInputs
from readability_loaders.extraction.model.table import Groups

# Each entry is a feature, or an array and a range of its rows.
_LAYOUT = """
    text.own.0-3 text.kind text.is_heading text.words text.capitalised text.characters.0-13
    text.first_character text.ends_sentence text.unlinked_length text.pieces inline.shares.0-5
    text.neighbours.0-7 window.links.0-1 window.length.0-1 place.position.0-2 place.from_headline.0-2
    place.to_prose.0-1 place.to_heading place.heading_tag place.elements_between.0-1 place.same_container.0-1
    place.wrappers containers.around.0-19 containers.near.0-9 elements.own.0-1 elements.near.0-13
    containers.from_edges.0-3 containers.most_linked names.groups.0-47 landmarks.inside.0-1
    landmarks.since_headline.0-3 landmarks.before_comments.0-1 landmarks.beside_copy repetition.families.0-11
    repetition.twins.0-3 repetition.twins_share.0-3 repetition.records_share repetition.copies
    repetition.since_copy rules.origin rules.kept rules.kept_before rules.unlikely rules.scores.0-2
    rules.best_score place.byline_or_headline text.is_caption page.text.0-4 rules.kept_share page.metadata.0-2
    page.names.0-2 page.declared.0-4

    page_type.odds.0-6 rare_words.page wording.own promo_words.own wording.neighbours.0-0
    promo_words.neighbours.0-0 wording.neighbours.1-1 promo_words.neighbours.1-1 wording.heading
    wording.containers.0-2 promo_words.containers.0-2 wording.openings.0-2 name_odds.around.0-4
    name_odds.worst name_odds.best rare_words.in_labels.0-2 rare_words.of_labels.0-2 rare_words.own

    first_stage.own first_stage.neighbours.0-3 first_stage.window.0-3 body.others_around.0-4
    body.share_around.0-3 body.worst_around body.best_fit body.fit body.from_edges.0-1 body.shared_container
    body.level sequence.content_before sequence.content_after sequence.since_headline sequence.to_content.0-1
    sequence.gap_to_content.0-1 sequence.section sequence.section_length sequence.heading family.others.0-3
    family.share.0-2 cohesion.own cohesion.against_typical.0-1 cohesion.rare_shared.0-1
    cohesion.only_elsewhere first_stage.page.0-2
"""


def renamed(arrays: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    """The file's arrays under the paths that later formats use."""
    found = {}
    for path, array in arrays.items():
        part, _, name = path.partition(".")
        part = part.replace("_look", "_stage")
        found[f"content.{part}.{name.replace('pitch', 'promo')}"] = array
    names = np.array(_feature_names())
    return found | {"content.first_stage.names": names, "content.second_stage.names": names}


def _feature_names() -> list[str]:
    names = []
    for entry in _LAYOUT.split():
        group, array, rows = [*entry.split("."), "0-0"][:3]
        first, last = map(int, rows.split("-"))
        names += [f"{group}.{array}.{row}" for row in range(first, last + 1)]
    return names


def _promo_words(inputs: WordInputs) -> Features:
    containers, sizes = inputs.evidence.containers, inputs.evidence.sizes
    odds = inputs.evidence.prose.phrases.score(inputs.lexicon.promo)
    length, total = containers.totals(np.array([sizes, sizes * odds]))
    return {
        "own": odds,
        "neighbours": neighbours(odds),
        "containers": (total / length)[containers.around[:3]],
    }


def _rules(inputs: PageInputs) -> Features:
    """What Readability's algorithm made of the block."""
    page, containers, findings = inputs.page, inputs.evidence.containers, inputs.findings()
    marks = findings.marks
    scores = np.zeros(len(containers.tops))
    np.maximum.at(scores, containers.of_member, findings.scores[containers.members])
    scores /= max(scores.max(), 1)
    kept_before = prefix_sums(marks.kept * page.lengths)
    return {
        "origin": marks.origins,
        "kept": marks.kept,
        "kept_before": kept_before[:-1] / max(kept_before[-1], 1),
        "kept_share": for_all(len(page.texts), float(inputs.block_shares @ marks.kept)),
        "unlikely": findings.unlikely[page.nodes],
        "scores": scores[containers.around[:3]],
        "best_score": containers.most(scores),
    }


RULE_FEATURES: Groups[PageInputs] = {"rules": _rules}
PROMO_WORD_FEATURES: Groups[WordInputs] = {"promo_words": _promo_words}
