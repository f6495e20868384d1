"""Playing any game by clicking."""

from collections.abc import Callable
from functools import partial
from html import escape
from random import Random

from adversarial.arena.playing import LONGEST_GAME, ask
from adversarial.drawing import draw
from adversarial.drawing.boards import (
    GO_LINE,
    PIECES,
    WOOD,
    Board,
    Cell,
    Square,
    board_of,
    go_status,
    state_text,
)
from adversarial.drawing.theme import GREEN, LIT, SOFT, SYMBOL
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
    name_of,
    options,
    players_of,
    require_game,
    roll,
    utilities,
)
from adversarial.games import Go, TreeGame
from adversarial.plumbing.html import tag
from adversarial.plumbing.text import brief, number
from adversarial.widgets._panel import LIVE_NOTE, Panel, button, failure, say, still_of

MOST_TOLD = 24


def play(
    game: Game,
    opponent: Agent | None = None,
    *,
    seat: int = MAX,
    state: State = None,
    seed: int = 0,
) -> Panel:
    """A board on which you play as `seat` against `opponent`, or play every side if it is None.

    The opponent takes all the other seats, and `seed` starts the dice.

    A game with no built-in board gets a button for each move, under `game.show(state)` if it has
    that method, or else `str(state)`.
    """
    require_game(game)
    if seat not in range(max(2, players_of(game))):
        raise ValueError(f"seat is MAX or MIN, or a further player's number, not {seat!r}.")
    if opponent is not None and not callable(opponent):
        raise TypeError(f"opponent must be a function agent(game, state), not {opponent!r}.")
    view = Play(game, opponent, seat, game.initial if state is None else state, seed)
    panel = Panel(view)
    view.refresh = panel._refresh
    return panel


def grid_of(board: Board, square: Callable[[Square], str]) -> str:
    """The board's axes, round the HTML of each square."""
    parts = [tag("span", name) for name in ["", *board.axis(1)] if board.axes]
    for row in range(board.rows):
        parts += [tag("span", name) for name in board.axis(0)[row : row + 1]]
        parts += [square((row, col)) for col in range(board.cols)]
    side = max(24, min(52, 380 // max(board.rows, board.cols)))
    style = f"--side:{side}px;grid-template-columns:repeat({board.cols + board.axes},auto)"
    kind = "adv-board adv-paper" + " adv-points" * board.points
    return tag("div", "".join(parts), class_=kind, style=style)


def _crossing(board: Board, square: Square, cell: Cell) -> str:
    """The background of a point of a Go board: its stone, on lines that stop at the edges."""
    (down, top), (across, left) = (
        (50 * ((at > 0) + (at < board.rows - 1)), 100 * (at == 0)) for at in square
    )
    line = f"linear-gradient({GO_LINE},{GO_LINE}) no-repeat"
    stone = f"radial-gradient(closest-side,{cell.fill} 86%,{SOFT} 90%,transparent 95%),"
    return (
        f"{stone * cell.stone}{line} 50% {top}%/1px {down}%,{line} {left}% 50%/{across}% 1px {WOOD}"
    )


class Play:
    def __init__(
        self, game: Game, opponent: Agent | None, seat: int, start: State, seed: int
    ) -> None:
        self.game, self.opponent, self.seat, self.start = game, opponent, seat, start
        self.players, self.dice = players_of(game), Random(seed)
        self.refresh: Callable[[], None] = lambda: None
        self.history: list[tuple[int, Move, State]] = []  # Who moved, how, and to what state.
        self.options: list[Move] = []  # The reader's legal moves.
        self.picked = ""  # The start of a move that takes more than one click.
        self.message = ""
        try:
            self._carry_on()
        except NotImplementedError as error:
            self.message = failure(error)

    @property
    def state(self) -> State:
        return self.history[-1][2] if self.history else self.start

    def _name(self, player: int) -> str:
        return (
            ("Black", "White")[player]
            if isinstance(self.game, Go)
            else name_of(player, self.players)
        )

    def _is_reader(self, player: int) -> bool:
        return player != CHANCE and (self.opponent is None or player == self.seat)

    def _move(self, move: Move) -> None:
        state = self.state
        self.history.append((self.game.to_move(state), move, self.game.result(state, move)))

    def _carry_on(self) -> None:
        """Let the opponent move for as long as it is their turn, and then say how things stand."""
        game, self.options, self.picked = self.game, [], ""
        while len(self.history) < LONGEST_GAME:
            examine(game, self.state)
            if game.is_terminal(self.state):
                self.message = self._last_move() + self._outcome()
                return
            player, moves = options(game, self.state)
            if player == CHANCE:
                self._move(roll(game, self.state, self.dice))
                continue
            if self.opponent is None or player == self.seat:
                who = self._name(player) + f" {SYMBOL[player]}" * (not isinstance(game, Go))
                yours = f"Your move, as {who}." if self.opponent else f"{who} to move."
                self.options, self.message = moves, self._last_move() + yours
                return
            self.message = f"{self._name(player)} is thinking…"
            self.refresh()
            self._move(ask(self.opponent, game, self.state))
        raise GameError(f"The game is still not over after {LONGEST_GAME:,} moves.")

    def _last_move(self) -> str:
        """What has happened since the reader last chose, and that choice if chance acted on it."""
        movers = [player for player, _, _ in self.history]
        first = max((i for i, player in enumerate(movers) if self._is_reader(player)), default=-1)
        first += first < 0 or movers[first + 1 : first + 2] not in ([], [CHANCE])
        states = [self.start] + [state for _, _, state in self.history]
        told = [
            self._tell(player, move, before)
            for (player, move, _), before in zip(self.history[first:], states[first:], strict=False)
        ]
        return "".join(f"{sentence} " for sentence in told[-MOST_TOLD:])

    def _tell(self, player: int, move: Move, before: State) -> str:
        if player != CHANCE:
            return f"{self._name(player)} played {move}."
        tell = getattr(self.game, "tell", None)
        return str(tell(before, move)) if callable(tell) else f"Chance gave {move}."

    def _outcome(self) -> str:
        scores = utilities(self.game, self.state)
        if isinstance(self.game, Go):
            return (
                f"Game over. {go_status(self.game, self.state)}, with komi of {self.game.komi:g}."
            )
        if self.players == 1:
            return f"Game over: you scored {number(scores[MAX])}."
        winners = [player for player, score in enumerate(scores) if score == max(scores)]
        if len(winners) > 1 and (self.seat in winners or not self.opponent):
            result = "a draw"
        elif self.opponent:
            result = "you win" if self.seat in winners else "you lose"
        else:
            result = f"{self._name(winners[0])} wins"
        detail = brief(scores) if has_vectors(self.game) else f"({number(scores[MAX])} for MAX)"
        return f"Game over: {result} {detail}."

    def act(self, action: str, value: str) -> None:
        if action == "move":
            # A second click may arrive after the first has changed the position.
            played, choice = map(int, value.split())
            if played != len(self.history) or choice >= len(self.options):
                return
            self._move(self.options[choice])
        elif action == "pick":
            self.picked = "" if value == self.picked else value
            return
        elif action == "undo":
            while self.history and not self._is_reader(self.history.pop()[0]):
                pass
        elif action in ("new", "swap"):
            self.history = []
            self.seat = self.seat if action == "new" else (self.seat + 1) % max(2, self.players)
        else:
            board = board_of(self.state)
            choose = "a piece, and then " * bool(board and board.from_to) + "a marked square"
            if self.options:
                self.message = f"That is not a legal move{self._why_not(value)}. Choose {choose}."
            return
        self._carry_on()

    def _why_not(self, square: str) -> str:
        if not isinstance(self.game, Go):
            return ""
        row, col = map(int, square.split())
        _, why = self.game._place(self.state, row * self.game.size + col)
        return why and f": {why}"

    def _square(self, board: Board, square: Square) -> str:
        """A button that plays a move, or picks a piece, or does neither."""
        name, move = board.name(square), board.moves.get(square, board.also.get(square))
        cell = board.cells.get(square, Cell("", "empty"))
        action, value, label = "illegal", f"{square[0]} {square[1]}", f"{name}: {cell.name}"
        marked = square in board.moves and move in self.options
        if board.from_to:
            start = self.picked[:2] + name
            targets = [option for option in self.options if self.picked and option[:4] == start]
            move, marked = (targets[0] if len(targets) == 1 else None), bool(targets)
            if len(targets) > 1:
                action, value, label = "pick", start, f"Promote on {name}"
            elif not targets and any(option[:2] == name for option in self.options):
                action, value, label = "pick", name, f"Pick the {cell.name} on {name}"
        if move in self.options:
            action, value = "move", self._ticket(move)
            label = f"Play {move}" if marked else label
        if marked and not cell.text:
            cell = cell._replace(text="•", color=GREEN)
        lit = board.from_to and (name == self.picked[:2] or (marked and cell.name != "empty"))
        fill = _crossing(board, square, cell) if board.points else cell.fill
        return button(
            cell.text,
            action,
            value,
            tabindex=0 if marked or action == "pick" else -1,
            style=f"color:{cell.color};background:{LIT if lit else fill}",
            aria_label=label,
        )

    def _ticket(self, move: Move) -> str:
        return f"{len(self.history)} {self.options.index(move)}"

    def _buttons(self) -> str:
        if isinstance(self.game, TreeGame):
            position = tag("div", draw(self.game, self.state)._repr_html_())
        else:
            position = tag(
                "div", escape(state_text(self.game, self.state, 200)), class_="adv-text adv-paper"
            )
        moves = [button(str(move), "move", self._ticket(move)) for move in self.options]
        return position + tag("div", "".join(moves), class_="adv-row", style="min-height:30px")

    def html(self) -> str:
        board = board_of(self.state)
        # A game of the learner's own may have a board that we can draw, and other moves.
        known = [*board.moves.values(), *board.elsewhere] if board else []
        fits = board and (board.from_to or all(move in known for move in self.options))
        controls = [
            button(
                "Undo", "undo", on=any(self._is_reader(player) for player, _, _ in self.history)
            ),
            button("New game", "new"),
            button("Swap sides", "swap") if self.opponent else "",
        ]
        controls += [
            button(f"Promote to {PIECES['kqrbn'.index(move[4])]}", "move", self._ticket(move))
            for move in self.options
            if len(self.picked) == 4 and move.startswith(self.picked)
        ]
        controls += [
            button(str(move).title(), "move", self._ticket(move))
            for move in (board.elsewhere if board and fits else ())
            if move in self.options
        ]
        grid = board and fits and grid_of(board, partial(self._square, board))
        position = tag("div", grid or self._buttons())
        whole = position + tag("div", "".join(controls), class_="adv-row") + say(self.message)
        return tag(
            "div", whole, class_="adv-tall" if self.players > 2 or self._has_dice() else None
        )

    def _has_dice(self) -> bool:
        return any(player == CHANCE for player, _, _ in self.history)

    def still(self) -> dict[str, str]:
        try:
            return still_of(draw(self.game, self.state, moves=True), "A board to play on.")
        except NotImplementedError:
            return {"text/plain": f"A board for an unfinished game. {LIVE_NOTE}"}
