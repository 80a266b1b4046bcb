"""Checks and measures chunking on every corpus page: python -m benchmarks.chunks CORPUS

Exits with 1 if a chunk is over budget, text is lost or reordered, or an offset is wrong.
"""

import argparse
import random
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from benchmarks.sets import READERS, read_set
from readability_loaders import Article, Chunk, chunk, extract
from readability_loaders.article import views_of
from readability_loaders.chunking import ChunkSettings, chunk_text
from readability_loaders.chunking.encodings import load_encoding
from tests.chunking.promises import broken_promises

BUDGETS = (64, 256, 512)
TINY_TOKENS = 32
LONG_PAGE_CHUNKS = 5
FEW_CHUNKS = 3
_PARAGRAPH_LENGTHS = range(100, 1000)
_HOSTILE = {
    "<|endoftext|>": "<p>" + "It stops at &lt;|endoftext|&gt; here. " * 2000,
    "a megabyte-long word": "<p>" + "".join(random.Random(0).choices("abcdefghijklmnop", k=10**6)),
    "a megabyte of one letter": "<p>" + "a" * 10**6,
    "a million spaces in <pre>": "<pre>start" + " " * 10**6 + "end</pre>",
}


class Tally:
    """Totals over pages, for one budget."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.sums: Counter[str] = Counter()
        self.faults: list[str] = []
        self.new_chunks: dict[str, list[int]] = defaultdict(list)
        self._settings = ChunkSettings(budget)
        self._encode = load_encoding("cl100k_base").encode_ordinary

    def add(self, name: str, article: Article, paragraph: str) -> None:
        markdown = article.markdown
        start = time.process_time()
        self._encode(markdown)
        middle = time.process_time()
        chunks = chunk(article, self.budget)
        self.sums.update(chunking=time.process_time() - middle, one_pass=middle - start)
        broken = broken_promises(markdown, chunks, self.budget, lambda text: len(self._encode(text)))
        if chunks != chunk_text(markdown, self._settings):
            broken.append("the same from a bare string")
        self.faults += [f"{name} at {self.budget}: {promise}" for promise in broken]
        self.sums["chunks"] += len(chunks)
        if len(chunks) > 1:
            self._add_sizes(chunks)
        if len(chunks) >= LONG_PAGE_CHUNKS and self.budget == max(BUDGETS):
            self._add_edits(article, chunks, paragraph)

    def _add_sizes(self, chunks: list[Chunk]) -> None:
        self.sums.update(
            of_long_pages=len(chunks),
            tokens=sum(piece.tokens for piece in chunks),
            tiny=sum(piece.tokens < TINY_TOKENS for piece in chunks),
            last_is_heading=sum(_ends_in_heading(piece, after) for piece, after in pairwise(chunks)),
        )

    def _add_edits(self, article: Article, chunks: list[Chunk], paragraph: str) -> None:
        layout = views_of(article).layout("markdown")
        known = {piece.text for piece in chunks}
        middle = layout.spans[len(layout.spans) // 2].start
        for place, at in (("top", 0), ("middle", middle), ("end", len(layout.text))):
            edited = f"{layout.text[:at].rstrip()}\n\n{paragraph}\n\n{layout.text[at:]}".strip()
            self.new_chunks[place].append(
                sum(c.text not in known for c in chunk_text(edited, self._settings))
            )

    def figures(self) -> dict[str, str]:
        sums = self.sums
        among = max(sums["of_long_pages"], 1)
        return {
            "chunks": f"{sums['chunks']:,}",
            "broken promises": str(len(self.faults)),
            "mean tokens": f"{sums['tokens'] / among:.0f}",
            f"under {TINY_TOKENS} tokens": f"{sums['tiny'] / among:.2%}",
            "ending in a heading": f"{sums['last_is_heading'] / among:.2%}",
            "time / one tiktoken pass": f"{sums['chunking'] / sums['one_pass']:.2f}",
        }


def _ends_in_heading(piece: Chunk, after: Chunk) -> bool:
    return bool(piece.blocks) and piece.blocks[-1].kind == "heading" and piece.flagged == after.flagged


def articles(corpus: Path, every: int) -> Iterator[tuple[str, Article]]:
    for set_name in READERS:
        for sample in read_set(corpus, set_name, every):
            yield f"{set_name}/{sample.id}", extract(sample.html, sample.url)


def measure(pages: Iterator[tuple[str, Article]]) -> list[Tally]:
    tallies = [Tally(budget) for budget in BUDGETS]
    chunk_text("Loads what loads. On first use. " * 20, ChunkSettings(min(BUDGETS)))
    paragraph = "This paragraph is new."  # Later, one from an earlier page.
    for name, article in pages:
        for tally in tallies:
            tally.add(name, article, paragraph)
        tallies.append(tallies.pop(0))  # None is always first to touch the page.
        kept = (b.text for b in article.blocks if b.verdict == "keep" and b.kind == "paragraph")
        paragraph = next((text for text in kept if len(text) in _PARAGRAPH_LENGTHS), paragraph)
    return sorted(tallies, key=lambda tally: tally.budget)


def hostile_faults() -> Iterator[str]:
    for name, html in _HOSTILE.items():
        article = extract(f"<main>{html}</main>", content_selector="main")
        for budget in BUDGETS:
            start = time.process_time()
            chunks = chunk(article, budget)
            print(f"{name} at {budget}: {len(chunks):,} chunks in {time.process_time() - start:.2f} s")
            broken = broken_promises(article.markdown, chunks, budget, ChunkSettings().count)
            yield from (f"{name} at {budget}: {promise}" for promise in (broken if chunks else ["any text"]))


def print_tallies(tallies: list[Tally]) -> None:
    print(f"{'max_tokens':26}" + "".join(f"{tally.budget:10}" for tally in tallies))
    for name in tallies[0].figures():
        print(f"{name:26}" + "".join(f"{tally.figures()[name]:>10}" for tally in tallies))
    for place, counts in tallies[-1].new_chunks.items():
        print(
            f"A paragraph added at the {place} of {len(counts):,} long pages: "
            f"{sum(counts) / len(counts):.2f} new chunks on average, {max(counts)} at most, "
            f"more than {FEW_CHUNKS} on {sum(count > FEW_CHUNKS for count in counts)} pages"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth page")
    arguments = parser.parse_args()
    tallies = measure(articles(arguments.corpus, arguments.every))
    print_tallies(tallies)
    faults = [*(fault for tally in tallies for fault in tally.faults), *hostile_faults()]
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
