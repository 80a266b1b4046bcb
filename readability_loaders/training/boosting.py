"""Fits boosted trees with LightGBM, and rewrites them as a `Forest`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import lightgbm
import numpy as np

from readability_loaders.extraction.model.trees import LEAF_UNIT, Forest, Matrix
from readability_loaders.extraction.page.arrays import Floats

DEPTH = 6

_SETTINGS = {
    "objective": "cross_entropy",
    "max_depth": DEPTH,
    "num_leaves": 64,
    "max_bin": 31,
    "min_data_in_leaf": 40,
    "feature_fraction": 0.35,
    "use_missing": False,
    "boost_from_average": False,
    "deterministic": True,
    "num_threads": 1,
    "force_col_wise": True,
    "verbosity": -1,
}


class Boosting(NamedTuple):
    """The settings for fitting one forest."""

    trees: int
    rate: float
    penalty: float = 60
    offset: float = 0
    """Added to the log odds once the trees are fitted."""
    random_splits: bool = False
    """Tries one random threshold for each feature, which overfits less where the labels are few."""


class Rows(NamedTuple):
    """Training rows for a sample of one page's blocks."""

    names: Sequence[str]
    values: Matrix
    """Feature values, of shape (blocks, features)."""
    labels: Floats
    weights: Floats
    fold: int


def fit_forest(rows: Sequence[Rows], boosting: Boosting, seed: int, without: tuple[str, ...] = ()) -> Forest:
    """Features whose names start with anything in `without` are left out."""
    names = np.array(rows[0].names)
    used = np.array([not name.startswith(without) for name in rows[0].names])
    values, labels, weights = (np.concatenate(column) for column in list(zip(*rows, strict=True))[1:4])
    data = lightgbm.Dataset(values[:, used] if without else values, labels, weight=weights / weights.mean())
    settings = {**_SETTINGS, "learning_rate": boosting.rate, "lambda_l2": boosting.penalty, "seed": seed}
    booster = lightgbm.train({**settings, "extra_trees": boosting.random_splits}, data, boosting.trees)
    roots = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    forest = forest_of(roots, names[used].tolist())
    forest.leaves[0] += round(boosting.offset / LEAF_UNIT)
    return forest


def forest_of(roots: list[dict[str, Any]], names: Sequence[str]) -> Forest:
    """Converts LightGBM's trees to full trees of depth `DEPTH`, by copying each shallow leaf downwards."""
    distinct = {(0, np.float32(0)): 0}
    tests = np.zeros(((1 << DEPTH) - 1, len(roots)), dtype=np.uint16)
    leaves = np.zeros((len(roots), 1 << DEPTH), dtype=np.int16)
    for tree, root in enumerate(roots):
        level = [root]
        for _ in range(DEPTH):
            for place, node in enumerate(level, start=len(level) - 1):
                if "split_feature" in node:
                    test = node["split_feature"], _float32_at_most(node["threshold"])
                    tests[place, tree] = distinct.setdefault(test, len(distinct))
            level = [node.get(side, node) for side in ("left_child", "right_child") for node in level]
        leaves[tree] = np.clip(np.round([node["leaf_value"] / LEAF_UNIT for node in level]), -32767, 32767)
    columns, thresholds = zip(*distinct, strict=True)
    used, features = np.unique(columns, return_inverse=True)
    limits = np.array(thresholds, dtype=np.float32)
    return Forest(features.astype(np.int16), limits, tests, leaves, np.array(names)[used])


def _float32_at_most(value: float) -> np.float32:
    """Rounds a threshold down to a float32, so that comparing a float32 with it gives the same answer."""
    rounded = np.float32(value)
    return rounded if float(rounded) <= value else np.nextafter(rounded, np.float32(-np.inf))
