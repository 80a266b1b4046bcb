"""The main job on real pages: python -m benchmarks.end_to_end CORPUS

The article benchmark's pages go through the LangChain loader, the LlamaIndex reader and the command line. All
must give the same chunks, each with its ancestry and with whatever byline and site name its page has.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from readability_loaders import extract
from readability_loaders.langchain import ReadabilityChunker, ReadabilityLoader
from readability_loaders.llamaindex import ReadabilityNodeParser, ReadabilityReader
from readability_loaders.training.corpora import read_file

Row = tuple[str, str, dict]


def routes(folder: str) -> dict[str, list[Row]]:
    direct = ReadabilityLoader(folder, mode="chunks").load()
    split = ReadabilityLoader(folder).load_and_split(ReadabilityChunker())
    nodes = ReadabilityNodeParser()(ReadabilityReader().load_data(folder))
    command = [Path(sys.executable).with_name("readability-loaders"), "chunk", folder]
    lines = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    return {
        "ReadabilityLoader": [(chunk.id, chunk.page_content, chunk.metadata) for chunk in direct],
        "ReadabilityLoader, ReadabilityChunker": [(c.id, c.page_content, c.metadata) for c in split],
        "ReadabilityReader, ReadabilityNodeParser": [(node.id_, node.text, node.metadata) for node in nodes],
        "readability-loaders chunk": [(r["id"], r["text"], r["metadata"]) for r in map(json.loads, lines)],
    }


def count_incomplete(rows: list[Row]) -> int:
    """Chunks that lack their ancestry, or a byline or site name that `extract` finds on their page."""
    sources = {metadata["source"] for _, _, metadata in rows}
    articles = {source: extract(read_file(Path(source.removesuffix(".gz")))) for source in sources}
    return sum(
        not metadata.get("ancestry")
        or any(
            getattr(articles[metadata["source"]], key) != metadata.get(key) for key in ("byline", "site_name")
        )
        for _, _, metadata in rows
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    folder = parser.parse_args().corpus / "article-extraction-benchmark" / "html"
    results = routes(str(folder))
    rows = results["ReadabilityLoader"]
    for name, found in results.items():
        print(f"{name}: {len(found)} chunks, {'the same' if found == rows else 'DIFFERENT'}")
    pages, files = len({metadata["source"] for _, _, metadata in rows}), len(list(folder.iterdir()))
    print(f"{pages} of {files} pages gave chunks")
    for key in ("byline", "site_name", "ancestry"):
        sources = [metadata["source"] for _, _, metadata in rows if key in metadata]
        print(f"{key}: on {len(sources)} chunks of {len(set(sources))} pages")
    repeats, incomplete = len(rows) - len({row[0] for row in rows}), count_incomplete(rows)
    print(f"{repeats} repeated ids; {incomplete} chunks lack metadata that their page has")
    agree = all(found == rows for found in results.values())
    sys.exit(not agree or pages < files or repeats > 0 or incomplete > 0)


if __name__ == "__main__":
    main()
