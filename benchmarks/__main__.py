"""Run the benchmarks, or the groups that are named, and print a Markdown table for each."""

import argparse
import os
import platform
from importlib import import_module

from tabulate import tabulate

GROUPS = (
    "evaluation",
    "operations",
    "gradients",
    "large",
    "proofs",
    "worst_cases",
    "fgd",
    "quality",
    "commands",
    "scaling",
    "audit",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    groups = parser.parse_args().groups or GROUPS
    if unknown := set(groups) - set(GROUPS):
        parser.error(f"there is no group {min(unknown)!r}; choose from {', '.join(GROUPS)}")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for group in groups:
        rows = [
            (work, peer, f"{value:,.0f}" if value >= 100 else f"{value:.3g}")
            for work, peer, value in import_module(f"benchmarks.{group}").measure()
        ]
        headers = ("Work", "Compared with", "Measured")
        table = tabulate(rows, headers, tablefmt="github", disable_numparse=True)
        print(f"\n## {group}\n\n{table}", flush=True)


if __name__ == "__main__":
    main()
