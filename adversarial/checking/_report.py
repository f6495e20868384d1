"""The outcome of a check."""

from collections.abc import Sequence

from adversarial.drawing import Figure
from adversarial.plumbing.html import markup


class Report:
    """Shows in a notebook, reads well under `str()`, and is true if the check `passed`."""

    def __init__(
        self,
        fault: str | None,
        headline: str,
        notes: Sequence[str] = (),
        figure: Figure | None = None,
    ) -> None:
        self.passed = fault is None
        self.fault, self.headline, self.notes, self.figure = fault, headline, [*notes], figure
        self.where: tuple[str, int, str] | None = None  # A file, a line number and a function.

    def _title(self) -> str:
        return f"{'✓' if self.passed else '○' if self.fault == 'stub' else '✗'} {self.headline}"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return "\n".join([self._title(), *self.notes])

    def _repr_html_(self) -> str:
        color = "#2e9e63" if self.passed else "#8a919c" if self.fault == "stub" else "#e0443e"
        notes = "".join(f'<p style="margin:6px 0">{markup(note)}</p>' for note in self.notes)
        # MathJax would take a learner's dollar signs for mathematics.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="border-left:5px solid {color};'
            f'padding:4px 12px"><strong>{markup(self._title())}</strong>{notes}'
            f"{self.figure._repr_html_() if self.figure else ''}</div>"
        )


class Fault(Exception):
    """Raised by a check that has found something to report. `kind` names it for tests."""

    def __init__(self, kind: str, headline: str, *notes: str, figure: Figure | None = None) -> None:
        super().__init__(headline)
        self.report = Report(kind, headline, [note for note in notes if note], figure)
