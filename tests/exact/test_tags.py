from itertools import product

import numpy as np
import pytest

from cutcard import CutcardError
from cutcard.exact.tags import correlation, search_tags


def test_correlation_is_that_of_the_cards_laid_out_one_by_one():
    tags, effects = np.random.default_rng(1).normal(size=(2, 13))
    weights = np.arange(1, 14)
    plain = np.corrcoef(np.repeat(tags, weights), np.repeat(effects, weights))[0, 1]
    assert correlation(tags, effects, weights) == pytest.approx(plain)
    assert correlation(np.ones(13), effects, weights) == 0


@pytest.mark.parametrize("balanced", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_level_one_matches_exhaustive_search(seed, balanced):
    effects, weights = np.random.default_rng(seed).normal(size=7), np.array([1.0] * 6 + [4])
    every = np.array(list(product((-1.0, 0.0, 1.0), repeat=7)))
    allowed = every[every @ weights == 0] if balanced else every
    found = np.array(search_tags(effects, weights, 1, balanced=balanced))
    assert found.tolist() in allowed.tolist()
    best = correlation(allowed, effects, weights).max()
    assert correlation(found, effects, weights) == pytest.approx(best)


def test_effects_that_are_whole_numbers_come_back_as_the_tags():
    tags = (-3, 1, 2, 3, 0, -1, -2)
    assert search_tags(np.array(tags) / 700, np.ones(7), 4, balanced=True) == tags


def test_searches_with_no_answer_are_refused():
    with pytest.raises(CutcardError, match="nothing to count"):
        search_tags(np.ones(3), np.ones(3), 1, balanced=True)
    with pytest.raises(CutcardError, match="no balanced tags"):
        search_tags(np.array([1.0, 0.0]), np.array([1.0, 7.0]), 1, balanced=True)
