"""Chess. The rules come from the library python-chess.

That library is under the GPL, so the course does not require it. It is imported only here, and
only when somebody makes a `Chess` game.

Its boards are changed in place, but our states must never change. So this file translates:
`_state_of` turns a board into a state, and `_board_of` turns a state into a board.
"""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from adversarial.game import MAX, MIN, GameError, illegal, unfinished
from adversarial.picture import Picture, SquareGrid

# FEN is the usual way to write a chess position as one line of text.
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
LONGEST_FEN = 200
FIFTY_MOVES = 100  # In plies. A ply is one move by one player.

FILES = "abcdefgh"
RANKS = "87654321"  # From the top of the picture to the bottom.
# Each square's name, and its (row, col) in the picture. python-chess counts a1, b1, ... h8.
PLACES = {FILES[col] + RANKS[row]: (row, col) for row in reversed(range(8)) for col in range(8)}

KINDS = {"p": "pawn", "n": "knight", "b": "bishop", "r": "rook", "q": "queen", "k": "king"}
SYMBOLS = dict(zip("PNBRQKpnbrqk", "♙♘♗♖♕♔♟♞♝♜♛♚", strict=True))
AS_TEXT = "\ufe0e"  # Without this after it, a black pawn may be drawn as an emoji.

# A search asks several questions about one state, so we keep the answers for the latest ones.
STATES_REMEMBERED = 256


class ChessState(NamedTuple):
    """A position. Read it through its methods: its fields are not public.

    A bitboard is a set of squares, held as a number with one bit for each square.
    """

    kinds: tuple[int, ...]  # A bitboard for each kind of piece, in the order of KINDS.
    sides: tuple[int, int]  # A bitboard for White's pieces, and one for Black's.
    mover: int
    castling: int  # A bitboard of the rooks that may still castle.
    passant: int | None  # The square on which a pawn can capture en passant, if there is one.
    clock: int  # The plies since the last capture or the last move of a pawn.

    def pieces(self) -> dict[str, str]:
        """Return what stands where, as in {"e1": "K", "e8": "k"}. White's pieces are capitals."""
        pieces = {}
        for kind, bitboard in zip(KINDS, self.kinds, strict=True):
            for index, square in enumerate(PLACES):
                bit = 1 << index
                if bitboard & bit:
                    pieces[square] = kind.upper() if self.sides[MAX] & bit else kind
        return pieces

    def army(self, player: int) -> dict[str, int]:
        """Return how many of "p", "n", "b", "r", "q" and "k" `player` has."""
        side = self.sides[player]
        bitboards = zip(KINDS, self.kinds, strict=True)
        return {kind: (bitboard & side).bit_count() for kind, bitboard in bitboards}

    def to_picture(self) -> Picture:
        """Draw the board. A move takes two clicks: on a piece, and then on its new square."""
        board = SquareGrid(8, 8, row_names=RANKS, col_names=FILES, chequered=True)
        for square, letter in self.pieces().items():
            side = "white" if letter.isupper() else "black"
            name = f"{side} {KINDS[letter.lower()]}"
            board.text(PLACES[square], SYMBOLS[letter] + AS_TEXT, name=name)
        for move in _legal_moves(self):
            start, end, promotion = move[:2], move[2:4], move[4:]  # As in "a7", "a8", "q".
            if promotion:
                # Four promotions have the same two clicks, so the player then presses a button.
                button = f"Promote to {KINDS[promotion]}"
                prompt = f"Promote on {end}"
                board.move(move, PLACES[start], PLACES[end], button=button, prompt=prompt)
            else:
                board.move(move, PLACES[start], PLACES[end])
        board.in_trees = ""  # A chessboard that fits in a search tree is too small to read.
        return board

    def __repr__(self) -> str:
        return f"<chess position {_board_of(self).fen()}>"


class Chess:
    """Chess from the position `fen`. White is MAX, and a move is text such as "e2e4" or "a7a8q".

    Stalemate, too little material and the fifty-move rule draw. Repetition does not, because a
    state does not hold the game's history.
    """

    utility_range = (-1, 1)

    def __init__(self, fen: str = START) -> None:
        self.initial = _state_of(_read_fen(fen))

    def to_move(self, state: ChessState) -> int:
        return state.mover

    def actions(self, state: ChessState) -> list[str]:
        return list(_legal_moves(state))

    def result(self, state: ChessState, move: str) -> ChessState:
        if not isinstance(move, str) or move not in _legal_moves(state):
            raise illegal(self, state, move, "a move names two squares, as in 'e2e4'")
        board = _board_of(state).copy(stack=False)
        board.push(_legal_moves(state)[move])
        return _state_of(board)

    def is_terminal(self, state: ChessState) -> bool:
        board = _board_of(state)
        return _is_drawn(board) or not board.legal_moves

    def utility(self, state: ChessState, player: int) -> int:
        if not self.is_terminal(state):
            raise unfinished()
        if not _board_of(state).is_checkmate():
            return 0
        return -1 if player == state.mover else 1

    def picture(self, state: ChessState) -> Picture:
        board = state.to_picture().with_only(self.actions(state))
        if not self.is_terminal(state):
            board.caption = "White (MAX) to move" if state.mover == MAX else "Black (MIN) to move"
        return board

    def priority(self, state: ChessState, move: str) -> int:
        """Rate a move. A quiet move gets 0. The biggest victim of the smallest attacker is best."""
        board = _board_of(state)
        details = _legal_moves(state)[move]
        # python-chess numbers the kinds of piece from 1 for a pawn to 6 for a king.
        gain: int = board.piece_type_at(details.to_square) or 0
        if not gain and board.is_en_passant(details):
            gain = _library().PAWN
        if details.promotion:
            gain += details.promotion
        if not gain:
            return 0
        attacker: int = board.piece_type_at(details.from_square)
        return 10 * gain - attacker  # With the 10, the attacker matters only between equal gains.

    def noisy_moves(self, state: ChessState) -> list[str]:
        """Return the captures and promotions, with the highest priority first."""
        priorities = {move: self.priority(state, move) for move in _legal_moves(state)}
        noisy = [move for move in priorities if priorities[move]]
        return sorted(noisy, key=lambda move: -priorities[move])

    def in_check(self, state: ChessState) -> bool:
        """Tell whether the king of the player to move is attacked."""
        return bool(_board_of(state).is_check())

    def __repr__(self) -> str:
        fen = _board_of(self.initial).fen()
        return "Chess()" if fen == START else f"Chess({fen!r})"


@cache
def _library() -> Any:
    """Import python-chess, or say how to install it."""
    try:
        import chess
    except ImportError:
        raise ImportError(
            "Chess needs python-chess. Run `pip install chess`, or install the course with its "
            "extra `chess`, and restart the kernel."
        ) from None
    return chess


def _read_fen(fen: str) -> Any:
    """Return the board that `fen` describes, or raise a `GameError` that says what is wrong."""
    chess = _library()
    advice = f"A FEN lists the ranks from 8 to 1 and then who moves, as in {START!r}."
    if not isinstance(fen, str) or len(fen) > LONGEST_FEN:
        raise GameError(f"Chess takes a FEN: text of up to {LONGEST_FEN} characters. {advice}")
    try:
        board = chess.Board(fen)
    except ValueError as error:
        raise GameError(f"Cannot read that FEN: {error}. {advice}") from None
    if not board.is_valid():
        faults = ", ".join(fault.name.lower().replace("_", " ") for fault in board.status())
        faults = faults.replace("opposite check", "the side that has just moved is in check")
        raise GameError(f"The FEN {fen!r} is not a legal position: {faults}.")
    return board


def _state_of(board: Any) -> ChessState:
    """Turn a board of python-chess into a state."""
    chess = _library()
    return ChessState(
        kinds=(board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings),
        sides=(board.occupied_co[chess.WHITE], board.occupied_co[chess.BLACK]),
        mover=MAX if board.turn == chess.WHITE else MIN,
        castling=board.castling_rights,
        # Two positions that allow the same moves should be equal, so that a table finds them.
        passant=board.ep_square if board.has_legal_en_passant() else None,
        clock=board.halfmove_clock,
    )


@lru_cache(maxsize=STATES_REMEMBERED)
def _board_of(state: ChessState) -> Any:
    """Turn a state into a board of python-chess. The board is shared, so change only a copy."""
    chess = _library()
    board = chess.Board(None)
    board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = state.kinds
    white, black = state.sides
    board.occupied_co[chess.WHITE] = white
    board.occupied_co[chess.BLACK] = black
    board.occupied = white | black
    board.turn = chess.WHITE if state.mover == MAX else chess.BLACK
    board.castling_rights = state.castling
    board.ep_square = state.passant
    board.halfmove_clock = state.clock
    return board


@lru_cache(maxsize=STATES_REMEMBERED)
def _legal_moves(state: ChessState) -> dict[str, Any]:
    """Map the text of each legal move, in alphabetical order, to the move of python-chess."""
    board = _board_of(state)
    if _is_drawn(board):
        return {}
    moves = {move.uci(): move for move in board.legal_moves}
    return dict(sorted(moves.items()))


def _is_drawn(board: Any) -> bool:
    """Tell whether the rules end the game in a draw, although a move may still be possible."""
    return bool(board.halfmove_clock >= FIFTY_MOVES or board.is_insufficient_material())
