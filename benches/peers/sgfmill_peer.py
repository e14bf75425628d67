"""Reads and replays, with sgfmill, each file named on standard input.

With the argument `arrays`, it also writes the position before each move, as `convert --to npz` does.
"""

import sys
from pathlib import Path

try:
    import numpy as np
    from sgfmill import sgf, sgf_moves  # type: ignore[import-untyped]
except ImportError:
    sys.exit(2)

SIGNS = {"b": 1, "w": -1, None: 0}
ROWS_PER_FILE = 40_000

# The board, the side to play, its move and the winner.
Row = tuple[bytes, int, int, int]


def replay(record: bytes) -> int:
    """The number of moves on the main line."""
    board, moves = sgf_moves.get_setup_and_moves(sgf.Sgf_game.from_bytes(record))
    for color, point in moves:
        if point is not None:
            board.play(*point, color)
    return len(moves)


def rows(record: bytes) -> list[Row]:
    game = sgf.Sgf_game.from_bytes(record)
    board, moves = sgf_moves.get_setup_and_moves(game)
    side, winner, found = board.side, SIGNS[game.get_winner()], []
    for color, point in moves:
        stones = bytes([SIGNS[stone] & 0xFF for line in reversed(board.board) for stone in line])
        move = side * side if point is None else (side - 1 - point[0]) * side + point[1]
        found.append((stones, SIGNS[color], move, winner))
        if point is not None:
            board.play(*point, color)
    return found if side == 19 else []


def save(held: list[Row]) -> None:
    boards, to_play, move, winner = zip(*held, strict=True)
    np.savez_compressed(
        "sgfmill.npz",
        boards=np.frombuffer(b"".join(boards), np.int8).reshape(-1, 19, 19),
        to_play=np.array(to_play, np.int8),
        move=np.array(move, np.int16),
        winner=np.array(winner, np.int8),
    )
    held.clear()


def main() -> None:
    moves = refused = 0
    held: list[Row] = []
    for name in sys.stdin.read().splitlines():
        try:
            if sys.argv[1:] == ["arrays"]:
                held += rows(Path(name).read_bytes())
            else:
                moves += replay(Path(name).read_bytes())
        except ValueError:
            refused += 1
        if len(held) >= ROWS_PER_FILE:
            save(held)
    if held:
        save(held)
    print(f"{moves} moves; {refused} files refused")


if __name__ == "__main__":
    main()
