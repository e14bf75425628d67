//! Lays a view out as plain shapes, which [`svg`](super::svg) writes and a program can paint.

use super::{Marker, View};
use crate::go::{Color, Point, PointMap, Size, star_points};

/// The distance between two lines of the board. Every other length is in the same units.
const STEP: i32 = 40;
const STONE_RADIUS: i32 = 19;
const LINE_HEIGHT: i32 = 28;
const TEXT_SIZE: i32 = 18;
/// About the widest that a character of text is.
const CHARACTER_WIDTH: i32 = 11;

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

/// A diagram as shapes on white paper. Each is painted over those before it.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The width and the height.
    pub size: Place,
    /// The shapes.
    pub shapes: Vec<Shape>,
}

/// The distances from the left and from the top of a picture.
pub type Place = (i32, i32);

/// The colours that a picture uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names are those of colours")]
pub enum Paint {
    Black,
    White,
    Grey,
    Wood,
    Red,
}

impl Paint {
    /// The colour's red, green and blue.
    pub fn rgb(self) -> [u8; 3] {
        match self {
            Paint::Black => [0x11; 3],
            Paint::White => [0xFF; 3],
            Paint::Grey => [0x44; 3],
            Paint::Wood => [0xE3, 0xBD, 0x78],
            Paint::Red => [0xCC, 0x22, 0x22],
        }
    }

    fn of(color: Color) -> Paint {
        if color == Color::Black { Paint::Black } else { Paint::White }
    }
}

/// One part of a [`Picture`].
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the fields are named for what they measure")]
pub enum Shape {
    /// A filled rectangle. `corner` is its upper left.
    Rectangle { corner: Place, size: Place, paint: Paint, opacity: f32 },
    /// Filled circles, with a black outline of the given width, which may be 0.
    Discs { centers: Vec<Place>, radius: i32, paint: Paint, outline: f32, opacity: f32 },
    /// A circle that is not filled.
    Ring { center: Place, radius: i32, width: f32, paint: Paint },
    /// Straight lines with round ends.
    Lines { ends: Vec<[Place; 2]>, width: f32, paint: Paint },
    /// One line of text, centred on `baseline`.
    Text { baseline: Place, size: i32, paint: Paint, text: String },
}

impl View {
    /// The shapes that show this view.
    pub fn to_picture(&self, drawing: &Drawing) -> Picture {
        let margin = if drawing.hide_coordinates { STEP * 3 / 4 } else { STEP * 5 / 4 };
        let paper = if drawing.monochrome { Paint::White } else { Paint::Wood };
        let mut layout = Layout { view: self, margin, paper, shapes: Vec::new() };
        let (right, bottom) = layout.place(self.window.bottom_right());
        let size = (right + margin, bottom + margin);
        layout.shapes.push(Shape::Rectangle { corner: (0, 0), size, paint: paper, opacity: 1.0 });
        layout.grid();
        if !drawing.hide_coordinates {
            layout.coordinates();
        }
        layout.stones();
        let hidden_labels = layout.markers();
        layout.dimming();
        let notes = self.notes.iter().map(ToString::to_string).chain(hidden_labels);
        let height = layout.footer(&drawing.caption, notes.collect(), size);
        Picture { size: (size.0, height), shapes: layout.shapes }
    }
}

struct Layout<'l> {
    view: &'l View,
    margin: i32,
    paper: Paint,
    shapes: Vec<Shape>,
}

impl Layout<'_> {
    fn place(&self, point: Point) -> Place {
        let origin = self.view.window.top_left();
        let along = |line: u8, first: u8| self.margin + STEP * (i32::from(line) - i32::from(first));
        (along(point.column(), origin.column()), along(point.row(), origin.row()))
    }

    fn text(&mut self, (x, y): Place, size: i32, paint: Paint, text: String) {
        // Renderers disagree on the middle of a line of text, so it is placed by its baseline.
        self.shapes.push(Shape::Text { baseline: (x, y + size * 36 / 100), size, paint, text });
    }

    fn square(&mut self, (x, y): Place, side: i32, paint: Paint, opacity: f32) {
        let corner = (x - side / 2, y - side / 2);
        self.shapes.push(Shape::Rectangle { corner, size: (side, side), paint, opacity });
    }

    fn dots(&mut self, centers: Vec<Place>, radius: i32, paint: Paint) {
        self.shapes.push(Shape::Discs { centers, radius, paint, outline: 0.0, opacity: 1.0 });
    }

    /// Draws the grid. Lines run on a little where the window cuts the board, and the board's edges
    /// are heavier.
    fn grid(&mut self) {
        let (window, size) = (self.view.window, self.view.board.size());
        let (first, last) = (window.top_left(), window.bottom_right());
        let overhang = |is_edge: bool| if is_edge { 0 } else { STEP / 2 };
        let ((left, top), (right, bottom)) = (self.place(first), self.place(last));
        let (left, top) = (left - overhang(first.column() == 0), top - overhang(first.row() == 0));
        let right = right + overhang(last.column() + 1 == size.width());
        let bottom = bottom + overhang(last.row() + 1 == size.height());
        let (mut inner, mut edges) = (Vec::new(), Vec::new());
        for column in window.columns() {
            let (x, _) = self.place(Point::at(column, 0));
            let is_edge = column == 0 || column + 1 == size.width();
            if is_edge { &mut edges } else { &mut inner }.push([(x, top), (x, bottom)]);
        }
        for row in window.rows() {
            let (_, y) = self.place(Point::at(0, row));
            let is_edge = row == 0 || row + 1 == size.height();
            if is_edge { &mut edges } else { &mut inner }.push([(left, y), (right, y)]);
        }
        for (ends, width) in [(inner, 1.1), (edges, 2.4)] {
            self.shapes.push(Shape::Lines { ends, width, paint: Paint::Black });
        }
        let stars = star_points(size).into_iter().filter(|&star| window.contains(star));
        self.dots(stars.map(|star| self.place(star)).collect(), 4, Paint::Black);
    }

    fn coordinates(&mut self) {
        const GAP: i32 = STEP * 17 / 20;
        let (window, size) = (self.view.window, self.view.board.size());
        let (left, _) = self.place(window.top_left());
        let (_, bottom) = self.place(window.bottom_right());
        for column in window.columns() {
            let (x, _) = self.place(Point::at(column, 0));
            self.text((x, bottom + GAP), 15, Paint::Grey, Size::column_name(column));
        }
        for row in window.rows() {
            let (_, y) = self.place(Point::at(0, row));
            self.text((left - GAP, y), 15, Paint::Grey, (size.height() - row).to_string());
        }
    }

    /// Draws the stones. A stone under the other side's territory is dead, and is faded.
    fn stones(&mut self) {
        let view = self.view;
        let mut is_dead = PointMap::new(view.board.size(), false);
        for (point, marker) in &view.markers {
            let opponent = view.board.get(*point).map(Color::opponent);
            is_dead[*point] |= opponent.is_some_and(|owner| *marker == Marker::Territory(owner));
        }
        let mut groups: [[Vec<Place>; 2]; 2] = Default::default();
        for (point, color) in view.board.stones().filter(|&(point, _)| view.window.contains(point))
        {
            groups[color as usize][usize::from(is_dead[point])].push(self.place(point));
        }
        for (color, groups) in Color::BOTH.into_iter().zip(groups) {
            for (centers, opacity) in groups.into_iter().zip([1.0, 0.45]) {
                let (radius, paint) = (STONE_RADIUS, Paint::of(color));
                self.shapes.push(Shape::Discs { centers, radius, paint, outline: 1.3, opacity });
            }
        }
    }

    /// Draws the markers. Returns a note, such as `A at 12`, for each label that a move's number
    /// leaves no room for.
    fn markers(&mut self) -> Vec<String> {
        let (view, mut hidden_labels) = (self.view, Vec::new());
        let mut drawn: PointMap<Option<&Marker>> = PointMap::new(view.board.size(), None);
        let last_move = view.last_move.and_then(|mv| mv.point).filter(|_| view.notes.is_empty());
        for (point, marker) in view.markers.iter().filter(|(point, _)| view.window.contains(*point))
        {
            match (marker, drawn[*point]) {
                (Marker::ArrowTo(end), _) => self.line(*point, *end, true),
                (Marker::LineTo(end), _) => self.line(*point, *end, false),
                (_, None) => {
                    drawn[*point] = Some(marker);
                    self.marker(*point, marker);
                }
                (Marker::Label(label), Some(Marker::Number(number))) => {
                    hidden_labels.push(format!("{label} at {number}"));
                }
                // A comment may speak of the mark, so it goes round the number.
                (_, Some(Marker::Number(_))) => self.outline(*point, marker, 17, Paint::Red),
                _ => {}
            }
        }
        if let Some(point) = last_move
            && view.window.contains(point)
            && view.board.get(point).is_some()
            && drawn[point].is_none()
        {
            self.marker(point, &Marker::Circle);
        }
        hidden_labels
    }

    fn dimming(&mut self) {
        let view = self.view;
        for &point in view.dimmed.iter().filter(|&&point| view.window.contains(point)) {
            self.square(self.place(point), STEP, self.paper, 0.6);
        }
    }

    fn marker(&mut self, point: Point, marker: &Marker) {
        let ink = Paint::of(self.view.board.get(point).map_or(Color::Black, Color::opponent));
        match marker {
            Marker::Number(number) => self.label(point, ink, &number.to_string()),
            Marker::Label(label) => self.label(point, ink, label),
            Marker::Territory(owner) => {
                self.square(self.place(point), 16, Paint::Black, 1.0);
                self.square(self.place(point), 14, Paint::of(*owner), 1.0);
            }
            _ => self.outline(point, marker, 10, ink),
        }
    }

    /// Draws a circle, a square, a triangle or a cross that reaches about `radius` from the point.
    fn outline(&mut self, point: Point, marker: &Marker, radius: i32, paint: Paint) {
        let (center, width) = (self.place(point), 2.4);
        let at = |(x, y): Place| (center.0 + x * radius / 10, center.1 + y * radius / 10);
        let sides: &[[Place; 2]] = match marker {
            Marker::Circle => {
                return self.shapes.push(Shape::Ring { center, radius, width, paint });
            }
            Marker::Square => {
                &[[(-9, -9), (9, -9)], [(9, -9), (9, 9)], [(9, 9), (-9, 9)], [(-9, 9), (-9, -9)]]
            }
            Marker::Triangle => &[[(0, -13), (11, 7)], [(11, 7), (-11, 7)], [(-11, 7), (0, -13)]],
            Marker::Cross => &[[(-9, -9), (9, 9)], [(9, -9), (-9, 9)]],
            _ => return,
        };
        let ends = sides.iter().map(|side| side.map(at)).collect();
        self.shapes.push(Shape::Lines { ends, width, paint });
    }

    fn label(&mut self, point: Point, ink: Paint, label: &str) {
        const LONGEST: usize = 4;
        let center = self.place(point);
        if self.view.board.get(point).is_none() {
            self.dots(vec![center], 15, self.paper);
        }
        let label: String = label.chars().take(LONGEST).collect();
        self.text(center, [22, 22, 20, 16, 12][label.chars().count()], ink, label);
    }

    fn line(&mut self, from: Point, to: Point, is_arrow: bool) {
        let (start, end) = (self.place(from), self.place(to));
        let mut ends = vec![[start, end]];
        if is_arrow {
            let back = f64::from(start.1 - end.1).atan2(f64::from(start.0 - end.0));
            for angle in [back - 0.45, back + 0.45] {
                let [x, y] = [angle.cos(), angle.sin()].map(|part| (15.0 * part).round() as i32);
                ends.push([end, (end.0 + x, end.1 + y)]);
            }
        }
        self.shapes.push(Shape::Lines { ends, width: 3.0, paint: Paint::Red });
    }

    /// Writes the caption and the notes below a board of this size, and gives the picture's height.
    fn footer(&mut self, caption: &[String], notes: Vec<String>, (width, top): Place) -> i32 {
        let most = (width / CHARACTER_WIDTH) as usize;
        let captions = caption.iter().flat_map(|line| wrapped(line.split(' '), " ", most));
        let mut y = top;
        for line in captions.chain(wrapped(notes.iter().map(String::as_str), ", ", most)) {
            y += LINE_HEIGHT;
            self.text((width / 2, y - LINE_HEIGHT / 4), TEXT_SIZE, Paint::Black, line);
        }
        if y == top { top } else { y + LINE_HEIGHT / 2 }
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
