"""The innermost steps. All but those in `column_arrays` have two versions, which agree to the last bit.

Those in `*_arrays` use numpy or `re`, and say what a step does. Those in `*_loops` are plain Python, which is
slow until it is compiled, and then does in one call what takes numpy ten. Compiled, they check only the
indexes that a model file or a feature could get wrong. The tests also run them uncompiled, where all are.
"""

from typing import TYPE_CHECKING

from readability_loaders.extraction.kernels.column_arrays import (
    copy_rows,
    covered,
    for_all,
    group_totals,
    inherit,
    nearest,
    neighbours,
    prefix_sums,
    range_totals,
    running_totals,
    spans,
    stack,
    strongest,
    window_means,
)
from readability_loaders.extraction.kernels.compiled import IS_COMPILED

if IS_COMPILED and not TYPE_CHECKING:
    from readability_loaders.extraction.kernels.text_loops import (
        NameIndex,
        ValueFinder,
        WordBits,
        WordFinder,
        plainly_folded,
        stripped_lengths,
    )
    from readability_loaders.extraction.kernels.tree_loops import sum_leaves
    from readability_loaders.extraction.kernels.word_loops import (
        bucket,
        count_kinds,
        find_words,
        hash_runs,
        hash_words,
        read_characters,
        score_rows,
        spread_words,
    )
else:
    from readability_loaders.extraction.kernels.text_arrays import (
        NameIndex,
        ValueFinder,
        WordBits,
        WordFinder,
        plainly_folded,
        stripped_lengths,
    )
    from readability_loaders.extraction.kernels.tree_arrays import sum_leaves
    from readability_loaders.extraction.kernels.word_arrays import (
        bucket,
        count_kinds,
        find_words,
        hash_runs,
        hash_words,
        read_characters,
        score_rows,
        spread_words,
    )

__all__ = [
    "NameIndex",
    "ValueFinder",
    "WordBits",
    "WordFinder",
    "bucket",
    "copy_rows",
    "count_kinds",
    "covered",
    "find_words",
    "for_all",
    "group_totals",
    "hash_runs",
    "hash_words",
    "inherit",
    "nearest",
    "neighbours",
    "plainly_folded",
    "prefix_sums",
    "range_totals",
    "read_characters",
    "running_totals",
    "score_rows",
    "spans",
    "spread_words",
    "stack",
    "stripped_lengths",
    "strongest",
    "sum_leaves",
    "window_means",
]
