"""The `adversarial` command."""

import argparse
from collections.abc import Sequence

from adversarial.cli import _course, _tournament, _train

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with `argv`, and return its exit status."""
    parser = argparse.ArgumentParser("adversarial", description="A course on adversarial search.")
    commands = parser.add_subparsers(dest="command", required=True)
    _course.add_to(commands)
    _tournament.add_to(commands)
    _train.add_to(commands)
    args, others = parser.parse_known_args(argv)
    options = [word.startswith("-") for word in others]
    if args.command == "tournament" and not any(options):  # Agents may come after an option.
        args.agents += others
    elif others and (args.command != "lab" or not all(options)):
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    if args.command == "train":
        return _train.run(args)
    return _tournament.run(args) if args.command == "tournament" else _course.run(args, others)
