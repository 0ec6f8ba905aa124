"""How every kernel is compiled. Importing this module loads Numba."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from inspect import getfile
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

# Kernels on lanes have no interpreted form, so NUMBA_DISABLE_JIT cannot be honoured.
numba.config.DISABLE_JIT = False

Function = TypeVar("Function", bound=Callable[..., object])
_MACHINE = Path(__file__).parent / "numeric" / "machine"


class _MendingCache(FunctionCache):  # type: ignore[misc]
    """A cache that starts afresh when a file is cut short, as by a full disk. Numba's raises."""

    def load_overload(self, *arguments: Any) -> Any:
        try:
            return super().load_overload(*arguments)
        except (EOFError, UnpicklingError):
            self.flush()
            return None

    def _index_key(self, *arguments: Any) -> Any:
        # Numba watches only a kernel's own file, yet builds in the kernels that it calls.
        own = Path(getfile(self._py_func)).parent
        return super()._index_key(*arguments), _digest(own), _digest(_MACHINE)


@cache
def _digest(folder: Path) -> bytes:
    return sha256(b"".join(map(Path.read_bytes, sorted(folder.glob("*.py"))))).digest()


def compiled(*liberties: str) -> Callable[[Function], Function]:
    """Compile on first use and cache on disk. NaN and infinity keep their meaning.

    `liberties` are LLVM's fast-math flags, such as "contract" for fused multiply-adds.
    """

    def decorate(function: Function) -> Function:
        kernel = numba.njit(nogil=True, **_options(liberties))(function)
        # Numba raises this when neither the install nor the user's cache folder is writable.
        with suppress(RuntimeError):
            kernel._cache = _MendingCache(function)
        return cast(Function, kernel)

    return decorate


def subroutine(*liberties: str, inline: bool = False) -> Callable[[Function], Function]:
    """The like for what only kernels call. It cannot allocate, so its calls count no references."""

    def decorate(function: Function) -> Function:
        options = {"forceinline": inline, "no_cpython_wrapper": True, "_nrt": False}
        kernel = numba.njit(**options, **_options(liberties))(function)
        # Numba would compile it anew for each constant that a caller passes.
        typed = kernel.get_call_template
        kernel.get_call_template = lambda given, named: typed(_general(given), named)
        return cast(Function, kernel)

    return decorate


def _general(given: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(getattr(kind, "literal_type", kind) for kind in given)


def _options(liberties: tuple[str, ...]) -> dict[str, Any]:
    return {"error_model": "numpy", "fastmath": set(liberties), "no_cfunc_wrapper": True}
