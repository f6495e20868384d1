"""What a game is: six parts, and what to say when one of them is wrong."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, Protocol, TypeAlias

__all__ = [
    "CHANCE",
    "MAX",
    "MIN",
    "Agent",
    "Cutoff",
    "Evaluate",
    "Game",
    "GameError",
    "IllegalMove",
    "Model",
    "Move",
    "NoisyGame",
    "Policy",
    "Search",
    "State",
    "after",
    "illegal",
    "name_of",
    "null",
    "odds",
    "options",
    "players_of",
    "require_game",
    "roll",
    "turn",
    "unfinished",
]

MAX = 0
MIN = 1
CHANCE = -1
MOST_PLAYERS = 6

# Each game chooses its own states and moves. Both must be immutable and hashable.
State: TypeAlias = Any
Move: TypeAlias = Any


class Game(Protocol):
    """Any object with these six parts is a game. It need not inherit from this class."""

    @property
    def initial(self) -> State:
        """The state in which play starts."""

    def to_move(self, state: State, /) -> int:
        """Whose turn it is. Asked only while the game is not over."""

    def actions(self, state: State, /) -> Iterable[Move]:
        """The legal moves: at least one, while the game is not over."""

    def result(self, state: State, move: Move, /) -> State:
        """The state after `move`. The old state is left as it was."""

    def is_terminal(self, state: State, /) -> bool:
        """Whether the game is over."""

    def utility(self, state: State, player: int, /) -> float:
        """What a finished game is worth to `player`."""


class NoisyGame(Game, Protocol):
    """A game that a quiescence search can play."""

    def noisy_moves(self, state: State, /) -> Iterable[Move]:
        """The moves that could change an estimate greatly, such as captures."""

    def in_check(self, state: State, /) -> bool:
        """Whether the player to move faces a threat that cannot be ignored."""


Evaluate: TypeAlias = Callable[[State, int], float]
Cutoff: TypeAlias = Callable[[State, int], bool]
Model: TypeAlias = Callable[[Game, State], Iterable[tuple[Move, float]]]
Policy: TypeAlias = Callable[[Game, State, Random], Move]
Search: TypeAlias = Callable[[Game, State], Any]
Agent: TypeAlias = Callable[[Game, State], Move]


class GameError(ValueError):
    """A game breaks the definition, or does not suit the tool that it was given to."""


class IllegalMove(ValueError):
    """A move that the rules do not allow in this state."""


def turn(game: Game, state: State, players: int = 2) -> tuple[int, list[Move]]:
    """Who is to move in an unfinished game of `players`, and their moves; or a clear error."""
    player = game.to_move(state)
    if player != MAX and player != MIN and player not in range(players):
        if player == CHANCE:
            advice = (
                "Use expectimax." if players < 3 else "expectimax can, but only for two players."
            )
            raise GameError(
                f"State {state!r} is a chance node, which this search cannot do. {advice}"
            )
        require_game(game, players)
        raise GameError(
            f"to_move({state!r}) gave {player!r}. It must give MAX (0) or MIN (1), or a further "
            "player's number if the game's attribute `players` says that there are more."
        )
    actions = game.actions(state)
    if actions is None:
        raise GameError(f"actions({state!r}) gave None, not a list. Is a `return` missing?")
    moves = [*actions]
    if not moves:
        raise GameError(
            f"In state {state!r} there are no moves, yet is_terminal says that the game goes on. "
            "Either end the game there, or offer a move such as 'pass'."
        )
    return player, moves


def odds(game: Any, state: State, model: Model | None = None) -> list[tuple[Move, float]]:
    """The possible outcomes of a chance node, or moves of a modelled player, with probabilities."""
    if model and game.to_move(state) != CHANCE:
        source, given = "The model", model(game, state)
    elif callable(getattr(game, "chances", None)):
        source, given = "chances", game.chances(state)
    else:
        raise GameError(f"State {state!r} is a chance node, so the game needs chances(state).")
    try:
        pairs = [
            (outcome, p + 0) for outcome, p in (given.items() if isinstance(given, dict) else given)
        ]
        problem = bad_odds([p for _, p in pairs])
    except (TypeError, ValueError):
        problem = f"the answer must be a list of (outcome, probability) pairs, not {given!r}"
    if problem:
        raise GameError(f"{source} is wrong for state {state!r}: {problem}.")
    return [(outcome, p) for outcome, p in pairs if p]


def bad_odds(probabilities: list[float]) -> str:
    """What is wrong with these, if anything."""
    if not all(p >= 0 for p in probabilities):
        return f"no probability can be negative or NaN, and these are {probabilities}"
    if abs(sum(probabilities) - 1) > 1e-9:
        return f"probabilities must sum to 1, and {probabilities} sum to {sum(probabilities)}"
    return ""


def players_of(game: Game) -> int:
    return getattr(game, "players", 2)


def options(game: Game, state: State) -> tuple[int, list[Move]]:
    """As `turn`, for any game: a chance node gives `CHANCE` and its outcomes."""
    if game.to_move(state) == CHANCE:
        return CHANCE, list(dict.fromkeys(outcome for outcome, _ in odds(game, state)))
    return turn(game, state, players_of(game))


def legal(game: Any, state: State, move: Move) -> bool:
    if game.is_terminal(state):
        return False
    if game.to_move(state) == CHANCE:  # A search may try an outcome of probability 0.
        given = game.chances(state)
        return move in list(given if isinstance(given, dict) else (pair[0] for pair in given))
    return move in list(game.actions(state))


def roll(game: Game, state: State, rng: Random) -> Move:
    """An outcome of a chance node, drawn by its probability."""
    outcomes, weights = zip(*odds(game, state), strict=True)
    return rng.choices(outcomes, weights)[0]


def null(state: State, player: int) -> float:
    """The estimate of one who knows nothing: every position is even."""
    return 0


def after(game: Game, *moves: Move) -> State:
    """The state that `moves` lead to from the start."""
    state = game.initial
    for move in moves:
        if not legal(game, state, move):
            raise illegal(game, state, move)
        state = game.result(state, move)
    return state


def require_game(game: Any, most_players: int = MOST_PLAYERS) -> None:
    """Raise `GameError` unless `game` has the six parts and no more than `most_players`."""
    if isinstance(game, type):
        raise GameError(f"{game.__name__} is a class. Make a game from it: {game.__name__}(...).")
    if isinstance(game, list | tuple | dict):
        raise GameError(f"A {type(game).__name__} is not a game. For a tree, use TreeGame(...).")
    name = type(game).__name__
    methods = ["to_move", "actions", "result", "is_terminal", "utility"]
    missing = [] if hasattr(game, "initial") else ["initial"]
    missing += [method for method in methods if not callable(getattr(game, method, None))]
    if missing:
        raise GameError(
            f"{name} is not a game yet: it lacks {', '.join(missing)}. A game has an attribute "
            "`initial` and the methods to_move(state), actions(state), result(state, move), "
            "is_terminal(state) and utility(state, player)."
        )
    if callable(game.initial):
        raise GameError(f"{name}.initial is a method. Make it an attribute: initial = <a state>.")
    if players_of(game) not in range(1, MOST_PLAYERS + 1):
        raise GameError(f"{name}.players is {game.players!r}, not from 1 to {MOST_PLAYERS}.")
    if players_of(game) > most_players:
        raise GameError(
            f"This {name} has {game.players} players, and this search handles at most "
            f"{most_players}. Use maxn or paranoid."
        )


def require_hashable(thing: Any, what: str) -> None:
    try:
        hash(thing)
    except TypeError:
        raise GameError(
            f"The {what} {thing!r} can be changed in place, so it cannot go in a set or a dict. "
            f"Build each {what} from tuples, strings, numbers and frozensets: tuple(board), say."
        ) from None


def illegal(game: Game, state: State, move: Move, why: str = "") -> IllegalMove:
    """The error to raise for `move`, which lists what could have been played instead."""
    if game.is_terminal(state):
        return IllegalMove(f"{move!r} cannot be played: the game is over.")
    _, moves = options(game, state)
    listed = ", ".join(map(repr, moves[:20])) + (", ..." if len(moves) > 20 else "")
    reason = f": {why}" if why else ""
    return IllegalMove(f"{move!r} is not a legal move here{reason}. The legal moves are {listed}.")


def unfinished() -> GameError:
    return GameError("Only a finished game has a utility. Ask is_terminal(state) first.")


def name_of(player: int, players: int = 2) -> str:
    if player == CHANCE:
        return "Chance"
    return f"Player {player}" if players > 2 or player > MIN else "MAX" if player == MAX else "MIN"


def utilities(game: Game, state: State) -> tuple[float, ...]:
    return tuple(game.utility(state, player) for player in range(players_of(game)))


def has_vectors(game: Game) -> bool:
    """Whether one player's utility is not enough to describe an ending."""
    return players_of(game) > 2 or bool(getattr(game, "vector_leaves", False))
