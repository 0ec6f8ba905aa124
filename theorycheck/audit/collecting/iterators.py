"""Telling whether an iterator hides claims. Running it might never end, or use up its data."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from functools import partial
from types import CellType, CodeType, FunctionType, MethodType, ModuleType

import theorycheck

from ...claims.base import Claim
from .importing import is_users

_CARRIERS = (Iterator, partial, CellType, MethodType, staticmethod, list, tuple, dict)


def would_make_claims(iterator: Iterator[object]) -> bool:
    """Whether the code that the iterator has yet to run leads to a class of claims."""
    stack: list[object] = [iterator]
    seen: dict[int, object] = {}
    while stack:
        value = stack.pop()
        if isinstance(value, type) and issubclass(value, Claim):
            return True
        if id(value) in seen or isinstance(value, Claim):
            continue
        seen[id(value)] = value
        if isinstance(value, FunctionType) and is_users(value):
            stack += [*_mentioned(value), value.__closure__, value.__defaults__]
        elif isinstance(value, _CARRIERS) or is_users(value):
            stack += gc.get_referents(value)
    return False


def _mentioned(function: FunctionType) -> list[object]:
    """The globals that a function names, and their attributes that it may mean."""
    names = set(_names(function.__code__))
    found = [function.__globals__.get(name) for name in names]
    modules = [theorycheck, *(value for value in found if isinstance(value, ModuleType))]
    return found + [getattr(module, name, None) for module in modules for name in names]


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
