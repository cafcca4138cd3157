"""From a side bet's effects of removal to whole tags, and to the true count from which to bet."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np

from cutcard._compiled import Floats, Ints
from cutcard.exact.tags import MAX_LEVEL, correlation, search_tags
from cutcard.game.cards import VALUES, card_name
from cutcard.sidebets.suits import CARDS, RANKS, SUITS

TIE = 1e-10  # Edges closer than this differ by rounding alone.
_GOOD_CORRELATION = 0.97
_MOST_GROUPS_TO_SEARCH = 10


def suggest_tags(effects: Floats, deck: Ints) -> Ints | None:
    """The smallest tags that follow the effects well, or None if the effects are all alike.

    Kinds with one effect share a tag, so the tags need not be balanced.
    """
    first, group_of = _groups(effects)
    if len(first) == 1:
        return None
    shared, weights = effects[first], np.bincount(group_of, deck).astype(np.float64)
    centred = shared - np.average(shared, weights=weights)
    shape = centred / np.abs(centred).max()
    for level in range(1, MAX_LEVEL + 1):
        if len(first) <= _MOST_GROUPS_TO_SEARCH:
            tags = np.array(search_tags(shape, weights, level, balanced=False), np.float64)
        else:
            tags = np.round(shape * level)
        if correlation(tags, shape, weights) >= _GOOD_CORRELATION:
            break
    # A true count does as well with any number added to every tag, so come close to balance.
    tags -= np.round(np.average(tags, weights=weights))
    return tags.astype(np.int64)[group_of]


def true_counts(tags: Ints, counts: Ints) -> Ints:
    """The running count per deck left, rounded down, if it would end the shoe at 0."""
    return np.asarray(-52 * (counts @ tags) // counts.sum(axis=1))


def best_trigger(rounds: Iterable[tuple[Ints, Floats]]) -> int | None:
    """The true count from which betting wins most, if any wins, from batches of counts and wins."""
    won_at: Counter[int] = Counter()
    for counts, wins in rounds:
        levels, places = np.unique(counts, return_inverse=True)
        won_at.update(dict(zip(levels.tolist(), np.bincount(places, wins).tolist(), strict=True)))
    trigger, most, won = None, 0.0, 0.0
    for level in sorted(won_at, reverse=True):
        won += won_at[level]
        if won > most + TIE:
            trigger, most = level, won
    return trigger


def by_card(figures: Floats | Ints, effects: Floats) -> dict[str, Any]:
    """Each kind's figure, named by value or rank, or by card where suits' effects differ."""
    if len(figures) == len(VALUES):
        return dict(zip(map(card_name, VALUES), figures.tolist(), strict=True))
    named = {}
    for rank, kinds in zip(RANKS, np.arange(len(CARDS)).reshape(-1, len(SUITS)), strict=True):
        if len(set(_groups(effects)[1][kinds])) == 1:
            named[rank] = figures[kinds[0]].item()
        else:
            named |= {str(CARDS[kind]): figures[kind].item() for kind in kinds}
    return named


def _groups(effects: Floats) -> tuple[Ints, Ints]:
    """The first kind of each group that has one effect, and the group of each kind."""
    alike = np.isclose(effects[:, None], effects, rtol=1e-7, atol=TIE)
    first, group_of = np.unique(alike.argmax(axis=1), return_inverse=True)
    return first, group_of
