"""The searches. Each module holds one idea, exactly as its chapter prints it."""

from adversarial.game import MOST_PLAYERS
from adversarial.search import (
    _alphabeta,
    _and_or,
    _chance,
    _deepening,
    _limited,
    _maxn,
    _mcts,
    _minimax,
    _negamax,
    _null_window,
    _ordering,
    _quiescence,
    _table,
)
from adversarial.search._budget import allocate
from adversarial.search._chance import uniform
from adversarial.search._guard import guarded
from adversarial.search._mcts import Node, back_up
from adversarial.search._ordering import History, Killers, Ordering, Static
from adversarial.search._table import Entry, Table

__all__ = [
    "Entry",
    "History",
    "Killers",
    "Node",
    "Ordering",
    "Static",
    "Table",
    "allocate",
    "alphabeta",
    "and_or",
    "back_up",
    "beam_search",
    "expectimax",
    "expectiminimax",
    "h_alphabeta",
    "h_minimax",
    "iterative_deepening",
    "maxn",
    "mcts",
    "minimax",
    "negamax",
    "null_window_search",
    "ordered_alphabeta",
    "paranoid",
    "pruned_maxn",
    "quiescence",
    "star1",
    "table_alphabeta",
    "uniform",
]

alphabeta = guarded(_alphabeta.alphabeta)
and_or = guarded(_and_or.and_or)
beam_search = guarded(_limited.beam_search)
expectimax = guarded(_chance.expectimax)
expectiminimax = guarded(_chance.expectiminimax)
h_alphabeta = guarded(_limited.h_alphabeta)
h_minimax = guarded(_limited.h_minimax)
iterative_deepening = guarded(_deepening.iterative_deepening)
maxn = guarded(_maxn.maxn, MOST_PLAYERS)
mcts = guarded(_mcts.mcts, MOST_PLAYERS)
minimax = guarded(_minimax.minimax)
negamax = guarded(_negamax.negamax)
null_window_search = guarded(_null_window.null_window_search)
ordered_alphabeta = guarded(_ordering.ordered_alphabeta)
paranoid = guarded(_maxn.paranoid, MOST_PLAYERS)
pruned_maxn = guarded(_maxn.pruned_maxn, MOST_PLAYERS)
quiescence = guarded(_quiescence.quiescence)
star1 = guarded(_chance.star1)
table_alphabeta = guarded(_table.table_alphabeta)
