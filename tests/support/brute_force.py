"""Values found by dealing every order of a tiny shoe through `Round`.

Nothing here knows how a dealer draws or a bet is settled, and nothing is shared with the exact
engine. A round is replayed from its first card; when it asks for one more, each is tried in turn.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from cutcard import Action, Chart, Hand, Round, Rules, Shoe, ShoeError
from cutcard.game.actions import PLAYS
from cutcard.game.cards import VALUES

Dealt = tuple[int, ...]
Player = Callable[[Round], Action]

TIE = 1e-12


def next_cards(shoe: Shoe, dealt: Dealt) -> list[tuple[int, float]]:
    """Each card that could follow those `dealt`, with its chance."""
    left = [count - dealt.count(card) for card, count in zip(VALUES, shoe.counts, strict=True)]
    total = sum(left)
    if not total:
        raise ShoeError("The brute force ran out of cards.")
    return [(card, count / total) for card, count in zip(VALUES, left, strict=True) if count]


def every_round(
    rules: Rules, shoe: Shoe, player: Player, dealt: Dealt = ()
) -> Iterator[tuple[float, Round]]:
    """Every finished round that starts with the cards `dealt`, with its chance given them.

    Orders of the cards that lead to the same table go on as one, so `player` must not care in
    which order a hand drew its cards.
    """
    chances = {dealt: 1.0}
    while chances:
        first_to_reach, longer = {}, defaultdict(float)
        for cards, chance in chances.items():
            game, finished = _play(rules, cards, player)
            if finished:
                yield chance, game
                continue
            same = first_to_reach.setdefault(_table(game, cards) if game else cards, cards)
            for card, odds in next_cards(shoe, same):
                longer[*same, card] += chance * odds
        chances = longer


def _play(rules: Rules, cards: Dealt, player: Player) -> tuple[Round | None, bool]:
    """The round as far as these cards take it, and whether that is to its end."""
    try:
        game = Round(rules, cards)
    except ShoeError:
        return None, False
    while not game.done:
        action = player(game)  # A player who runs out of cards while thinking must be heard.
        try:
            game.play(action)
        except ShoeError:
            return game, False
    return game, True


def _table(game: Round, cards: Dealt) -> tuple:
    """All that matters about a round that is waiting for a card."""
    hands = [tuple(sorted(hand.cards)) for hand in (game.dealer, *game.seat.hands)]
    return (*cards[:4], *hands, *game.seat.stakes, game.hand_index)


def _deal(hand: Hand, upcard: int, hole: int) -> Dealt:
    first, second, *drawn = hand.cards
    return (first, upcard, second, hole, *drawn)


def chart_value(rules: Rules, shoe: Shoe, chart: Chart) -> tuple[float, int]:
    """What a chart is worth, and the most hands that it ever plays."""
    value, most_hands = 0.0, 0
    for chance, game in every_round(rules, shoe, chart.decide):
        value += chance * game.payoff
        most_hands = max(most_hands, len(game.seat.hands))
    return value, most_hands


class PerfectPlayer:
    """Chooses each action by trying them all on every order of the unseen cards.

    Split hands follow CDP1: they resplit while they may, and otherwise do what a perfect player
    would do with the same cards if the shoe had one pair card fewer.
    """

    def __init__(self, rules: Rules, shoe: Shoe) -> None:
        self.rules, self.shoe = rules, shoe
        self.most_hands = 0  # the most that any round dealt so far has had
        self._choices: dict[tuple, Action] = {}
        self._by_hole = cache(self._by_hole)
        self._without = cache(lambda card: PerfectPlayer(rules, shoe.without([card])))

    def game_value(self) -> float:
        """The value of a round, before any card is dealt."""
        return sum(
            p * q * r * self._deal_value(Hand(tuple(sorted((first, second)))), upcard)
            for first, p in next_cards(self.shoe, ())
            for upcard, q in next_cards(self.shoe, (first,))
            for second, r in next_cards(self.shoe, (first, upcard))
        )

    def value(self, hand: Hand, upcard: int, action: Action, *, peeked: bool = False) -> float:
        """The value of `action` and perfect play after it; if `peeked`, against no natural."""
        holes = [
            (chance, value)
            for hole, chance, value in self._by_hole(hand, upcard, action)
            if not (peeked and Hand((upcard, hole)).is_natural)
        ]
        return sum(chance * value for chance, value in holes) / sum(chance for chance, _ in holes)

    def insurance(self, hand: Hand, upcard: int) -> float:
        """What insuring adds to standing."""
        insured = self.value(hand, upcard, Action.INSURE)
        return insured - self.value(hand, upcard, Action.STAND)

    def _deal_value(self, hand: Hand, upcard: int) -> float:
        legal = self.rules.legal_actions(hand, upcard)
        return max(self.value(hand, upcard, action) for action in legal)

    def _by_hole(self, hand: Hand, upcard: int, action: Action) -> list[tuple[int, float, float]]:
        """Each hole card, its chance, and what `action` is worth against it."""

        def player(game: Round) -> Action:
            if Action.DECLINE in game.legal:
                return action if action in game.legal else Action.DECLINE
            if len(game.seat.hands) > 1:
                return self._play_split_hand(game)
            if len(game.hand.cards) < len(hand.cards):
                return Action.HIT
            if len(game.hand.cards) == len(hand.cards):
                return Action.STAND if action == Action.INSURE else action
            return self._best(game.hand, upcard, game.legal)

        return [
            (hole, chance, self._average(player, _deal(hand, upcard, hole)))
            for hole, chance in next_cards(self.shoe, (*hand.cards, upcard))
        ]

    def _average(self, player: Player, dealt: Dealt) -> float:
        value = 0.0
        for chance, game in every_round(self.rules, self.shoe, player, dealt):
            value += chance * game.payoff
            self.most_hands = max(self.most_hands, len(game.seat.hands))
        return value

    def _play_split_hand(self, game: Round) -> Action:
        if Action.SPLIT in game.legal:
            return Action.SPLIT
        return self._without(game.hand.cards[0])._best(game.hand, game.upcard, game.legal)

    def _best(self, hand: Hand, upcard: int, legal: tuple[Action, ...]) -> Action:
        choice = (*sorted(hand.cards), upcard, legal)
        if choice not in self._choices:
            values = {action: self.value(hand, upcard, action) for action in legal}
            self._choices[choice] = first_best(values)
        return self._choices[choice]


def first_best(values: dict[Action, float]) -> Action:
    """The action of highest value, or of several the earliest in `PLAYS`."""
    top = max(values.values())
    return next(action for action in PLAYS if action in values and values[action] >= top - TIE)


def game_can_run_out(rules: Rules, shoe: Shoe) -> bool:
    """Whether any deal, played in any legal way, needs more cards than the shoe has."""
    return _can_run_out(rules, shoe, (), (), hits=0)


def hand_can_run_out(rules: Rules, shoe: Shoe, hand: Hand, upcard: int) -> bool:
    """Whether any legal way to go on from this hand needs more cards than the shoe has."""
    if len(shoe) == len(hand.cards) + 1:
        return True
    return any(
        _can_run_out(rules, shoe, _deal(hand, upcard, hole), (), hits=len(hand.cards) - 2)
        for hole, _ in next_cards(shoe, (*hand.cards, upcard))
    )


def _can_run_out(
    rules: Rules, shoe: Shoe, cards: Dealt, actions: tuple[Action, ...], hits: int
) -> bool:
    """Whether it can happen after these `cards`, some opening `hits` and then these `actions`."""
    try:
        game = Round(rules, cards)
        while Action.DECLINE in game.legal:
            game.play(Action.DECLINE)
        for action in (Action.HIT,) * hits + actions:
            if not game.done:  # A peek may have ended it.
                game.play(action)
    except ShoeError:
        return len(cards) == len(shoe) or any(
            _can_run_out(rules, shoe, (*cards, card), actions, hits)
            for card, _ in next_cards(shoe, cards)
        )
    return any(_can_run_out(rules, shoe, cards, (*actions, action), hits) for action in game.legal)
