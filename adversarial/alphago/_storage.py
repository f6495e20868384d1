"""Arrays in a file, with a note in JSON and a format number. Nothing is pickled."""

import json
import os
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

FORMAT = 1
LARGEST = 2**31  # Bytes, once unpacked.

Groups = dict[str, dict[str, Any]]


class Damaged(ValueError):
    pass


def write(path: Path, note: dict[str, Any], groups: Groups) -> None:
    """Replace the file in one step, so that an interruption leaves the old one whole."""
    arrays = {f"{g}.{name}": array for g, group in groups.items() for name, array in group.items()}
    arrays["note"] = np.frombuffer(json.dumps({"format": FORMAT} | note).encode(), np.uint8)
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        np.savez_compressed(file, **arrays)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def read(path: Path) -> tuple[dict[str, Any], Groups]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > LARGEST:
                raise ValueError(f"it would unpack to over {LARGEST:,} bytes")
        with np.load(path, allow_pickle=False) as file:
            arrays = dict(file)
        note = json.loads(arrays.pop("note").tobytes())
        version = note["format"]
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
        raise Damaged(f"{path} is damaged, or was not made by training: {error}.") from None
    if version != FORMAT:
        raise ValueError(f"{path} has format {version!r:.20}. It needs a newer course to read it.")
    groups: Groups = {}
    for key, array in arrays.items():
        group, _, name = key.partition(".")
        groups.setdefault(group, {})[name] = array
    return note, groups
