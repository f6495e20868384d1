"""Play the tournaments that ship with the course, and compress them into the package.

python tools/play_records.py NAME...

Games gather in tournament/NAME, so a stopped run resumes. Delete that folder after changing an
agent or its networks. Runs on a clock need an idle core for each game that is played at once.
"""

import argparse
import lzma
import shutil
from functools import partial
from pathlib import Path

from adversarial.alphago import load
from adversarial.arena import ROSTER, engine_agent, mcts_agent, tournament
from adversarial.catalogue import records
from adversarial.fast import uct
from adversarial.games import ConnectFour, Go, Isolation

WORK = Path(__file__).resolve().parent.parent / "tournament"
EVERYONE = [name for name in ROSTER if name not in ("ID_Improved", "Perfect")]
STUDENTS = ["AB_StudentA", "AB_StudentB", "AB_StudentC"]
KNIGHTS, GO = Isolation(7, 7, piece="knight"), Go(7, 7.5)
SIMULATIONS = 200


def versus_improved(agents, **settings):
    return partial(tournament, KNIGHTS, [*agents, "AB_Improved"], against="AB_Improved", **settings)


def go(names, against, seed, pairs=100, **budget):
    """Games against one agent. On a clock, nobody has a limit in simulations."""

    def run(out):
        search, limit = load().search, {} if budget else {"simulations": SIMULATIONS}
        agents = {
            "UCT": mcts_agent(uct, **limit),
            "UCT x10": mcts_agent(uct, simulations=10 * SIMULATIONS),
            "UCT x10 again": mcts_agent(uct, simulations=10 * SIMULATIONS, seed=1),
            "supervised policy": mcts_agent(search, simulations=1, mix=1),
            "improved policy": mcts_agent(search, simulations=1, mix=1, policy="improved"),
            "policy + rollouts": mcts_agent(search, mix=1, **limit),
            "policy + value": mcts_agent(search, mix=0, **limit),
            "whole": mcts_agent(search, **limit),
            "whole, improved priors": mcts_agent(search, policy="improved", **limit),
        }
        chosen = {name: agents[name] for name in [*names, against]}
        limits = budget or {"nodes": 10 * SIMULATIONS}
        return tournament(GO, chosen, against=against, pairs=pairs, seed=seed, out=out, **limits)

    return run


ENGINE = {"MCTS": mcts_agent(), "alpha-beta": engine_agent(seconds=1)}
PARTS = ["supervised policy", "improved policy", "policy + rollouts", "policy + value"]
RIVALS = ["improved policy", "policy + value", "whole, improved priors"]
RUNS = {
    "roster": partial(tournament, KNIGHTS, EVERYONE, pairs=25, nodes=1000),
    "nodes": versus_improved([*STUDENTS, "AB_Territory"], pairs=500, nodes=1000, seed=1),
    "clock": versus_improved(["AB_Territory"], pairs=500, seconds=0.15, seed=2),
    "perfect": versus_improved(["Perfect"], pairs=200, seconds=0.15, seed=3),
    "mcts_isolation": versus_improved([mcts_agent()], pairs=100, seconds=0.1, seed=4),
    "mcts_connect_four": partial(tournament, ConnectFour(), ENGINE, pairs=100, seconds=0.1, seed=5),
    "go": go(["UCT x10 again"], "UCT x10", seed=6),
    "alphago_ladder": go(["UCT", *PARTS, "whole"], "UCT x10", seed=7),
    "alphago_equal": go(["whole"], "UCT", seed=8),
    "alphago_clock": go(["whole"], "UCT", seed=9, seconds=0.1),
    "alphago_parts": go(RIVALS, "whole", seed=10, pairs=50),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=RUNS)
    for name in parser.parse_args().names:
        print(RUNS[name](out=WORK / name), flush=True)
        folder = records()[name]
        shutil.copy(WORK / name / "tournament.json", folder)
        lines = sorted((WORK / name / "games.jsonl").read_bytes().splitlines(keepends=True))
        (folder / "games.jsonl.xz").write_bytes(lzma.compress(b"".join(lines)))
