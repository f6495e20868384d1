"""Read typed trees of growing size, beside Python's own reader of literals.

python run.py python benchmarks/parse.py
"""

from ast import literal_eval
from collections.abc import Callable
from time import process_time
from timeit import repeat

from adversarial.games import TreeGame

LEAVES_IN_A_ROW = 10


def peer(text: str) -> TreeGame:
    return TreeGame(literal_eval(text))


def cpu_seconds(read: Callable[[str], TreeGame], text: str) -> float:
    """Return the least CPU time of three readings."""
    return min(repeat(lambda: read(text), timer=process_time, number=1, repeat=3))


def main() -> None:
    for rows in (100, 1_000, 9_000):
        text = str([list(range(LEAVES_IN_A_ROW))] * rows)
        nodes = 1 + rows + rows * LEAVES_IN_A_ROW
        ours = cpu_seconds(TreeGame.parse, text)
        ratio = ours / cpu_seconds(peer, text)
        print(f"{nodes:,} nodes: {1e6 * ours / nodes:.1f} µs each, {ratio:.1f} times the peer")


if __name__ == "__main__":
    main()
