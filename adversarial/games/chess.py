"""Chess. The rules are python-chess's, which is under the GPL and is imported only here."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from adversarial.game import MAX, MIN, GameError, illegal, unfinished

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
KINDS = "pnbrqk"
SQUARES = [file + rank for rank in "12345678" for file in "abcdefgh"]


class ChessState(NamedTuple):
    """A position. Read it through its methods: its fields are not public."""

    kinds: tuple[int, ...]  # A bitboard for each of KINDS.
    sides: tuple[int, int]  # And for White and Black.
    mover: int
    castling: int
    passant: int | None
    clock: int  # Plies since a capture or a pawn's move.

    def pieces(self) -> dict[str, str]:
        """What stands where, as in {"e1": "K", "e8": "k"}. White's pieces are capitals."""
        return {
            square: kind.upper() if self.sides[MAX] >> index & 1 else kind
            for kind, bits in zip(KINDS, self.kinds, strict=True)
            for index, square in enumerate(SQUARES)
            if bits >> index & 1
        }

    def army(self, player: int) -> dict[str, int]:
        """How many of "p", "n", "b", "r", "q" and "k" `player` has."""
        side = self.sides[player]
        return {kind: (bits & side).bit_count() for kind, bits in zip(KINDS, self.kinds)}  # noqa: B905

    def __repr__(self) -> str:
        return f"<chess position {_board(self).fen()}>"


@cache
def _library() -> Any:
    try:
        import chess
    except ImportError:
        raise ImportError(
            "Chess needs python-chess. Run `pip install chess`, or install the course with its "
            "extra `chess`, and restart the kernel."
        ) from None
    return chess


def _state(board: Any) -> ChessState:
    return ChessState(
        (board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings),
        (board.occupied_co[True], board.occupied_co[False]),
        MAX if board.turn else MIN,
        board.castling_rights,
        board.ep_square if board.has_legal_en_passant() else None,
        board.halfmove_clock,
    )


@lru_cache(maxsize=256)
def _board(state: ChessState) -> Any:
    """The state as python-chess has it. It is shared, so copy it before playing a move."""
    board = _library().Board(None)
    board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = state.kinds
    board.occupied_co[True], board.occupied_co[False] = state.sides
    board.occupied, board.turn = sum(state.sides), state.mover == MAX
    board.castling_rights, board.ep_square = state.castling, state.passant
    board.halfmove_clock = state.clock
    return board


def _drawn(board: Any) -> bool:
    return bool(board.halfmove_clock >= 100 or board.is_insufficient_material())


@lru_cache(maxsize=256)
def _moves(state: ChessState) -> dict[str, Any]:
    board = _board(state)
    moves = {} if _drawn(board) else {move.uci(): move for move in board.legal_moves}
    return dict(sorted(moves.items()))


class Chess:
    """Chess from the position `fen`. White is MAX, and a move is text such as "e2e4" or "a7a8q".

    Stalemate, too little material and the fifty-move rule draw. Repetition does not, because a
    state does not hold the game's history.
    """

    utility_range = (-1, 1)

    def __init__(self, fen: str = START) -> None:
        chess = _library()
        advice = f"A FEN lists the ranks from 8 to 1 and then who moves, as in {START!r}."
        if not isinstance(fen, str) or len(fen) > 200:
            raise GameError(f"Chess takes a FEN: text of up to 200 characters. {advice}")
        try:
            board = chess.Board(fen)
        except ValueError as error:
            raise GameError(f"Cannot read that FEN: {error}. {advice}") from None
        if not board.is_valid():
            faults = ", ".join(fault.name.lower().replace("_", " ") for fault in board.status())
            faults = faults.replace("opposite check", "the side that has just moved is in check")
            raise GameError(f"The FEN {fen!r} is not a legal position: {faults}.")
        self.initial = _state(board)

    def to_move(self, state: ChessState) -> int:
        return state.mover

    def actions(self, state: ChessState) -> list[str]:
        return list(_moves(state))

    def result(self, state: ChessState, move: str) -> ChessState:
        if not isinstance(move, str) or move not in _moves(state):
            raise illegal(self, state, move, "a move names two squares, as in 'e2e4'")
        board = _board(state).copy(stack=False)
        board.push(_moves(state)[move])
        return _state(board)

    def is_terminal(self, state: ChessState) -> bool:
        board = _board(state)
        return _drawn(board) or not board.legal_moves

    def utility(self, state: ChessState, player: int) -> int:
        if not self.is_terminal(state):
            raise unfinished()
        return 0 if not _board(state).is_checkmate() else -1 if player == state.mover else 1

    def priority(self, state: ChessState, move: str) -> int:
        """0 for a quiet move. Of captures, the biggest victim by the smallest attacker is first."""
        board, made = _board(state), _moves(state)[move]
        victim = board.piece_type_at(made.to_square) or board.is_en_passant(made)
        gain: int = victim + (made.promotion or 0)
        return gain and 10 * gain - board.piece_type_at(made.from_square)

    def noisy_moves(self, state: ChessState) -> list[str]:
        """Captures and promotions, by priority."""
        priorities = {move: self.priority(state, move) for move in _moves(state)}
        return sorted(filter(priorities.get, priorities), key=lambda move: -priorities[move])

    def in_check(self, state: ChessState) -> bool:
        return bool(_board(state).is_check())

    def __repr__(self) -> str:
        fen = _board(self.initial).fen()
        return "Chess()" if fen == START else f"Chess({fen!r})"
