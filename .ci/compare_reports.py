"""Fail if the committed report's statements or verdicts differ from those of a fresh audit.

Margins, witnesses and proofs are left out, since they may differ from one processor to another. So
may whether a solver's numbers round to a proof, and `theorycheck verify` rechecks those committed.
"""

import json
import sys
from pathlib import Path

FIELDS = ("verdict", "evidence", "statement", "erratum", "note", "uses", "page")
# A few proofs may come and go with rounding. More than that is a change in the provers.
MOST_FICKLE = 3
PASSES = (["proved", "symbolic"], ["held", "search"])


def ledger(path: str) -> dict[str, list[object]]:
    claims = json.loads(Path(path).read_bytes())["claims"]
    return {claim["id"]: [claim[field] for field in FIELDS] for claim in claims}


committed, fresh = map(ledger, sys.argv[1:])
changed = {id for id in committed | fresh if committed.get(id) != fresh.get(id)}
fickle = {
    id
    for id in changed & committed.keys() & fresh.keys()
    if committed[id][:2] in PASSES and fresh[id] in ([*p, *committed[id][2:]] for p in PASSES)
}
if stale := sorted(changed - fickle if len(fickle) <= MOST_FICKLE else changed):
    sys.exit(f"reports/ is out of date for {', '.join(stale)}. Run `pytest lemmas/` and commit it.")
print(f"The committed report agrees on all {len(fresh)} claims.")
if fickle:
    print(f"Proved in only one of the two: {', '.join(sorted(fickle))}.")
