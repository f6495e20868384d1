"""The `adversarial` command."""

import argparse
import sys
from collections.abc import Sequence

from adversarial.cli import _course, _draw, _teaching, _tournament, _train

__all__ = ["main"]

INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with `argv`, and return its exit status."""
    parser = argparse.ArgumentParser("adversarial", description="A course on adversarial search.")
    commands = parser.add_subparsers(dest="command", required=True)
    for module in (_course, _draw, _teaching, _tournament, _train):
        module.add_to(commands)
    args, others = parser.parse_known_args(argv)
    options = [word.startswith("-") for word in others]
    if args.command == "tournament" and not any(options):  # Agents may come after an option.
        args.agents += others
    elif others and (args.command != "lab" or not all(options)):
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    if args.command in ("init", "lab"):
        return _course.run(args, others)
    try:
        report = args.run(args)
    except (OSError, ValueError, ImportError) as error:
        print(f"adversarial: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"Stopped. {getattr(args, 'if_stopped', '')}".strip(), file=sys.stderr)
        return INTERRUPTED
    encoding = sys.stdout.encoding or "utf-8"  # A name may be beyond it.
    print(report.encode(encoding, "backslashreplace").decode(encoding))
    return 0
