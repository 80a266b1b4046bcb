"""Opens each chunk's `section_url` in Chromium, and sees where the chunk's text is then.

python -m benchmarks.citations FOLDER... [--pages 20]    # each folder holds a manual's HTML files
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.retrieval.questions import LARGEST_PAGE, shuffled
from benchmarks.tables import print_header, print_row
from readability_loaders import chunk, extract
from readability_loaders.documents import OutputShape, records_of
from tests.explain.test_browser import CHROMIUM

OUTCOMES = ("in the window", "further down", "above the window", "no such anchor", "no anchor", "not shown")
_WITHOUT_TBODY = re.compile(r"(/table(?:\[\d+\])?)(?=/tr)")
_WHERE = """([fragment, xpath, text]) => {
    // A browser makes an element of a stray end tag, and the XPath then leads to an earlier one.
    const squeezed = words => words.replace(/\\s/g, "");
    const guess = document.evaluate(xpath, document).iterateNext();
    const element = [guess, ...document.getElementsByTagName(guess?.tagName)].find(
        each => each && squeezed(each.textContent).includes(squeezed(text))) ?? guess;
    document.documentElement.style.scrollBehavior = "auto";
    scrollTo(0, 0);
    location.replace(fragment);
    if (!document.querySelector(":target")) return "no such anchor";
    if (!element?.getClientRects().length) return "not shown";
    const box = element.getBoundingClientRect();
    return box.bottom <= 0 ? "above the window" : box.top < innerHeight ? "in the window" : "further down";
}"""


def outcomes_of(tab, path):
    url = f"https://manual.test/{path.name}"  # a file has no section_url
    article = extract(path.read_bytes(), url)
    pieces = chunk(article)
    if not pieces:
        return
    if any(piece.anchor for piece in pieces):
        tab.goto(path.resolve().as_uri())
    for piece, record in zip(pieces, records_of(article, url, OutputShape(mode="chunks")), strict=True):
        xpath = _WITHOUT_TBODY.sub(r"\1/tbody", piece.blocks[0].xpath)
        fragment = record.metadata["section_url"].removeprefix(url)
        yield tab.evaluate(_WHERE, [fragment, xpath, piece.blocks[0].text]) if piece.anchor else "no anchor"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--pages", type=int, default=20, help="of each manual")
    arguments = parser.parse_args()
    total = Counter()
    print_header("Manual", *OUTCOMES)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--host-resolver-rules=MAP * ~NOTFOUND"]
        )
        tab = browser.new_page(java_script_enabled=False, offline=True)
        for folder in arguments.folders:
            paths = (path for path in folder.rglob("*.html") if 0 < path.lstat().st_size <= LARGEST_PAGE)
            paths = sorted(paths, key=lambda path: shuffled(path.relative_to(folder).as_posix()))
            found = Counter(each for path in paths[: arguments.pages] for each in outcomes_of(tab, path))
            print_row(folder, *(found[outcome] for outcome in OUTCOMES))
            total += found
    print_row("All", *(total[outcome] for outcome in OUTCOMES))


if __name__ == "__main__":
    main()
