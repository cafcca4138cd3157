"""The mathematics of blackjack: exact odds, best play, house edge and fast simulation.

`__init__.pyi` lists the public names. They load on first use, so that importing cutcard does not
import Numba.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
