"""The lab's default sizes. They stand apart so that `--help` can show them without NumPy."""

from cutcard.game.rules import Rules

# Plowden and Libby's study
STUDY_RULES_TEXT = "1D S17 ND SP1"
STUDY_RULES = Rules.parse(STUDY_RULES_TEXT)
SHUFFLES = 250_000
FUTURE_SHUFFLES = 20_000
ROUNDS_PER_SHOE = 4
SEED = 245
TRIALS = 1000

# The genetic algorithm
POPULATION = 80
GENERATIONS = 200
