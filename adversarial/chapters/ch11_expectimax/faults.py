"""The usual ways to get expectiminimax wrong. Each class changes one step of a right search."""

from adversarial.checking import KnownFault
from adversarial.game import CHANCE, MAX, Game, State, odds


class Expectiminimax:
    """A right expectiminimax, in small steps."""

    def value(self, game: Game, state: State) -> float:
        if game.is_terminal(state):
            return game.utility(state, MAX)
        mover = game.to_move(state)
        if mover == CHANCE:
            pairs = odds(game, state)
            values = [self.value(game, game.result(state, outcome)) for outcome, _ in pairs]
            return self.at_chance(values, [probability for _, probability in pairs])
        values = [self.value(game, game.result(state, move)) for move in game.actions(state)]
        return max(values) if mover == MAX else self.at_min(values)

    def at_chance(self, values: list[float], probabilities: list[float]) -> float:
        pairs = zip(probabilities, values, strict=True)
        return sum(probability * value for probability, value in pairs)

    def at_min(self, values: list[float]) -> float:
        return min(values)


class TakesPlainAverage(Expectiminimax):
    def at_chance(self, values: list[float], probabilities: list[float]) -> float:
        return sum(values) / len(values)


class AveragesTwice(Expectiminimax):
    def at_chance(self, values: list[float], probabilities: list[float]) -> float:
        return super().at_chance(values, probabilities) / len(values)


class AddsOutcomes(Expectiminimax):
    def at_chance(self, values: list[float], probabilities: list[float]) -> float:
        return sum(values)


class TakesLikeliestOutcome(Expectiminimax):
    def at_chance(self, values: list[float], probabilities: list[float]) -> float:
        likeliest = probabilities.index(max(probabilities))
        return values[likeliest]


class ChanceMinimises(Expectiminimax):
    def at_chance(self, values: list[float], probabilities: list[float]) -> float:
        return min(values)


class ChanceMaximises(Expectiminimax):
    def at_chance(self, values: list[float], probabilities: list[float]) -> float:
        return max(values)


class MinAverages(Expectiminimax):
    def at_min(self, values: list[float]) -> float:
        return sum(values) / len(values)


class MinMaximises(Expectiminimax):
    def at_min(self, values: list[float]) -> float:
        return max(values)


CHANCE_FAULTS = [
    KnownFault(
        "not weighted",
        TakesPlainAverage,
        "It takes the plain average of the outcomes. Multiply each by its probability.",
    ),
    KnownFault(
        "averaged twice",
        AveragesTwice,
        "It weights the outcomes, and then divides by their number as well. The probabilities "
        "already add up to 1, so the weighted sum is the average.",
    ),
    KnownFault(
        "just added",
        AddsOutcomes,
        "It adds the outcomes up. Multiply each by its probability first.",
    ),
    KnownFault(
        "likeliest",
        TakesLikeliestOutcome,
        "It looks only at the likeliest outcome. Every one counts.",
    ),
    KnownFault(
        "chance minimises",
        ChanceMinimises,
        "It treats chance as MIN. Test for `CHANCE` first: it is not MAX either.",
    ),
    KnownFault(
        "chance maximises",
        ChanceMaximises,
        "It treats chance as MAX. Test `game.to_move(state) == CHANCE` first.",
    ),
    KnownFault(
        "MIN averages",
        MinAverages,
        "It averages at MIN's nodes too. With no model of MIN, she minimises.",
    ),
    KnownFault("MIN maximises", MinMaximises, "It maximises at MIN's nodes too."),
]
