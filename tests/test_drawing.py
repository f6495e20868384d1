import re
import sys
from itertools import pairwise
from xml.etree import ElementTree

import oracles
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adversarial import after, alphabeta, draw, minimax, record
from adversarial.drawing import bar_plot, heat_map, line_plot, side_by_side, state_graph
from adversarial.drawing.layout import arrange
from adversarial.drawing.outline import Outline
from adversarial.drawing.sizes import node_size
from adversarial.drawing.styles import TreeStyle
from adversarial.drawing.theme import CELL_WIDTH
from adversarial.games import Isolation, Nim, TicTacToe, TreeGame

SVG = "{http://www.w3.org/2000/svg}"


def parts(figure, name):
    return list(ElementTree.fromstring(figure._repr_svg_()).iter(SVG + name))


def texts(figure):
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
            distance = layout.tops[right.path][0] - layout.tops[left.path][0]
            assert distance >= (node_size(left)[0] + node_size(right)[0]) / 2
    assert all(0 < x < layout.width and 0 < y < layout.height for x, y in layout.tops.values())


@pytest.mark.parametrize("game", [TreeGame.random(4, 5), TreeGame.random(60, 2), Isolation(2, 3)])
def test_a_large_tree_is_folded_and_its_counts_add_up(game):
    trace = record(minimax, game)
    figure = draw(trace)
    assert "Folded" in str(figure)
    assert figure.sketch.width <= CELL_WIDTH * 1.1
    labels = [label for _, _, label, _ in figure.sketch.shapes]
    folded = [re.fullmatch(r"\+?([\d,]+)\n(nodes?|visited)", label) for label in labels]
    edges = [path for path, _, _ in figure.sketch.lines]
    stems = sum(any(path[-1] == other[0] for other in edges) for path in edges)
    shown = 1 + len(edges) - stems - sum("more" in label for label in labels)
    assert shown + sum(int(m[1].replace(",", "")) for m in folded if m) == len(trace.visited)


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
