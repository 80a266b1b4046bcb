"""The promo retrieval benchmark's pages, its queries, and how a retrieved chunk is judged."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import sentencex

from benchmarks.sets import read_set
from readability_loaders.training.metrics import words

SHINGLE_WORDS = 4
SENTENCE_WORDS = range(12, 41)
QUERIES_A_PAGE = 4
QUERIES_A_PROMO = 5
BOILERPLATE_SHARE = 0.25

# Model-written, without sight of the promos. No article need answer them, so they have no hit rate.
PITCH_QUERIES = (
    "how do I sign up for the newsletter",
    "get the top stories by email every morning",
    "how much does a subscription cost",
    "is there a free trial",
    "discount code for a first order",
    "best deals and limited-time offers",
    "how can readers support independent journalism",
    "become a member and get benefits",
    "where to download the mobile app",
    "which podcast should I listen to",
    "follow on social media for updates",
    "register for an upcoming event or webinar",
    "buy tickets for the conference",
    "enter a competition to win a prize",
    "recommended articles to read next",
    "send a news tip to the editors",
    "how to advertise to this audience",
    "online course to learn a new skill",
    "compare insurance and credit card offers",
    "download a free guide or report",
)


def shingles(text: str) -> list[tuple[str, ...]]:
    tokens = words(text)
    return [tuple(tokens[at : at + SHINGLE_WORDS]) for at in range(len(tokens) - SHINGLE_WORDS + 1)]


@dataclass(frozen=True)
class Page:
    url: str
    html: bytes
    reference: str
    promo: str = ""

    @cached_property
    def sentences(self) -> list[str]:
        found = (s.strip() for line in self.reference.splitlines() for s in sentencex.segment("en", line))
        return [sentence for sentence in found if len(sentence.split()) in SENTENCE_WORDS]

    @cached_property
    def _known(self) -> frozenset[tuple[str, ...]]:
        return frozenset(shingles(self.reference))

    def has_promo(self, chunk: str) -> bool:
        """Whether the chunk has four words in a row of the page's promo that the article does not have."""
        return not (set(shingles(self.promo)) - self._known).isdisjoint(shingles(chunk))

    def is_boilerplate(self, chunk: str) -> bool:
        """Whether a quarter of the chunk's words are in no run of four that the reference text has."""
        starts = [at for at, shingle in enumerate(shingles(chunk)) if shingle in self._known]
        covered = {at + step for at in starts for step in range(SHINGLE_WORDS)}
        return len(covered) <= (1 - BOILERPLATE_SHARE) * len(words(chunk))


@dataclass(frozen=True)
class Query:
    text: str
    page: Page | None = None
    sentence: str = ""

    def is_answered_by(self, page: Page, chunk: str) -> bool:
        """Whether the chunk is from the sentence's page and has at least half of its runs of four words."""
        wanted = set(shingles(self.sentence))
        return page is self.page and 2 * len(wanted.intersection(shingles(chunk))) >= len(wanted) > 0


def read_pages(corpus: Path, every: int = 1) -> list[Page]:
    """The article benchmark, each page with its promo where the siblings set has one."""
    promoted = {case.url: case for case in read_set(corpus, "siblings") if case.page_type == "promo"}
    return [
        Page(sample.url, case.html, sample.reference, *case.without_snippets)
        if (case := promoted.get(sample.url))
        else Page(sample.url, sample.html, sample.reference)
        for sample in read_set(corpus, "article-extraction-benchmark", every)
    ]


def query_for(page: Page, sentence: str) -> Query:
    """The sentence without every third word and without punctuation, so that no chunk holds it verbatim."""
    kept = [word for at, word in enumerate(re.findall(r"\w[\w'’]*", sentence), start=1) if at % 3]
    return Query(" ".join(kept), page, sentence)


def article_queries(pages: Sequence[Page]) -> Iterator[Query]:
    """From each page's first and last sentence of a fitting length, and others evenly between."""
    for page in pages:
        if page.sentences:
            places = np.linspace(0, len(page.sentences) - 1, QUERIES_A_PAGE).round().astype(int)
            yield from (query_for(page, page.sentences[at]) for at in sorted(set(places)))


def contested_queries(pages: Sequence[Page], embed: Callable[[list[str]], np.ndarray]) -> list[Query]:
    """From the reference sentences nearest to each promo: an article answers them, and a promo competes."""
    sentences = [(page, sentence) for page in pages for sentence in page.sentences]
    promos = sorted({page.promo for page in pages if page.promo})
    closeness = embed(promos) @ embed([sentence for _, sentence in sentences]).T
    nearest = np.argsort(-closeness, axis=1, kind="stable")[:, :QUERIES_A_PROMO]
    return [query_for(*sentences[at]) for at in np.unique(nearest)]
