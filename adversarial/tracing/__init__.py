"""Recording any search from outside, with no change to its code."""

from adversarial.tracing.recording import record
from adversarial.tracing.trace import Trace

__all__ = ["Trace", "record"]
