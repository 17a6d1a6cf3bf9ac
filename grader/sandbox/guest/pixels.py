"""Drawing with squares of colour."""

from collections.abc import Iterable, Mapping

from channel import send

__all__ = ["show_frames"]


def show_frames(frames: Iterable[Iterable[str]], colors: Mapping[str, str]) -> None:
    """Shows an animation.

    Each frame is a list of equally long strings, one character to a square. `colors` maps a
    character to the name of a colour, such as {"#": "orange"}.
    """
    pictures = []
    for number, frame in enumerate(frames, 1):
        if isinstance(frame, str):
            raise TypeError("show_frames needs a list of frames, and each is a list of strings")
        rows = list(frame)
        if not all(type(row) is str for row in rows):
            raise TypeError(f"every row of frame {number} must be a string")
        if len({len(row) for row in rows}) > 1:
            raise ValueError(f"the rows of frame {number} must all be the same length")
        pictures.append(rows)
    palette = []
    for character, color in dict(colors).items():
        if type(character) is not str or len(character) != 1:
            raise ValueError(f"each key of colors must be one character, not {character!r}")
        name = str(color).replace(" ", "").lower()
        if not (name.isascii() and name.isalpha()):
            raise ValueError(f"{color!r} is not the name of a colour, like 'orange'")
        palette.append((character, name))
    send("frames", pictures, palette)
