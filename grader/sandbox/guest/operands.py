"""Finds the values with which an operation failed. None of the student's code runs again."""

import ast
import linecache
import operator
from collections.abc import Callable
from itertools import islice
from opcode import opmap
from types import FrameType, TracebackType
from typing import Any

from channel import FILENAME

ITEMS = 8
CHARACTERS = 40
BITS = 256
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", dict: "{}"}
ARITHMETIC: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul,
    ast.Div: operator.truediv, ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod,
}  # fmt: skip
CONVERSIONS = (int, float, str, abs)

# Its code, its type's name, its value, its length and its keys. What is not known is None.
type Operand = tuple[str, str | None, str | None, int | None, str | None]


def operands(entry: TracebackType) -> tuple[str, list[Operand]]:
    """The kind of operation that failed in a frame of the student's code, and its operands."""
    try:
        code = failing_code(entry)
        source = f"({code})" if "\n" in code else code
        iterates = entry.tb_frame.f_code.co_code[entry.tb_lasti] == opmap["GET_ITER"]
        kind, parts = parts_of(ast.parse(source).body[0], iterates)
        return kind, [describe(part, source, entry.tb_frame) for part in parts[:ITEMS]]
    except Exception:
        return "", []


def failing_code(entry: TracebackType) -> str:
    positions = entry.tb_frame.f_code.co_positions()
    first, last, start, end = next(islice(positions, entry.tb_lasti // 2, None))
    lines = "".join(linecache.getlines(FILENAME)).encode().split(b"\n")[(first or 1) - 1 : last]
    lines[-1] = lines[-1][:end]
    return b"\n".join(lines)[start:][:1000].decode()


def parts_of(statement: ast.stmt, iterates: bool) -> tuple[str, list[ast.expr]]:
    match statement.value if isinstance(statement, ast.Expr) else statement:
        case ast.expr() as whole if iterates:
            return "loop", [whole]
        case ast.Subscript(left, right):
            return "subscript", [left, right]
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
            return "operator", [left, right]
        case ast.Compare(left, _, others):
            return "operator", [left, *others]
        case ast.Attribute(owner):
            return "attribute", [owner]
        case ast.Call(ast.Attribute(owner) as function, arguments):
            return "method", [function, owner, *arguments]
        case ast.Call(function, arguments):
            return "call", [function, *arguments]
    return "", []


def describe(node: ast.expr, source: str, frame: FrameType) -> Operand:
    code = ast.get_source_segment(source, node) or ""
    try:
        value = look_up(node, frame)
    except Exception:
        return code, None, None, None, None
    length = len(value) if type(value) in (*BRACKETS, str) else None
    keys = listed([shown(key) for key in islice(value, ITEMS + 1)]) if type(value) is dict else None
    return code, type(value).__name__, shown(value), length, keys


def look_up(node: ast.expr, frame: FrameType) -> Any:
    """Evaluates a node. Raises if that could change state, take long or run the student's code."""
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            scopes = (frame.f_locals, frame.f_globals, frame.f_builtins)
            return next(scope[name] for scope in scopes if name in scope)
        case ast.Attribute(owner, name):
            return object.__getattribute__(look_up(owner, frame), "__dict__")[name]
        case ast.List(items) | ast.Tuple(items):
            kind = list if isinstance(node, ast.List) else tuple
            return kind(look_up(item, frame) for item in items)
        case ast.Subscript(owner, index):
            return container(look_up(owner, frame))[small(look_up(index, frame))]
        case ast.UnaryOp(ast.USub(), operand):
            return -small(look_up(operand, frame))
        case ast.BinOp(left, sign, right):
            values = small(look_up(left, frame)), small(look_up(right, frame))
            if isinstance(sign, ast.Add) or str not in map(type, values):
                return ARITHMETIC[type(sign)](*values)
        case ast.Call(function, [argument], []):
            called, value = look_up(function, frame), look_up(argument, frame)
            if called is len:
                return len(container(value))
            if any(called is conversion for conversion in CONVERSIONS):
                return called(small(value))
    raise LookupError


def container(value: Any) -> Any:
    if type(value) not in (*BRACKETS, str):
        raise LookupError
    return value


def small(value: Any) -> Any:
    kind = type(value)
    if kind is float or (kind in (int, bool) and value.bit_length() <= BITS):
        return value
    if kind is str and len(value) <= 1000:
        return value
    raise LookupError


def shown(value: Any, depth: int = 0) -> str:
    kind = type(value)
    if kind is str:
        return repr(value if len(value) <= CHARACTERS else value[:CHARACTERS] + "…")
    if value is None or kind is float or (kind in (int, bool) and value.bit_length() <= BITS):
        return repr(value)
    if kind not in BRACKETS:
        return f"<{kind.__name__}>"
    if kind is set and not value:
        return "set()"
    if depth == 2:
        inside = "…" if value else ""
    elif kind is dict:
        pairs = islice(value.items(), ITEMS + 1)
        inside = listed([f"{shown(k, depth + 1)}: {shown(v, depth + 1)}" for k, v in pairs])
    else:
        inside = listed([shown(item, depth + 1) for item in islice(value, ITEMS + 1)])
    comma = "," if kind is tuple and len(value) == 1 else ""
    return BRACKETS[kind][0] + inside + comma + BRACKETS[kind][1]


def listed(items: list[str]) -> str:
    return ", ".join(items if len(items) <= ITEMS else [*items[:ITEMS], "…"])
