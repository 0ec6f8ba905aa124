"""The `theorycheck` command: its arguments and its exit statuses."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from argparse import SUPPRESS, Action, ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from .audit import options
from .errors import InputError
from .garbage import collecting_seldom

BAD_INPUT = 2
INTERRUPTED = 130
CLOSED_PIPE = 141


@collecting_seldom()
def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. A user's mistake shows no traceback."""
    arguments = _parse(sys.argv[1:] if argv is None else list(argv))
    atexit.register(gc.freeze)  # Or Python would search all of Numba for cycles on its way out.
    try:
        from .audit import commands  # Only now, to keep `--help` instant.
        from .report.console import make_legible

        make_legible(sys.stdout)
        make_legible(sys.stderr)

        status: int = getattr(commands, arguments.function)(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CLOSED_PIPE
    except (InputError, OSError) as error:
        print(f"theorycheck: error: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print("theorycheck: interrupted.", file=sys.stderr)
        return INTERRUPTED
    return status


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # Slow to import, so not left to argparse.

        print("theorycheck", version("theorycheck"))
        parser.exit()


def _parse(argv: list[str]) -> Namespace:
    parser = ArgumentParser(
        prog="theorycheck",
        description="Prove or refute mathematical claims. Start with `theorycheck init`. "
        "Files of claims are Python, and are executed.",
        epilog="An audit exits with 0 if every claim passes or is refuted as its erratum records, "
        "with 1 otherwise, and with 2 for bad input.",
    )
    parser.add_argument(
        "--version", action=_Version, nargs=0, default=SUPPRESS, help="show the version and exit"
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, function: str, summary: str) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        added.set_defaults(function=function)
        return added

    audit = command("audit", "audit", "check claims and write the report")
    _add_claims(audit)
    options.declare(audit.add_argument)

    listing = command("list", "list_claims", "show the ids and statements of claims")
    _add_claims(listing, ["select"])

    verify = command("verify", "verify", "recheck the proofs and counterexamples of a report")
    verify.add_argument("results", type=Path, metavar="RESULTS", help="results.json, or its folder")
    _add_claims(verify)

    sharpen = command("sharpen", "sharpen", "bracket the value at which a claim starts to fail")
    sharpen.add_argument("id", metavar="ID", help="the id of the claim")
    sharpen.add_argument("constant", metavar="CONSTANT", help="the name of a tc.constant in it")
    _add_claims(sharpen, ["seed", "effort", "set"])

    init = command("init", "init", "write an example module to start from")
    init.add_argument(
        "folder",
        type=Path,
        nargs="?",
        default="lemmas",
        metavar="DIR",
        help="the folder for example.py (default: lemmas)",
    )

    if argv and argv[0] in commands.choices:
        # Only a parser without subcommands can take paths on both sides of an option.
        return commands.choices[argv[0]].parse_intermixed_args(argv[1:])
    return parser.parse_args(argv)


def _add_claims(parser: ArgumentParser, names: Iterable[str] = ()) -> None:
    parser.add_argument(
        "paths",
        type=Path,
        nargs="*",
        default=[],
        metavar="PATH",
        help="a Python file of claims, or a folder of them (default: the bundled paper)",
    )
    if names:
        options.declare(parser.add_argument, names)
