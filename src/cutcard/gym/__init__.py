"""A Gymnasium environment, and exact marks for the policies learnt in it.

Importing this registers `cutcard/Blackjack-v0`. Numba is not imported until a policy is graded.
"""

from cutcard._extras import require_extra

require_extra("gym", "gymnasium")

import gymnasium  # noqa: E402

from cutcard.gym.environment import BlackjackEnv  # noqa: E402
from cutcard.gym.grading import Grade, grade  # noqa: E402
from cutcard.gym.observations import ACTIONS, Stage  # noqa: E402

__all__ = ["ACTIONS", "BlackjackEnv", "Grade", "Stage", "grade"]

gymnasium.register("cutcard/Blackjack-v0", entry_point="cutcard.gym:BlackjackEnv")
