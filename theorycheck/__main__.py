"""`python -m theorycheck`."""

import sys

if __name__ == "__main__":
    # `-m` puts the current folder first, where a lemma called `random.py` would break the engine.
    if not sys.flags.safe_path:
        del sys.path[0]
    from .cli import main

    sys.exit(main())
