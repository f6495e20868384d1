"""Measuring a worker's processes from outside, and deciding whether a call has broken a limit."""

import os
from contextlib import suppress
from time import monotonic
from typing import IO, Any, NamedTuple

import psutil

from adversarial.running._processes.board import Progress
from adversarial.running._processes.reaper import family
from adversarial.running.limits import BYTES_IN_A_MEGABYTE, Cause, Limits

SECONDS_BETWEEN_LOOKS = 0.02
LOOKS_BETWEEN_SEARCHES = 5  # Searching for new child processes is slower than a look.

# Only Linux tells a sleeping process from one that waits for a core. So code is also stopped when
# the clock on the wall has run for this many times its limit, and these seconds more.
WALL_CLOCK_FACTOR = 10
WALL_CLOCK_EXTRA_SECONDS = 10


class Usage(NamedTuple):
    """What a worker has used so far."""

    user_seconds: float  # CPU time in the program itself.
    system_seconds: float  # CPU time in the operating system, on the program's behalf.
    megabytes: float


class Meter:
    """Measures one worker: its main process, and the processes that it has started."""

    def __init__(self, pid: int, output: IO[bytes]) -> None:
        self._pid = pid
        self._output = output
        self._main = psutil.Process(pid)
        self._members = [self._main]

    def follow(self, pid: int) -> None:
        """Take `pid` as the main process.

        On Windows, the Python of a virtual environment only starts the real one, as its child.
        """
        if pid != self._pid:
            self.search_for_children()
            with suppress(psutil.Error):
                self._main = psutil.Process(pid)

    def search_for_children(self) -> None:
        """Bring the list of processes up to date."""
        self._members = family(self._pid)

    def has_ended(self) -> bool:
        """Tell whether the main process is dead."""
        return bool(_status(self._main) == psutil.STATUS_ZOMBIE)

    def is_asleep(self) -> bool:
        """Tell whether the main process sleeps, and is not just waiting for a child that works."""
        if _status(self._main) != psutil.STATUS_SLEEPING:
            return False
        return all(_status(member) != psutil.STATUS_RUNNING for member in self._members)

    def usage(self) -> Usage:
        """Add up what the processes have used since they started."""
        user = 0.0
        system = 0.0
        for member in self._members:
            with suppress(psutil.Error):
                times = member.cpu_times()
                user += times.user + times.children_user
                system += times.system + times.children_system
        return Usage(user, system, self.megabytes())

    def megabytes(self) -> float:
        """Add up the memory that the processes hold."""
        total = 0
        for member in self._members:
            with suppress(psutil.Error):
                total += member.memory_info().rss
        return total / BYTES_IN_A_MEGABYTE

    def megabytes_printed(self) -> float:
        """Give the size of the file that receives what the worker prints."""
        return os.fstat(self._output.fileno()).st_size / BYTES_IN_A_MEGABYTE


def _status(process: psutil.Process) -> Any:
    try:
        return process.status()
    except psutil.NoSuchProcess:
        return psutil.STATUS_ZOMBIE


class Stopwatch:
    """The time of one call, or of one step."""

    def __init__(self) -> None:
        self.own_seconds = 0.0
        self._started = monotonic()

    def is_past(self, limit: float) -> bool:
        """Tell whether the code has had more than `limit` seconds."""
        wall_seconds = monotonic() - self._started
        if wall_seconds > WALL_CLOCK_FACTOR * limit + WALL_CLOCK_EXTRA_SECONDS:
            return True
        # Code that uses two cores gains two CPU seconds a second. It is not stopped early for that.
        return min(self.own_seconds, wall_seconds) > limit


class Watchdog:
    """Watches one call. Its owner calls `look` every `SECONDS_BETWEEN_LOOKS`.

    Time is counted from the first look at a call or a step. So a quick call is never timed, and
    any error of measurement is in favour of the code.
    """

    def __init__(self, meter: Meter, limits: Limits) -> None:
        self._meter = meter
        self._limits = limits
        self._looks = 0
        self._usage: Usage | None = None
        self._most_megabytes = 0.0
        self._steps_begun = 0
        self._call = Stopwatch()
        self._step = Stopwatch()

    def look(self, progress: Progress) -> Cause | None:
        """Measure the worker, and name the limit that it has broken, if there is one."""
        self._looks += 1
        if self._looks % LOOKS_BETWEEN_SEARCHES == 0:
            self._meter.search_for_children()
        self._count_time(progress)

        cause = self.look_at_sizes()
        if cause is not None:
            return cause
        if progress.in_step and self._step.is_past(self._limits.seconds_a_step):
            return Cause.STEP_TIME
        if self._call.is_past(self._limits.seconds):
            return Cause.TIME
        return None

    def look_at_sizes(self) -> Cause | None:
        """Apply the limits on output and memory. They also hold when the call has returned."""
        if self._meter.megabytes_printed() > self._limits.megabytes_printed:
            return Cause.OUTPUT
        if self._meter.megabytes() > self._limits.megabytes:
            return Cause.MEMORY
        return None

    def _count_time(self, progress: Progress) -> None:
        """Advance both stopwatches, and start them again where a new step calls for it."""
        seconds = self._own_seconds_since_last_look()
        self._call.own_seconds += seconds
        self._step.own_seconds += seconds
        if progress.steps_begun != self._steps_begun:
            if self._steps_begun == 0:
                self._call = Stopwatch()
            self._step = Stopwatch()
            self._steps_begun = progress.steps_begun

    def _own_seconds_since_last_look(self) -> float:
        """Measure how long the code has computed or slept."""
        before = self._usage
        now = self._meter.usage()
        self._usage = now
        is_growing = now.megabytes > self._most_megabytes
        self._most_megabytes = max(self._most_megabytes, now.megabytes)
        if before is None:
            return 0.0

        used = now.user_seconds - before.user_seconds
        # A busy or virtual machine can take seconds to provide a gigabyte. If that time counted,
        # code that hoards memory would sometimes be reported as endless.
        if not is_growing:
            used += now.system_seconds - before.system_seconds
        used = max(0.0, used)  # The totals fall when a child ends and nobody waits for it.
        if self._meter.is_asleep():
            # Not the time since the last look, which is long if the host itself was held up.
            return max(used, SECONDS_BETWEEN_LOOKS)
        return used
