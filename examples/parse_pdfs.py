"""Crawl a site, or read a folder, together with its PDFs. Needs `pip install pypdf`.

python examples/parse_pdfs.py https://example.com/reports/
"""

import io
import sys

from pypdf import PdfReader

from readability_loaders.langchain import ReadabilityLoader


def pdf_to_markdown(data: bytes) -> str:
    """Any converter from bytes to Markdown will do. Chunks take their `headings` from those written here."""
    pages = enumerate(PdfReader(io.BytesIO(data)).pages, start=1)
    return "\n\n".join(f"## Page {number}\n\n{page.extract_text()}" for number, page in pages)


loader = ReadabilityLoader(
    sys.argv[1:] or "examples/pages",
    mode="chunks",
    crawl_depth=1,
    parsers={"application/pdf": pdf_to_markdown},
    include_types=["md", "txt"],
    on_error="skip",
)
for chunk in loader.lazy_load():
    print(chunk.metadata["source"], chunk.metadata.get("headings", ""), chunk.page_content[:60], sep=" | ")
