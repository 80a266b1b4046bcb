"""Docling's chunks, for a Python of its own: a JSON line of [html, max_tokens] in, one of texts out."""

import json
import sys
from functools import cache, lru_cache
from io import BytesIO

from docling.backend.html_backend import HTMLDocumentBackend
from docling.datamodel.base_models import InputFormat
from docling.datamodel.document import InputDocument
from docling_core.transforms.chunker.hybrid_chunker import HybridChunker
from docling_core.transforms.chunker.tokenizer.huggingface import HuggingFaceTokenizer


@cache
def chunker(max_tokens):
    model = "sentence-transformers/all-MiniLM-L6-v2"
    return HybridChunker(tokenizer=HuggingFaceTokenizer.from_pretrained(model, max_tokens=max_tokens))


@lru_cache(1)
def converted(html):
    source = InputDocument(
        BytesIO(html.encode()), InputFormat.HTML, HTMLDocumentBackend, filename="page.html"
    )
    return HTMLDocumentBackend(source, BytesIO(html.encode())).convert()


if __name__ == "__main__":
    for line in sys.stdin:
        html, max_tokens = json.loads(line)
        cutter = chunker(max_tokens)
        print(
            json.dumps([cutter.contextualize(piece) for piece in cutter.chunk(converted(html))]), flush=True
        )
