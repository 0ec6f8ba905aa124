"""Fail if the committed report's statements or verdicts differ from those of a fresh audit.

Margins and witnesses are left out, since they may differ from one processor to another.
"""

import json
import sys
from pathlib import Path

FIELDS = ("verdict", "evidence", "statement", "erratum", "note", "uses", "page")


def ledger(path: str) -> dict[str, list[object]]:
    claims = json.loads(Path(path).read_bytes())["claims"]
    return {claim["id"]: [claim[field] for field in FIELDS] for claim in claims}


committed, fresh = map(ledger, sys.argv[1:])
if stale := sorted(id for id in committed | fresh if committed.get(id) != fresh.get(id)):
    sys.exit(f"reports/ is out of date for {', '.join(stale)}. Run `pytest lemmas/` and commit it.")
print(f"The committed report agrees on all {len(fresh)} claims.")
