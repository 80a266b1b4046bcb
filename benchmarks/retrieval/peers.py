"""Other ways from HTML to chunks, each as its own documentation sets it up."""

import json
import subprocess
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

import trafilatura
from bs4 import BeautifulSoup
from langchain_text_splitters import HTMLHeaderTextSplitter, RecursiveCharacterTextSplitter

Pipeline = Callable[[str, int], list[str]]
"""From a page, and the most tokens that a chunk may have, to the texts to index."""

_HEADERS = HTMLHeaderTextSplitter([(f"h{level}", f"h{level}") for level in range(1, 5)])


def stock_splitter(count: Callable[[str], int]) -> Pipeline:
    markers = count("")  # The splitter adds up its pieces, so it must not count these in each.
    length = lru_cache(100_000)(lambda text: count(text) - markers)
    return lambda text, size: RecursiveCharacterTextSplitter(
        chunk_size=size - markers, chunk_overlap=0, length_function=length
    ).split_text(text)


def peers(count: Callable[[str], int], docling_python: Path | None) -> dict[str, Pipeline]:
    split = stock_splitter(count)

    def by_headers(html: str, size: int, prefixed: bool = False) -> list[str]:
        texts = []
        for section in _sections(html):
            path = " > ".join(section.metadata.values())[:size] + "\n\n" if prefixed else ""
            room = max(size - count(path) + count(""), size // 2)
            texts += (path + text for text in split(section.page_content, room))
        return texts

    return {
        "WebBaseLoader's text, stock splitter": lambda html, size: split(page_text(html), size),
        "trafilatura, stock splitter": lambda html, size: split(trafilatura_text(html), size),
        "HTML header splitter": by_headers,
        "HTML header splitter, headers put in the text": lambda html, size: by_headers(html, size, True),
        **({"Docling's hybrid chunker": _docling(docling_python)} if docling_python else {}),
    }


@lru_cache(1)
def _sections(html: str) -> list:
    return _HEADERS.split_text(html)


@lru_cache(1)
def page_text(html: str) -> str:
    return BeautifulSoup(html, "html.parser").get_text()


@lru_cache(1)
def trafilatura_text(html: str) -> str:
    return trafilatura.extract(html, include_comments=False) or ""


def chromerag_chunks(html: str, url: str | None) -> list[str]:
    """Its own chunks of up to 180 words, each under its title and headings."""
    return [piece.embed_text for piece in _chromerag().extract(html, url=url).chunks()]


@cache
def _chromerag():
    from chromerag import ChromeRAG

    return ChromeRAG()


def _docling(python: Path) -> Pipeline:
    @cache
    def worker() -> subprocess.Popen:
        """It ends when this process does, and so closes its input."""
        command = [python, "-P", Path(__file__).with_name("docling_chunks.py")]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def chunks(html: str, size: int) -> list[str]:
        print(json.dumps([html, size]), file=worker().stdin, flush=True)
        return json.loads(worker().stdout.readline())

    return chunks
