"""Files of claims and the claims in them, as pytest sees them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

from ...claims.base import Claim
from ...errors import InputError
from ...report import terminal
from ...results import Result
from ..collecting import read
from ..discovery.files import located
from ..failures import place


class NotPassed(Exception):
    """A claim was neither proved nor held."""


class Refuted(NotPassed):
    """The one failure that an erratum expects."""


class ClaimFile(pytest.File):
    """A module of claims. `result_of` gives the result for an id, waiting for it if need be."""

    def __init__(self, *, result_of: Callable[[str], Result], **keywords: Any) -> None:
        super().__init__(**keywords)
        self._result_of = result_of

    def collect(self) -> Iterator[ClaimItem]:
        try:
            source = read(located(self.path))
        except InputError as error:
            raise self.CollectError(str(error)) from None
        for claim in source.claims:
            yield ClaimItem.from_parent(self, name=claim.id, claim=claim, result_of=self._result_of)


class ClaimItem(pytest.Item):
    """One claim. It passes if proved or held, and a recorded erratum is a strict xfail."""

    def __init__(
        self, *, claim: Claim, result_of: Callable[[str], Result], **keywords: Any
    ) -> None:
        super().__init__(**keywords)
        self.claim, self._result_of = claim, result_of
        if claim.erratum is not None:
            self.add_marker(pytest.mark.xfail(reason=claim.erratum, raises=Refuted, strict=True))

    def runtest(self) -> None:
        result = self._result_of(self.claim.id)
        if not result.passed:
            failure = Refuted if result.verdict == "refuted" else NotPassed
            raise failure(f"{terminal.detail(result)}\n  At: {place(self.claim.location)}")

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, NotPassed):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        # Given the bare id, pytest would print `lemma2b.repaired` as `lemma2b::repaired`.
        return self.path, self.claim.location.line - 1, f"claim {self.claim.id}"
