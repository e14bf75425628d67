//! Training arrays: the position before each move with its labels, in files that NumPy opens.

use std::io::Write;

use anyhow::{Result, ensure};
use clap::Args;
use flate2::write::DeflateEncoder;
use sgfkit::go::{Color, Ko, Rules, Scoring, Size, Suicide};
use sgfkit::record::{GameResult, Rank};
use sgfkit::score::{ScoreOptions, Status};
use sgfkit::{Game, Position};

/// Each array's name, its NumPy type, and whether each row is a whole board.
const ARRAYS: [(&str, &str, bool); 16] = [
    ("boards", "|i1", true),
    ("to_play", "|i1", false),
    ("move", "<i2", false),
    ("move_number", "<i4", false),
    ("ko", "<i2", false),
    ("komi", "<f4", false),
    ("winner", "|i1", false),
    ("margin", "<f4", false),
    ("id", "<u8", false),
    ("black_rank", "|i1", false),
    ("white_rank", "|i1", false),
    ("scoring", "|i1", false),
    ("ko_rule", "|i1", false),
    ("suicide", "|i1", false),
    ("counted", "|i1", false),
    ("ownership", "|i1", true),
];
/// This many of the last [`ARRAYS`] are written only with `--ownership`.
const OPTIONAL: usize = 2;
/// The most cells in one game's arrays. Each move takes a whole board, so a small record could fill
/// the memory.
const MOST_CELLS: usize = 4_000_000;

#[derive(Args, Default, PartialEq)]
#[group(id = "arrays")]
pub struct Arguments {
    /// For npz: put P in 100 games under DIR/test, and the rest under DIR/train
    ///
    /// It goes by the first twelve moves, so a copy that is turned or cut short stays with its game.
    #[arg(long, value_name = "P", value_parser = clap::value_parser!(u64).range(..=100))]
    holdout: Option<u64>,
    /// For npz: count each game, and add who owns each point; this is slow
    #[arg(long)]
    ownership: bool,
}

/// The directory below the output, and the board.
pub type Kind = (&'static str, Size);

/// The bytes of each of the [`ARRAYS`], for the moves of one game.
pub struct Rows {
    pub kind: Kind,
    count: usize,
    arrays: Vec<Vec<u8>>,
}

fn sign(color: Option<Color>) -> u8 {
    color.map_or(0, |color| if color == Color::Black { 1 } else { -1_i8 as u8 })
}

fn strength(rank: Option<Rank>) -> i8 {
    match rank {
        None => 0,
        Some(Rank::Kyu(grade)) => -(grade.min(99) as i8),
        Some(Rank::Dan(grade)) => grade.min(10) as i8,
        Some(Rank::Professional(grade)) => 10 + grade.min(10) as i8,
    }
}

/// The method of counting, the ko rule and the rule on suicide; -1 for each if the rules are only assumed.
fn rule_codes(rules: Option<Rules>) -> [i8; 3] {
    let Some(rules) = rules.filter(|rules| rules.name.is_some()) else { return [-1; 3] };
    let ko = match rules.ko {
        Ko::Simple => 0,
        Ko::Positional => 1,
        Ko::Situational => 2,
        Ko::Natural => 3,
    };
    [(rules.scoring == Scoring::Area).into(), ko, (rules.suicide == Suicide::Allowed).into()]
}

impl Arguments {
    /// The rows of one game. `None` for a game with no moves.
    pub fn rows(&self, game: &Game) -> Result<Option<Rows>> {
        let (line, info) = (game.main_line()?, game.info());
        let Some(record) = game.record().filter(|_| !line.moves.is_empty()) else {
            return Ok(None);
        };
        let Some(id) = record.canonical().id() else { return Ok(None) };
        let size = line.size;
        let area = size.points().count();
        ensure!(
            area * line.moves.len() <= MOST_CELLS,
            "arrays take at most {} moves of one {size} game",
            MOST_CELLS / area
        );
        let place = |point| size.index_of(point);
        let mut position = Position::from_board(&record.starting_board(), Color::Black, line.rules);
        let mut board: Vec<u8> =
            size.points().map(|point| sign(position.board().get(point))).collect();
        let score = if self.ownership { game.score(&ScoreOptions::default()).ok() } else { None };
        let count =
            score.filter(|score| score.status == Status::Counted).and_then(|score| score.count);
        let owners: Vec<u8> = size
            .points()
            .map(|point| sign(count.as_ref().and_then(|count| count.owner(point))))
            .collect();
        let number = |points: Option<sgfkit::go::Points>| {
            points.map_or(f32::NAN, |points| points.hundredths() as f32 / 100.0).to_le_bytes()
        };
        let (komi, margin) = (number(line.komi), number(info.result.and_then(GameResult::margin)));
        let winner = sign(info.result.and_then(GameResult::winner));
        let [black_rank, white_rank] =
            Color::BOTH.map(|side| strength(info.players[side].grade()) as u8);
        let [scoring, ko_rule, suicide] = rule_codes(info.rules).map(|code| code as u8);
        let moves = line.moves.len();
        let mut arrays = [area, 1, 2, 4, 2].map(|bytes| Vec::with_capacity(bytes * moves));
        let [boards, to_play, points, numbers, kos] = &mut arrays;
        for (number, &mv) in (1_u32..).zip(&line.moves) {
            let ko = position.ko().filter(|_| position.to_play() == mv.color);
            boards.extend(&board);
            to_play.push(sign(Some(mv.color)));
            points.extend((mv.point.map_or(area, place) as i16).to_le_bytes());
            numbers.extend(number.to_le_bytes());
            kos.extend(ko.map_or(-1, |point| place(point) as i16).to_le_bytes());
            for point in position.play_anyway(mv).into_iter().chain(mv.point) {
                board[place(point)] = sign(position.board().get(point));
            }
        }
        let same_for_each_move: [&[u8]; _] = [
            &komi,
            &[winner],
            &margin,
            &id.to_le_bytes(),
            &[black_rank],
            &[white_rank],
            &[scoring],
            &[ko_rule],
            &[suicide],
            &[u8::from(count.is_some())],
            &owners,
        ];
        let repeated = same_for_each_move.iter().map(|cell| cell.repeat(moves));
        let arrays = arrays.into_iter().chain(repeated).take(self.array_count()).collect();
        // A copy that is cut short has another id, but the same bucket.
        let lot = || game.fingerprint().map_or(id, |fingerprint| fingerprint.bucket()) % 100;
        let directory =
            self.holdout.map_or("", |share| if lot() < share { "test" } else { "train" });
        Ok(Some(Rows { kind: (directory, size), count: moves, arrays }))
    }

    fn array_count(&self) -> usize {
        ARRAYS.len() - if self.ownership { 0 } else { OPTIONAL }
    }
}

impl Rows {
    pub fn size(&self) -> usize {
        self.arrays.iter().map(Vec::len).sum()
    }
}

/// One file of some `games`, which are all on a board of `size`.
pub fn to_npz(games: &[Rows], size: Size) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut file);
    let rows: usize = games.iter().map(|game| game.count).sum();
    let shape = [rows as u64, size.height().into(), size.width().into()];
    let arrays = games.first().map_or(0, |game| game.arrays.len());
    for (index, (name, element, is_board)) in ARRAYS.into_iter().enumerate().take(arrays) {
        let header = header(element, &shape[..if is_board { 3 } else { 1 }]);
        let parts = || [&header].into_iter().chain(games.iter().map(|game| &game.arrays[index]));
        // The archive's own sum is several times slower.
        let mut checksum = flate2::Crc::new();
        parts().for_each(|part| checksum.update(part));
        let name = format!("{name}.npy");
        let (mut entry, config) = archive
            .new_file(name.as_str())
            .compression_method(rawzip::CompressionMethod::DEFLATE)
            .crc32(rawzip::Crc32Option::Custom(checksum.sum()))
            .start()?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, flate2::Compression::fast()));
        parts().try_for_each(|part| writer.write_all(part))?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    archive.finish()?;
    Ok(file)
}

/// The start of an array's file, in version 1 of NumPy's format. The elements follow as they are.
fn header(element: &str, shape: &[u64]) -> Vec<u8> {
    const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
    let shape: String = shape.iter().map(|length| format!("{length},")).collect();
    let text = format!("{{'descr': '{element}', 'fortran_order': False, 'shape': ({shape})}}");
    // The elements must start at a multiple of 64 bytes.
    let width = (MAGIC.len() + 2 + text.len() + 1).next_multiple_of(64) - MAGIC.len() - 2;
    [MAGIC, &(width as u16).to_le_bytes(), format!("{text:0$}\n", width - 1).as_bytes()].concat()
}
