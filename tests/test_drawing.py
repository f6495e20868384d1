"""Pictures of trees, graphs and plots."""

import pickle
import re
import subprocess
import sys
from itertools import pairwise
from xml.etree import ElementTree

import oracles
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adversarial import MAX, after, alphabeta, draw, maxn, mcts, minimax, record
from adversarial.drawing import (
    Figure,
    _figure,
    _graphviz,
    bar_plot,
    heat_map,
    interval_plot,
    line_plot,
    side_by_side,
    state_graph,
)
from adversarial.drawing.layout import arrange, tree_width
from adversarial.drawing.nodes import DrawnNode, join
from adversarial.drawing.outline import Outline
from adversarial.drawing.sizes import node_size
from adversarial.drawing.sketch import Sketch
from adversarial.drawing.styles import MONTE_CARLO, TreeStyle
from adversarial.drawing.theme import CELL_WIDTH
from adversarial.games import Isolation, Nim, TicTacToe, TreeGame
from adversarial.picture import Graph

SVG = "{http://www.w3.org/2000/svg}"


def parts(figure, name):
    """Find the elements of a figure's SVG that have the tag `name`."""
    return list(ElementTree.fromstring(figure._repr_svg_()).iter(SVG + name))


def texts(figure):
    """List every piece of text in a figure."""
    return [element.text.replace("\xa0", " ") for element in parts(figure, "text")]


def test_a_pruned_tree_shows_bounds_windows_cuts_and_the_best_line():
    figure = draw(record(alphabeta, TreeGame([[3, 5], [2, [8, 9]]])))
    assert {"≤ 2", "α=3 β=∞", "8", "9"} <= set(texts(figure))
    assert texts(figure).count("×") == 1
    edges = parts(figure, "path")
    assert sum("stroke-dasharray" in edge.attrib for edge in edges) == 3
    assert sum(edge.get("stroke-width") == "3.2" for edge in edges) == 2
    assert "8 (pruned)" in str(figure)


@given(oracles.trees())
def test_nodes_never_overlap_and_keep_their_order(tree):
    root = Outline(TreeGame(tree), ()).whole(1000)
    layout = arrange(root, TreeStyle(windows=True))
    nodes = sorted(root.walk(), key=lambda node: (len(node.path), node.path))
    for left, right in pairwise(nodes):
        if len(left.path) == len(right.path):
            left_x, _ = layout.tops[left.path]
            right_x, _ = layout.tops[right.path]
            left_width, _ = node_size(left)
            right_width, _ = node_size(right)
            assert right_x - left_x >= (left_width + right_width) / 2
    assert tree_width(root, layout.style) == layout.width
    assert all(0 < x < layout.width and 0 < y < layout.height for x, y in layout.tops.values())


@given(oracles.trees())
def test_in_columns_nothing_stands_under_a_leaf_and_each_parent_is_centred(tree):
    root = Outline(TreeGame(tree), ()).whole(1000)
    across = {path: x for path, (x, _) in arrange(root, MONTE_CARLO).tops.items()}
    leaves = [node for node in root.walk() if not node.children]
    for left, right in pairwise(leaves):
        width, _ = node_size(left)
        assert across[right.path] - across[left.path] >= width
    for node in root.walk():
        if node.children:
            ends = across[node.children[0].path] + across[node.children[-1].path]
            assert across[node.path] == pytest.approx(ends / 2)


@given(oracles.trees())
def test_nodes_are_joined_by_their_paths_and_are_left_unchanged(tree):
    paths = sorted(oracles.paths(tree))
    nodes = [DrawnNode(path) for path in sorted(paths, key=len, reverse=True)]
    assert [node.path for node in join(nodes).walk()] == paths
    assert not any(node.children for node in nodes)


def test_a_move_is_never_confused_with_a_node_that_stands_for_other_moves():
    names = ["", "more", "stand pat", *range(60)]
    figure = draw(TreeGame(dict.fromkeys(names, 7)))
    leaves = [shape for shape in figure.sketch.shapes if shape.label == "7"]
    more = [shape for shape in figure.sketch.shapes if shape.label.endswith("more\nmoves")]
    assert len(more) == 1
    assert len({shape.centre for shape in leaves + more}) == len(leaves) + 1


def test_each_number_of_a_vector_has_its_own_box():
    game = TreeGame([(1000, -2.5, 3), (0, 0, 0)], players=3)
    shown = texts(draw(record(maxn, game)))
    for number in ("1000", "−2.5", "3"):
        assert shown.count(number) == 2  # At the leaf, and at the root.


class Walk:
    """The players push a counter along three points. It counts the pictures that it makes."""

    initial = (0, "")

    def __init__(self, moves="ab"):
        self.moves = moves
        self.pictures = 0

    def to_move(self, state):
        point, _ = state
        return point % 2

    def actions(self, state):
        return list(self.moves)

    def result(self, state, move):
        point, _ = state
        return point + 1, move

    def is_terminal(self, state):
        point, _ = state
        return point == 2

    def utility(self, state, player):
        return 0

    def picture(self, state):
        self.pictures += 1
        point, _ = state
        board = Graph({0: (0, 0), 1: (1, 1), 2: (2, 0)}, [(0, 1), (1, 2)])
        board.piece(point, MAX, "W")
        return board


def test_every_kind_of_tree_shows_a_games_own_picture():
    game = Walk()
    searched = [record(minimax, game), mcts(game, game.initial, simulations=50)]
    for figure in (draw(game, depth=2), *map(draw, searched)):
        assert texts(figure).count("W") == 7
    assert texts(draw(state_graph(game))).count("W") == 5


def test_few_pictures_are_made_of_nodes_that_are_folded_away():
    game = Walk(moves=range(300))
    assert "Folded" in str(draw(game, depth=2))
    assert game.pictures < 300


@pytest.mark.parametrize("game", [TreeGame.random(4, 5), TreeGame.random(60, 2), Isolation(2, 3)])
def test_a_large_tree_is_folded_and_its_counts_add_up(game):
    trace = record(minimax, game)
    figure = draw(trace)
    assert "Folded" in str(figure)
    assert figure.sketch.width <= CELL_WIDTH * 1.1

    labels = [shape.label for shape in figure.sketch.shapes]
    hidden = 0
    for label in labels:
        note = re.fullmatch(r"\+?(?P<count>[\d,]+)\n(nodes?|visited)", label)
        if note:
            hidden += int(note["count"].replace(",", ""))
    # A line that ends where another starts is a stem. Every other line leads to a node.
    starts = {line.points[0] for line in figure.sketch.lines}
    edges = [line for line in figure.sketch.lines if line.points[-1] not in starts]
    stand_ins = [label for label in labels if "more" in label]
    shown = 1 + len(edges) - len(stand_ins)
    assert shown + hidden == len(trace.visited)


@pytest.mark.parametrize(
    "game", [Isolation(7, 7, "knight"), Isolation(26, 26), TicTacToe(), Nim(30, 30)]
)
def test_a_huge_game_tree_still_fits(game):
    assert draw(game, depth=50).sketch.width <= CELL_WIDTH * 1.1


@settings(max_examples=60)
@given(
    st.text("<>&\"'\\{}|;#nNGlé%$-b/", min_size=1, max_size=12)
    | st.sampled_from(["<b>x</b>", "&amp;", "\\N"])
)
def test_a_users_text_stays_text(name):
    assert name in texts(draw(TreeGame({name: 1, 0: 2})))
    assert name in texts(side_by_side({name: draw(Nim(1))}))


def test_a_colour_cannot_break_out_of_its_quotes():
    sketch = Sketch(50, 50)
    sketch.shape((25, 25), (20, 20), "mine", fillcolor='red" label="theirs')
    assert texts(Figure(sketch, "A box.")) == ["mine"]


def test_text_in_plots_and_descriptions_stays_text():
    figure = bar_plot({'$x^"<b>$': 1}, title="<script>", x="x")
    assert '$x^"<b>$' in texts(figure)
    assert "<script>" not in figure._repr_html_()
    assert texts(draw(TreeGame({"a\x00\x1b": 1})))  # It is still XML.


def test_a_state_can_be_drawn_without_its_game():
    game = Isolation(2, 3)
    assert "closed at (0, 0); MAX at (0, 1); MIN at (1, 2)" in str(
        draw(after(game, (0, 0), (1, 2), (0, 1)))
    )
    assert "O at (0, 0); X at (1, 1)" in str(draw(after(TicTacToe(), 4, 0)))
    assert texts(draw(Nim(2, 3).initial)).count("●") == 5


def test_a_search_over_a_graph():
    game = Nim(2, 2)
    trace = record(alphabeta, game)
    moves = {(after(game, *path[:-1]), after(game, *path)) for path in trace.visited[1:]}
    edges = parts(draw(state_graph(game), over=trace), "path")
    assert sum(edge.get("stroke-width") == "2.6" for edge in edges) == len(moves) < len(edges)


@pytest.mark.parametrize(
    ("ending", "start"), [("svg", b"<svg"), ("PNG", b"\x89PNG"), ("pdf", b"%PDF")]
)
def test_saving(tmp_path, ending, start):
    plot = line_plot({"a": {1: 2, 2: 3}}, title="t", x="x", y="y")
    for figure in (draw(TreeGame([1, 2])), heat_map({(0, 0): 1}), plot):
        figure.save(tmp_path / f"é.{ending}")
        assert (tmp_path / f"é.{ending}").read_bytes().startswith(start)


def every_kind_of_figure():
    tree = TreeGame([[3, 5], [2, 9]])
    return [
        side_by_side({"pruned": draw(record(alphabeta, tree)), "board": draw(Nim(2))}),
        draw(mcts(tree, (), simulations=5)),
        line_plot({"a": {1: 2, 2: 3}}, title="t", x="x", y="y", labels={"a": {1: "one"}}),
        bar_plot({"a": 1, "b": 2}, title="t", x="x", faint=["a"]),
        interval_plot({"a": (0.5, 0.4, 0.6)}, title="t"),
    ]


def test_a_figure_is_plain_data_that_can_be_pickled():
    for figure in every_kind_of_figure():
        copy = pickle.loads(pickle.dumps(figure))
        assert copy.content == figure.content
        assert str(copy) == str(figure)
        assert copy.svg == figure.svg


MAKE_FIGURES = """
import sys
from adversarial import alphabeta, draw, games, record
from adversarial.drawing import bar_plot, side_by_side
tree = games.TreeGame([[3, 5], [2, 9]])
str(side_by_side({"tree": draw(tree), "search": draw(record(alphabeta, tree))}))
str(bar_plot({"a": 1}, title="t", x="x"))
print(*sys.modules)
"""


def test_no_painter_is_imported_until_a_figure_is_shown():
    command = [sys.executable, "-c", MAKE_FIGURES]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    slow = {"pygraphviz", "matplotlib", "networkx", "numpy", "adversarial.arena"}
    assert slow.isdisjoint(loaded)


def test_graphviz_is_reached_through_one_function(monkeypatch):
    calls = []
    real = _graphviz.run

    def noted(source, form, engine):
        calls.append((form, engine))
        return real(source, form, engine)

    monkeypatch.setattr(_graphviz, "run", noted)
    assert texts(draw(state_graph(Nim(2))))
    assert calls == [("plain", "dot"), ("svg", "nop2")]


def test_another_painter_can_show_a_plot(monkeypatch):
    class NamesOnly:
        FORMATS = ("svg",)

        def render(self, plot, form):
            return " ".join(bar.name for bar in plot.bars).encode()

    monkeypatch.setattr(_figure, "painter_of", lambda content: NamesOnly())
    assert bar_plot({"a": 1, "b": 2}, title="t", x="x").svg == "a b"


def test_a_plot_keeps_its_own_copy_of_the_numbers():
    points = {1: 2, 2: 3}
    figure = line_plot({"a": points}, title="t", x="x", y="y")
    points[3] = 4
    (series,) = figure.content.series
    assert series.points == {1: 2, 2: 3}


def test_what_plots_refuse(tmp_path):
    plot = bar_plot({"a": 1}, title="t", x="x")
    with pytest.raises(TypeError, match="side_by_side takes"):
        side_by_side({"plot": plot})
    with pytest.raises(ValueError, match=r"\.svg, \.png, \.pdf\.$"):
        plot.save(tmp_path / "plot.dot")
    with pytest.raises(ValueError, match="label at 5, but no point"):
        line_plot({"a": {1: 2}}, title="t", x="x", y="y", labels={"a": {5: "five"}})


def test_a_bad_ending_leaves_the_file_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(ValueError, match=r"\.svg, \.png, \.pdf, \.dot"):
        draw(Nim(1)).save(tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_no_system_graphviz_is_needed(monkeypatch, capfd, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "7" in texts(draw(TreeGame([7])))
    assert capfd.readouterr().err == ""
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    with pytest.raises(RuntimeError, match="pip install pygraphviz"):
        texts(draw(TreeGame([7])))


@pytest.mark.parametrize(
    ("thing", "message"),
    [
        ([1, 2], "TreeGame"),
        ((3, 0), r"draw\(game, state\)"),
        (Nim, "is a class"),
        (state_graph(Nim(4, 4, 4)), "at most 80"),
    ],
)
def test_what_cannot_be_drawn(thing, message):
    with pytest.raises((TypeError, ValueError), match=message):
        draw(thing)
