"""What each release promised, and the tests that hold today's package to it.

Each folder here is named after a released commit, and `tools/pin_release.py` wrote it from that
commit. Never edit one to make a test pass: learners have files just like these.
"""

import json
from pathlib import Path

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.json"))


def read(path):
    """Return the contents of a JSON file."""
    return json.loads(path.read_bytes())
