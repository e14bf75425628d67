//! A board typed as text: plain rows, rows with coordinates as programs print them, or a diagram
//! from Sensei's Library.

use super::Transcript;
use crate::diagnostic::counted;
use crate::go::{Color, Move, Point, Size};
use crate::sgf::PropId;

const PLAIN_CELLS: &str = "XOxoBW●○.+,·";

struct Row {
    line: usize,
    /// The row number that is written beside the row.
    number: Option<u8>,
    cells: Vec<char>,
    /// Whether the edge of the board is drawn on its left, and on its right.
    edges: [bool; 2],
}

fn is_senseis(line: &str) -> bool {
    line.trim_start().starts_with("$$")
}

fn row(line: usize, text: &str) -> Option<Row> {
    let (number, rest) = match text.trim().strip_prefix("$$") {
        Some(rest) => (None, rest.strip_prefix(char::is_whitespace)?),
        None => {
            let rest = text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = text.trim_start().strip_suffix(rest)?;
            // The coordinate may come again on the right, and a remark after that.
            let again = rest
                .find(&format!(" {digits}"))
                .or(rest.find(&format!("){digits}")))
                .filter(|at| !digits.is_empty() && *at > 0);
            let is_label = again.is_some_and(|at| {
                rest[at + 1 + digits.len()..].starts_with([' ', '('])
                    && !rest[at + 1 + digits.len()..].starts_with("  ")
            });
            (
                digits.parse().ok(),
                if is_label { rest } else { &rest[..again.unwrap_or(rest.len())] },
            )
        }
    };
    let rest = rest.trim();
    let edges = [rest.starts_with('|'), rest.ends_with('|')];
    let words: Vec<&str> = rest
        .split(|c: char| c.is_whitespace() || "|()[]".contains(c))
        .filter(|word| !word.is_empty())
        .collect();
    let cells: Vec<char> = words.concat().chars().collect();
    let is_plain = cells.iter().all(|&cell| PLAIN_CELLS.contains(cell));
    let is_marked =
        (number.is_some() || is_senseis(text)) && words.len() == cells.len() && !is_edge(text);
    (cells.len() >= 2 && (is_plain || is_marked)).then_some(Row { line, number, cells, edges })
}

fn is_edge(line: &str) -> bool {
    line.contains('-') && line.chars().all(|c| "$+-| \t".contains(c))
}

/// Whether some consecutive lines of `head` are the rows of a board.
pub(super) fn is_board(head: &str) -> bool {
    let has_points = |row: Row| row.cells.iter().any(|&cell| "XO.bw●○·".contains(cell));
    let is_row: Vec<bool> = head
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(|line| row(0, line).is_some_and(has_points))
        .collect();
    is_row.windows(3).any(|lines| lines == [true; 3])
}

fn stone(cell: char, is_senseis: bool, is_printed: bool) -> Option<Color> {
    match cell {
        'X' | '●' => Some(Color::Black),
        'O' | '○' => Some(Color::White),
        // These are marked stones there, and the small letters are labels.
        'B' | '#' | 'Y' | 'Z' if is_senseis => Some(Color::Black),
        'W' | '@' | 'Q' | 'P' if is_senseis => Some(Color::White),
        _ if is_senseis => None,
        'x' => Some(Color::Black),
        'o' => Some(Color::White),
        'B' if !is_printed => Some(Color::Black),
        'W' if !is_printed => Some(Color::White),
        _ => None,
    }
}

/// The board that the `rows` are part of, and the place on it of their top left corner.
fn frame(rows: &[Row], lines: &[&str]) -> Option<(Size, u8, u8)> {
    let (first, last) = (rows.first()?, rows.last()?);
    let (width, height) = (u8::try_from(first.cells.len()).ok()?, u8::try_from(rows.len()).ok()?);
    let above = first.line.checked_sub(1).map_or("", |line| lines[line]);
    let whole = Size::STANDARD.width();
    if is_senseis(lines[first.line]) {
        let ([left, right], [top, bottom]) = (
            first.edges,
            [is_edge(above), lines.get(last.line + 1).is_some_and(|line| is_edge(line))],
        );
        // The title may give the size, as in `$$Bc13`.
        let flags = lines.iter().find(|line| is_senseis(line))?.trim().split([' ', 'm']).next()?;
        let named = flags.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().ok();
        let usual = named
            .or((left && right).then_some(width))
            .or((top && bottom).then_some(height))
            .unwrap_or(whole);
        let place = |starts, ends, length: u8| match (starts, ends) {
            (true, true) => Some((length, 0)),
            (true, false) => Some((usual, 0)),
            (false, true) => Some((usual, usual.checked_sub(length)?)),
            (false, false) => Some((usual, usual.checked_sub(length)? / 2)),
        };
        if [left, right, top, bottom] != [false; 4] || width != height {
            let ((columns, column), (lines, line)) =
                (place(left, right, width)?, place(top, bottom, height)?);
            return Some((Size::new(columns, lines)?, column, line));
        }
    }
    let letter = above.split_whitespace().next().and_then(|name| {
        (0..whole).find(|&column| Size::column_name(column).eq_ignore_ascii_case(name))
    });
    // As `show` says it.
    let named = lines
        .iter()
        .find_map(|line| line.split_once(". Part of ")?.1.split('.').next()?.parse::<Size>().ok());
    match (letter.unwrap_or(0), first.number, last.number) {
        (column, Some(top), _) if let Some(size) = named => {
            Some((size, column, size.height().checked_sub(top)?))
        }
        // Coordinates that do not start at A1 show a part of the usual board.
        (column, Some(top), Some(bottom)) if top >= bottom && (column > 0 || bottom > 1) => {
            Some((Size::STANDARD, column, whole.checked_sub(top)?))
        }
        _ => Some((Size::new(width, height)?, 0, 0)),
    }
}

/// The prisoners in a line such as `Black has captured 3, White 1.`, which `show` prints.
fn prisoners(line: &str) -> Option<[u16; 2]> {
    let (black, rest) = line.split_once("Black has captured ")?.1.split_once(", White ")?;
    Some([black.parse().ok()?, rest.split('.').next()?.parse().ok()?])
}

/// A line next to the board that has the shape of a row, and some of its points.
fn mistyped_row(rows: &[Row], lines: &[&str]) -> Option<usize> {
    let (first, last) = (rows.first()?, rows.last()?);
    let has_text = |&line: &usize| !lines[line].trim().is_empty();
    let neighbours = [(0..first.line).rfind(has_text), (last.line + 1..lines.len()).find(has_text)];
    let words = |line: usize| lines[line].split_whitespace().count();
    let signs = |line: usize| lines[line].split_whitespace().flat_map(str::chars);
    neighbours.into_iter().flatten().find(|&line| {
        let is_heading =
            signs(line).all(|sign| sign.is_alphabetic()) && signs(line).is_sorted_by(|a, b| a < b);
        let is_alike = |row: &Row| {
            words(line).abs_diff(words(row.line)) <= words(row.line) / 4
                && signs(line).count() == signs(row.line).count()
        };
        [first, last].into_iter().any(is_alike)
            && signs(line).any(|sign| ".XO●○·".contains(sign))
            && !is_heading
    })
}

/// Refuses rows that are not all there, or not all alike.
fn check(rows: &[Row], lines: &[&str]) -> Result<(), String> {
    let no_row = |line: usize| {
        format!("line {} is no row of X, O and points; a file holds one board", line + 1)
    };
    for [above, row] in rows.array_windows() {
        if let Some(line) = (above.line + 1..row.line).find(|&line| !lines[line].trim().is_empty())
        {
            return Err(no_row(line));
        }
        if let Some((before, own)) =
            above.number.zip(row.number).filter(|(a, b)| a.abs_diff(*b) != 1)
        {
            return Err(format!("line {} is row {own}, and follows row {before}", row.line + 1));
        }
        if row.cells.len() != above.cells.len() {
            let (line, own) = (row.line + 1, counted(row.cells.len() as u32, "point"));
            return Err(format!(
                "line {line} has {own}, and the row before it has {}",
                above.cells.len()
            ));
        }
    }
    if let Some(row) =
        rows.iter().find(|row| row.cells.contains(&'0') && !is_senseis(lines[row.line]))
    {
        return Err(format!("line {} has a zero; a white stone is the letter O", row.line + 1));
    }
    mistyped_row(rows, lines).map_or(Ok(()), |line| Err(no_row(line)))
}

pub(super) fn read(text: &str) -> Result<Transcript, String> {
    let lines: Vec<&str> = text.lines().collect();
    let rows: Vec<Row> =
        lines.iter().enumerate().filter_map(|(line, text)| row(line, text)).collect();
    check(&rows, &lines)?;
    let (size, left, top) = frame(&rows, &lines).ok_or("its rows fit no board of up to 52x52")?;
    let (mut transcript, mut numbered) = (Transcript::new(size), Vec::new());
    let is_senseis = is_senseis(lines[rows[0].line]);
    // Beside such stones and coordinates, B and W are labels.
    let is_printed = rows[0].number.is_some()
        && rows.iter().flat_map(|row| &row.cells).any(|&cell| "XO●○".contains(cell));
    for (down, row) in (top..).zip(&rows) {
        for (across, &cell) in (left..).zip(&row.cells) {
            let point = Point::new(across, down).filter(|&point| size.contains(point));
            let point = point.ok_or_else(|| {
                format!("line {} runs past the edge of a {size} board", row.line + 1)
            })?;
            if let Some(color) = stone(cell, is_senseis, is_printed) {
                transcript.set_up(color, point);
            } else if is_senseis && let Some(digit) = cell.to_digit(10) {
                numbered.push(((digit + 9) % 10, point, row.line));
            }
        }
    }
    tiny_sort::stable::sort(&mut numbered);
    let first = if text.trim_start().starts_with("$$W") { Color::White } else { Color::Black };
    if numbered.is_empty() && first == Color::White {
        transcript.info(PropId::PL, first.letter());
    }
    for (turn, point, line) in numbered {
        transcript.play(
            Move {
                color: if turn % 2 == 0 { first } else { first.opponent() },
                point: Some(point),
            },
            line,
        );
    }
    if let Some([black, white]) =
        lines.iter().find_map(|line| prisoners(line)).filter(|&taken| taken != [0; 2])
    {
        transcript.info(PropId::SKP, format_args!("{black}:{white}"));
    }
    Ok(transcript)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sgf(text: &str) -> String {
        assert!(is_board(text), "{text}");
        let sgf = read(text).map_or_else(|cause| cause, |transcript| transcript.document.to_sgf());
        sgf.replace("GM[1]FF[4]CA[UTF-8]", "").replace('\n', "")
    }

    #[test]
    fn every_way_of_typing_a_board_gives_the_same() {
        for text in [
            ".X.\n.XO\n..O\n",
            "Who won...\n3 . B .\n2 . B W\n1 . . W\nB+1.5",
            "Who won?\n\n . X .\n\n . X O\n\n + . O",
            "   A B C\n 3 . X . 3\n 2 b(X)O 2     WHITE (O) has captured 0 stones\n 1 ^ . O 1\n   A B C",
            "$$B Title\n$$ +-------+\n$$ | . X . |\n$$ | a # O |\n$$ | , . W |\n$$ +-------+",
        ] {
            assert_eq!(sgf(text), "(;SZ[3]AB[ba][bb]AW[cb][cc])", "{text}");
        }
    }

    #[test]
    fn a_part_of_a_board_keeps_its_place() {
        assert_eq!(
            sgf("$$W\n$$ ------\n$$ . . . |\n$$ 2 X . |\n$$ . 1 . |"),
            "(;SZ[19]AB[rb];W[rc];B[qb])"
        );
        assert_eq!(
            sgf("   R S T\n 3 . . .\n 2 . X .\n 1 . . .\nBlack has captured 2, White 0."),
            "(;SZ[19]AB[rr]SKP[2:0])"
        );
    }

    #[test]
    fn a_slip_is_named() {
        assert_eq!(sgf("...\n...\n...\n.."), "line 4 has 2 points, and the row before it has 3");
        assert!(sgf("...\n...\n...\n.0.\n...").starts_with("line 4 is no row"));
        assert!(sgf("...\n...\n...\n.0.").starts_with("line 4 is no row"));
        assert!(sgf("X0.\n\n...\n...\n...").starts_with("line 1 is no row"));
        assert!(sgf("3 . X .\n2 . 0 .\n1 . . .").starts_with("line 2 has a zero"));
        assert!(sgf(". X .\n. X .\n. X .\n- X -").starts_with("line 4 is no row"));
        assert_eq!(sgf("4 . X .\n2 . X .\n1 . X ."), "line 2 is row 2, and follows row 4");
    }
}
