"""Lists what a program uses, for an exercise's rules. None of the program is run."""

import ast
from collections.abc import Iterator

CONSTRUCTS: dict[type[ast.AST], str] = {
    ast.For: "for loop", ast.While: "while loop", ast.Break: "break", ast.Continue: "continue",
    ast.If: "if", ast.IfExp: "if", ast.Match: "match", ast.Try: "try", ast.Raise: "raise",
    ast.With: "with", ast.FunctionDef: "def", ast.Lambda: "lambda", ast.Return: "return",
    ast.Yield: "yield", ast.YieldFrom: "yield", ast.ClassDef: "class", ast.Global: "global",
    ast.Import: "import", ast.ImportFrom: "import", ast.Delete: "del", ast.Assert: "assert",
    ast.Slice: "slice", ast.JoinedStr: "f-string",
    ast.ListComp: "comprehension for loop", ast.SetComp: "comprehension for loop",
    ast.DictComp: "comprehension for loop", ast.GeneratorExp: "comprehension for loop",
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.Pow: "**", ast.And: "and", ast.Or: "or", ast.Not: "not", ast.In: "in",
    ast.NotIn: "not in",
}  # fmt: skip
BUILT_IN_METHODS = {name for kind in (list, dict, set, str) for name in dir(kind)}


def uses(source: str) -> list[tuple[int, str]]:
    """Each use with its first line. A name that only looks like a construct starts with a dot."""
    program = Program(ast.parse(source))
    first: dict[str, int] = {}
    for node in program.nodes:
        if isinstance(node, ast.stmt | ast.expr):
            for use in (*constructs(node), *program.names(node)):
                first[use] = min(node.lineno, first.get(use, node.lineno))
    if line := program.recursion():
        first["recursion"] = line
    return [(line, use) for use, line in first.items()]


def constructs(node: ast.stmt | ast.expr) -> Iterator[str]:
    for part in (node, getattr(node, "op", node), *getattr(node, "ops", ())):
        yield from CONSTRUCTS.get(type(part), "").split()
    if any(generator.ifs for generator in getattr(node, "generators", ())):
        yield "if"


class Program:
    """Tells the student's own names from Python's, so that a variable may be called `max`."""

    def __init__(self, tree: ast.Module) -> None:
        self.nodes = list(ast.walk(tree))
        self.called = {node.func for node in self.nodes if isinstance(node, ast.Call)}
        self.variables: set[str] = set()
        self.attributes: set[str] = set()
        self.callables: set[str] = set()
        self.functions: list[tuple[str, ast.AST]] = []
        # The real name of each imported module, by what the program calls it.
        self.modules: dict[str, str] = {}
        self.starred: list[str] = []
        for node in self.nodes:
            self.note(node)

    def note(self, node: ast.AST) -> None:
        match node:
            case ast.FunctionDef(name) | ast.Assign([ast.Name(name)], ast.Lambda()):
                self.callables.add(name)
                self.functions.append((name, node))
            case ast.ClassDef(name, body=body):
                self.callables.add(name)
                self.attributes.update(it.name for it in body if isinstance(it, ast.FunctionDef))
            case ast.arg(name):
                self.variables.add(name)
            case ast.Name(name, ast.Store()):
                self.variables.add(name)
            case ast.Attribute(attr=name, ctx=ast.Store()):
                self.attributes.add(name)
            case ast.Import(names):
                self.modules.update({it.asname: it.name for it in names if it.asname})
            case ast.ImportFrom(str(module), [ast.alias("*")]):
                self.starred.append(module)

    def names(self, node: ast.AST) -> Iterator[str]:
        match node:
            case ast.Name(name, ast.Load()) if name not in self.callables:
                if node in self.called or name not in self.variables:
                    yield f".{name}"
                    yield from (f".{module}.{name}" for module in self.starred)
            case ast.Attribute(ast.Name(owner), name, ast.Load()):
                if name not in self.attributes:
                    yield from (f".{name}", f".{self.modules.get(owner, owner)}.{name}")
            case ast.Attribute(attr=name, ctx=ast.Load()):
                if node in self.called or name not in self.attributes:
                    yield f".{name}"
            case ast.Import(names):
                for alias in names:
                    yield from imported(alias.name)
            case ast.ImportFrom(str(module), names):
                for alias in names:
                    yield from (*imported(f"{module}.{alias.name}"), f".{alias.name}")

    def recursion(self) -> int | None:
        """The first line with a call that can lead back to the function that makes it."""
        calls = [
            (name, callee, node.lineno)
            for name, function in self.functions
            for node in ast.walk(function)
            if isinstance(node, ast.Call) and (callee := self.callee(node))
        ]
        callees: dict[str, set[str]] = {name: set() for name, _ in self.functions}
        for name, callee, _ in calls:
            callees[name].add(callee)
        looping = (line for name, callee, line in calls if name in reachable(callee, callees))
        return min(looping, default=None)

    def callee(self, call: ast.Call) -> str | None:
        match call.func:
            case ast.Name(name) | ast.Attribute(ast.Name("self"), name):
                return name
            case ast.Attribute(ast.Call(ast.Name("super"))):
                return None
            # `self.items.pop()` in a stack's own `pop` is the list's.
            case ast.Attribute(attr=name) if name in self.attributes - BUILT_IN_METHODS:
                return name
        return None


def imported(module: str) -> Iterator[str]:
    while module:
        yield from (f"import {module}", f".{module}")
        module = module.rpartition(".")[0]


def reachable(start: str, callees: dict[str, set[str]]) -> set[str]:
    found, left = {start}, [start]
    while left:
        new = callees.get(left.pop(), set()) - found
        found |= new
        left += new
    return found
