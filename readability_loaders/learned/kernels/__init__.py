"""The model's innermost steps. The loops are fast when they are compiled, and `arrays` when they are not.

Both give the same values to the last bit.
"""

from readability_loaders.compiled import IS_COMPILED
from readability_loaders.learned.kernels import arrays, loops, tree_loops

__all__ = ["bucket", "hash_words", "look_up", "runs", "score_rows", "spans", "sum_leaves"]

bucket = loops.bucket if IS_COMPILED else arrays.bucket
hash_words = loops.hash_words if IS_COMPILED else arrays.hash_words
look_up = loops.look_up if IS_COMPILED else arrays.look_up
runs = loops.runs if IS_COMPILED else arrays.runs
score_rows = loops.score_rows if IS_COMPILED else arrays.score_rows
spans = loops.spans if IS_COMPILED else arrays.spans
sum_leaves = tree_loops.sum_leaves if IS_COMPILED else arrays.sum_leaves
