//! Draws a view as SVG.

use super::{Marker, View};
use crate::go::{Color, Point, PointMap, Size, star_points};

/// The distance between two lines of the board. Every other length is in the same units.
const STEP: i32 = 40;
const RADIUS: i32 = 19;
const LINE_HEIGHT: i32 = 28;
const TEXT_SIZE: i32 = 18;
/// About the widest that a character of text is.
const CHARACTER_WIDTH: i32 = 11;
const FONTS: &str = "DejaVu Sans, Verdana, Helvetica, Arial, sans-serif";

/// How to draw a [`View`]. Start from the default, and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawing {
    /// Lines of text to write below the board.
    pub caption: Vec<String>,
    /// Black on white, for print, in place of a wooden board.
    pub monochrome: bool,
    /// Leave out the letters and numbers round the board.
    pub hide_coordinates: bool,
}

impl View {
    /// A complete SVG image, which may also stand inside an HTML page.
    pub fn to_svg(&self, drawing: &Drawing) -> String {
        let margin = if drawing.hide_coordinates { STEP * 3 / 4 } else { STEP * 5 / 4 };
        let paper = if drawing.monochrome { "#fff" } else { "#e3bd78" };
        let mut canvas = Canvas { view: self, margin, paper, body: String::new() };
        let (right, bottom) = canvas.place(self.window.bottom_right());
        let (width, board_height) = (right + margin, bottom + margin);
        canvas.grid();
        if !drawing.hide_coordinates {
            canvas.coordinates();
        }
        canvas.stones();
        canvas.markers();
        canvas.dimming();
        let height = canvas.footer(&drawing.caption, width, board_height);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"{FONTS}\" text-anchor=\"middle\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n\
             <rect width=\"{width}\" height=\"{board_height}\" fill=\"{paper}\"/>\n{}</svg>\n",
            canvas.body
        )
    }
}

struct Canvas<'c> {
    view: &'c View,
    margin: i32,
    paper: &'static str,
    body: String,
}

type Place = (i32, i32);

fn paint(color: Color) -> &'static str {
    match color {
        Color::Black => "#111",
        Color::White => "#fff",
    }
}

impl Canvas<'_> {
    fn place(&self, point: Point) -> Place {
        let origin = self.view.window.top_left();
        let along = |line: u8, first: u8| self.margin + STEP * (i32::from(line) - i32::from(first));
        (along(point.column(), origin.column()), along(point.row(), origin.row()))
    }

    fn add(&mut self, element: std::fmt::Arguments) {
        self.body += &format!("<{element}/>\n");
    }

    fn text(&mut self, (x, y): Place, size: i32, fill: &str, text: &str) {
        // Renderers disagree on `dominant-baseline`, so the text is centred by hand.
        let y = y + size * 36 / 100;
        self.body += &format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{fill}\">{}</text>\n",
            escaped(text)
        );
    }

    /// Lines run on a little where the window cuts the board, and the board's edges are heavier.
    fn grid(&mut self) {
        let (window, size) = (self.view.window, self.view.board.size());
        let (first, last) = (window.top_left(), window.bottom_right());
        let overhang = |is_edge: bool| if is_edge { 0 } else { STEP / 2 };
        let ((left, top), (right, bottom)) = (self.place(first), self.place(last));
        let (left, top) = (left - overhang(first.column() == 0), top - overhang(first.row() == 0));
        let right = right + overhang(last.column() + 1 == size.width());
        let bottom = bottom + overhang(last.row() + 1 == size.height());
        let [mut inner, mut edges] = [String::new(), String::new()];
        for column in window.columns() {
            let (x, _) = self.place(Point::at(column, 0));
            let path =
                if column == 0 || column + 1 == size.width() { &mut edges } else { &mut inner };
            *path += &format!("M{x} {top}V{bottom}");
        }
        for row in window.rows() {
            let (_, y) = self.place(Point::at(0, row));
            let path = if row == 0 || row + 1 == size.height() { &mut edges } else { &mut inner };
            *path += &format!("M{left} {y}H{right}");
        }
        for (path, width) in [(inner, 1.1), (edges, 2.4)] {
            self.add(format_args!(
                r##"path d="{path}" stroke="#111" stroke-width="{width}" stroke-linecap="square""##
            ));
        }
        for star in star_points(size).into_iter().filter(|&star| window.contains(star)) {
            let (x, y) = self.place(star);
            self.add(format_args!(r##"circle cx="{x}" cy="{y}" r="4" fill="#111""##));
        }
    }

    fn coordinates(&mut self) {
        const GAP: i32 = STEP * 17 / 20;
        let (window, size) = (self.view.window, self.view.board.size());
        let (left, _) = self.place(window.top_left());
        let (_, bottom) = self.place(window.bottom_right());
        for column in window.columns() {
            let (x, _) = self.place(Point::at(column, 0));
            self.text((x, bottom + GAP), 15, "#444", &Size::column_name(column));
        }
        for row in window.rows() {
            let (_, y) = self.place(Point::at(0, row));
            self.text((left - GAP, y), 15, "#444", &(size.height() - row).to_string());
        }
    }

    fn stones(&mut self) {
        let view = self.view;
        let mut is_dead = PointMap::new(view.board.size(), false);
        for (point, marker) in &view.markers {
            is_dead[*point] |= view
                .board
                .get(*point)
                .is_some_and(|color| *marker == Marker::Territory(color.opponent()));
        }
        for side in Color::BOTH {
            self.body +=
                &format!("<g fill=\"{}\" stroke=\"#111\" stroke-width=\"1.3\">\n", paint(side));
            for (point, _) in view
                .board
                .stones()
                .filter(|&(point, color)| color == side && view.window.contains(point))
            {
                let (x, y) = self.place(point);
                let faded = if is_dead[point] { r#" opacity=".45""# } else { "" };
                self.add(format_args!(r#"circle cx="{x}" cy="{y}" r="{RADIUS}"{faded}"#));
            }
            self.body += "</g>\n";
        }
    }

    fn markers(&mut self) {
        let view = self.view;
        let mut is_marked = PointMap::new(view.board.size(), false);
        let last_move =
            if view.notes.is_empty() { view.last_move.and_then(|mv| mv.point) } else { None };
        let last_move = last_move
            .filter(|&point| view.board.get(point).is_some())
            .map(|point| (point, Marker::Circle));
        for (point, marker) in
            view.markers.iter().chain(&last_move).filter(|(point, _)| view.window.contains(*point))
        {
            // A point has room for one marker, and a move's number comes first.
            let is_line = matches!(marker, Marker::ArrowTo(_) | Marker::LineTo(_));
            if is_line || !std::mem::replace(&mut is_marked[*point], true) {
                self.marker(*point, marker);
            }
        }
    }

    fn dimming(&mut self) {
        let (view, paper) = (self.view, self.paper);
        for &point in view.dimmed.iter().filter(|&&point| view.window.contains(point)) {
            let (x, y) = self.place(point);
            let (x, y) = (x - STEP / 2, y - STEP / 2);
            self.add(format_args!(
                r#"rect x="{x}" y="{y}" width="{STEP}" height="{STEP}" fill="{paper}" opacity=".6""#
            ));
        }
    }

    fn marker(&mut self, point: Point, marker: &Marker) {
        let (x, y) = self.place(point);
        let stone = self.view.board.get(point);
        let ink = paint(stone.map_or(Color::Black, Color::opponent));
        let outline = match marker {
            Marker::Number(number) => return self.label(point, ink, &number.to_string()),
            Marker::Label(label) => return self.label(point, ink, label),
            Marker::ArrowTo(end) => return self.line(point, *end, true),
            Marker::LineTo(end) => return self.line(point, *end, false),
            Marker::Territory(owner) => {
                let (x, y, fill) = (x - 7, y - 7, paint(*owner));
                return self.add(format_args!(
                    r##"rect x="{x}" y="{y}" width="14" height="14" fill="{fill}" stroke="#111""##
                ));
            }
            Marker::Circle => "m-10 0a10 10 0 0 0 20 0a10 10 0 0 0-20 0",
            Marker::Square => "m-9-9h18v18h-18z",
            Marker::Triangle => "m0-13l11.3 19.5h-22.6z",
            Marker::Cross => "m-9-9l18 18m0-18l-18 18",
        };
        self.add(format_args!(
            r#"path d="M{x} {y}{outline}" fill="none" stroke="{ink}" stroke-width="2.4""#
        ));
    }

    fn label(&mut self, point: Point, ink: &str, label: &str) {
        const LONGEST: usize = 4;
        let ((x, y), paper) = (self.place(point), self.paper);
        if self.view.board.get(point).is_none() {
            self.add(format_args!(r#"circle cx="{x}" cy="{y}" r="15" fill="{paper}""#));
        }
        let label: String = label.chars().take(LONGEST).collect();
        let size = [22, 22, 20, 16, 12][label.chars().count()];
        self.text((x, y), size, ink, &label);
    }

    fn line(&mut self, from: Point, to: Point, is_arrow: bool) {
        let ((x0, y0), (x1, y1)) = (self.place(from), self.place(to));
        let mut path = format!("M{x0} {y0}L{x1} {y1}");
        if is_arrow {
            let back = f64::from(y0 - y1).atan2(f64::from(x0 - x1));
            for angle in [back - 0.45, back + 0.45] {
                path += &format!("M{x1} {y1}l{:.1} {:.1}", 15.0 * angle.cos(), 15.0 * angle.sin());
            }
        }
        self.add(format_args!(
            r##"path d="{path}" fill="none" stroke="#c22" stroke-width="3" stroke-linecap="round""##
        ));
    }

    /// Writes the caption and the notes, wrapped to the width, and gives the height of the image.
    fn footer(&mut self, caption: &[String], width: i32, top: i32) -> i32 {
        let most = (width / CHARACTER_WIDTH) as usize;
        let notes: Vec<String> = self.view.notes.iter().map(ToString::to_string).collect();
        let captions = caption.iter().flat_map(|line| wrapped(line.split(' '), " ", most));
        let lines: Vec<String> =
            captions.chain(wrapped(notes.iter().map(String::as_str), ", ", most)).collect();
        let mut y = top;
        for line in &lines {
            y += LINE_HEIGHT;
            self.text((width / 2, y - LINE_HEIGHT / 4), TEXT_SIZE, "#111", line);
        }
        if lines.is_empty() { top } else { y + LINE_HEIGHT / 2 }
    }
}

/// Lines of about `most` characters, broken only between `parts`.
fn wrapped<'p>(parts: impl Iterator<Item = &'p str>, separator: &str, most: usize) -> Vec<String> {
    let width =
        |text: &str| text.chars().map(|c| if c < '\u{2E80}' { 1 } else { 2 }).sum::<usize>();
    let mut lines: Vec<String> = Vec::new();
    for part in parts {
        match lines.last_mut() {
            Some(line) if width(line) + separator.len() + width(part) <= most => {
                line.extend([separator, part])
            }
            _ => lines.push(part.to_owned()),
        }
    }
    lines
}

/// Text that stays text in XML and HTML, inside an element or an attribute in double quotes. What XML
/// cannot hold, such as a control character, is left out.
pub fn escaped(text: &str) -> String {
    let is_allowed = |c: &char| !c.is_control() && !matches!(c, '\u{FFFE}' | '\u{FFFF}');
    let text: String = text.chars().filter(is_allowed).collect();
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
