"""The ladder: how many nodes each technique needs for the same hundred endgames."""

from collections.abc import Mapping
from statistics import mean

from adversarial import catalogue
from adversarial.drawing import Figure, bar_plot
from adversarial.experiments._endgames import scored_endgames
from adversarial.game import MAX, Search
from adversarial.games import ConnectFour
from adversarial.measuring import Counted


def endgame_nodes(search: Search) -> float:
    """The mean nodes that `search` needs for the endgames. It must get every one right."""
    counts = []
    for index, (state, scores) in enumerate(scored_endgames().items()):
        game = Counted(ConnectFour())
        answer = search(game, state)
        value, move = (answer.value, answer.move) if hasattr(answer, "move") else answer
        side = 1 if game.to_move(state) == MAX else -1
        values = {move: side * ((score > 0) - (score < 0)) for move, score in scores.items()}
        true = values[max(scores, key=scores.__getitem__)]
        if value != true or values.get(move) != true:
            best = [move for move in values if values[move] == true]
            raise ValueError(
                f"On endgames()[{index}] the search gave value {value!r} and move {move!r}. "
                f"The value is {true}, by a move from {best}."
            )
        counts.append(1 + game.made)
    return mean(counts)


def earlier_rungs(last: int) -> dict[str, float]:
    """Gather the figures that the chapters up to number `last` keep in their ladder.toml."""
    rungs: dict[str, float] = {}
    for chapter in catalogue.chapters().values():
        if chapter.number <= last:
            rungs |= chapter.read_toml("ladder.toml")
    return rungs


def ladder(rungs: Mapping[str, float], *, title: str, after: int = 0) -> Figure:
    """A bar for each `{name: endgame_nodes(search)}`, under those of the chapters up to `after`."""
    earlier = earlier_rungs(after)
    x = "mean nodes for a Connect Four endgame (log scale)"
    return bar_plot({**earlier, **rungs}, title=title, x=x, log=True, faint={*earlier} - {*rungs})
