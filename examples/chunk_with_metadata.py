"""Cuts pages into chunks within a token budget, and prints each with its metadata.

pip install 'readability-loaders[langchain]'
python examples/chunk_with_metadata.py [SOURCE...]
"""

import sys
from pathlib import Path
from textwrap import indent

from readability_loaders.langchain import ReadabilityLoader


def main(sources: list[str]) -> None:
    loader = ReadabilityLoader(
        sources, mode="chunks", max_tokens=256, context="site", term_headings=True, format="text"
    )
    for chunk in loader.lazy_load():
        print(f"--- {chunk.id}")
        for key in ("title", "byline", "site_name", "published", "headings", "ancestry"):
            if key in chunk.metadata:
                print(f"{key}: {chunk.metadata[key]}")
        print(f"\n{indent(chunk.page_content, '    ')}\n")


if __name__ == "__main__":
    main(sys.argv[1:] or [str(Path(__file__).parent / "pages")])
