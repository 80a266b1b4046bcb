"""Calls for mypy to read, never run. A wrong one carries the error that it must give: mypy reports an
`ignore` that is not needed."""

from datetime import date
from pathlib import Path
from typing import assert_type

import httpx

from readability_loaders import Failure, Options, __version__, chunk, extract, is_readerable
from readability_loaders.langchain import (
    ReadabilityBlobParser,
    ReadabilityChunker,
    ReadabilityLoader,
    ReadabilityTool,
    ReadabilityTransformer,
)
from readability_loaders.llamaindex import (
    ReadabilityNodeParser,
    ReadabilityReader,
    ReadabilityToolSpec,
    ReadabilityTransform,
)
from readability_loaders.ray import load_dataset


def right() -> None:
    options = Options(promos="flag", site_profile=Path("site.json"), drop_selectors={".ad"}, class_weight=20)
    chunk(extract(b"", encoding="cp1251", options=options, links=True), 100, context=True)
    is_readerable("", engine="readability")
    loader = ReadabilityLoader("pages", "chunks", max_tokens=5, tokenizer=len, options=options)
    ReadabilityLoader(web_paths=["https://a.test"], client=httpx.Client(), modified_since=date.today())
    ReadabilityBlobParser(encoding="utf-8", parsers={"application/pdf": bytes.decode})
    ReadabilityTransformer("blocks", workers=2, on_error="skip")
    ReadabilityTool(500, name="read", allow_hosts=["wiki"], options=options)
    ReadabilityReader(mode="chunks", crawl_depth=2, shown_keys=["title"], options=options)
    ReadabilityTransform(mode="blocks", promo_threshold=0.3)
    ReadabilityToolSpec(timeout=5, render="auto")
    load_dataset("pages", mode="page", promos="keep")
    assert_type(ReadabilityChunker(99, overlap=9).max_tokens, int)
    assert_type(ReadabilityNodeParser(max_tokens=99, include_metadata=False).max_tokens, int)
    assert_type(loader.failures, list[Failure])
    assert_type(__version__, str)


def misspelt() -> None:
    Options(promo="flag")  # type: ignore[call-arg]
    extract("", sibling="drop")  # type: ignore[call-arg]
    is_readerable("", sibling="drop")  # type: ignore[call-arg]
    ReadabilityLoader("pages", max_token=5)  # type: ignore[call-arg]
    ReadabilityBlobParser(max_token=5)  # type: ignore[call-arg]
    ReadabilityTransformer(max_token=5)  # type: ignore[call-arg]
    ReadabilityChunker(max_token=5)  # type: ignore[call-arg]
    ReadabilityTool(max_token=5)  # type: ignore[call-arg]
    ReadabilityReader(max_token=5)  # type: ignore[call-arg]
    ReadabilityTransform(max_token=5)  # type: ignore[call-arg]
    ReadabilityNodeParser(max_token=5)  # type: ignore[call-arg]
    ReadabilityToolSpec(max_token=5)  # type: ignore[call-arg]
    load_dataset("pages", max_token=5)  # type: ignore[call-arg]


def wrong_value() -> None:
    Options(promos="dorp")  # type: ignore[arg-type]
    extract("", options={"links": True})  # type: ignore[arg-type]
    ReadabilityLoader("pages", mode="chunk")  # type: ignore[arg-type]
    ReadabilityLoader("pages", client="httpx")  # type: ignore[arg-type]
    ReadabilityReader(max_tokens="512")  # type: ignore[arg-type]


def for_another_class() -> None:
    extract("", max_tokens=5)  # type: ignore[call-arg]
    ReadabilityBlobParser(timeout=5)  # type: ignore[call-arg]
    ReadabilityChunker(crawl_depth=3)  # type: ignore[call-arg]
    ReadabilityNodeParser(workers=2)  # type: ignore[call-arg]
    ReadabilityTool(crawl_depth=3)  # type: ignore[call-arg]
