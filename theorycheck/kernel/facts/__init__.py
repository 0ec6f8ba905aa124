"""What the kernel takes on trust: the defining facts of operations, and classical theorems.

Each is a function from terms to a relation, or to premises and a conclusion. It must be true for
all sizes, real or complex, wherever its terms have values. Stored proofs know it by its name.
"""

from importlib import import_module
from pkgutil import iter_modules

from .registry import DEFINING, FACTS, Fact

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

__all__ = ["DEFINING", "FACTS", "Fact"]
