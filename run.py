"""`python run.py COMMAND...` is `uv run COMMAND...`, for a machine that has only Python and pip.

If uv is not installed, pip puts it in the folder .uv here. Nothing is added to the system's
Python, which Debian, Ubuntu and Homebrew would refuse.

On Windows it asks uv for a Python for x86-64, because Graphviz has no wheel for any other.
"""

import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

HERE = Path(__file__).resolve().parent
PRIVATE = HERE / ".uv"
OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON = (3, 15)  # That has been tried.


def find_uv() -> str:
    places = os.pathsep.join(str(PRIVATE / folder) for folder in ("bin", "Scripts"))
    return shutil.which("uv") or shutil.which("uv", path=places) or ""


def python_to_ask_for() -> str:
    """Name the Python that uv should use, or give "" to leave the choice to uv or to the user."""
    if platform.system() != "Windows" or os.environ.get("UV_PYTHON"):
        return ""
    if platform.machine() != "ARM64" and sysconfig.get_platform() == "win-amd64":
        return ""
    major, minor = min(max(sys.version_info[:2], OLDEST_PYTHON), NEWEST_PYTHON)
    return f"cpython-{major}.{minor}-windows-x86_64-none"


def python_options(uv: str) -> list:
    """Give the options of `uv run` that choose the Python. uv downloads it if it must."""
    python = python_to_ask_for()
    if not python:
        return []
    if subprocess.call([uv, "run", "--no-project", "--python", python, "python", "-c", "pass"]):
        print(
            "A Python for x86-64 could not be started, so we go on with the one that you have. "
            "See Platforms in docs/setup.md.",
            file=sys.stderr,
        )
        return []
    return ["--python", python, "--group", "emulated"]


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit("Give a command, as in: python run.py adversarial lab")
    if not find_uv():
        print("Installing uv in", PRIVATE, flush=True)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--no-user"]
        if subprocess.call([*pip, "--target", str(PRIVATE), "uv"]) or not find_uv():
            sys.exit("pip could not install uv. Its message is above.")
    uv = find_uv()
    command = [uv, "run", "--project", str(HERE), *python_options(uv), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # The command gets Ctrl-C too, and answers it.
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
