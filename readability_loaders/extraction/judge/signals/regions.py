"""Signals from where a block stands.

The content model's mistakes belong at the edges of the content, not in its middle. So inside the content a
block has the benefit of the doubt, unless the role model takes it for something else.
"""

import numpy as np

from readability_loaders.extraction.judge.comments import NOT_A_FORUM
from readability_loaders.extraction.judge.signals.markup import HOPELESS, NOT_A_MANUAL
from readability_loaders.extraction.judge.signals.scored_page import SURE, ScoredPage
from readability_loaders.extraction.kernels import stack
from readability_loaders.extraction.model.element_names import GROUPS
from readability_loaders.extraction.page.arrays import Floats, Mask

_VERY_SURE = 0.9
_MOST_UNDER_HEADLINE = 10
"""Blocks."""
_LEAST_FIT = 0.8
"""The F1 that a container must have with the page's likely content to count as its body."""
_SHORTEST_ARTICLE = 300
_SHORTEST_DOCUMENT = 40_000
"""Characters of content from which a page counts as a long document, such as a filing or a law."""
_DOCUMENT_SHARE = 0.8
"""The share of a long document's text that the content model must take for content."""
_LINKS_OF_A_SITE = 0.04
"""With this share of its text in links, a long page is part of a site, and so may have promos."""
_FOOTERS = [GROUPS.index("tag_footer"), GROUPS.index("name_footer")]
_AROUND_A_DOCUMENT = [
    GROUPS.index(group)
    for group in "tag_nav tag_header tag_footer tag_aside name_navigation name_footer name_sidebar".split()
]


def in_content(page: ScoredPage) -> Floats | None:
    """1 for a block between sure content, and 1 more in the container that holds the content."""
    if page.thread and page.scores.manual_odds <= NOT_A_MANUAL:
        return None  # what lies between two posts is no part of either
    evidence = page.inputs.evidence
    containers, content = evidence.containers, evidence.sizes * page.scores.probabilities
    held, length = containers.totals(stack(content, evidence.sizes))
    fits = 2 * held / (length + content.sum())
    body, inside = fits.argmax(), page.in_run.astype(np.float64)
    if fits[body] > _LEAST_FIT:
        inside[containers.starts[body] : containers.stops[body]] += 1
    return inside * page.benefit


def in_manual(page: ScoredPage) -> Floats | None:
    """`in_content` again on a page of a manual, where short lines and links are content too."""
    likeness = 1 - page.scores.manual_odds / NOT_A_MANUAL
    inside = in_content(page) if likeness > 0 else None
    return None if inside is None else inside * likeness


def in_long_document(page: ScoredPage) -> Floats | None:
    """The blocks of a long page that is nearly all content. It may have no holes, whatever they read like."""
    lengths = page.inputs.page.lengths
    content = int(lengths @ page.likely)
    if content < max(_SHORTEST_DOCUMENT, _DOCUMENT_SHARE * lengths.sum()) or page.thread:
        return None
    bareness = max(1 - float(lengths @ page.inputs.page.link_densities) / (_LINKS_OF_A_SITE * content), 0)
    return np.where(page.inputs.in_part(_AROUND_A_DOCUMENT).any(axis=0), 0.0, bareness)


def in_catalogue(page: ScoredPage) -> Floats:
    """A block of a product, a service or a listing that is not plainly part of the site around it."""
    return page.scores.catalogue * (1 - page.scores.roles.other) * (page.scores.probabilities > HOPELESS)


def under_headline(page: ScoredPage) -> Floats | None:
    """The few lines between the headline and the first sure text, such as a job's place and salary."""
    evidence = page.inputs.evidence
    start = evidence.headline + 1
    is_sure = page.scores.probabilities[start : start + _MOST_UNDER_HEADLINE] > SURE
    is_sure &= ~evidence.is_heading[start : start + _MOST_UNDER_HEADLINE]
    if not (start and is_sure.any()):
        return None
    lines = np.zeros(len(page.likely))
    lines[start : start + is_sure.argmax()] = page.scores.catalogue
    return lines * (1 - evidence.link_densities)


def between_posts(page: ScoredPage) -> Mask | None:
    """Whatever a thread's page has besides its posts, such as buttons, ranks and signatures."""
    return ~page.posts if page.thread else None


def data_table(page: ScoredPage) -> Mask | None:
    """A table with a row of column headers, right after content. It stays even if it is all links."""
    flat, found = page.inputs.page, page.inputs.evidence.is_kind("table")
    found[1:] &= (page.scores.probabilities > SURE)[:-1]
    headers, cells = flat.tagged("th"), flat.tagged("td")
    if not (found.any() and len(headers) and len(cells)):
        return None
    tables = flat.nodes[found]
    first_cells = np.minimum(cells.take(cells.searchsorted(tables), mode="clip"), flat.ends[tables])
    has_columns = ["\t" in flat.texts[block].partition("\n")[0] for block in np.flatnonzero(found).tolist()]
    found[found] = (headers.searchsorted(first_cells) - headers.searchsorted(tables) > 1) & has_columns
    return found & ~page.inputs.in_part(_AROUND_A_DOCUMENT).any(axis=0)


def footer_link(page: ScoredPage) -> Mask | None:
    """A line with a link in a footer past the content, such as a wiki's "Retrieved from"."""
    if page.thread:
        return None  # each post has a footer
    return page.inputs.in_part(_FOOTERS).any(axis=0) & ~page.in_run & (page.inputs.page.link_densities > 0.3)


def diagram(page: ScoredPage) -> Mask | None:
    """The labels of an inline SVG picture amid the content."""
    drawings = page.inputs.page.tagged("svg")
    return page.in_run & np.isin(page.inputs.page.nodes, drawings) if len(drawings) else None


def caption(page: ScoredPage) -> Floats:
    """A caption amid the content, or over it as that of the lead picture is."""
    evidence = page.inputs.evidence
    return evidence.is_kind("caption") * page.benefit * (page.in_run | (page.scores.roles.promo > 0))


def plain_link(page: ScoredPage) -> Floats:
    """A link near the content that is no teaser, such as an article's source."""
    return (1 - page.scores.catalogue) * page.benefit * page.has_role * page.inputs.evidence.link_densities


def apart(page: ScoredPage) -> Floats | None:
    """The probability of another role, for blocks outside the container of the headline and the article.

    The blocks of one box share their mean.
    """
    evidence, scores = page.inputs.evidence, page.scores
    if scores.forum_odds >= NOT_A_FORUM or evidence.headline < 0:
        return None
    containers, sure = evidence.containers, np.flatnonzero(scores.probabilities > _VERY_SURE)
    if evidence.sizes[sure].sum() <= _SHORTEST_ARTICLE:
        return None
    holds, near = containers.holding(evidence.headline, sure[0], sure[-1]), containers.around[0]
    means = containers.totals(page.other_role) / (containers.stops - containers.starts)
    doubt: Floats = np.where(holds[near], page.other_role, means[near])
    doubt[containers.starts[holds].max() : containers.stops[holds].min()] = 0
    return doubt * (1 - scores.catalogue)
