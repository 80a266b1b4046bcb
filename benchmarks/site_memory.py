"""Puts a promo in each page of a Sphinx site, and counts what a site profile drops and what it loses.

python -m benchmarks.site_memory /usr/share/doc/python3.11/html
"""

import argparse
import random
import time
from collections import Counter
from pathlib import Path

from lxml import html

from readability_loaders.extraction.pipeline import extract
from readability_loaders.extraction.site_profile import SiteProfile

# Model-written, in the manual's own voice and without a link or a telling class, so that one page alone
# gives an engine little to go on.
PROMOS = (
    "The examples in this section are also covered, with exercises and worked solutions, in the Practical "
    "Python course, which runs every month and is open to programmers of any level.",
    "Teams that depend on this module in production can get long-term security fixes for older interpreter "
    "versions from Stillwater Support, under a yearly agreement.",
    "A printed edition of this reference, with an index and a lay-flat binding, is available from Quayside "
    "Press, and part of the price of each copy goes to the maintainers.",
)


def with_promo(path, promo, rng):
    """The page with the promo after one of its body's paragraphs, or else at the body's end."""
    root = html.fromstring(path.read_bytes())
    body = root.xpath("//*[@role='main']")[0]
    paragraph = html.Element("p")
    paragraph.text = promo
    if places := body.xpath(".//section/p"):
        rng.choice(places).addnext(paragraph)
    else:
        body.append(paragraph)
    return html.tostring(root, encoding="unicode")


def kept_texts(page, **options):
    return Counter(block.text for block in extract(page, **options).blocks if block.verdict != "drop")


def measure(pages, alone, profile, engine):
    promos_left, lost = 0, Counter()
    for page, before in zip(pages, alone, strict=True):
        after = kept_texts(page, engine=engine, site_profile=profile)
        promos_left += sum(after[promo] for promo in PROMOS)
        lost.update({text: count for text, count in (before - after).items() if text not in PROMOS})
    return promos_left, lost


def characters(texts):
    return sum(len(text) * count for text, count in texts.items() if text not in PROMOS)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--engine", default="learned")
    parser.add_argument("--wordings", type=int, choices=(1, 2, 3), default=1, help="promos that rotate")
    parser.add_argument("--learn-from", type=int, nargs="+", default=[3, 5, 20, 0], help="0 is every page")
    parser.add_argument("--every", type=int, default=1, help="measure on every Nth page")
    arguments = parser.parse_args()

    rng = random.Random(0)
    paths = [path for path in sorted(arguments.folder.rglob("*.html")) if b'role="main"' in path.read_bytes()]
    if not paths:
        parser.error(f"{arguments.folder} has no page with role=main.")
    site = [with_promo(path, rng.choice(PROMOS[: arguments.wordings]), rng) for path in paths]
    pages = site[:: arguments.every]
    alone = [kept_texts(page, engine=arguments.engine) for page in pages]
    promos = sum(texts[promo] for texts in alone for promo in PROMOS)
    total = sum(map(characters, alone))
    print(f"{len(pages)} pages. With no profile, {promos} promos and {total:,} other characters are kept.")

    for size in arguments.learn_from:
        lesson = random.Random(size).sample(site, min(size or len(site), len(site)))
        start = time.process_time()
        profile = SiteProfile.learn(lesson)
        cost = (time.process_time() - start) / len(lesson)
        promos_left, lost = measure(pages, alone, profile, arguments.engine)
        print(
            f"Learnt from {len(lesson)} pages ({profile.pages} used, {1000 * cost:.0f} ms a page): "
            f"{promos - promos_left} of {promos} promos dropped, "
            f"{characters(lost):,} other characters lost in {lost.total()} blocks"
        )
        for text, count in lost.most_common(3):
            print(f"    {count} x {text[:90]!r}")


if __name__ == "__main__":
    main()
