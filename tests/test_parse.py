"""Trees as people type them."""

import json
import re
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adversarial import alphabeta, expectimax, maxn, minimax, stepper
from adversarial.cli import main
from adversarial.games import Chance, Max, Min, TreeGame

parse = TreeGame.parse
PLAIN = [[3, 5], [2, 9]]
NAMED = {"b": [3, 5], "c": [2, 9]}
FORMS = [
    *(
        (text, PLAIN)
        for text in [
            "[[3,5],[2,9]]",
            "((3 5)(2 9))",
            "[[3;5];[2;9]]",
            "[[3,5,],\n[2,9,],]",
            "tree = [[3, 5], [2, 9]];",
            "const t = [[+3, 5.0], [2, 9]] // mine",
            "max(min(3, 5), min(2, 9))",
            "/* My tree,\n   for the exam */\n[[3, 5], [2, 9]]",
            "```python\n[[3, 5],  # left\n [2, 9]]\n```",
            "［［3，5］，［2，9］］",
            "TreeGame([[3, 5], [2, 9]])",
            "['MAX', ['MIN', 3, 5], ['MIN', 2, 9]]",
            '[["3", "5"], ["2", "9"]]',
        ]
    ),
    (
        "[−3, –4, - 1, +4, 2.5, inf, -INF, ∞, −∞, 1e2, 1/4, -math.inf, float('-inf')]",
        [-3, -4, -1, 4, 2.5, inf, -inf, inf, -inf, 100, 0.25, -inf, -inf],
    ),
    ("[5, [[[4, 9], 7], 8]]", [5, [[[4, 9], 7], 8]]),
    ("7", 7),
    ("[MAX [MIN [3] [5]] [MIN [2] [9]]]", PLAIN),
    ("[a [b [3] [5]] [4]]", {"b": [3, 5], 1: 4}),
    ("['a', [3], [5]]", [[3], [5]]),
    ("(max (min 3 5) (min 2 9))", PLAIN),
    ("- a: b, c\n- b: 3, 5\n 3. c: 2, 9", NAMED),
    ("exp(¼: 8, ¾: 0)", Chance([8, 0], [0.25, 0.75])),
    ('{"probabilities": [0.25, 0.75], "children": [8, 0]}', Chance([8, 0], [0.25, 0.75])),
    ("Node(children=[Node(value=3), Node(utility=5)])", [3, 5]),
    ('{"isMax": false, "children": [3, 5]}', Min([3, 5])),
    ("['A', ['B', ('D', 3), ('E', 5)]]", {"B": {"D": 3, "E": 5}}),
    ("tree = [‘A’, [“B”, (‘D’, 3), (‘E’, 5)], (‘C’, 1)]", {"B": {"D": 3, "E": 5}, "C": 1}),
    ("{'A': ['B', 4], 'B': [3, 5]}", {"B": [3, 5], 1: 4}),
    ("graph = {'B': [3, 5], 'A': ['B', 4]}", {"B": [3, 5], 1: 4}),
    ("{'A': [3, 5]}", [3, 5]),
    ("a: [b, c]\nb=3\nc=5", {"b": 3, "c": 5}),
    ("c = 5; b = 3\n• a -> b, c", {"b": 3, "c": 5}),
    ("a: [x, y]\nx: [s, 1]\ny: [s]\ns: [2, 3]", {"x": {"s": [2, 3], 1: 1}, "y": {"s": [2, 3]}}),
    *(
        (text, NAMED)
        for text in [
            "a(b(3, 5), c(2, 9))",
            "(a (b 3 5) (c 2 9))",
            "('a', [('b', [3, 5]), ('c', [2, 9])])",
            "{'b': [3, 5], 'c': [2, 9]}",
            "{'a': {'b': [3, 5], 'c': [2, 9]}}",
            "a: b c\nb: 3 5\nc: 2 9",
        ]
    ),
    (
        '{"value": null, "children": [{"value": 4, "children": []}, {"children": [1, 9]}]}',
        [4, [1, 9]],
    ),
    ('{"tree": {"name": "a", "children": [{"name": "b", "value": -2}]}}', {"b": -2}),
    ("[4, max(1, 9)]", [4, Max([1, 9])]),
    ("[5, chance(0.9: 2, 10%: 30)]", [5, Chance([2, 30], [0.9, 0.1])]),
    ("[5, chance([3, 5], [2, 9])]", [5, Chance(PLAIN)]),
    (
        "a: [5, t]\nt: chance(1/2: w, 1/2: 0)\nw = 8",
        {0: 5, "t": Chance({"w": 8, 1: 0}, [0.5, 0.5])},
    ),
    (
        '{"children": [{"p": 0.25, "value": 8}, {"p": 0.75, "value": 0}]}',
        Chance([8, 0], [0.25, 0.75]),
    ),
]


def shape(game, state=()):
    if game.is_terminal(state):
        return [game.utility(state, player) for player in range(game.players)]
    odds = game.chances(state) if game.to_move(state) < 0 else None
    return game.to_move(state), odds, [(m, shape(game, (*state, m))) for m in game.actions(state)]


@pytest.mark.parametrize(("text", "tree"), FORMS)
def test_each_form_in_each_way_of_saving_it(text, tree):
    windows = text.replace("\n", "\r\n").replace(" ", "\u00a0") + "\r\n"
    saved = [f"\ufeff{windows}".encode(code) for code in ("utf-8", "utf-16-le", "utf-16-be")]
    for variant in [text, f"\ufeff# from a slide\n{text}\u200b", *saved]:
        assert shape(parse(variant)) == shape(TreeGame(tree))


def test_ansi_text_keeps_its_quotes_and_dashes():
    assert parse("[“é”, (‘b’, –3), 4]".encode("cp1252")).leaves == {("b",): -3, (1,): 4}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@given(name=st.text(st.characters(categories=["Lu", "Ll", "Lo"], max_codepoint=0xFEFE), min_size=1))
def test_a_name_in_any_alphabet_survives_saving(encoding, name):
    text = f"{{'x{name}': −3, 'second move': 4}}\u200b"
    assert parse(text.encode(encoding)).leaves == {(f"x{name}",): -3, ("second move",): 4}


@pytest.mark.parametrize("text", ["[[“3”, “5”], [“2”, “9”]]", "exp(¼:\u00a08, ¾: 0)", "[–3,4]"])
def test_a_short_ansi_text_is_not_taken_for_another_encoding(text):
    assert shape(parse(text.encode("cp1252"))) == shape(parse(text))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_mark(encoding):
    assert parse('{"ход": 3,\r\n"左": −5}'.encode(encoding)).leaves == {("ход",): 3, ("左",): -5}


def test_a_file_in_another_encoding_is_refused_with_advice():
    with pytest.raises(ValueError, match="as UTF-8"):
        parse("「3」".encode("sjis"))


@pytest.mark.parametrize(
    ("name", "encoding"), [("ход", "cp1251"), ("左", "gbk"), ("é", "utf-16-be")]
)
def test_any_other_encoding_can_be_named(tmp_path, capsys, name, encoding):
    (file := tmp_path / "tree.txt").write_text(f"{{'{name}': 7, 'b': 3}}", encoding=encoding)
    words = ["draw", str(file), "--search", "minimax", "-o", str(tmp_path / "tree.dot")]
    assert main([*words, "--encoding", encoding]) == 0
    assert f"value 7, move {name}." in capsys.readouterr().out
    for wrong, said in [("klingon", "no encoding 'klingon'"), ("ascii", "not in ascii")]:
        assert main([*words, "--encoding", wrong]) == 1
        assert said in capsys.readouterr().err


@pytest.mark.parametrize(
    "text", ["3 5 2 9", "3, 5, 2, 9", "[3,5,2,9]", "3\n5\n2\n9", "leaves: 3 5\n2 9"]
)
def test_flat_leaves(text):
    assert shape(parse(text, "min", 2)) == shape(TreeGame(PLAIN, "min"))


@pytest.mark.parametrize(
    "text", ["min([3,5],[2,9])", "MIN: [[3,5],[2,9]]", "TreeGame([[3,5],[2,9]], root='min')"]
)
def test_the_text_can_say_who_starts(text):
    assert alphabeta(parse(text), ()) == (5, 0)


def test_chance_and_vectors_can_be_searched():
    assert expectimax(parse("[5, chance(0.9: 2, 0.1: 30)]"), ()) == (5, 0)
    assert maxn(parse("[<1,2,6>, [⟨4 2 3⟩, <6,1,2>]]"), ()) == ((4, 2, 3), 1)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[[3, 5],\n [2, 9]", "Line 1, column 1: unbalanced"),
        ("[[3, 5),\n [2, 9]]", "Line 1, column 7: unbalanced"),
        ("[3]\r\n]", "Line 2, column 1: unbalanced"),
        ("[3, []]", "column 5: this is an empty node"),
        ("[3,, 5]", "column 4: there is an empty node"),
        ("[3, None]", "empty node"),
        ("a: [b]\nb:", "Line 2, column 1: 'b' is an empty node"),
        ('{"children": [{"value": null}]}', "empty node"),
        ("[3, NaN]", "column 5: a leaf cannot be NaN"),
        ('{"value": "nan"}', "NaN"),
        ("a: [b]\nb: [a]", "cycle"),
        ("a: [1]\nb: [c]\nc: [b]", "cycle"),
        ("a: [a, 1]", "cycle"),
        ("a: [b, 4]", "column 5: the name 'b' is undefined"),
        ("{'A': ['B', 4]}", "'B' is undefined"),
        ("{'A': ['B', 'C'], 'B': 1}", "'C' is undefined"),
        ("[[3, 5], [x, 9]]", "'x' is undefined"),
        ("a: [b]\nb = 1\nb = 2", "Line 3, column 1: 'b' is defined twice"),
        ("a: [1]\nb: [2]", "one root"),
        ("{1: [2, 3], 2: [4, 5]}", "look like a leaf"),
        ("[1, 2] [3, 4]", "more than one tree"),
        ("3 5 2 9", "branching"),
        ("[3 5; 2 9]", "mixed separators"),
        ("[2,5; 3,5]", "mixed separators"),
        ("[1,000, 2]", "write 1000"),
        ("[3 - 5]", "dash or a sign"),
        ("[3-5]", "'3-5' is not a number"),
        ("[1 1/2, 3]", "one number or two"),
        ("a:\n- 3", "dash or a sign"),
        (b"", "empty"),
        ("chance((0.9, 2), (0.1, 30))", "probabilities or a node"),
        ("[5, {0.9: 2, 0.1: 30}]", "for probabilities"),
        ('{"value": 0, "left": {"value": 3}}', "'left' is not understood"),
        ("[1e999]", "too large"),
        ("['a, 3]", "never closed"),
        ("chance(0.5: 1, 0.6: 2)", "sum to 1"),
        ("chance(0.5: 1, 2)", "every outcome"),
        ("chance([2, 30], [0.9, 0.1])", "probabilities or a node"),
        ("[<1, 2>, <1, 2, 3>]", "has 3 numbers"),
        ("[<1, 2>, 3]", "must be a vector"),
        ("__import__('os').getcwd()", "not a number or a name"),
        (" # nothing", "empty"),
    ],
)
def test_broken_text_names_the_place_and_the_cause(text, said):
    with pytest.raises(ValueError, match=re.escape(said)):
        parse(text)


def test_leaves_must_fill_the_tree():
    with pytest.raises(ValueError, match="6 leaves do not fill"):
        parse("1 2 3 4 5 6", branching=2)


def test_the_limits_are_reached_and_not_passed():
    def forms(depth):
        lines = "\n".join(f"n{i}: [n{i + 1}]" for i in range(depth)) + f"\nn{depth} = 1"
        return "[" * depth + "1" + "]" * depth, '{"children": [' * depth + "1" + "]}" * depth, lines

    assert [len(next(iter(parse(text).leaves))) for text in forms(200)] == [200] * 3
    assert len(parse(str([0] * 99_999)).leaves) == 99_999
    doubling = "\n".join(f"n{i}: [n{i + 1}, n{i + 1}]" for i in range(90)) + "\nn90 = 1"
    for text, limit in [
        *((text, "200 levels") for text in (*forms(201), "[" * 500_000)),
        (doubling, "100,000 nodes"),
        (str([0] * 100_000), "100,000 nodes"),
        (" " * 2**20 + "1", "1 MB"),
    ]:
        with pytest.raises(ValueError, match=limit):
            parse(text)


NUMBERS = st.integers(-999, 999) | st.floats(allow_nan=False)
NESTED = st.recursive(NUMBERS, lambda kids: st.lists(kids, min_size=1, max_size=3), max_leaves=12)


def trees(leaves, turns):
    def grow(kids):
        names = st.text(st.sampled_from("ab 1'\"\\#,[é"), max_size=3) | st.sampled_from(
            ["value", "max"]
        )
        choice = st.lists(kids, min_size=2, max_size=2) | st.dictionaries(
            names, kids, min_size=1, max_size=2
        )
        weighted = choice.map(lambda node: Chance(node, [0.25, 0.75] if len(node) > 1 else [1.0]))
        return (
            choice
            | weighted
            | choice.map(Chance)
            | st.one_of(*(choice.map(turn) for turn in turns))
        )

    return st.recursive(leaves, grow, max_leaves=8)


@pytest.mark.filterwarnings("error:Line")
@settings(max_examples=200)
@given(
    st.builds(TreeGame, trees(NUMBERS, [Max, Min]), st.sampled_from(["max", "min"]))
    | st.builds(TreeGame, trees(st.tuples(NUMBERS, NUMBERS, NUMBERS), [Max]), players=st.just(3))
)
def test_a_printed_game_reads_back(game):
    assert shape(parse(repr(game))) == shape(game)


@given(NESTED)
def test_any_tree_reads_back_from_each_form(tree):
    def as_record(node):
        return {"children": [*map(as_record, node)]} if isinstance(node, list) else {"value": node}

    def lines(node, name):
        if not isinstance(node, list):
            return [f"{name} = {node}"]
        below = [line for i, child in enumerate(node) for line in lines(child, f"{name}{i}")]
        return [*below, f"{name}: {' '.join(f'{name}{i}' for i in range(len(node)))}"]

    spaced = str(tree).replace(",", "").replace("[", "(").replace("]", ")")
    for text in (str(tree), spaced, json.dumps(as_record(tree), indent=1)):
        assert shape(parse(text)) == shape(TreeGame(tree))
    assert [*parse("\n".join(lines(tree, "n"))).leaves.values()] == [
        *TreeGame(tree).leaves.values()
    ]


PIECES = [
    *"[](){}<>,;:=\n -'\"ab12",
    "0.5",
    "max",
    "chance",
    "Chance",
    "TreeGame",
    "children",
    "value",
    "p",
    "null",
    "tree",
    "players",
    "inf",
    "''",
]


@pytest.mark.filterwarnings("ignore:Line")
@settings(max_examples=500)
@given(
    st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
    | st.text(max_size=12)
    | st.binary(max_size=12)
    | st.builds(
        lambda form, at, cut, new: form[0][:at] + new + form[0][at + cut :],
        st.sampled_from(FORMS),
        st.integers(0, 60),
        st.integers(0, 3),
        st.sampled_from(PIECES),
    )
)
def test_any_text_gives_a_tree_or_a_value_error_with_a_place(text):
    try:
        assert parse(text).leaves
    except ValueError as error:
        assert re.match(r"Line \d+, column \d+: |The text is (empty|not in UTF-8)", str(error))


TUPLES = "[[(1,2,3),(4,1,2)],[(6,1,2),(2,5,1)]]"


@pytest.mark.parametrize(
    "text", [TUPLES, "A\n B\n  (1, 2, 3)\n  D = (4, 1, 2)\n C\n  (6, 1, 2)\n  (2, 5, 1)"]
)
def test_tuples_can_be_leaves(tmp_path, capsys, text):
    assert maxn(parse(text, vectors=True), ())[0] == (2, 5, 1)
    assert main(["draw", text, "--search", "maxn", "-o", str(tmp_path / "tree.dot")]) == 0
    assert "value (2, 5, 1)" in capsys.readouterr().out


def test_the_maxn_stepper_reads_tuples_as_leaves():
    panel = stepper(maxn, TreeGame([(1, 2, 6), (4, 2, 3)], players=3))
    squares = TUPLES.replace("(", "[").replace(")", "]")
    for text, said in [(TUPLES, "(2, 5, 1)"), (squares, "could be a node or a leaf")]:
        for action, value in [("text", text), ("use", "")]:
            panel._act(action, value)
        if text == TUPLES:
            panel._act("go", "99")
        assert said in panel._html


@pytest.mark.parametrize("search", [minimax, alphabeta, expectimax])
def test_a_search_for_two_players_refuses_a_tree_that_is_not_zero_sum(search):
    game = parse("[[<5,5>,<0,1>],[<3,3>,<2,0>]]")
    with pytest.raises(ValueError, match=r"not zero-sum.*maxn"):
        search(game, ())
    assert maxn(game, ()) == ((5, 5), 0)
    for text in ["[<0.1, 0.9>, <0.7, 0.3>]", "[<-inf, inf>, <0.7, -0.7>]"]:
        assert search(parse(text), ()) == (0.7, 1)


def test_a_doubt_is_shown_by_the_command_and_the_stepper(tmp_path, capsys):
    text = "min_tree = [[3, 5], [2, 9]]"
    assert main(["draw", text, "-o", str(tmp_path / "tree.dot")]) == 0
    assert "Warning. Line 1, column 1: the name 'min_tree'" in capsys.readouterr().err
    panel = stepper(alphabeta, TreeGame([1, 2]))
    for action, value in [("paste", ""), ("text", text), ("use", ""), ("next", "")]:
        panel._act(action, value)
    assert "is not obeyed" in panel._html
    for action, value in [("root", "min"), ("use", "")]:
        panel._act(action, value)
    assert "is not obeyed" not in panel._html


def test_the_stepper_takes_a_pasted_tree_and_keeps_a_bad_one():
    panel = stepper(alphabeta, TreeGame([1, 2]))
    for action, value in [("paste", ""), ("text", "[</textarea>"), ("use", "")]:
        panel._act(action, value)
    assert "Line 1" in panel._html and "[&lt;/textarea&gt;" in panel._html
    for action, value in [
        ("text", "3 5 2 9"),
        ("branching", "2"),
        ("root", "min"),
        ("use", ""),
        ("go", "99"),
    ]:
        panel._act(action, value)
    assert "the answer is 5" in panel._html


@pytest.mark.parametrize(
    ("ending", "start"),
    [("svg", b"<svg"), ("png", b"\x89PNG"), ("pdf", b"%PDF"), ("dot", b"digraph")],
)
def test_the_command_draws_text_or_a_file(tmp_path, capsys, ending, start):
    (file := tmp_path / "my tree.txt").write_text("[[3, 5],\n[2, 9]]", encoding="utf-16")
    for tree in (str(file), "[[3,5],[2,9]]"):
        assert (
            main(
                ["draw", tree, "--search", "alphabeta", "-o", str(out := tmp_path / f"o.{ending}")]
            )
            == 0
        )
        assert out.read_bytes().startswith(start) and "9 (pruned)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["tree.txt"], "no file"),
        (["[1,"], "unbalanced"),
        (["[1]", "-o", "x.gif"], ".svg"),
        (["chance(1, 2)", "--search", "minimax"], "expectimax"),
        (["[[<5,5>,<0,1>],[<3,3>,<2,0>]]", "--search", "alphabeta"], "not zero-sum"),
    ],
)
def test_the_command_explains_a_refusal(tmp_path, monkeypatch, capsys, words, said):
    monkeypatch.chdir(tmp_path)
    assert main(["draw", *words]) == 1
    assert said in capsys.readouterr().err and not any(tmp_path.iterdir())
