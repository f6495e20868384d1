"""Calling a learner's code, so that whatever goes wrong becomes a report."""

import pickle
import reprlib
import sysconfig
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from adversarial.checking._report import Fault, Report

SECONDS_A_TRY = 3
NOT_THE_LEARNERS = (
    str(Path(__file__).parent.parent),
    *map(sysconfig.get_path, ("stdlib", "purelib")),
    "<frozen",
)


class Attempt(NamedTuple):
    about: str
    advice: str
    deadline: float


class _Current:
    """What the worker process is doing."""

    attempt: Attempt | None = None
    announce: Callable[[Any], None] | None = None
    packed = b""


current = _Current()


def show(thing: Any) -> str:
    """Anything that a learner's code returned, as code in a report."""
    brief = reprlib.Repr()
    brief.maxlist = brief.maxtuple = brief.maxdict = 12
    brief.maxother = brief.maxstring = 80
    return f"`{brief.repr(thing)}`"


def fresh_answer() -> Any:
    """A new copy of the learner's answer, with its global variables as they first were."""
    try:
        return pickle.loads(current.packed)
    except Exception as error:
        note = f"{type(error).__name__}: {error}"
        raise Fault("unsendable", "Your answer could not be loaded for checking.", note) from None


def require_function(answer: Any) -> None:
    if not callable(answer):
        raise Fault(
            "shape",
            f"This check needs a function or a class, and was given {show(answer)}.",
            "Pass it by its name, with no brackets after it.",
        )


@contextmanager
def trying(about: str, if_slow: str = "") -> Iterator[None]:
    """Run the learner's code on the case that `about` names."""
    if current.announce:
        current.announce((about, if_slow))
    current.attempt = Attempt(about, if_slow, time.monotonic() + SECONDS_A_TRY)
    try:
        yield
    except Fault:
        raise
    except NotImplementedError:
        note = "Replace `raise NotImplementedError` with your code, and run both cells again."
        raise Fault("stub", "Not attempted yet.", note) from None
    except BaseException as error:
        raise _raised(error, about) from None
    finally:
        current.attempt = None


def _raised(error: BaseException, about: str) -> Fault:
    if isinstance(error, RecursionError):
        fault = Fault(
            "recursion",
            "Your code keeps calling itself and never comes back.",
            f"It happened on {about}.",
            "Is there a case that stops it, such as a finished game? Does each call go on with "
            "something nearer to that case, such as the child, and not with the same again?",
        )
    else:
        text = f"{type(error).__name__}: {str(error)[:400]}"
        advice = ""
        if "unpack" in text or ("TypeError" in text and "'tuple'" in text):
            advice = "Does every `return` give the same shape, and does every caller take it apart?"
        elif isinstance(error, NameError):
            advice = "Is the name spelled right, and have you run the cell that defines it?"
        fault = Fault("exception", f"Your code raised `{text}`", f"It happened on {about}.", advice)
        fault.report.where = learners_line(traceback.extract_tb(error.__traceback__))
    return fault


def learners_line(stack: traceback.StackSummary) -> tuple[str, int, str] | None:
    for frame in reversed(stack):
        if not frame.filename.startswith(NOT_THE_LEARNERS) and frame.lineno:
            return frame.filename, frame.lineno, frame.name
    return None


def too_slow(about: str, advice: str) -> Report:
    return Report(
        "endless",
        f"Your code was still running after {SECONDS_A_TRY} seconds, so it was stopped.",
        [f"It happened on {about}.", advice or "Is there a loop whose condition never changes?"],
    )
