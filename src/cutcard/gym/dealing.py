"""A shuffled shoe that lasts from round to round, dealt as a `Table` says."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from cutcard.game.cards import VALUES
from cutcard.game.shoe import Shoe
from cutcard.game.table import Table


class DealtShoe:
    """The order of the cards, how far they are dealt, and which of them have been seen."""

    def __init__(self, decks: int, table: Table) -> None:
        self.full = Shoe.full(decks).counts
        self._table, self._cut_card = table, table.cards_dealt(decks)
        self._new_cards = np.repeat(VALUES, self.full)
        self._cards: list[int] = []
        self._seen: list[int] = []  # in earlier rounds
        self._position = self._round_start = self._rounds = 0

    def shuffle(self, random: np.random.Generator) -> None:
        self._cards = random.permutation(self._new_cards).tolist()
        self._seen = []
        self._position = self._round_start = self._table.burn
        self._rounds = 0

    def next_round(self, shown: Iterable[int], random: np.random.Generator) -> None:
        """Clear away a round in which these cards were `shown`, and shuffle if it is time."""
        if self._position > self._round_start:
            self._seen += shown
            self._round_start = self._position
            self._rounds += 1
        is_due = self._position >= self._cut_card or self._rounds == self._table.rounds_per_shoe
        if not self._cards or (self._rounds and is_due):
            self.shuffle(random)

    def deal(self, random: np.random.Generator) -> Iterator[int]:
        """This round's cards from its first: the same ones, if it is dealt again."""
        self._position = self._round_start
        while True:
            if self._position == len(self._cards):
                # No round uses a whole deck, so the discards are always enough.
                self._cards += random.permutation(self._cards[: self._round_start]).tolist()
                self._seen = []
            self._position += 1
            yield self._cards[self._position - 1]

    def unseen(self, shown: list[int]) -> NDArray[np.int64]:
        """How many of each value are unseen, hole and burnt cards too, with `shown` face up."""
        seen = np.bincount(np.array(self._seen + shown, np.int64), minlength=len(VALUES) + 1)
        return np.subtract(self.full, seen[1:], dtype=np.int64)
