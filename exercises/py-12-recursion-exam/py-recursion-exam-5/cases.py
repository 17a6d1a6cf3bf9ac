KEY = "{{key}}"


def typed(*patterns: str) -> list[str]:
    """Each _ is the key that sticks."""
    return [pattern.replace("_", KEY) for pattern in patterns]


def examples() -> list[str]:
    return ["{{typed}}", *typed("__z__", "")]


def small() -> list[str]:
    return typed("b", "h_", "h__", "hh", "___h", "_h_", "__z__", "")


def short() -> list[str]:
    return typed("", "_", "__", "z", "_z")


def pairs() -> list[str]:
    return typed("__bdg", "dk__w", "gwz__")


def runs() -> list[str]:
    return typed("_____", "___w____", "k______dz___b")


def others() -> list[str]:
    return typed("bb__dd", "_z_z__", "kkk_www__g")
