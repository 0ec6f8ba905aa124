"""Telling from a module's syntax, without running it, whether it states anything."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator

# What a script or a test may use of theorycheck without stating anything.
_NOT_STATEMENTS = {
    *("audit", "cli", "errors", "lemmas", "report", "sensing", "settings", "sharpen", "strategies"),
    *("InputError", "Result", "Settings", "Witness"),
}
_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def makes_statements(module: ast.Module, imported: Iterable[ast.Module]) -> bool:
    """Whether importing the module would use theorycheck's statements, perhaps through helpers.

    Names are matched without regard to scope. That errs towards yes, which only costs an import,
    whereas a wrong no would leave a claim unchecked.
    """
    return any(map(_Vocabulary([module, *imported]).states, _executed(module)))


def defines_tests(module: ast.Module) -> bool:
    """Whether the module has test functions or classes."""
    return any(
        isinstance(node, _Definition) and node.name.lower().startswith("test")
        for node in module.body
    )


class _Vocabulary:
    """The names by which some modules reach theorycheck's statements, helpers included."""

    def __init__(self, trees: list[ast.Module]) -> None:
        nodes = [node for tree in trees for node in ast.walk(tree)]
        self._packages: set[str] = set()
        self._makers: set[str] = set()
        self._everything = False
        for node in nodes:
            self._learn_import(node)
        renamed = [(n.name, n.asname) for n in nodes if isinstance(n, ast.alias) and n.asname]
        self._packages |= {new for old, new in renamed if old in self._packages}
        helpers = [pair for node in nodes for pair in _bindings(node)]
        while new := {
            name
            for name, uses in helpers
            if name not in self._makers and any(map(self.states, uses))
        }:
            self._makers |= new

    def states(self, node: ast.AST) -> bool:
        """Whether the node names something that makes statements."""
        if isinstance(node, ast.Attribute):
            if _last_name(node.value) in self._packages:
                return node.attr not in _NOT_STATEMENTS and not node.attr.startswith("_")
            return node.attr in self._makers
        if isinstance(node, ast.alias):
            return node.name in self._makers
        return isinstance(node, ast.Name) and (self._everything or node.id in self._makers)

    def _learn_import(self, node: ast.AST) -> None:
        if isinstance(node, ast.Import):
            for alias in node.names:
                if (alias.name if alias.asname else alias.name.split(".")[0]) == "theorycheck":
                    self._packages.add(alias.asname or "theorycheck")
        elif isinstance(node, ast.ImportFrom) and not node.level:
            for alias in node.names:
                top, member, *_ = f"{node.module}.{alias.name}".split(".")
                if top == "theorycheck" and member not in _NOT_STATEMENTS:
                    self._makers.add(alias.asname or alias.name)
                    self._everything |= member == "*"


def _bindings(node: ast.AST) -> Iterator[tuple[str, list[ast.AST]]]:
    """Each name that the node defines, with the nodes that calling that name would reach."""
    if isinstance(node, _Definition):
        yield node.name, _references(node)
    elif isinstance(node, ast.alias) and node.asname:
        yield node.asname, [node]
    elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
        # `make = partial(tc.Inequality, ...)` is a helper, and `claim = tc.Inequality(...)` is not.
        parts = list(ast.walk(node.value))
        deferred = any(isinstance(part, ast.Lambda) for part in parts)
        called = [] if deferred else [part.func for part in parts if isinstance(part, ast.Call)]
        uses = list(set(_references(node.value)).difference(called))
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            yield from ((name.id, uses) for name in ast.walk(target) if isinstance(name, ast.Name))


def _last_name(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


def _references(node: ast.AST) -> list[ast.AST]:
    return [part for part in ast.walk(node) if isinstance(part, ast.Name | ast.Attribute)]


def _executed(tree: ast.AST) -> Iterator[ast.AST]:
    """The nodes that run on import: not those in functions or under `if __name__ == ...`."""
    stack = [tree]
    while stack:
        node = stack.pop()
        if isinstance(node, _Definition):
            stack += node.decorator_list
        elif not (
            isinstance(node, ast.Import | ast.ImportFrom)
            or (isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'")
        ):
            yield node
            stack += ast.iter_child_nodes(node)
