"""How every kernel is compiled. Importing this module loads Numba."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., object])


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
            kernel.enable_caching()
        return cast(Function, kernel)

    return decorate
