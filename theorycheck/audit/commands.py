"""What each command does. Each takes its parsed arguments and returns the exit status."""

from __future__ import annotations

import shlex
import sys
from argparse import Namespace
from contextlib import closing
from functools import partial
from importlib.resources import files
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from ..errors import InputError
from ..report import terminal
from ..report.wording import counted, one_line
from .checking.stages import require_constants
from .collecting import Collection, collect
from .failures import place
from .options import Options
from .publishing import storage
from .publishing.plan import plan
from .workers.running import run


def audit(arguments: Namespace) -> int:
    """Check the claims, show what was not as recorded, and write the report."""
    options = Options.read(arguments)
    collection = _claims(arguments)
    chosen = collection.matching(options.select)
    planned = plan(collection, chosen, options, arguments.paths, "--out")
    with _progress() as progress:
        tell = partial(progress.console.out, highlight=False)
        pending = run(
            chosen, options.settings, jobs=options.jobs, scheduler=options.scheduler, tell=tell
        )
        with closing(pending):
            counted_off = progress.track(pending, len(chosen), description="Checking claims")
            results = planned.ordered(counted_off)
    # The report is saved first, so that a closed pipe cannot cost the run.
    try:
        closing_line = planned.publish(results)
    finally:
        for result in results:
            if not result.as_recorded or len(results) == 1:
                location = collection.find(result.id).location
                print(f"{terminal.detail(result)}\n  At: {place(location)}\n")
        print(terminal.summary(results))
    print(closing_line)
    return 0 if all(result.as_recorded for result in results) else 1


def list_claims(arguments: Namespace) -> int:
    """Print each claim's id and statement."""
    entries = _claims(arguments).matching(Options.read(arguments).select)
    width = max(len(entry.claim.id) for entry in entries)
    for entry in entries:
        print(f"{entry.claim.id:{width}}  {one_line(entry.claim.describe().text)}")
    return 0


def verify(arguments: Namespace) -> int:
    """Recheck the certificates, and say which of them do not stand."""
    from . import verifying

    rechecks = verifying.verify(arguments.results, arguments.paths)
    for recheck in rechecks:
        fate = f"REJECTED: {recheck.objection}" if recheck.objection else "verified"
        print(one_line(f"{recheck.id}: {fate}" + (recheck.remark and f" ({recheck.remark})")))
    if unstored := len(storage.unstored_proofs(storage.located(arguments.results))):
        print(f"Not rechecked: {counted(unstored, 'proof')} that an earlier release did not store.")
    rejected = sum(bool(recheck.objection) for recheck in rechecks)
    print(f"{counted(len(rechecks) - rejected, 'certificate')} verified, {rejected:,} rejected.")
    return 1 if rejected else 0


def sharpen(arguments: Namespace) -> int:
    """Bracket the value of a constant at which a claim starts to fail."""
    import theorycheck as tc

    settings = Options.read(arguments).settings
    claim = _claims(arguments).find(arguments.id)
    require_constants([claim], {arguments.constant: None, **settings.constants})
    with _progress() as progress:
        progress.add_task("Sharpening", total=None)
        bracket = tc.sharpen(claim, arguments.constant, settings)
    print(bracket)
    return 0 if bracket.found else 1


def init(arguments: Namespace) -> int:
    """Write a working example module, never over an existing file."""
    folder: Path = arguments.folder
    file = folder / "example.py"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as stream:
            stream.write(files(__package__).joinpath("template.py").read_bytes())
    except FileExistsError as error:
        raise InputError(
            f"{error.filename} already exists, and was left as it is. "
            "Move it away, or name another folder."
        ) from None
    print(f"Wrote {file}. Check it with `theorycheck audit {shlex.quote(str(folder))}`.")
    return 0


def _claims(arguments: Namespace) -> Collection:
    if not arguments.paths:
        print("No PATH was given, so the claims are those of the bundled paper.", file=sys.stderr)
    return collect(arguments.paths)


def _progress() -> Progress:
    """A bar that shows on a terminal alone, and is erased at the end."""
    console = Console(stderr=True)
    return Progress(
        "{task.description}",
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )
