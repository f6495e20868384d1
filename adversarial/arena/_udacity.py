from adversarial.agents.udacity.board import Board, PrivateMember  # noqa: F401  TEMPORARY
