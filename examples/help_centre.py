"""Indexes a help centre from its API, for one tenant, with email addresses redacted.

Usage: python examples/help_centre.py [https://help.example.com/api/v2/help_center/articles.json]

The API has the shape of Zendesk's: pages of `articles`, each page naming the next. Without a URL, a sample
answer stands in for it. The same arguments work for LlamaIndex's `ReadabilityReader`, and for `sync`.
"""

import re
import sys
from collections.abc import Iterator
from typing import Any

import httpx

from readability_loaders import RawPage
from readability_loaders.langchain import ReadabilityLoader

EMAIL = re.compile(r"[\w.+\\-]+@[\w.-]+\w")  # in Markdown, an underscore may have a backslash before it
SAMPLE = {
    "next_page": None,
    "articles": [
        {
            "html_url": "https://help.example.com/articles/7",
            "title": "Refunds",
            "locale": "en-us",
            "section_id": 12,
            "draft": False,
            "body": "<p>A refund reaches your card in five working days.</p>"
            "<h2>Ask billing@example.com</h2><p>After ten days, write to billing@example.com.</p>",
        },
        {"html_url": "https://help.example.com/articles/8", "title": "Plans", "draft": True, "body": None},
    ],
}


def answers(url: str | None) -> Iterator[dict[str, Any]]:
    """An error ends the run. Under `sync`, a list that merely stopped early would delete the rest."""
    while url:
        answer = httpx.get(url, follow_redirects=True).raise_for_status().json()
        yield answer
        url = answer["next_page"]


def pages_of(answer: dict[str, Any]) -> Iterator[RawPage]:
    for article in answer["articles"]:
        if article["body"] and not article["draft"]:
            url = article["html_url"]
            own = {"title": article["title"], "language": article["locale"], "section": article["section_id"]}
            yield RawPage(url, article["body"], url=url, metadata=own)


def redact(text: str, metadata: dict[str, Any]) -> str:
    for key, value in metadata.items():  # the title and the headings quote the page too
        if isinstance(value, str):
            metadata[key] = EMAIL.sub("[email]", value)
    return EMAIL.sub("[email]", text)


def main(url: str | None = None) -> None:
    loader = ReadabilityLoader(
        (page for answer in (answers(url) if url else [SAMPLE]) for page in pages_of(answer)),
        mode="chunks",
        content_selector="body",  # the API gives the article alone, so there is nothing to drop
        metadata={"tenant": "acme"},
        process=redact,
    )
    for chunk in loader.lazy_load():
        print(chunk.page_content, chunk.metadata, sep="\n", end="\n\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
