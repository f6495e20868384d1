"""Deciding whether a call has broken a limit, from what its meter shows."""

from math import inf
from time import monotonic
from typing import NamedTuple

from adversarial.running._processes.board import Progress
from adversarial.running._processes.meter import Meter, Usage
from adversarial.running.limits import Cause, Limits
from adversarial.running.own_clock import Seen

SECONDS_BETWEEN_LOOKS = 0.02
LOOKS_BETWEEN_SEARCHES = 5  # Searching for new child processes is slower than a look.
# A longer gap between two looks may mean that the whole machine was paused.
LONGEST_SLEEP_IN_A_LOOK = 0.25

# Sleep cannot always be seen. So code is also stopped when the clock on the wall has run for this
# many times its limit, and these seconds more.
WALL_CLOCK_FACTOR = 10
WALL_CLOCK_EXTRA_SECONDS = 10
# That stop spares code which is plainly at work, as it has had this share of a core.
SHARE_OF_CODE_AT_WORK = 0.01


class Look(NamedTuple):
    """What the watchdog saw at one time."""

    time: float
    usage: Usage
    is_asleep: bool


class Stopwatch:
    """The time of one call, or of one step."""

    def __init__(self) -> None:
        self.own_seconds = 0.0
        self._started = monotonic()

    def is_past(self, limit: float) -> bool:
        """Tell whether the code has had more than `limit` seconds."""
        wall_seconds = monotonic() - self._started
        is_at_work = self.own_seconds > SHARE_OF_CODE_AT_WORK * wall_seconds
        if not is_at_work and wall_seconds > WALL_CLOCK_FACTOR * limit + WALL_CLOCK_EXTRA_SECONDS:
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
        self._last_look: Look | None = None
        self.seen = Seen()  # The parts of the call's time that the code cannot measure itself.
        self._most_megabytes = 0.0
        self._steps_begun = 0
        self._call = Stopwatch()
        self._step = Stopwatch()

    def look(self, progress: Progress) -> Cause | None:
        """Measure the worker, and name the limit that it has broken, if there is one."""
        if self._looks % LOOKS_BETWEEN_SEARCHES == 0:
            self._meter.search_for_children()
        self._looks += 1
        self._count_time(progress)

        cause = self.look_at_sizes()
        if cause is not None:
            return cause
        if progress.in_step and self._step.is_past(self._limits.seconds_a_step):
            return Cause.STEP_TIME
        if self._call.is_past(self._limits.seconds):
            return Cause.TIME
        return None

    def look_at_sizes(self, most_megabytes: float = inf) -> Cause | None:
        """Apply the limits on output and memory. They also hold when the call has returned.

        If the caller knows that the worker holds `most_megabytes` at most, that can save measuring.
        """
        if self._meter.megabytes_printed() > self._limits.megabytes_printed:
            return Cause.OUTPUT
        allowed = self._limits.megabytes
        if most_megabytes > allowed and self._meter.holds_over(allowed):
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
        before = self._last_look
        now = self._last_look = Look(monotonic(), self._meter.usage(), self._meter.is_asleep())
        is_growing = now.usage.megabytes > self._most_megabytes
        self._most_megabytes = max(self._most_megabytes, now.usage.megabytes)
        if before is None:
            return 0.0

        user = now.usage.user_seconds - before.usage.user_seconds
        system = now.usage.system_seconds - before.usage.system_seconds
        children = now.usage.childrens_seconds - before.usage.childrens_seconds
        asleep = 0.0
        if before.is_asleep and now.is_asleep:  # One look could fall between two threads' turns.
            between_looks = min(now.time - before.time, LONGEST_SLEEP_IN_A_LOOK)
            asleep = max(0.0, between_looks - user - system)
        self.seen = Seen(
            children=self.seen.children + children,
            asleep=self.seen.asleep + asleep,
            longest_step=max(self.seen.longest_step, children + asleep),
        )

        # A busy or virtual machine can take seconds to provide a gigabyte. If that time counted,
        # code that hoards memory would sometimes be reported as endless.
        if is_growing:
            return user + asleep
        return user + system + asleep
