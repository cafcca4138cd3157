"""Files that a page sends: as bytes, so that they read just as they would from a disk."""

from base64 import b64decode

from cutcard.game.errors import CutcardError
from cutcard.game.text.files import decode_text

UPLOAD_LIMIT = 30_000  # bytes: ten times a whole chart in UTF-16


def uploaded_text(encoded: str) -> str:
    """The text of a file whose bytes are given in base64."""
    try:
        data = b64decode(encoded, validate=True)
    except ValueError:
        raise CutcardError("Send the bytes of the file in base64.") from None
    if len(data) > UPLOAD_LIMIT:
        raise CutcardError(f"The file is too large: the limit is {UPLOAD_LIMIT:,} bytes.")
    try:
        return decode_text(data)
    except CutcardError as error:
        raise CutcardError(f"Cannot read the file: {error}") from None
