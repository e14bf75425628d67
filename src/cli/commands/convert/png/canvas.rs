//! Pixels that are numbers in a palette, which makes them few enough to compress quickly.

use std::ops::Range;

use sgfkit::view::Paint;

/// The steps in which a paint can cover a pixel at the edge of a shape.
const SHADES: usize = 16;
const PAINTS: [Paint; 5] = [Paint::White, Paint::Black, Paint::Grey, Paint::Wood, Paint::Red];
const PALETTE_SIZE: usize = 256;

pub struct Canvas {
    width: usize,
    pub pixels: Vec<u8>,
    /// The colours in use. The palette starts with the paints, and grows by each mixture that is
    /// needed.
    pub palette: Vec<[u8; 3]>,
    /// For each colour of the palette, paint and shade, the colour that they mix to, once it is known.
    mixtures: Vec<Option<u8>>,
}

impl Canvas {
    /// A canvas that is all white.
    pub fn new(width: usize, height: usize) -> Canvas {
        Canvas {
            width,
            pixels: vec![0; width * height],
            palette: PAINTS.map(Paint::rgb).to_vec(),
            mixtures: vec![None; PALETTE_SIZE * PAINTS.len() * (SHADES + 1)],
        }
    }

    /// The rows of the canvas that lie between two heights, even in part.
    pub fn rows(&self, top: f32, bottom: f32) -> Range<usize> {
        top as usize..(bottom.ceil() as usize).min(self.pixels.len() / self.width)
    }

    pub fn columns(&self, left: f32, right: f32) -> Range<usize> {
        let end = (right.ceil() as usize).min(self.width);
        (left as usize).min(end)..end
    }

    /// The colour of `old` under a paint that covers this share of it.
    #[inline]
    fn mixed(&mut self, old: u8, paint: Paint, coverage: f32) -> u8 {
        let shade = ((coverage * SHADES as f32 + 0.5) as usize).min(SHADES);
        let place = (usize::from(old) * PAINTS.len() + paint as usize) * (SHADES + 1) + shade;
        self.mixtures[place].unwrap_or_else(|| {
            let (under, over) = (self.palette[usize::from(old)], paint.rgb());
            let mix = |part: usize| {
                (usize::from(under[part]) * (SHADES - shade) + usize::from(over[part]) * shade)
                    / SHADES
            };
            let color = self.in_palette([0, 1, 2].map(|part| mix(part) as u8));
            *self.mixtures[place].insert(color)
        })
    }

    /// The nearest colour of the palette, to which `rgb` is added if none is near and there is room.
    #[cold]
    fn in_palette(&mut self, rgb: [u8; 3]) -> u8 {
        const NEAR: u8 = 3;
        let distance = |other: &[u8; 3]| (0..3).map(|part| rgb[part].abs_diff(other[part])).max();
        match self.palette.iter().map(distance).zip(0..=u8::MAX).min() {
            Some((distance, place))
                if distance <= Some(NEAR) || self.palette.len() == PALETTE_SIZE =>
            {
                place
            }
            _ => {
                self.palette.push(rgb);
                (self.palette.len() - 1) as u8
            }
        }
    }

    #[inline]
    fn blend(&mut self, x: usize, y: usize, paint: Paint, coverage: f32) {
        let place = y * self.width + x;
        self.pixels[place] = self.mixed(self.pixels[place], paint, coverage);
    }

    /// As `blend`, for a pixel that may lie outside the canvas.
    pub fn blend_at(&mut self, x: f32, y: f32, paint: Paint, coverage: f32) {
        let height = self.pixels.len() / self.width;
        if (0.0..self.width as f32).contains(&x) && (0.0..height as f32).contains(&y) {
            self.blend(x as usize, y as usize, paint, coverage);
        }
    }

    pub fn fill(&mut self, y: usize, columns: Range<usize>, paint: Paint, opacity: f32) {
        if opacity < 1.0 {
            columns.for_each(|x| self.blend(x, y, paint, opacity));
        } else {
            let color = self.mixed(0, paint, 1.0);
            self.pixels[y * self.width..][columns].fill(color);
        }
    }

    /// Paints all that lies at these distances from `center`, which is a disc if they start at 0.
    pub fn ring(&mut self, center: (f32, f32), radii: Range<f32>, paint: Paint, opacity: f32) {
        let is_disc = radii.start == 0.0;
        for y in self.rows(center.1 - radii.end, center.1 + radii.end) {
            let dy = y as f32 + 0.5 - center.1;
            let half_chord = |radius: f32| (radius * radius - dy * dy).max(0.0).sqrt();
            let outer = half_chord(radii.end + 0.5);
            // The middle of the row is wholly inside a disc, or inside the hole of a ring.
            let inner = half_chord(if is_disc { radii.end } else { radii.start } - 0.5).floor();
            let (row, middle) = (
                self.columns(center.0 - outer, center.0 + outer),
                self.columns(center.0 - inner, center.0 + inner),
            );
            for x in (row.start..middle.start).chain(middle.end..row.end) {
                let dx = x as f32 + 0.5 - center.0;
                let distance = (dx * dx + dy * dy).sqrt();
                let depth = (radii.end - distance).min(distance - radii.start);
                self.blend(x, y, paint, (depth + 0.5).min(1.0) * opacity);
            }
            if is_disc {
                self.fill(y, middle, paint, opacity);
            }
        }
    }

    /// Paints a straight line with round ends.
    pub fn line(&mut self, (x0, y0): (f32, f32), (x1, y1): (f32, f32), width: f32, paint: Paint) {
        let (dx, dy, reach) = (x1 - x0, y1 - y0, width / 2.0 + 0.5);
        let length_squared = (dx * dx + dy * dy).max(f32::EPSILON);
        for y in self.rows(y0.min(y1) - reach, y0.max(y1) + reach) {
            let below = y as f32 + 0.5 - y0;
            // Only the part of the line that comes within reach of this row can cover it.
            let x_at = |below: f32| x0 + dx * (below / dy).clamp(0.0, 1.0);
            let (first, last) =
                if dy == 0.0 { (x0, x1) } else { (x_at(below - reach), x_at(below + reach)) };
            for x in self.columns(first.min(last) - reach, first.max(last) + reach) {
                let beside = x as f32 + 0.5 - x0;
                let along = ((beside * dx + below * dy) / length_squared).clamp(0.0, 1.0);
                let (off_x, off_y) = (beside - along * dx, below - along * dy);
                self.blend(x, y, paint, reach - (off_x * off_x + off_y * off_y).sqrt());
            }
        }
    }
}
