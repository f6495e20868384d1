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
    """Run `search` on each endgame, and give its mean count of nodes. It must get all right."""
    counts = []
    for index, (state, scores) in enumerate(scored_endgames().items()):
        game = Counted(ConnectFour())
        answer = search(game, state)
        if hasattr(answer, "move"):  # As from iterative deepening.
            value, move = answer.value, answer.move
        else:
            value, move = answer

        best_outcome = _outcome(max(scores.values()))
        best_moves = [move for move in scores if _outcome(scores[move]) == best_outcome]
        true_value = best_outcome if game.to_move(state) == MAX else -best_outcome
        if value != true_value or move not in best_moves:
            raise ValueError(
                f"On endgames()[{index}] the search gave value {value!r} and move {move!r}. "
                f"The value is {true_value}, by a move from {best_moves}."
            )
        counts.append(1 + game.made)
    return mean(counts)


def _outcome(score: int) -> int:
    """Turn a score, which also says how soon the game ends, into 1, 0 or -1."""
    if score == 0:
        return 0
    return 1 if score > 0 else -1


def earlier_rungs(last: int) -> dict[str, float]:
    """Gather the figures that the chapters up to number `last` keep in their ladder.toml."""
    rungs: dict[str, float] = {}
    for chapter in catalogue.chapters().values():
        if chapter.number <= last:
            rungs |= chapter.read_toml("ladder.toml")
    return rungs


def ladder(rungs: Mapping[str, float], *, title: str, after: int = 0) -> Figure:
    """Plot a bar for each entry of `rungs`, which is like `{name: endgame_nodes(search)}`.

    Above them stand fainter bars for the searches of the chapters up to number `after`.
    """
    earlier = earlier_rungs(after)
    return bar_plot(
        {**earlier, **rungs},
        title=title,
        x="mean nodes for a Connect Four endgame (log scale)",
        log=True,
        faint=set(earlier) - set(rungs),
    )
