from itertools import product

import numpy as np
import pytest

from readability_loaders.judge.decoding import decode


def gain(answers, odds, ties):
    answers = np.array(answers)
    return odds[answers].sum() - ties[:-1][answers[1:] != answers[:-1]].sum()


@pytest.mark.parametrize("seed", range(40))
def test_no_other_answers_gain_more(seed):
    random = np.random.default_rng(seed)
    odds, ties = random.normal(size=7), random.choice([0, 0.5, 2], size=7)
    best = max(gain(answers, odds, ties) for answers in product([False, True], repeat=7))
    assert gain(decode(odds, ties), odds, ties) == pytest.approx(best)
