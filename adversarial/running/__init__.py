"""Running a learner's code in a process of its own, for checks and for matches.

This guards against accidents. It is no security sandbox.
"""
