"""Trying a learner's work against an oracle, and explaining what is wrong with it."""

from adversarial.checking._check import check
from adversarial.checking._declarations import Check, Exercise
from adversarial.checking._report import Report

__all__ = ["Check", "Exercise", "Report", "check"]
