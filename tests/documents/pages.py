"""Pages and a stand-in embedding model that the tests of both adapters share."""

import re
import zlib
from pathlib import Path

import numpy as np

EXAMPLES = Path(__file__).parents[2] / "examples" / "pages"
# The rules' verdicts on these pages are not borderline, and do not move when the model is retrained.
RULES = {"engine": "readability"}
PROMO = "Subscribe today and get your first three months for just one pound, with full access to every story."
BIRDS = ["curlew", "dunlin", "avocet", "godwit", "plover", "redshank", "knot", "snipe", "ruff", "stint"]


def paragraph(number):
    bird = BIRDS[number % len(BIRDS)]
    return (
        f"On day {number} the wardens counted the {bird} flock at dawn, walked the sea wall, and wrote down "
        f"what the tide had left. The {bird} count came to {number * 7 + 3}, which surprised nobody."
    )


def page(
    *, sections=3, top="", promo=PROMO, title="A winter on the marsh", site="Marsh Post", day="2024-03-05"
):
    """An article of `sections` sections with four paragraphs each, and a promo beside it."""
    body = "".join(
        f"<h2>Week {week}</h2>" + "".join(f"<p>{paragraph(week * 4 + n)}</p>" for n in range(4))
        for week in range(sections)
    )
    return f"""<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>{title}</title>
<meta name="author" content="Ada Lindqvist"><meta property="og:site_name" content="{site}">
<meta property="article:published_time" content="{day}T00:00:00Z"></head><body>
<nav><a href="/">Home</a> <a href="/news">News</a></nav><div id="page">
<article class="story post-4711"><h1>{title}</h1>{top and f"<p>{top}</p>"}{body}</article>
{promo and f'<p class="offer">{promo}</p>'}</div></body></html>"""


def write(folder, name="marsh.html", **arguments):
    path = folder / name
    path.write_text(page(**arguments), encoding="utf-8")
    return str(path)


def unplaced(metadata):
    """Without what a chunk knows only where its page's HTML was at hand."""
    own = ("anchor", "section_url", "ancestry", "origin", "parent_origin", "xpath")
    return {key: value for key, value in metadata.items() if key not in own}


def words(text):
    return len(text.split())


class WordModel:
    """Has the interface of examples/minilm.py, and embeds a text as its hashed words."""

    def __init__(self):
        self.embedded = []

    def count(self, text):
        return words(text)

    def embed(self, texts):
        self.embedded.extend(texts)
        vectors = np.zeros((len(texts), 512))
        for vector, text in zip(vectors, texts, strict=True):
            vector[[zlib.crc32(word.encode()) % 512 for word in re.findall(r"\w{4,}", text.lower())]] = 1
        return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1)

    def embed_documents(self, texts):
        return self.embed(texts).tolist()

    def embed_query(self, text):
        return self.embed_documents([text])[0]
