"""Times one extractor for `speed.py`, which starts a process of this script for each.

It imports nothing from this checkout, so `readability_loaders` may be an earlier release. Each line of its
input is a task and the pages to do it on, and each line of its output has the CPU seconds of those pages,
with null for a page on which the extractor fails.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

Tasks = dict[str, Callable[[Path, str | None], object]]
"""By name, functions of a page's file and address. `markdown` also reads metadata, and so does `chunks`."""


def ours() -> Tasks:
    from readability_loaders import extract
    from readability_loaders.langchain import ReadabilityLoader

    def markdown(file: Path, url: str | None) -> object:
        article = extract(file.read_bytes(), url)
        return article.markdown, article.title, article.byline, article.published

    return {"markdown": markdown, "chunks": lambda file, url: ReadabilityLoader(file, mode="chunks").load()}


def chromerag() -> Tasks:
    from chromerag import ChromeRAG

    extract = ChromeRAG().extract_file
    return {"markdown": extract, "chunks": lambda file, url: extract(file, url).chunks()}


def trafilatura() -> Tasks:
    from trafilatura import extract

    options = {"output_format": "markdown", "with_metadata": True, "include_comments": False}
    return {"markdown": lambda file, url: extract(file.read_bytes(), url, **options)}


def rs_trafilatura() -> Tasks:
    from rs_trafilatura import extract_bytes

    return {"markdown": lambda file, url: extract_bytes(file.read_bytes(), url=url, output_markdown=True)}


def bare_parse() -> Tasks:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    return {"markdown": lambda file, url: etree.fromstring(file.read_bytes(), parser)}


def main() -> None:
    results, sys.stdout = sys.stdout, sys.stderr  # an extractor may print
    tasks = globals()[sys.argv[1]]()
    for line in sys.stdin:
        name, pages = json.loads(line)
        seconds = []
        for file, url in pages if name in tasks else ():
            start = time.process_time()
            try:
                tasks[name](Path(file), url)
            except Exception as error:
                print(f"Left out: {url}: {error}")
                seconds.append(None)
            else:
                seconds.append(time.process_time() - start)
        print(json.dumps(seconds), file=results, flush=True)


if __name__ == "__main__":
    main()
