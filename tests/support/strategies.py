"""Hypothesis strategies for rules, charts and shoes."""

from random import Random
from typing import get_args

from hypothesis import strategies as st

from cutcard import Chart, Hand, Rules, Shoe
from cutcard.game.cards import ACE, TEN, UPCARDS, VALUES
from cutcard.game.chart import ROWS, Code
from cutcard.game.rules import DoubleRule, SurrenderRule


def rules(**fixed: object) -> st.SearchStrategy[Rules]:
    """Any rules. A keyword pins a rule to a value, or to a strategy of its own."""
    choices = {
        "h17": st.booleans(),
        "das": st.booleans(),
        "double": st.sampled_from(get_args(DoubleRule)),
        "split_hands": st.sampled_from([3, 4, 2, 1]),
        "resplit_aces": st.booleans(),
        "hit_split_aces": st.booleans(),
        "surrender": st.sampled_from(get_args(SurrenderRule)),
        "peek": st.booleans(),
        "blackjack_pays": st.sampled_from([1.5, 1.2, 1.0, 2.0]),
    }
    for name, value in fixed.items():
        choices[name] = value if isinstance(value, st.SearchStrategy) else st.just(value)
    return st.builds(Rules, **choices)


def random_chart(seed: int) -> Chart:
    """A chart of any codes at all, which splits often enough to resplit."""
    random = Random(seed)

    def cell(row):
        splits = row.kind == "pair" and random.random() < 0.3
        return Code.SPLIT if splits else random.choice(row.codes)

    return Chart({row: [cell(row) for _ in UPCARDS] for row in ROWS})


def charts() -> st.SearchStrategy[Chart]:
    """Charts with no sense in them."""
    return st.integers(0, 2**32).map(random_chart)


# Aces and tens make most of the special cases, so they come up more often.
_values = st.sampled_from([ACE, TEN, ACE, *VALUES])


@st.composite
def tiny_shoes(draw, kinds: int = 3) -> Shoe:
    """Shoes of a few values, with enough of one high card that they seldom run out."""
    high = draw(st.sampled_from([TEN, 9, TEN, 8, 7]))
    others = st.lists(
        _values.filter(lambda value: value != high),
        min_size=kinds - 1,
        max_size=kinds - 1,
        unique=True,
    )
    counts = {value: draw(st.sampled_from([3, 2, 4, 1])) for value in draw(others)}
    counts[high] = draw(st.integers(12, 16))
    return Shoe(counts.get(value, 0) for value in VALUES)


def scraps(most: int = 10) -> st.SearchStrategy[Shoe]:
    """The last few cards of a shoe, which may or may not see a round out."""
    cards = st.sampled_from([TEN, 9, 8, 7, TEN, ACE, *VALUES])
    sizes = st.integers(4, most)
    return sizes.flatmap(lambda size: st.lists(cards, min_size=size, max_size=size)).map(
        Shoe.parse("").plus
    )


@st.composite
def deals(draw, shoes: st.SearchStrategy[Shoe]) -> tuple[Shoe, Hand, int]:
    """A shoe, a hand that play could reach, and an upcard. The shoe includes their cards."""
    first, upcard = draw(_values), draw(_values)
    hand = Hand((first, draw(st.just(first) | _values)))
    for card in draw(st.just([]) | st.lists(_values, max_size=3)):
        if hand.total < 21 and not (hand + card).is_bust:
            hand += card
    return draw(shoes).plus((*hand.cards, upcard)), hand, upcard
