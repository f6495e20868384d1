"""Reading typed trees of growing size, beside Python's own reader of literals."""

from ast import literal_eval
from timeit import repeat

from adversarial.games import TreeGame

if __name__ == "__main__":
    for rows in (100, 1_000, 9_000):
        text = str([list(range(10))] * rows)
        ours, peer = (
            min(repeat(lambda read=read, text=text: read(text), number=1, repeat=3))
            for read in (TreeGame.parse, lambda text: TreeGame(literal_eval(text)))
        )
        nodes = 11 * rows + 1
        print(
            f"{nodes:,} nodes: {1e6 * ours / nodes:.1f} µs each, {ours / peer:.1f} times the peer"
        )
