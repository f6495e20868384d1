"""Finding the learner's copy of the course, from whichever of its folders a program runs in.

A notebook runs in its own folder. A terminal in JupyterLab may start there, or at the top of the
copy, or in the folder of the exercises.
"""

from os import PathLike
from pathlib import Path

MANIFEST = ".adversarial.json"  # This file lies at the top of every copy.
FOLDERS = ("notebooks", "exercises", "solutions")
USUAL_NAME = "my-course"


def is_copy(folder: Path) -> bool:
    """Tell whether `folder` is the top of a copy."""
    return (folder / MANIFEST).is_file()


def enclosing_copy() -> Path | None:
    """Find the copy that the current folder is in, if there is one."""
    here = Path.cwd()
    return next(filter(is_copy, [here, *here.parents]), None)


def course_folder(name: Path) -> Path:
    """Give the folder that a command means by `name`.

    Inside a copy, its own name or the usual one means that copy, unless the current folder has
    something of that name.
    """
    copy = enclosing_copy()
    if copy and str(name) in (copy.name, USUAL_NAME) and not name.exists():
        return copy
    return name.expanduser()


def whole_copy(folder: Path) -> Path:
    """Give the copy of which `folder` is one of the three folders, or else `folder` itself."""
    place = folder.resolve()
    if place.name in FOLDERS and is_copy(place.parent) and not is_copy(place):
        return place.parent
    return folder


def saved_folder(name: str | PathLike[str]) -> Path:
    """Find a folder that a command wrote, for a notebook that wants to read it.

    The current folder comes first. Inside a copy, its top and its three folders come next.
    """
    path = Path(name).expanduser()
    if path.is_absolute() or path.exists():
        return path
    copy = enclosing_copy()
    if copy is None:
        return path
    places = [copy / path] + [copy / folder / path for folder in FOLDERS]
    found = sorted({place.resolve() for place in places if place.is_dir()})
    if len(found) > 1:
        choices = " or ".join(map(str, found))
        raise ValueError(
            f"{path} could be {choices}. Give the whole path of the one that you mean."
        )
    return found[0] if found else path
