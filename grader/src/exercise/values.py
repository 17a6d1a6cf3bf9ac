"""Draws the values of a variant. It runs in the sandbox."""

import random
from typing import Any

MAX_CHARACTERS = 2000

type Value = tuple[str, str, str | None]


def draw(expressions: list[tuple[str, str, str | None]]) -> list[Value] | str:
    """Gives each name, its text, and its `repr` if chance decided it. A string is a problem.

    A value that chance has decided before is kept. Those that follow from it are worked out again.
    """
    scope: dict[str, Any] = {name: getattr(random, name) for name in random.__all__}
    values = []
    for name, expression, kept in expressions:
        state = random.getstate()
        try:
            value = eval(expression.strip(), scope)
            by_chance = random.getstate() != state
            if by_chance and kept is not None:
                value = eval(kept, {})
            elif by_chance and eval(repr(value), {}) != value:
                return f"the value {name} must be made of numbers, texts, lists and the like"
        except Exception as error:
            return f"the value {name} gives {type(error).__name__}: {error}"
        if len(str(value)) > MAX_CHARACTERS:
            return f"the value {name} is over {MAX_CHARACTERS} characters long"
        scope[name] = value
        values.append((name, str(value), repr(value) if by_chance else None))
    return values
