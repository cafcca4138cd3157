"""Who takes part in the study."""

from dataclasses import dataclass
from typing import Literal

from cutcard.game.player import Player
from cutcard.game.rules import Rules
from cutcard.lab.players import simple

Group = Literal["slides", "scale", "future", "variant"]
THRESHOLDS = range(0, 101, 10)


@dataclass(frozen=True)
class Entrant:
    """A player of the study. Play `ready()`, which is `player` with any weights tuned."""

    name: str
    title: str
    idea: str
    player: Player
    group: Group
    uses_trials: bool = False

    def ready(self) -> Player:
        return self.player


def roster(rules: Rules, trials: int = 1000) -> dict[str, Entrant]:
    """Every player, by name, set up for these rules. Nothing is compiled or tuned yet."""
    entrants = [
        Entrant(
            "perfect_game",
            "Perfect Game",
            "Sees the next cards.",
            Player(play=simple.perfect_game, sees_next_cards=True),
            "slides",
        ),
        *(
            Entrant(
                f"naive_{t}",
                f"Naive {t}%",
                f"Hits if at least {t}% of cards are safe.",
                Player(play=simple.naive, settings=(t,)),
                "slides",
            )
            for t in THRESHOLDS
        ),
        Entrant(
            "mimic_dealer",
            "Mimic the dealer",
            "Draws as the dealer must.",
            Player(play=simple.mimic_dealer, settings=(float(rules.h17),)),
            "scale",
        ),
        Entrant(
            "always_stand",
            "Always stand",
            "Never draws.",
            Player(play=simple.always_stand),
            "scale",
        ),
        *(
            Entrant(
                f"naive_literal_{t}",
                f"Literal Naive {t}%",
                f"Hits if under {t}% of cards are safe.",
                Player(play=simple.naive_literal, settings=(t,)),
                "variant",
            )
            for t in THRESHOLDS
        ),
    ]
    return {entrant.name: entrant for entrant in entrants}
