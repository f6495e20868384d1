"""How the tournaments in records/ were played. tools/play_records.py plays them again."""

from typing import Any

from adversarial.arena import engine_agent, mcts_agent
from adversarial.chapters.ch12_tournament.recipes import against_improved
from adversarial.fast import uct
from adversarial.games import ConnectFour, Go

SIMULATIONS = 2000


def recipes() -> dict[str, dict[str, Any]]:
    """Give the arguments of `tournament` for each record."""
    return {
        "mcts_isolation": against_improved(mcts_agent(), pairs=100, seconds=0.1, seed=4),
        "mcts_connect_four": {
            "game": ConnectFour(),
            "agents": {"MCTS": mcts_agent(), "alpha-beta": engine_agent(seconds=1)},
            "pairs": 100,
            "seconds": 0.1,
            "seed": 5,
        },
        "go": {
            "game": Go(7, 7.5),
            "agents": {
                "UCT x10 again": mcts_agent(uct, simulations=SIMULATIONS, seed=1),
                "UCT x10": mcts_agent(uct, simulations=SIMULATIONS),
            },
            "against": "UCT x10",
            "pairs": 100,
            "nodes": SIMULATIONS,
            "seed": 6,
        },
    }
