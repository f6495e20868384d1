"""Following which processes descend from a worker, cheaply enough to ask at every look."""

import sys
from contextlib import suppress

import psutil

from adversarial.running._processes.reaper import family


class Relatives:
    """A process that has just started, and its descendants."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self.members = [psutil.Process(pid)]
        self._known_pids = set(psutil.pids()) if sys.platform == "linux" else set()

    def search(self) -> None:
        """Bring `members` up to date."""
        if sys.platform == "linux":
            self._search_among_newcomers()
        else:  # Windows soon gives an old id to a new process.
            self.members = family(self._pid)

    def _search_among_newcomers(self) -> None:
        """Ask only the new processes for their parents. Asking them all takes milliseconds."""
        pids = set(psutil.pids())
        children_of: dict[int, list[psutil.Process]] = {}
        for pid in pids - self._known_pids:
            with suppress(psutil.Error):
                newcomer = psutil.Process(pid)
                children_of.setdefault(newcomer.ppid(), []).append(newcomer)
        self._known_pids = pids

        members = [member for member in self.members if member.pid in pids]
        for member in members:  # The list grows, so this reaches the grandchildren too.
            members += children_of.pop(member.pid, [])
        self.members = members
