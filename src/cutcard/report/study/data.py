"""A study as JSON."""

from dataclasses import asdict
from itertools import combinations
from typing import Any

from cutcard.lab.study.results import Study
from cutcard.report.data import known


def study_json(study: Study) -> dict[str, Any]:
    pairs = combinations(study.players, 2)
    return {
        "seed": study.seed,
        "shuffles": study.shuffles,
        "rounds_per_shoe": study.rounds_per_shoe,
        "trials": study.trials,
        "interrupted": study.interrupted,
        "players": {name: _player_json(study, name) for name in study.players},
        "differences": [known(asdict(study.difference(*pair))) for pair in pairs],
    }


def _player_json(study: Study, name: str) -> dict[str, Any]:
    entry, by_hand = study._entries[name], enumerate(study.by_hand(name), 1)
    return {
        "title": entry.title,
        "group": entry.group,
        "rules_text": str(entry.rules),
        "sees_next_cards": entry.player.sees_next_cards,
        **known(asdict(study.players[name])),
        "by_hand": [{"hand": hand, **known(asdict(score))} for hand, score in by_hand],
    }
