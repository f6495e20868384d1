"""One game that a reader is playing: the moves so far, the opponent's replies, and the story.

This file has no HTML. `_play` shows a `Sitting`, and turns clicks into calls of its methods.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from adversarial.arena.playing import LONGEST_GAME, ask
from adversarial.drawing.theme import SYMBOL
from adversarial.examining import examine
from adversarial.game import (
    CHANCE,
    MAX,
    Agent,
    Game,
    GameError,
    Move,
    State,
    has_vectors,
    move_name,
    options,
    own_side_name,
    own_words,
    players_of,
    roll,
    side_name,
    utilities,
)
from adversarial.plumbing.text import brief, number

MOST_MOVES_TOLD = 24


class Ply(NamedTuple):
    """One move of the game, by a player or by chance."""

    player: int
    move: Move
    before: State
    after: State


class Sitting:
    """A game in which the reader plays as `seat`, or plays every side if there is no opponent."""

    def __init__(
        self, game: Game, opponent: Agent | None, seat: int, start: State, seed: int
    ) -> None:
        self.game = game
        self.opponent = opponent
        self.seat = seat
        self.start = start
        self.dice = Random(seed)
        self.history: list[Ply] = []
        self.options: list[Move] = []  # The moves that the reader can make now.
        self.message = ""
        self.refresh: Callable[[], None] = lambda: None  # Shows the message during a long wait.

    @property
    def state(self) -> State:
        """The position on the board."""
        return self.history[-1].after if self.history else self.start

    def is_reader(self, player: int) -> bool:
        """Tell whether the reader chooses the moves of `player`."""
        return player != CHANCE and (self.opponent is None or player == self.seat)

    def make(self, move: Move) -> None:
        """Play one move, for whoever is to move."""
        before = self.state
        player = self.game.to_move(before)
        self.history.append(Ply(player, move, before, self.game.result(before, move)))

    def undo(self) -> None:
        """Take back the reader's last move, and everything that came after it."""
        while self.history:
            ply = self.history.pop()
            if self.is_reader(ply.player):
                return

    def swap_sides(self) -> None:
        """Start again, with the reader in the next seat."""
        self.history = []
        self.seat = (self.seat + 1) % seats_of(self.game)

    def carry_on(self) -> None:
        """Let chance and the opponent move until it is the reader's turn, or the game is over."""
        self.options = []
        while len(self.history) < LONGEST_GAME:
            examine(self.game, self.state)
            if self.game.is_terminal(self.state):
                self.message = " ".join([*self._news(), self._outcome()])
                return
            player, moves = options(self.game, self.state)
            if player == CHANCE:
                self.make(roll(self.game, self.state, self.dice))
            elif self.opponent is not None and player != self.seat:
                self.message = f"{side_name(self.game, player)} is thinking…"
                self.refresh()
                self.make(ask(self.opponent, self.game, self.state))
            else:
                self.options = moves
                self.invite()
                return
        raise GameError(f"The game is still not over after {LONGEST_GAME:,} moves.")

    def invite(self) -> None:
        """Say what has just been played, and that it is the reader's turn."""
        player = self.game.to_move(self.state)
        self.message = " ".join([*self._news(), self._invitation(player)])

    def _news(self) -> list[str]:
        """Return a sentence for each move since the reader last chose one."""
        chosen = [index for index, ply in enumerate(self.history) if self.is_reader(ply.player)]
        plies = self.history
        if chosen:
            own_move, *replies = self.history[chosen[-1] :]
            # The reader's own move is told too, unless another player answered it at once.
            is_answered = bool(replies) and replies[0].player != CHANCE
            plies = replies if is_answered else [own_move, *replies]
        return [self._sentence(ply) for ply in plies[-MOST_MOVES_TOLD:]]

    def _sentence(self, ply: Ply) -> str:
        if ply.player == CHANCE:
            return own_words(self.game, "tell", ply.before, ply.move) or f"Chance gave {ply.move}."
        move = move_name(self.game, ply.before, ply.move)
        return f"{side_name(self.game, ply.player)} played {move}."

    def _invitation(self, player: int) -> str:
        who = own_side_name(self.game, player)
        if who is None:
            who = f"{side_name(self.game, player)} {SYMBOL[player]}"
        return f"{who} to move." if self.opponent is None else f"Your move, as {who}."

    def _outcome(self) -> str:
        ending = own_words(self.game, "ending", self.state)
        if ending:
            return f"Game over. {ending.removesuffix('.')}."
        scores = utilities(self.game, self.state)
        if players_of(self.game) == 1:
            return f"Game over: you scored {number(scores[MAX])}."
        if has_vectors(self.game):
            return f"Game over: {self._who_won(scores)} {brief(scores)}."
        return f"Game over: {self._who_won(scores)} ({number(scores[MAX])} for MAX)."

    def _who_won(self, scores: tuple[float, ...]) -> str:
        winners = [player for player, score in enumerate(scores) if score == max(scores)]
        if self.opponent is not None and self.seat not in winners:
            return "you lose"
        if len(winners) > 1:
            return "a draw"
        if self.opponent is not None:
            return "you win"
        return f"{side_name(self.game, winners[0])} wins"


def seats_of(game: Game) -> int:
    """Return how many seats the reader can take. In a game for one, the second only watches."""
    return max(2, players_of(game))
