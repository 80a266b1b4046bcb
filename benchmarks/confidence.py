"""How far the confidences can be trusted, on WCXB pages that the model has not seen.

python -m benchmarks.confidence CORPUS --folds DIR
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.sets import read_set
from readability_loaders import extract
from readability_loaders.training.corpora import fold_of
from readability_loaders.training.labels import align
from readability_loaders.training.metrics import word_score

BAD = 0.7
"""An extraction with a lower word F1 is a bad one."""


def ranks(values):
    return np.argsort(np.argsort(values))


def main(corpus, folds):
    pages, blocks = [], []
    for sample in read_set(corpus, "wcxb"):
        article = extract(sample.html, sample.url, model=folds / f"fold-{fold_of(sample.site)}.npz")
        if not article.has_content:
            continue
        pages.append((article.confidence, word_score(article.text, sample.reference).f1))
        shares = align([block.text for block in article.blocks], sample.reference)
        judged = zip(article.blocks, shares, strict=True)
        blocks += [(block.confidence, share >= 0.5) for block, share in judged if block.reason != "headline"]

    confidence, f1 = np.array(pages).T
    bad = f1 < BAD
    lowest = ranks(confidence) < len(pages) / 5
    print(f"{len(pages)} pages with content, {bad.sum()} of them with F1 under {BAD}")
    print(f"rank correlation of confidence and F1: {np.corrcoef(ranks(confidence), ranks(f1))[0, 1]:.2f}")
    print(f"a bad page ranks below a good one (AUC): {(confidence[bad, None] < confidence[~bad]).mean():.2f}")
    print(f"bad pages in the least confident fifth: {lowest[bad].mean():.0%}")

    chance, is_content = np.array(blocks).T
    print("block confidence, blocks, share that is content")
    for low in np.arange(0, 1, 0.2):
        chosen = (chance >= low) & (chance < low + 0.2)
        print(f"  {low:.1f} to {low + 0.2:.1f}  {chosen.sum():7}  {is_content[chosen].mean():.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--folds", type=Path, required=True)
    main(**vars(parser.parse_args()))
