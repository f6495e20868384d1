"""Running agents and heuristics that were written for Udacity's Isolation project.

That project had two generations. The older one has a `CustomPlayer`, and the newer one has an
`AlphaBetaPlayer` and a `MinimaxPlayer`. Their boards differ mainly in their private members.

- `isolation` and `sample_players` stand in for the project's modules of those names.
- `board` has the board, which keeps its squares in one of the `layouts`.
- `making` makes a player as the project's tournament does, and `asking` asks it for a move.
- `adapter` turns the code into our agents, and `advice` explains its usual accidents.
"""
