"""Playing any game by clicking."""

from html import escape

from adversarial.drawing import Figure, draw
from adversarial.drawing.boards import draw_state, own_picture, picture_of, state_text
from adversarial.examining import examine
from adversarial.game import (
    CHANCE,
    MAX,
    Agent,
    Game,
    Move,
    State,
    move_name,
    own_words,
    players_of,
    require_game,
)
from adversarial.games import TreeGame
from adversarial.picture import Picture, Place, SquareGrid
from adversarial.plumbing.html import tag
from adversarial.widgets._clickable import Control, clickable_board, what_is_on
from adversarial.widgets._clicks import Meaning, Picked, choices, meanings, shortcuts
from adversarial.widgets._panel import LIVE_NOTE, Panel, button, failure, say, still_of
from adversarial.widgets._sitting import Sitting, seats_of

LONGEST_LINE = 200  # Of a state that is shown as text.


def play(
    game: Game,
    opponent: Agent | None = None,
    *,
    seat: int = MAX,
    state: State = None,
    seed: int = 0,
) -> Panel:
    """Show a board on which you play as `seat` against `opponent`.

    The opponent takes all the other seats. If it is None, you play every side. `seed` starts the
    dice.

    The board is `game.picture(state)`. A game with no picture gets a button for each move, under
    `game.show(state)` if it has that method, or else `str(state)`.
    """
    require_game(game)
    if seat not in range(seats_of(game)):
        raise ValueError(f"seat is MAX or MIN, or a further player's number, not {seat!r}.")
    if opponent is not None and not callable(opponent):
        raise TypeError(f"opponent must be a function agent(game, state), not {opponent!r}.")
    view = Play(game, opponent, seat, game.initial if state is None else state, seed)
    panel = Panel(view)
    view.refresh = panel.refresh
    return panel


class Play(Sitting):
    """The view of a game that is being played.

    A button for a move or a place holds a ticket of two numbers. The first is how many moves had
    been made when the button was shown. The second is the index of the move or of the place.
    """

    def __init__(
        self, game: Game, opponent: Agent | None, seat: int, start: State, seed: int
    ) -> None:
        super().__init__(game, opponent, seat, start, seed)
        self.picked: Picked = ()  # The first clicks of a move that takes more than one.
        self.has_been_shown = False
        try:
            self.carry_on()
        except NotImplementedError as error:
            self.message = failure(error)

    # What the reader does

    def act(self, action: str, value: str) -> None:
        if action in ("move", "pick", "illegal"):
            moves_made, index = map(int, value.split())
            # A second click may arrive after the first has changed the position.
            if moves_made != len(self.history) or not self.options:
                return
            if action != "move":
                self._click(index)
                return
            if index >= len(self.options):
                return
            self.make(self.options[index])
        elif action == "undo":
            self.undo()
        elif action == "swap":
            self.swap_sides()
        elif action == "new":
            self.history = []
        self.picked = ()
        self.carry_on()

    def _click(self, index: int) -> None:
        """Answer a click on a place that does not finish a move."""
        picture = self._picture()
        if picture is None:
            return
        place = list(picture.centres)[index]
        meaning = meanings(picture, self.picked).get(place)
        if meaning is None:
            self.message = self._refusal(picture, place)
            return
        if meaning.picked == self.picked:
            self.picked = ()  # A second click on a picked piece puts it down again.
        else:
            self.picked = meaning.picked
        self.invite()  # This replaces the refusal of an earlier click.

    def _refusal(self, picture: Picture, place: Place) -> str:
        why = own_words(self.game, "why_not", self.state, place)
        refusal = f"That is not a legal move: {why}." if why else "That is not a legal move."
        target = "a marked square" if isinstance(picture, SquareGrid) else "a marked place"
        if any(len(clicks.places) > 1 for clicks in picture.moves):
            return f"{refusal} Choose a piece, and then {target}."
        if any(clicks.places for clicks in picture.moves):
            return f"{refusal} Choose {target}."
        return f"{refusal} Press one of the buttons."

    # What the reader sees

    def html(self) -> str:
        message = self.message
        try:
            picture = self._picture()
        except Exception as error:
            # The first time, the notebook shows the error with its line. Later, only we can.
            if not self.has_been_shown and not isinstance(error, NotImplementedError):
                raise
            picture = None
            message = failure(error)
        self.has_been_shown = True

        buttons = self._game_buttons()
        if picture is None:
            position = self._position_without_board()
        else:
            position = self._board(picture)
            buttons += self._move_buttons(picture)
        content = tag("div", position) + tag("div", "".join(buttons), class_="adv-row")
        has_dice = any(ply.player == CHANCE for ply in self.history)
        has_long_news = has_dice or players_of(self.game) > 2
        return tag("div", content + say(message), class_="adv-tall" if has_long_news else None)

    def _picture(self) -> Picture | None:
        """Return the board to play on, with only the moves that the reader can make now."""
        picture = own_picture(self.game, self.state)
        if picture is None:
            picture = picture_of(self.game, self.state)
            # This board was not made for this game, so it may not suit the game's moves.
            if picture is None or self._unmentioned(picture):
                return None
        return picture.with_only(self.options)

    def _unmentioned(self, picture: Picture) -> list[Move]:
        """Return the reader's moves that the picture says nothing about."""
        mentioned = {clicks.move for clicks in picture.moves}
        return [move for move in self.options if move not in mentioned]

    def _board(self, picture: Picture) -> str:
        meaning_of = meanings(picture, self.picked)
        shortcut_of = shortcuts(picture)
        controls = {}
        for index, place in enumerate(picture.centres):
            content = what_is_on(picture, place)
            if place in meaning_of:
                controls[place] = self._control(picture, place, index, meaning_of[place])
            elif place in shortcut_of:
                ticket = self._move_ticket(shortcut_of[place].move)
                controls[place] = Control("move", ticket, content, is_offered=False)
            else:
                controls[place] = Control("illegal", self._ticket(index), content, is_offered=False)

        # A target is a place that goes on with the move in hand, or that is a whole move alone.
        targets = []
        for place, meaning in meaning_of.items():
            is_whole_move = not self.picked and meaning.is_last_click()
            if len(meaning.picked) > 1 or is_whole_move:
                targets.append(place)
        lit = list(self.picked)
        if self.picked:  # A dot would be hidden by a piece that can be captured.
            lit += [place for place in targets if place in picture.marks]
        return clickable_board(picture, controls, targets, lit)

    def _control(self, picture: Picture, place: Place, index: int, meaning: Meaning) -> Control:
        """Return the button for a place on which a click means something."""
        finished = meaning.finished_move()
        if finished is not None:
            label = f"Play {move_name(self.game, self.state, finished.move)}"
            return Control("move", self._move_ticket(finished.move), label, is_offered=True)
        name = picture.name_of(place)
        if meaning.is_last_click():
            label = meaning.moves[0].prompt or f"Choose a move on {name}"
        elif place in picture.marks:
            label = f"Pick the {picture.content_of(place)} on {name}"
        else:
            label = f"Pick {name}"
        return Control("pick", self._ticket(index), label, is_offered=True)

    def _game_buttons(self) -> list[str]:
        can_undo = any(self.is_reader(ply.player) for ply in self.history)
        buttons = [button("Undo", "undo", on=can_undo), button("New game", "new")]
        if self.opponent is not None:
            buttons.append(button("Swap sides", "swap"))
        return buttons

    def _move_buttons(self, picture: Picture) -> list[str]:
        """Return buttons for the moves that share the picked clicks, and those with no place."""
        listed = choices(picture, ())
        if self.picked:
            listed = choices(picture, self.picked) + listed
        buttons = [self._move_button(clicks.move, clicks.button) for clicks in listed]
        return buttons + [self._move_button(move) for move in self._unmentioned(picture)]

    def _move_button(self, move: Move, text: str = "") -> str:
        text = str(text) or move_name(self.game, self.state, move)
        return button(text, "move", self._move_ticket(move))

    def _position_without_board(self) -> str:
        """Show a tree or some text, with a button for each move under it."""
        if isinstance(self.game, TreeGame):
            position = tag("div", draw(self.game, self.state)._repr_html_())
        else:
            text = state_text(self.game, self.state, LONGEST_LINE)
            position = tag("div", escape(text), class_="adv-text adv-paper")
        buttons = "".join(self._move_button(move) for move in self.options)
        return position + tag("div", buttons, class_="adv-row", style="min-height:30px")

    def _ticket(self, index: int) -> str:
        return f"{len(self.history)} {index}"

    def _move_ticket(self, move: Move) -> str:
        return self._ticket(self.options.index(move))

    def _figure(self) -> Figure:
        """Draw the position as the board to play on shows it: with dots, but with no rings."""
        if isinstance(self.game, TreeGame):
            return draw(self.game, self.state)
        examine(self.game, self.state)
        return draw_state(self.game, self.state, dots=True)

    def still(self) -> dict[str, str]:
        try:
            return still_of(self._figure(), "A board to play on.")
        except NotImplementedError:
            return {"text/plain": f"A board for an unfinished game. {LIVE_NOTE}"}
