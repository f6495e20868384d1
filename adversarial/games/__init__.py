"""The games of the course."""

from adversarial.games.chess import Chess
from adversarial.games.connect_four import ConnectFour
from adversarial.games.go import Go
from adversarial.games.isolation import Isolation
from adversarial.games.nim import Nim
from adversarial.games.pig import Pig
from adversarial.games.tictactoe import TicTacToe
from adversarial.games.tree import TreeGame
from adversarial.trees.nodes import Chance, Max, Min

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
