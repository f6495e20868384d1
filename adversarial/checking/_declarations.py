"""How a chapter declares its checks and its exercises."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Check:
    """A way to judge an answer, and the name by which `check` asks for it.

    `function(answer)` returns a sentence of praise, or raises `Fault`.

    `giveaways` names the package's own functions that would do the learner's work for them.
    The grader flags an answer that uses one.

    `prepare()` does slow work that is the same for every answer, such as solving the cases, and
    keeps it with `functools.cache`. It may be called once ahead of many checks, to save time.
    `function` must work whether or not that has happened.
    """

    name: str
    function: Callable[[Any], str]
    giveaways: Collection[str] = ()
    prepare: Callable[[], object] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not callable(self.function):
            raise TypeError('A Check takes a name and then a function: Check("height", my_check).')
        if isinstance(self.giveaways, str):
            raise TypeError(f"giveaways is a collection of names, such as {{{self.giveaways!r}}}.")


@dataclass(frozen=True)
class Exercise:
    """One exercise of a chapter. Its notebook, `check` and the grader all read this.

    `stars` runs from 1, a warm-up, to 3, a challenge.

    `answers` has an entry for each thing that the learner writes. The key is its name in the
    notebook, and the value is the check that judges it. A key such as "Fives()" stands for an
    object made from the learner's class.

    If `strict` is true, the notebook and the grader both check the answers with `strict=True`.
    """

    title: str
    stars: int
    answers: Mapping[str, Check]
    strict: bool = False

    def __post_init__(self) -> None:
        if self.stars not in (1, 2, 3):
            raise ValueError(f"{self.title!r} has {self.stars!r} stars. Give 1, 2 or 3.")
        if not self.answers:
            raise ValueError(f"{self.title!r} needs at least one answer to check.")
        for answer, check in self.answers.items():
            if not answer.removesuffix("()").isidentifier():
                raise ValueError(f"An answer is a Python name, or a name with (), not {answer!r}.")
            if not isinstance(check, Check):
                raise TypeError(f"The answer {answer!r} needs a Check(name, function) to judge it.")
