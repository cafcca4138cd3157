"""`Indices`: what a player takes from a ranking, and what an index file holds."""

from typing import Self

from cutcard.game.errors import CutcardError
from cutcard.game.text import indices
from cutcard.game.text.files import FilePath


class Indices(indices.Indices):
    """Index `plays`, and the count from which to take `insurance`, as `Player` takes them."""

    __slots__ = ()

    @classmethod
    def read(cls, path: FilePath) -> Self:
        """The indices in an index file."""
        return cls(*indices.read_indices(path))

    def write(self, path: FilePath) -> None:
        """Save an index file, for `Indices.read` and for the commands' `--indices`."""
        if self == indices.Indices():  # Such a file could not be read back.
            raise CutcardError("There are no indices to save.")
        indices.write_indices(self, path)
