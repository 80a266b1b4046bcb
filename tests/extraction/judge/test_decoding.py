from itertools import product

import numpy as np
import pytest

from readability_loaders.extraction.judge.decoding import decode, log_odds


def gain(answers, odds, ties):
    answers = np.array(answers)
    return odds[answers].sum() - ties[:-1][answers[1:] != answers[:-1]].sum()


@pytest.mark.parametrize("seed", range(40))
def test_no_other_answers_gain_more(seed):
    random = np.random.default_rng(seed)
    odds, ties = random.normal(size=7), random.choice([0, 0.5, 2], size=7)
    best = max(gain(answers, odds, ties) for answers in product([False, True], repeat=7))
    assert gain(decode(odds, ties), odds, ties) == pytest.approx(best)


def test_log_odds_are_finite_and_alike_at_both_ends():
    assert log_odds(np.array([0, 0.2, 0.5, 1])) == pytest.approx([-13.816, -1.386, 0, 13.816], abs=0.001)


def test_even_odds_keep_a_block():
    assert decode(np.zeros(2), np.zeros(2)).all()
