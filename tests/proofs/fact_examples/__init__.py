"""Terms for the facts whose premises or shapes random terms seldom meet, by the fact's name."""

from importlib import import_module
from pkgutil import iter_modules

EXAMPLES = {
    name: terms
    for module in iter_modules(__path__)
    for name, terms in import_module(f"{__name__}.{module.name}").EXAMPLES.items()
}
