"""The process in which one submission runs, a statement at a time, in a fresh IPython."""

import ast
import os
import pickle
import sys
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

import cloudpickle
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import adversarial
import adversarial.checking
from adversarial.running.inside import Line
from adversarial.running.pack import Packer, pack


class _Borrowings(Packer):
    """Follows all that an answer refers to, and notes the names that it takes from the package."""

    def __init__(self) -> None:
        super().__init__(BytesIO())
        self.names, self.mentioned, self.has_package = set[str](), set[str](), False

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, CodeType):
            self._read(thing)
        elif isinstance(thing, ModuleType):
            self.has_package |= thing.__name__.partition(".")[0] == "adversarial"
        elif callable(thing) and str(getattr(thing, "__module__", "")).startswith("adversarial."):
            self.names.add(getattr(thing, "__name__", ""))
        return super().reducer_override(thing)

    def _read(self, code: CodeType) -> None:
        if code.co_filename.startswith(str(Path(adversarial.__file__).parent)):
            self.names.add(code.co_qualname.partition(".")[0])
            return
        self.mentioned |= set(code.co_names)
        self.has_package |= any(name.partition(".")[0] == "adversarial" for name in code.co_names)
        for inner in code.co_consts:
            if isinstance(inner, CodeType):
                self._read(inner)


def _packed(answer: Any) -> tuple[bytes, set[str]]:
    for module in list(sys.modules.values()):  # The learner's own files go with the answer.
        with suppress(Exception):
            if Path(str(module.__file__)).parent == Path.cwd() and module.__name__ != "__main__":
                cloudpickle.register_pickle_by_value(module)
    borrowings = _Borrowings()
    with suppress(pickle.PicklingError):
        borrowings.dump(answer)
    own = set(vars(sys.modules["__main__"]))
    by_name = borrowings.mentioned - own if borrowings.has_package else set()
    return pack(answer), borrowings.names | by_name


class Kernel:
    def __init__(self) -> None:
        config = Config({"HistoryManager": {"enabled": False}})
        self.shell: Any = InteractiveShell.instance(config=config, ipython_dir=str(Path.cwd()))
        # A submission that says `!pip install` must not change the grader's Python.
        vars(self.shell).update(dict.fromkeys(("system", "getoutput"), lambda *_, **__: []))
        for magic in ("pip", "conda", "mamba", "micromamba", "uv", "matplotlib"):
            self.shell.register_magic_function(lambda line: None, magic_name=magic)
        self.checked: list[tuple[str, str, Any]] = []
        for module in (adversarial, adversarial.checking):
            vars(module)["check"] = self._note

    def _note(self, name: str, answer: Any) -> Any:
        """Stands in for `check`. The real one runs later, in a process of its own."""
        with suppress(Exception):
            self.checked.append((name, getattr(answer, "__name__", ""), _packed(answer)))
        return SimpleNamespace(passed=True)

    def split(self, cell: str, wanted: set[str]) -> list[str] | str:
        """The statements, without those that only show off a finished answer; or a syntax error."""
        try:
            code = self.shell.transform_cell(cell)
            body = ast.parse(code, "this cell").body
        except (SyntaxError, ValueError) as error:
            return f"{type(error).__name__}: {error}"
        lines, statements = code.split("\n"), []
        for node in body:
            if isinstance(node, ast.If) and ast.unparse(node.test) == "report.passed":
                names = (n for n in ast.walk(node) if isinstance(n, ast.Name | ast.FunctionDef))
                made = {
                    n.name
                    if isinstance(n, ast.FunctionDef)
                    else n.id * isinstance(n.ctx, ast.Store)
                    for n in names
                }
                if not made & wanted:
                    continue
            decorators = getattr(node, "decorator_list", [])
            start = (
                "".join(line + "\n" for line in lines[decorators[0].lineno - 1 : node.lineno - 1])
                if decorators
                else ""
            )
            statements.append(start + str(ast.get_source_segment(code, node)))
        return statements

    def run(self, statement: str) -> str:
        """What went wrong, if anything."""
        result = self.shell.run_cell(statement, silent=True)
        error = result.error_before_exec or result.error_in_exec
        return f"{type(error).__name__}: {error}"[:300] if error else ""

    def answer(self, expression: str) -> tuple[bytes, set[str]] | str:
        """`expression` is the course's own, such as `my_negamax` or `Fives()`."""
        try:
            thing = self.shell.user_ns[expression.removesuffix("()")]
        except KeyError:
            return f"`{expression.removesuffix('()')}` was never defined."
        try:
            return _packed(thing() if expression.endswith("()") else thing)
        except BaseException as error:
            return (
                f"`{expression}` could not be handed to the check: {type(error).__name__}: {error}"
            )

    def noted(self) -> list[tuple[str, str, Any]]:
        return self.checked


def main() -> None:
    line = Line()
    sys.path.append(os.fspath(Path.cwd()))
    kernel = Kernel()
    while True:
        request, *details = line.receive()
        line.send((getattr(kernel, request)(*details),))


if __name__ == "__main__":
    from adversarial.teaching._kernel import main as run  # IPython takes over the name __main__.

    run()
