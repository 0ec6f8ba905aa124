"""Referee mathematical claims: state a lemma once, then prove it, attack it or measure it."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._public import *  # noqa: F403
else:
    # The pytest plugin and `--help` import this package, and must not pay for the mathematics.

    def __getattr__(name):
        # `from theorycheck import operations` asks here first, and `_public` may be the one asking.
        if (name.startswith("_") and name != "__all__") or find_spec(f"{__name__}.{name}"):
            raise AttributeError(f"module 'theorycheck' has no attribute {name!r}")
        public = vars(import_module("._public", __name__))
        if name == "__all__":
            return sorted(key for key in public if not key.startswith("_"))
        if name not in public:
            raise AttributeError(f"module 'theorycheck' has no attribute {name!r}")
        return globals().setdefault(name, public[name])

    def __dir__():
        return __getattr__("__all__")
