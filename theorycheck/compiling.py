"""How every kernel is compiled. Importing this module loads Numba."""

from collections.abc import Callable
from contextlib import suppress
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., object])


class _MendingCache(FunctionCache):  # type: ignore[misc]
    """A cache that starts afresh when a file is cut short, as by a full disk. Numba's raises."""

    def load_overload(self, *arguments: Any) -> Any:
        try:
            return super().load_overload(*arguments)
        except (EOFError, UnpicklingError):
            self.flush()
            return None


def compiled(*liberties: str, inline: bool = False) -> Callable[[Function], Function]:
    """Compile on first use and cache on disk. NaN and infinity keep their meaning.

    `liberties` are LLVM's fast-math flags, such as "contract" for fused multiply-adds.
    """

    def decorate(function: Function) -> Function:
        kernel = numba.njit(
            nogil=True,
            error_model="numpy",
            fastmath=set(liberties),
            inline="always" if inline else "never",
        )(function)
        # Numba raises this when neither the install nor the user's cache folder is writable.
        with suppress(RuntimeError):
            kernel._cache = _MendingCache(function)
        return cast(Function, kernel)

    return decorate
