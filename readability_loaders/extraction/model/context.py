"""The second stage's features: what the first stage made of the rest of the page."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from readability_loaders.extraction.kernels import (
    for_all,
    group_totals,
    nearest,
    neighbours,
    running_totals,
    stack,
    window_means,
)
from readability_loaders.extraction.model.columns import Features
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.model.table import Groups
from readability_loaders.extraction.page.arrays import Floats

_SURE = 0.7
_PARAGRAPH = 60
_RARE = 0.6


@dataclass
class ContextInputs:
    """What these features are computed from, and the steps that several of them share."""

    evidence: Evidence
    term_rarities: Floats
    probabilities: Floats
    """By block: that it is content, by the first stage."""

    @cached_property
    def content(self) -> Floats:
        """By block: the characters of content that it can be expected to have."""
        return self.evidence.sizes * self.probabilities

    @cached_property
    def total(self) -> float:
        return float(self.content.sum()) + 1

    @cached_property
    def cohesion(self) -> Features:
        """How many of a block's rarer words the rest of the content has, and how many only boilerplate."""
        prose, probabilities = self.evidence.prose, self.probabilities
        own = probabilities[prose.term_blocks]
        shared = np.minimum(prose.by_term(probabilities)[prose.term_ids] - own, 1)
        elsewhere = np.minimum(prose.by_term(1 - probabilities)[prose.term_ids] - (1 - own), 1)
        del own
        # In a language that the lexicon hardly knows, a word in a third of the paragraphs is still not rare.
        weights = (self.evidence.sizes > _PARAGRAPH) * probabilities
        paragraphs = float(weights.sum())
        spread = prose.by_term(weights) / (paragraphs + 6)
        rarity = (self.term_rarities * np.maximum(1 - spread, 0))[prose.term_ids]
        whole = prose.by_block(rarity) + 0.5
        cohesion = prose.by_block(rarity * shared) / whole
        rare = rarity > _RARE
        rare_shared = prose.by_block(rare * shared)
        typical = float(weights @ cohesion) / (paragraphs + 0.1)
        return {
            "own": cohesion,
            "against_typical": stack(cohesion - typical, cohesion / (typical + 0.05)),
            "rare_shared": stack(rare_shared, rare_shared / (prose.by_block(rare) + 1)),
            "only_elsewhere": prose.by_block(rarity * elsewhere * (1 - shared)) / whole,
        }


def _first_stage(inputs: ContextInputs) -> Features:
    probabilities, sizes, total = inputs.probabilities, inputs.evidence.sizes, inputs.total
    return {
        "own": probabilities,
        "neighbours": neighbours(probabilities, 2),
        "window": window_means(probabilities, sizes, (3, 10)),
        "page": for_all(
            len(sizes), total, total / sizes.sum(), float(inputs.content @ probabilities) / total
        ),
    }


def _body(inputs: ContextInputs) -> Features:
    """How much content the containers around the block hold, and where it stands relative to the body.

    A container's fit is the F1 that it would score if it were the whole extraction. The body is the container
    with the best fit.
    """
    containers, sizes = inputs.evidence.containers, inputs.evidence.sizes
    content, total, around = inputs.content, inputs.total, containers.around
    held, length = containers.totals(stack(content, sizes))
    fits = 2 * held / (length + total)
    body = int(fits.argmax())
    here = np.arange(len(sizes))
    holds_body = containers.holding(containers.starts[body], containers.stops[body] - 1)
    return {
        "others_around": (held[around] - content) / (length[around] - sizes + 1),
        "share_around": held[around[:4]] / total,
        "worst_around": containers.least(np.where(held < total / 2, held / length, 1)),
        "best_fit": containers.most(fits) / max(fits[body], 1e-9),
        "fit": for_all(len(sizes), fits[body]),
        "from_edges": stack(here - containers.starts[body], containers.stops[body] - 1 - here),
        "shared_container": containers.least(np.where(holds_body, length, length[0])) / length[body],
        "level": np.where(around == body, np.arange(len(around))[:, None], len(around)).min(axis=0),
    }


def _sequence(inputs: ContextInputs) -> Features:
    """The content before and after the block, and in its section."""
    evidence, probabilities, content = inputs.evidence, inputs.probabilities, inputs.content
    sizes = evidence.sizes
    size = len(sizes)
    here = np.arange(size)
    running, length = running_totals(stack(content, sizes))
    last, following = nearest((probabilities > _SURE) & (sizes > _PARAGRAPH))
    sections = evidence.is_heading.cumsum()
    last_heading, _ = nearest(evidence.is_heading)
    others = group_totals(sections, sizes) - sizes
    return {
        "content_before": running[:-1] / inputs.total,
        "content_after": (running[-1] - running[1:]) / inputs.total,
        "since_headline": running[:-1] - running[max(evidence.headline, 0)],
        "to_content": stack(
            np.where(last < 0, 999, here - last), np.where(following < size, following - here, 999)
        ),
        "gap_to_content": stack(length[:-1] - length[last + 1], length[following] - length[1:]),
        "section": (group_totals(sections, content) - content) / (others + 1),
        "section_length": others,
        "heading": np.where(last_heading < 0, -1, probabilities[last_heading]),
    }


def _family(inputs: ContextInputs) -> Features:
    """The content in the other blocks that have the same markup, or the same text."""
    evidence, content = inputs.evidence, inputs.content
    groups = [*evidence.families, evidence.copies]
    theirs = np.array([group_totals(group, content) for group in groups]) - content
    length = np.array([group_totals(group, evidence.sizes) for group in groups]) - evidence.sizes
    return {"others": np.where(length > 0, theirs / (length + 1e-6), -1), "share": theirs[:3] / inputs.total}


def _record(inputs: ContextInputs) -> Features:
    """The first stage's mean for the rest of the block's record, or -1 for a block that is in none."""
    records, weights = inputs.evidence.records, np.sqrt(inputs.evidence.sizes)
    own = weights * inputs.probabilities
    rest = group_totals(records, weights) - weights
    return {"others": np.where(rest > 0, (group_totals(records, own) - own) / (rest + 1e-6), -1)}


CONTEXT_FEATURES: Groups[ContextInputs] = {
    "first_stage": _first_stage,
    "body": _body,
    "sequence": _sequence,
    "family": _family,
    "record": _record,
    "cohesion": lambda inputs: inputs.cohesion,
}
