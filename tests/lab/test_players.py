"""The study's players. Most are asked directly, since each strategy costs a compilation."""

import numpy as np
import pytest

from cutcard import Action, CutcardError, Rules, Shoe, Table, analyze_hand, dealer_odds, simulate
from cutcard.game.cards import Hand
from cutcard.lab.players import combinatorial, monte_carlo, optimal, rollouts, tuning, weighted
from cutcard.lab.study.roster import roster

STUDY = Rules(decks=1, double="none", split_hands=1)
GAMES = [
    Rules(decks=1, split_hands=2),
    Rules(decks=2, split_hands=2, h17=True, peek=False, double="9-11", hit_split_aces=True),
    Rules(decks=6, split_hands=2, das=False),
]
TRIALS = 40_000
FOUR_ERRORS = 4 / TRIALS**0.5  # A trial's payoff varies by at most 1.


def situations(rules, count, trials=TRIALS):
    """Random hands, a third of them pairs: the hand, the upcard, the shoe and the turn."""
    random = np.random.default_rng(1)
    full = np.repeat(np.arange(1, 11), Shoe.full(rules.decks).counts)
    while count:
        cards = random.permutation(full)[random.integers(len(full) // 3) :]
        hand, upcard = Hand(tuple(cards[1 : random.integers(3, 5)].tolist())), int(cards[0])
        if hand.total < 21 and (hand.is_pair or count % 3):
            shoe = Shoe(np.bincount(cards, minlength=11)[1:].tolist())
            unseen = shoe.without([upcard, *hand.cards]).counts
            yield hand, upcard, shoe, tuning.turn_of(rules, hand, upcard, unseen, trials)
            count -= 1


def as_record(turn):
    """A turn whose fields plain Python can read as attributes."""
    return np.rec.array(turn)[()]


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_optimal_play_agrees_with_the_exact_engine(rules):
    for hand, upcard, shoe, turn in situations(rules, 90):
        truth = analyze_hand(rules, hand, upcard, shoe=shoe)
        ours = dict(zip(Action, optimal.exact_values(turn), strict=False))
        assert {play: ours[play] for play in truth.values} == pytest.approx(truth.values, abs=1e-12)
        assert optimal.hitting_is_better(turn) == (truth.hit > truth.stand)
        assert optimal.optimal_full(as_record(turn)) == truth.best


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_combinatorial_weighs_the_dealers_exact_odds(rules):
    for hand, upcard, shoe, turn in situations(rules, 30):
        odds = dealer_odds(rules, upcard, shoe=shoe.without(hand.cards))
        stand_loss = sum(chance for total, chance in odds.totals.items() if total > hand.total)
        hit_loss = turn["unseen"][21 - sum(hand.cards) :].sum() / turn["unseen_total"]
        assert combinatorial.standing_is_riskier(turn) == (stand_loss > hit_loss)


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_trials_estimate_the_exact_values(rules):
    for seed, (hand, _, _, turn) in enumerate(situations(rules, 30)):
        stand, hit, double, _ = optimal.exact_values(turn)
        safe = turn["unseen"][: 21 - sum(hand.cards)].sum() / turn["unseen_total"]
        rolled = rollouts.rollout_values(turn, seed)
        estimates = (
            monte_carlo.survivals(turn, seed) / TRIALS,
            monte_carlo.stand_trials(turn, seed)[1] / TRIALS,
            monte_carlo.hit_trials(turn, seed)[1] / TRIALS,
            rolled[0],
            rolled[2] / 2,
        )
        truths = (safe, stand, double / 2, stand, double / 2)
        assert estimates == pytest.approx(truths, abs=FOUR_ERRORS)
        assert hit - 0.05 < rolled[1] < hit + FOUR_ERRORS  # Its later play is good, not perfect.


@pytest.mark.parametrize("unseen", [[0] * 9 + [1], [1] + [0] * 9, [2, 1] + [0] * 7 + [1]])
@pytest.mark.parametrize("upcard", [1, 2, 10])
def test_the_last_few_cards_still_get_an_answer(unseen, upcard):
    turn = tuning.turn_of(Rules(), Hand((2, 2)), upcard, unseen, 10)
    values = (*optimal.exact_values(turn), *rollouts.rollout_values(turn, 1))
    assert np.isfinite([*values, *monte_carlo.split_trials(turn, 1)]).all()


def test_tuned_weights_lose_less_than_the_members_and_repeat():
    turns = [turn for *_, turn in situations(STUDY, 400, trials=1000)]
    gains = np.array([hit - stand for stand, hit, *_ in map(optimal.exact_values, turns)])
    votes = np.array([weighted.votes(turn, 2 * seed) for seed, turn in enumerate(turns)])
    features = np.array([weighted.features(turn) for turn in turns])

    def regret(scores):
        return np.abs(gains)[(scores > 0) != (gains > 0)].sum()

    best_member = min(map(regret, votes.T))
    for name, terms in ("ensemble", votes), ("heuristic", features):
        entrant = roster(STUDY)[name]
        weights = entrant.ready().settings[len(entrant.player.settings) :]
        assert regret(terms @ weights) < best_member
        assert entrant.ready() == entrant.ready()


def test_only_perfect_game_sees_the_next_cards():
    seers = [name for name, entrant in roster(STUDY).items() if entrant.player.sees_next_cards]
    assert seers == ["perfect_game"]


def test_trials_are_checked():
    with pytest.raises(CutcardError, match="trials"):
        roster(STUDY, 0)


@pytest.mark.slow
@pytest.mark.parametrize("name", roster(STUDY))
def test_everyone_plays_legally_and_repeatably_under_any_rules(name):
    for rules in (*GAMES, Rules(decks=1, resplit_aces=True, surrender="early")):
        player, table = roster(rules, 20)[name].ready(), Table(penetration=1.0)
        first, again = (
            simulate(rules, table=table, player=player, rounds=5000, seed=1, workers=workers)
            for workers in (1, 2)
        )
        assert (first.rounds, first.raw_ev) == (5000, again.raw_ev)
