"""The games of the course."""

from adversarial.games._chess import Chess
from adversarial.games._connect_four import ConnectFour
from adversarial.games._go import Go
from adversarial.games._isolation import Isolation
from adversarial.games._nim import Nim
from adversarial.games._pig import Pig
from adversarial.games._tictactoe import TicTacToe
from adversarial.games._tree import Chance, Max, Min, TreeGame

__all__ = [
    "Chance",
    "Chess",
    "ConnectFour",
    "Go",
    "Isolation",
    "Max",
    "Min",
    "Nim",
    "Pig",
    "TicTacToe",
    "TreeGame",
]
