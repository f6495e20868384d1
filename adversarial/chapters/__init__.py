"""The course: one folder for each chapter. `adversarial.catalogue` finds them.

A chapter uses only the public names of the tools, as an instructor's own material would.
"""

__all__: list[str] = []
