"""The training arrays, against sgfmill's replay of the same games."""

import numpy as np
from sgfmill import sgf, sgf_grammar, sgf_moves

SIGNS = {"b": 1, "w": -1, None: 0}
GAMES = "fixtures/games fixtures/endgames"


def replayed(directory, size):
    for folder in GAMES.split():
        for path in sorted((directory / folder).glob("*.sgf*")):
            for tree in sgf_grammar.parse_sgf_collection(path.read_bytes()):
                game = sgf.Sgf_game.from_coarse_game_tree(tree)
                if game.get_size() == size:
                    yield from rows(game, size)


def rows(game, size):
    def place(point):
        return (size - 1 - point[0]) * size + point[1]

    board, moves = sgf_moves.get_setup_and_moves(game)
    ko = None
    for color, point in moves:
        yield {
            "boards": [[SIGNS[stone] for stone in row] for row in reversed(board.board)],
            "to_play": SIGNS[color],
            "move": place(point) if point else size * size,
            "ko": place(ko) if ko else -1,
            "komi": game.get_komi(),
            "winner": SIGNS[game.get_winner()],
            "black_rank": 0,
            "scoring": ["Japanese", "Chinese"].index(game.get_root().get("RU")),
        }
        ko = board.play(*point, color) if point else None


def test_every_row_is_what_sgfmill_replays(sgfkit, tmp_path):
    sgfkit(f"convert --to npz -o out {GAMES}")
    files = [np.load(path) for path in (tmp_path / "out").glob("*.npz")]
    assert sorted(arrays["boards"].shape[1] for arrays in files) == [9, 13, 19]
    for arrays in files:
        wanted = list(replayed(tmp_path, arrays["boards"].shape[1]))
        for name in wanted[0]:
            assert arrays[name].tolist() == [row[name] for row in wanted], name


def test_the_files_are_the_same_for_any_thread_count(sgfkit, tmp_path):
    def written(threads):
        sgfkit(f"convert --to npz -j{threads} -o {threads} {GAMES}")
        return {path.name: path.read_bytes() for path in (tmp_path / threads).iterdir()}

    assert written("1") == written("3") != {}


def test_a_turned_copy_stays_on_its_side_of_the_split(sgfkit, tmp_path):
    sgfkit(f"convert --rotate 90 --merge turned.sgf {GAMES}")
    sgfkit(f"convert --to npz --holdout 30 -o out turned.sgf {GAMES}")
    train, test = (
        {id for path in (tmp_path / "out" / side).iterdir() for id in np.load(path)["id"].tolist()}
        for side in ["train", "test"]
    )
    assert train and test and not train & test
    assert len(train | test) == 52


def test_ownership_is_that_of_the_count(sgfkit, tmp_path):
    sgfkit("convert --to npz --ownership -o out fixtures/scoring/dead-stones.sgf")
    arrays = np.load(next((tmp_path / "out").iterdir()))
    assert arrays["counted"].all()
    assert arrays["ownership"][0].tolist() == [[1, 1, 1, 1, -1, -1, -1]] * 7
