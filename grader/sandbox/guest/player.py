"""Lets the host call an author's player once for each turn of a game."""

from collections.abc import Callable, Generator

RESTART = object()


class Game:
    """What the player knows of the student's program."""

    # What it has shown since the player last typed, prompts included.
    said = ""
    # Whether it has ended.
    over = False

    def restart(self) -> object:
        """Yield this to run the program again from the top, with other random numbers."""
        return RESTART


def by_turns(play: Callable[..., object]) -> Callable[..., tuple[str, object]]:
    game = Game()

    def whole(*case: object) -> Generator[object, None, object]:
        result = play(game, *case)
        return (yield from result) if isinstance(result, Generator) else result

    moves: Generator[object, None, object] | None = None

    def turn(said: str, over: bool, *case: object) -> tuple[str, object]:
        nonlocal moves
        game.said, game.over = said, over
        moves = moves or whole(*case)
        try:
            move = next(moves)
        except StopIteration as end:
            return "done", end.value
        return ("restart", None) if move is RESTART else ("type", str(move))

    return turn
