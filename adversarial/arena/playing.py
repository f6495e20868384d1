"""One game between agents."""

from random import Random

from adversarial.game import (
    CHANCE,
    Agent,
    Game,
    GameError,
    Move,
    State,
    illegal,
    options,
    players_of,
    require_game,
    roll,
)

LONGEST_GAME = 10_000


def ask(agent: Agent, game: Game, state: State) -> Move:
    """The agent's move, which is certain to be legal."""
    move = agent(game, state)
    moves = list(game.actions(state))
    if move in moves:
        return move
    why = "an agent returns one of game.actions(state)"
    if isinstance(move, tuple) and len(move) == 2 and move[1] in moves:
        why = "it looks like a search's (value, move), and an agent returns only the move"
    raise illegal(game, state, move, why)


def playout(game: Game, *agents: Agent, state: State = None, seed: int = 0) -> list[State]:
    """Every state of one game, with an agent for each player in order. `seed` rolls the dice."""
    require_game(game)
    if len(agents) < players_of(game) or not all(map(callable, agents)):
        raise TypeError(f"playout takes the game, and then {players_of(game)} agent functions.")
    states, rng = [game.initial if state is None else state], Random(seed)
    while not game.is_terminal(state := states[-1]):
        if len(states) > LONGEST_GAME:
            raise GameError(f"The game is still not over after {LONGEST_GAME:,} moves.")
        player, _ = options(game, state)
        move = roll(game, state, rng) if player == CHANCE else ask(agents[player], game, state)
        states.append(game.result(state, move))
    return states
