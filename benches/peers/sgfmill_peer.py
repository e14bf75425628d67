"""Reads and replays, with sgfmill, each file named on standard input."""

import sys
from pathlib import Path

try:
    from sgfmill import sgf, sgf_moves  # type: ignore[import-untyped]
except ImportError:
    sys.exit(2)


def replay(record: bytes) -> int:
    """The number of moves on the main line."""
    board, moves = sgf_moves.get_setup_and_moves(sgf.Sgf_game.from_bytes(record))
    for color, point in moves:
        if point is not None:
            board.play(*point, color)
    return len(moves)


def main() -> None:
    moves = refused = 0
    for name in sys.stdin.read().splitlines():
        try:
            moves += replay(Path(name).read_bytes())
        except ValueError:
            refused += 1
    print(f"{moves} moves; {refused} files refused")


if __name__ == "__main__":
    main()
