"""`adversarial train`."""

import argparse
from pathlib import Path
from typing import Any

# The fields of the recipe that can be set, each with its type and its help.
OPTIONS = {
    "rounds": (int, "of each of the five stages (default: 30)"),
    "size": (int, "of the board, from 3 to 7 (default: 7)"),
    "komi": (float, "default: 7.5"),
    "channels": (int, "in each layer (default: 32)"),
    "layers": (int, "default: 5"),
    "seed": (int, "default: 0"),
}


def add_to(commands: Any) -> None:
    """Add the command to the parser."""
    command = commands.add_parser(
        "train",
        help="train the small AlphaGo from nothing",
        description="Train every stage of chapter 15's AlphaGo, in under an hour on two cores. "
        "Run it again to resume.",
        allow_abbrev=False,
    )
    command.add_argument(
        "folder", nargs="?", type=Path, default="alphago", metavar="DIR", help="default: alphago"
    )
    for name, (kind, text) in OPTIONS.items():
        command.add_argument(f"--{name}", type=kind, metavar="N", help=text)
    command.set_defaults(
        run=run, if_stopped="The finished rounds are kept: run the same command to go on."
    )


def run(args: argparse.Namespace) -> str:
    """Train the networks, and give the last figures of each stage."""
    from adversarial.alphago import Recipe, train

    given = {name: getattr(args, name) for name in OPTIONS if getattr(args, name) is not None}
    log = train(args.folder, Recipe(**given)).log
    last = {entry["stage"]: entry for entry in log}  # A later entry replaces an earlier one.
    minutes = sum(entry["seconds"] for entry in log) / 60
    return (
        f"Trained in {minutes:.1f} minutes.\n"
        f"The supervised policy names {last['supervised']['held_out']:.1%} of held-out moves.\n"
        f"The improved policy scores {last['reinforce']['against_supervised']:.1%} against it.\n"
        f"The value network's mean squared error is {last['value']['held_out']:.3f}.\n"
        f"To use them: from adversarial.alphago import load; networks = load({str(args.folder)!r})"
    )
