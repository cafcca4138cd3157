"""The mean square of each action's result, which risk-averse indices weigh against its mean.

As everywhere in the exact engine, a figure is multiplied by the chance of the deal.
"""

import numpy as np

from cutcard._compiled import Floats
from cutcard.exact.chart_play import ChartPlay
from cutcard.exact.deals import EVERY_DEAL
from cutcard.exact.drawing import hit_paybacks, start_values
from cutcard.exact.tableau import DOUBLE, SPLIT, SURRENDER, Starts, value_of

_SPLIT_CORRELATION = 0.5  # of two hands that face the same dealer
_TINY = 1e-300


def second_moments(play: ChartPlay) -> dict[Starts, Floats]:
    """[upcard, start, action], for the unsplit hands and for those of each split."""
    deals = play.deals
    unsplit = np.zeros_like(play.unsplit.values)
    unsplit[..., :SPLIT] = deals.stakes[..., None] - _pushes(play)
    unsplit[..., DOUBLE] *= 4
    saved = deals.chance if deals.rules.surrenders_early else deals.chance - deals.natural
    unsplit[..., SURRENDER] = deals.stakes - saved * 3 / 4
    per_hand = unsplit[..., :SPLIT] / np.maximum(deals.stakes, _TINY)[..., None]
    place_of = {hand.cards: start for start, hand in enumerate(EVERY_DEAL.hands)}
    moments = {EVERY_DEAL: unsplit}
    for start, split in deals.splits.items():
        alike = [place_of[tuple(sorted(hand.cards))] for hand in split.starts.hands]
        played = (split.tableau.stakes * split.tableau.orders[:, None]).sum(axis=0)
        hands = played.sum(axis=1) / np.maximum(deals.stakes[:, start], _TINY)
        together = played * (1 + _SPLIT_CORRELATION * (hands[:, None] - 1))
        moments[split.starts] = own = per_hand[:, alike] * together[..., None]
        unsplit[:, start, SPLIT] = value_of(own, play.splits[start].actions).sum(axis=1)
    return moments


def insurance_moments(play: ChartPlay, ace: int) -> Floats:
    """[2, start]: what insuring adds to the mean result, and to its mean square."""
    deals = play.deals
    wins, loses = deals.natural[ace], deals.chance[ace] - deals.natural[ace]
    # Insurance wins 1 when the hand loses its bet, so it is in part a hedge.
    hand_if_wins = -wins * [not hand.is_natural for hand in EVERY_DEAL.hands]
    hand = deals.round_values(play.unsplit.values, play.unsplit.actions)[ace]
    with_hand = hand_if_wins - (hand - hand_if_wins) / 2
    return np.array([wins - loses / 2, wins + loses / 4 + 2 * with_hand])


def _pushes(play: ChartPlay) -> Floats:
    """[upcard, start, action]: the chance of a push after standing, hitting and doubling."""
    tableau, hits, _, _ = play.unsplit.played
    graph, stakes = tableau.graph, play.deals.stakes_of_every_hand()
    of_total = np.equal.outer(np.maximum(graph.totals, 16), np.arange(16, 22)).astype(float)
    paybacks = tableau.stand[0, :, : len(of_total)] @ of_total / (stakes @ of_total)
    # One more point turns a push into a win and a loss into a push.
    ties = np.zeros_like(paybacks)
    for total in range(1, ties.shape[1]):
        ties[:, total] = paybacks[:, total] - paybacks[:, total - 1] - ties[:, total - 1]
    stand = (stakes * (ties.clip(0, 1) @ of_total.T))[None]
    hit = hit_paybacks(graph, stand, hits)
    pushes = start_values(graph, stand, hit, np.zeros_like(tableau.stakes), tableau.orders)
    pushes[..., DOUBLE] /= 2  # It was counted for both bets.
    return pushes
