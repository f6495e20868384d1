"""Keeping count of the moves for which an agent made more nodes than the budget allowed."""

from collections import Counter

from adversarial.arena._records import Record
from adversarial.plumbing.text import count


class Overruns:
    """The overruns of one tournament, whose budget is `nodes`."""

    def __init__(self, nodes: int | None) -> None:
        self._budget = nodes
        self.counted: set[str] = set()  # The agents whose nodes were counted.
        self._moves = Counter[str]()
        self._most_nodes = Counter[str]()

    def add(self, record: Record) -> None:
        """Count those of one game."""
        for name, made in zip(record["players"], record.get("nodes", ()), strict=False):
            if made is None:
                continue
            self.counted.add(name)
            for nodes in made:
                if self._budget is not None and nodes > self._budget:
                    self._moves[name] += 1
                    self._most_nodes[name] = max(self._most_nodes[name], nodes)

    def notes(self) -> list[str]:
        """Write a sentence or two about each agent that overran."""
        return [
            f"{name} overran the budget of {count(self._budget or 0, 'node')} in "
            f"{count(moves, 'move')}, with up to {self._most_nodes[name]:,} calls of result. "
            "Its score is not comparable."
            for name, moves in sorted(self._moves.items())
        ]
