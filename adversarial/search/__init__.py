"""The searches. Each module holds one idea, exactly as its chapter prints it."""

from adversarial.game import MOST_PLAYERS
from adversarial.search import (
    alpha_beta,
    chance,
    deepening,
    depth_limited,
    horizon,
    monte_carlo,
    move_ordering,
    multiplayer,
    null_window,
    transpositions,
    whole_tree,
)
from adversarial.search.budget import allocate
from adversarial.search.chance import uniform
from adversarial.search.guard import guarded
from adversarial.search.monte_carlo import Node, back_up
from adversarial.search.move_ordering import History, Killers, Ordering, Static
from adversarial.search.transpositions import Entry, Table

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

alphabeta = guarded(alpha_beta.alphabeta)
and_or = guarded(whole_tree.and_or)
beam_search = guarded(depth_limited.beam_search)
expectimax = guarded(chance.expectimax)
expectiminimax = guarded(chance.expectiminimax)
h_alphabeta = guarded(depth_limited.h_alphabeta)
h_minimax = guarded(depth_limited.h_minimax)
iterative_deepening = guarded(deepening.iterative_deepening)
maxn = guarded(multiplayer.maxn, MOST_PLAYERS)
mcts = guarded(monte_carlo.mcts, MOST_PLAYERS)
minimax = guarded(whole_tree.minimax)
negamax = guarded(whole_tree.negamax)
null_window_search = guarded(null_window.null_window_search)
ordered_alphabeta = guarded(move_ordering.ordered_alphabeta)
paranoid = guarded(multiplayer.paranoid, MOST_PLAYERS)
pruned_maxn = guarded(multiplayer.pruned_maxn, MOST_PLAYERS)
quiescence = guarded(horizon.quiescence)
star1 = guarded(chance.star1)
table_alphabeta = guarded(transpositions.table_alphabeta)
