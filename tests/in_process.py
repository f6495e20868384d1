"""A runner with no processes, threads or psutil, such as a browser would need.

It shows that the interface in `adversarial.running` is enough. Of the limits, it applies only the
time for a step, and it does not keep one answer from affecting the next.
"""

import sys
import traceback
from time import process_time

from adversarial.running.limits import Cause, Halted, places_in
from adversarial.running.steps import report_steps_to


class InProcessRunner:
    def start(self, service, setup):
        return InProcessWorker(service())


class InProcessWorker:
    def __init__(self, served):
        self.served = served

    def call(self, limits, method, *arguments):
        label = deadline = halted = None

        def note(new_label):
            nonlocal label, deadline
            label = new_label or label
            deadline = new_label and process_time() + limits.seconds_a_step

        def watch(frame, event, argument):
            nonlocal halted
            if frame.f_globals.get("__name__") != "__main__":  # Watching every line is slow.
                return None
            if deadline and process_time() > deadline:
                halted = Halted(
                    Cause.STEP_TIME, label, places_in(traceback.walk_stack(frame))[::-1]
                )
                raise halted
            return watch

        report_steps_to(note)
        sys.settrace(watch)
        try:
            result = method(self.served, *arguments)
        finally:
            sys.settrace(None)
            report_steps_to(None)
        if halted:  # The service will have caught it, as it catches any error of the code it runs.
            raise halted
        return result

    def recycle(self, limits):
        return True

    def close(self):
        pass
