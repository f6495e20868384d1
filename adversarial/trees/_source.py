"""Turning what a person typed or saved into plain text, and naming a place in that text."""

from math import inf

from adversarial.game import GameError
from adversarial.trees.nodes import MOST_BYTES

# With every encoding to choose from, charset-normalizer often guesses wrongly on a short text.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]

# Word processors and slides put the characters on the right in place of the one on the left.
LOOKALIKES = {
    "'": "‘’‚‛′",
    '"': "“”„‟″«»",
    "-": "‐‑‒–—―−﹣",
    "<": "⟨〈",
    ">": "⟩〉",
    " ": "•◦▪\uf0b7",  # Bullets.
    "\n": "\r\v\f\x85\u2028\u2029",
    "": "\ufeff\u00ad\u200b\u200c\u200d\u200e\u200f\u2060",  # These cannot be seen.
}

# East Asian keyboards type a wide copy of each ASCII character, such as ［ for [.
TO_FULL_WIDTH = ord("！") - ord("!")


def _plain_characters() -> dict[int, str]:
    """Make the table for `str.translate` that replaces each odd character by its plain one."""
    table = {}
    for plain, lookalikes in LOOKALIKES.items():
        for lookalike in lookalikes:
            table[ord(lookalike)] = plain
    for code in range(ord("!"), ord("~") + 1):
        table[code + TO_FULL_WIDTH] = chr(code)
    return table


PLAIN_CHARACTERS = _plain_characters()


class Source:
    """The text of a tree, in plain characters. A place in it is an index into `text`."""

    def __init__(self, text: str | bytes) -> None:
        if not isinstance(text, str | bytes):
            raise TypeError(f"parse takes text, not {text!r:.60}. For lists, use TreeGame(...).")
        if len(text) > MOST_BYTES:
            raise GameError("The text is over 1 MB, which is the limit.")
        if isinstance(text, bytes):
            text = _decode(text)
        self.text = text.replace("\r\n", "\n").translate(PLAIN_CHARACTERS)

    def error(self, at: int, cause: str) -> GameError:
        """Make the error for a fault at the index `at`. Lines and columns are counted from 1."""
        line = self.text.count("\n", 0, at) + 1
        column = at - self.text.rfind("\n", 0, at)
        return GameError(f"Line {line}, column {column}: {cause}")


def _decode(saved: bytes) -> str:
    """Turn the bytes of a file into text."""
    from charset_normalizer import from_bytes  # Text that is already a string does not need it.

    # The library rates a reading by how much it looks like prose, and a tree never does. So we
    # accept any rating and take the shortest reading: "é" in UTF-8, and not "Ã©" in Windows-1252.
    readings = [str(match) for match in from_bytes(saved, cp_isolation=ENCODINGS, threshold=inf)]
    if not readings:
        raise GameError("The text is not in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return min(readings, key=len)
