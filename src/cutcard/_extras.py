"""Optional dependencies, and what to say when one is missing."""

from importlib.util import find_spec

from cutcard.game.errors import CutcardError


class MissingExtraError(CutcardError, ImportError):
    """A feature needs a package that only one of cutcard's extras installs."""


def require_extra(extra: str, *modules: str) -> None:
    """Refuse, and say how to install `extra`, unless all these `modules` can be imported."""
    for module in modules:
        if find_spec(module) is None:
            raise MissingExtraError(
                f"This needs {module}, which is not installed. "
                f'In your clone of cutcard, run: pip install ".[{extra}]"'
            )
