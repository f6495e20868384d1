"""The interface with which checks are written, and the page that teaches it."""

import inspect
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adversarial import check, checking, minimax
from adversarial.checking import (
    Check,
    Fault,
    KnownFault,
    Position,
    Tree,
    best_moves,
    by_hand,
    compare,
    late_positions,
    likely_fault,
    random_trees,
    shrink,
    value_of,
    words,
)
from adversarial.games import Nim

PAGE = (Path(__file__).parent.parent / "docs" / "writing-checks.md").read_text(encoding="utf-8")
NAMES = PAGE.partition("## Every name")[2]
EXAMPLE = re.compile(r"```python\n(.*?)```(?:\n\n```text\n(.*?)```)?", re.DOTALL)


def report_of(function, *arguments, **options):
    """Call a check that must fail, and give its report."""
    with pytest.raises(Fault) as raised:
        function(*arguments, **options)
    return raised.value.report


def test_the_examples_print_what_the_page_says(capsys):
    notebook = {"__name__": "__main__"}
    examples = EXAMPLE.findall(PAGE)
    assert examples
    for code, output in examples:
        exec(code, notebook)
        assert capsys.readouterr().out == output


@pytest.mark.parametrize("module", [checking, words], ids=lambda module: module.__name__)
def test_the_page_lists_every_public_name_with_its_parameters(module):
    for name in module.__all__:
        row = re.search(rf"^\| `{name}(?:\((.*?)\))?` \|", NAMES, re.MULTILINE)
        assert row, name
        if row[1] is not None:
            listed = re.findall(r"(?:^|, )\*?(\w+)", row[1])
            assert listed == list(inspect.signature(getattr(module, name)).parameters)


def test_the_examples_of_words_give_what_the_page_says():
    table = PAGE.partition("From `adversarial.checking.words`")[2]
    rows = re.findall(r"^\| `.*?` \| `(.*?)` \| (.*) \|$", table, re.MULTILINE)
    assert len(rows) == len(words.__all__)
    for example, result in rows:
        assert eval(example, vars(words).copy()) in result


def test_asking_for_one_check_loads_no_later_chapter_and_no_large_library():
    code = "import sys; from adversarial import check; check('alphabeta', ...); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    unwanted = r"\b(?:numpy|networkx|matplotlib|numba|graphviz|adversarial\.arena|ch05_\w+)\b"
    assert not re.findall(unwanted, done.stdout)


def test_a_mistake_in_the_check_itself_is_reported():
    report = check(Check("careless", lambda answer: 1 / 0), 5)
    assert "ZeroDivisionError" in str(report)


@pytest.mark.parametrize("arguments", [(len, "name"), ("name", 5), ("name", len, "minimax")])
def test_a_check_that_is_declared_wrongly_is_refused(arguments):
    with pytest.raises(TypeError):
        Check(*arguments)


class TestCases:
    def test_the_oracle_agrees_with_minimax(self):
        for case in [*random_trees(40, (0, 1), "min", again=0.4), *late_positions(10)]:
            value, move = minimax(*case.start())
            assert value_of(*case.start()) == value
            assert best_moves(*case.start())[0] == move

    def test_the_oracle_takes_games_that_cannot_be_hashed_and_keeps_them_apart(self):
        class Worth(Nim):
            __hash__ = None

            def utility(self, state, player):
                return self.worth

        for worth in range(20):
            game = Worth(1)
            game.worth = worth
            assert value_of(game, game.initial) == worth

    def test_random_trees_repeat_and_come_smallest_first(self):
        trees = random_trees(30)
        assert trees == random_trees(30)
        assert trees == sorted(trees, key=Tree.size)
        for tree in trees:
            leaves = list(tree.start()[0].leaves.values())
            assert len(set(leaves)) == len(leaves)

    def test_each_start_counts_its_own_reads(self):
        tree = Tree([[1, 2], 3])
        first, root = tree.start()
        minimax(first, root)
        assert first.reads == {(0, 0), (0, 1), (1,)}
        assert tree.start()[0].reads == set()

    @pytest.mark.parametrize("least_leaves", [1, 2, 4])
    def test_a_shrunk_tree_fails_and_no_simpler_one_does(self, least_leaves):
        def fails(tree):
            return len(tree.start()[0].leaves) >= least_leaves

        smallest = shrink(filter(fails, random_trees(12, root="min", again=0.3)), fails)
        assert len(smallest.start()[0].leaves) == least_leaves
        assert not any(fails(tree) for tree in smallest.smaller() if tree.size() < smallest.size())

    def test_a_position_shrinks_towards_the_end_but_stays_unfinished(self):
        game, state = shrink([Position(Nim(2, 2))], lambda position: True).start()
        assert all(game.is_terminal(game.result(state, move)) for move in game.actions(state))

    def test_shrinking_needs_a_failure(self):
        with pytest.raises(ValueError, match="at least one"):
            shrink([], bool)


class TestLikelyFault:
    """Here a model is the set of the cases on which it agrees with the answer."""

    @staticmethod
    def agrees(model, case):
        return case in model

    @given(st.sets(st.integers(0, 39), max_size=4))
    def test_a_fault_must_explain_the_failure_and_nearly_all_the_cases(self, disagreements):
        fault = KnownFault("kind", set(range(40)) - disagreements, "advice")
        fits = 0 not in disagreements and len(disagreements) <= 2
        assert likely_fault([fault], 0, range(40), self.agrees) == (fault if fits else None)

    def test_the_first_that_fits_is_named_and_the_failure_alone_may_decide(self):
        faults = [KnownFault("a", {1}, ""), KnownFault("b", {0}, ""), KnownFault("c", {0}, "")]
        assert likely_fault(faults, 0, [], self.agrees).kind == "b"


@dataclass
class Number:
    """A case of an instructor's own."""

    value: int

    def start(self):
        return (self.value,)

    def size(self):
        return self.value

    def smaller(self):
        return [Number(self.value // 2), Number(self.value - 1)]


class TestCompare:
    def test_cases_of_ones_own_are_shrunk(self):
        report = report_of(compare, lambda number: min(number, 20), abs, cases=[Number(900)])
        assert "Number(value=21)" in str(report)
        assert report.figure is None

    def test_a_function_cannot_spoil_a_tuple_of_arguments(self):
        cases = [([1, 2],), ([3],)]
        assert compare(list.pop, max, cases=cases) == "Right on all 2 cases."
        assert cases == [([1, 2],), ([3],)]

    def test_only_a_rounding_error_is_forgiven(self):
        assert compare(lambda: 0.1 + 0.2, lambda: 0.3, cases=[()])
        assert report_of(compare, lambda: 0.3001, lambda: 0.3, cases=[()]).fault == "wrong"
        assert report_of(compare, lambda: 10**12 + 1, lambda: 10**12, cases=[()]).fault == "wrong"

    def test_further_arguments_reach_everyone_and_are_named(self):
        def oracle(game, state, player, scale):
            return scale * value_of(game, state)

        def ignores_scale(game, state, player, scale):
            return value_of(game, state)

        faults = [KnownFault("unscaled", ignores_scale, "Scale it.")]
        given = {"player": 1, "scale": 2}
        report = report_of(compare, ignores_scale, oracle, faults=faults, given=given)
        assert report.fault == "unscaled"
        assert "with `player=MIN` and `scale=2`" in str(report)
        assert report.figure is not None

    def test_an_error_on_a_later_case_does_not_hide_the_first_failure(self):
        faults = [KnownFault("inverts", lambda number: 1 / 2, "")]
        cases = [(2,), (0,)]
        report = report_of(compare, lambda number: 1 / number, abs, cases=cases, faults=faults)
        assert report.fault == "wrong"
        assert "It should return `2`" in str(report)

    def test_an_answer_that_changes_its_mind_is_told_so(self):
        answers = iter([0, 1, 1])
        report = report_of(compare, lambda number: next(answers), abs, cases=[(1,)])
        assert "right when asked again" in str(report)

    @pytest.mark.parametrize(
        ("options", "words"),
        [
            ({}, "an oracle or a judge"),
            ({"oracle": abs, "judge": abs}, "an oracle or a judge"),
            ({"oracle": abs, "cases": []}, "at least one case"),
            ({"oracle": abs, "cases": [3]}, "tuple of arguments"),
        ],
    )
    def test_misuse_is_explained(self, options, words):
        with pytest.raises((TypeError, ValueError), match=words):
            compare(abs, **options)


def test_answers_by_hand():
    right = {"move": ((0, 1), "Look again."), "value": (3, "Add up.")}
    assert by_hand({"move": [0, 1], "value": 3}, right)
    assert report_of(by_hand, {"move": (0, 1), "value": 4}, right).notes == ["Add up."]
    assert report_of(by_hand, {"move": (0, 1), "value": ...}, right).fault == "stub"
    assert report_of(by_hand, {"move": (0, 1)}, right).fault == "shape"
