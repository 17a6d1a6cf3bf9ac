"""Draws the values of a variant. It runs in the sandbox."""

import random
from typing import Any

MAX_CHARACTERS = 2000
# With these, chance could decide something unnoticed.
LEFT_OUT = ("Random", "SystemRandom", "getstate", "seed", "setstate")

type Value = tuple[str, str, str | None]


def is_plain(value: object) -> bool:
    try:
        return bool(eval(repr(value), {}) == value)
    except Exception:
        return False


def draw(expressions: list[tuple[str, str, str | None]]) -> list[Value] | str:
    """Gives each name, its text, and its `repr` if chance decided it. A string is a problem.

    A value that chance has decided before is kept, and the others are worked out again. That gives
    the same variant only because every value is plain, and none changes another.
    """
    scope: dict[str, Any] = {it: getattr(random, it) for it in random.__all__ if it not in LEFT_OUT}
    # So that both `random()` and `random.randint(3, 9)` work.
    scope["random"] = lambda: random.random()
    vars(scope["random"]).update(scope)
    values: list[Value] = []
    for name, expression, kept in expressions:
        state = random.getstate()
        try:
            value = eval(kept, {}) if kept else eval(expression.strip(), scope)
        except SyntaxError:
            return f"the value {name} needs Python, such as randint(3, 9)"
        except Exception as error:
            return f"the value {name} gives {type(error).__name__}: {error}"
        if any(str(scope[other]) != text for other, text, _ in values) or value is None:
            return f"the value {name} must give something new; to shuffle, use sample(xs, len(xs))"
        if len(str(value)) > MAX_CHARACTERS:
            return f"the value {name} is over {MAX_CHARACTERS} characters long"
        if not is_plain(value):
            return f"the value {name} must be made of numbers, texts, lists and the like"
        scope[name] = value
        by_chance = kept or random.getstate() != state
        values.append((name, str(value), repr(value) if by_chance else None))
    return values
