"""The process in which a check runs: a job comes in, and news and then a report go out."""

import os
import sys
import threading
import time
import traceback

from adversarial.checking import _trial
from adversarial.checking._report import Fault, Report
from adversarial.running.inside import Line


def main() -> None:
    line = Line()
    check, packed = line.receive()

    def watch() -> None:
        while not (now := _trial.current.attempt) or time.monotonic() < now.deadline:
            time.sleep(0.1)
        report = _trial.too_slow(now.about, now.advice)
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        report.where = _trial.learners_line(traceback.extract_stack(frame))
        line.send(report)
        os._exit(0)

    _trial.current.announce, _trial.current.packed = line.send, packed
    threading.Thread(target=watch, daemon=True).start()
    try:
        report = Report(None, check(_trial.fresh_answer()))
    except Fault as fault:
        report = fault.report
    except Exception as error:
        note = (
            f"{type(error).__name__}: {error}. Does your answer have the form that was asked for?"
        )
        report = Report("unreadable", "The check could not make sense of your answer.", [note])
    line.send(report)


if __name__ == "__main__":
    main()
