"""Where in `turn.settings` the players find the rules, so that new rules need no compiling."""

from cutcard._compiled import inlined, kernel
from cutcard.game.actions import Action
from cutcard.game.cards import VALUES, Hand
from cutcard.game.rules import Rules
from cutcard.sim.records import ACE_RANK, TEN_RANK, Turn

H17, PEEK, HIT_SPLIT_ACES, DAS_FROM, DAS_TO, TRIALS, FIRST_WEIGHT = range(7)

Values = tuple[float, float, float, float]  # of standing, hitting, doubling and splitting


def settings_for(rules: Rules, trials: int) -> tuple[float, ...]:
    """The settings up to FIRST_WEIGHT."""
    split_hands = [Hand((first, second)) for first in VALUES[1:] for second in VALUES]
    doubles = [
        hand.total for hand in split_hands if Action.DOUBLE in rules.legal_actions(hand, 2, hands=2)
    ]
    das = min(doubles, default=0), max(doubles, default=0)
    return tuple(map(float, (rules.h17, rules.peek, rules.hit_split_aces, *das, trials)))


@inlined
def no_natural_chance(turn: Turn) -> float:
    """The chance that a peek finds nothing. It is 1 if the dealer does not peek."""
    if not turn.settings[PEEK] or 1 < turn.upcard < 10:
        return 1.0
    naturals = turn.unseen[TEN_RANK if turn.upcard == 1 else ACE_RANK]
    # Early surrender asks before the peek, when a natural may be certain. Any play will do then.
    return float(1 - naturals / turn.unseen_total) if naturals < turn.unseen_total else 1.0


@inlined
def split_hands_draw(turn: Turn) -> bool:
    """Whether the hands split from this pair could take more than their second card."""
    return bool(turn.cards[0] != 1 or turn.settings[HIT_SPLIT_ACES] > 0)


@kernel
def best_action(turn: Turn, values: Values) -> Action:
    """The legal action that is worth most; of equals, the first."""
    stand, hit, double, split = values
    action, best = Action.STAND, stand
    if turn.can_hit and hit > best:
        action, best = Action.HIT, hit
    if turn.can_double and double > best:
        action, best = Action.DOUBLE, double
    if turn.can_split and split > best:
        action = Action.SPLIT
    return action
