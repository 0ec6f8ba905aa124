"""Telling from a module's syntax, without running it, whether it states anything."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

# What a script or a test may use of theorycheck without stating anything.
_NOT_STATEMENTS = {
    *("audit", "cli", "errors", "lemmas", "report", "sensing", "settings", "sharpen", "strategies"),
    *("InputError", "Result", "Settings", "Witness"),
}
_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef

Reference = tuple[str, str]
"""A name, after the name before its dot if there is one: `("tc", "psd")` or `("", "x")`."""


class Outline:
    """The names that a module imports from theorycheck, defines, and uses when it is imported."""

    def __init__(self, tree: ast.Module) -> None:
        self.packages: set[str] = set()
        self.imports: set[str] = set()
        self.aliases: dict[str, str] = {}
        self.helpers: dict[str, set[Reference]] = defaultdict(set)
        self.executed = _references(_executed(tree))
        for node in ast.walk(tree):
            if isinstance(node, ast.Import | ast.ImportFrom):
                self._note_import(node)
            elif isinstance(node, _Definition):
                self.helpers[node.name] |= _references(ast.walk(node))
            elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                uses = _uncalled(node.value)
                for _, name in _references(part for one in targets for part in ast.walk(one)):
                    self.helpers[name] |= uses

    def _note_import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            origin = [node.module or ""] if isinstance(node, ast.ImportFrom) else []
            top, member, *_ = ".".join([*origin, alias.name, ""]).split(".")
            if top != "theorycheck":
                if alias.asname:
                    self.aliases[alias.asname] = alias.name
                    self.helpers[alias.asname].add(("", alias.name))
            elif not origin and not (member and alias.asname):
                self.packages.add(alias.asname or top)
            elif member not in _NOT_STATEMENTS:
                self.imports.add(alias.asname or alias.name)


def makes_statements(module: Outline, imported: Sequence[Outline]) -> bool:
    """Whether importing the module would use theorycheck's statements, perhaps through helpers.

    Names are matched without regard to scope. That errs towards yes, which only costs an import,
    whereas a wrong no would leave a claim unchecked.
    """
    outlines = [module, *imported]
    packages = {name for outline in outlines for name in outline.packages}
    packages |= {new for one in outlines for new, old in one.aliases.items() if old in packages}
    makers = {name for outline in outlines for name in outline.imports}

    def states(references: set[Reference]) -> bool:
        return any(
            name not in _NOT_STATEMENTS and not name.startswith("_")
            if owner in packages
            else name in makers or "*" in makers
            for owner, name in references
        )

    helpers = [helper for outline in outlines for helper in outline.helpers.items()]
    while not states(module.executed):
        new = {name for name, uses in helpers if name not in makers and states(uses)}
        if not new:
            return False
        makers |= new
    return True


def _uncalled(value: ast.expr) -> set[Reference]:
    """What a value names but has not called: `partial(tc.Rate)` is a helper, unlike a claim."""
    parts = list(ast.walk(value))
    if any(isinstance(part, ast.Lambda) for part in parts):
        return _references(parts)
    return _references(set(parts) - {part.func for part in parts if isinstance(part, ast.Call)})


def _references(nodes: Iterable[ast.AST]) -> set[Reference]:
    return {
        (_last_name(node.value) if isinstance(node, ast.Attribute) else "", _last_name(node))
        for node in nodes
        if isinstance(node, ast.Name | ast.Attribute)
    }


def _last_name(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


def _executed(tree: ast.AST) -> Iterator[ast.AST]:
    """The nodes that run on import: not those in functions or under `if __name__ == ...`."""
    stack = [tree]
    while stack:
        node = stack.pop()
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            stack += [*node.decorator_list, *node.args.defaults]
        elif isinstance(node, ast.ClassDef):
            stack += [*node.decorator_list, *node.body]
        elif isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
            stack += node.orelse
        else:
            yield node
            stack += ast.iter_child_nodes(node)
