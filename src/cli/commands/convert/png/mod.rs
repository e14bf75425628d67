//! Paints a picture's shapes as pixels, and writes those as PNG.

mod canvas;
mod fonts;

use ab_glyph::{Font, ScaleFont};
use anyhow::{Result, ensure};
use sgfkit::view::{Paint, Picture, Place, Shape};

use canvas::Canvas;

/// Pixels for each unit of a picture. A 19x19 board is then 14 cm wide at 300 dots to the inch.
const SCALE: f32 = 2.0;
const GREATEST_HEIGHT: usize = 16_384;

fn scaled((x, y): Place) -> (f32, f32) {
    (x as f32 * SCALE, y as f32 * SCALE)
}

pub fn encoded(picture: &Picture) -> Result<Vec<u8>> {
    let (width, height) = scaled(picture.size);
    ensure!(height as usize <= GREATEST_HEIGHT, "the diagram has too many notes to draw");
    let mut canvas = Canvas::new(width as usize, height as usize);
    picture.shapes.iter().for_each(|shape| paint(shape, &mut canvas));

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(canvas.palette.as_flattened());
    encoder.set_compression(png::Compression::Fast);
    // Most rows are nearly the same as the row above.
    encoder.set_filter(png::Filter::Up);
    encoder.write_header()?.write_image_data(&canvas.pixels)?;
    Ok(file)
}

fn paint(shape: &Shape, canvas: &mut Canvas) {
    match *shape {
        Shape::Rectangle { corner, size, paint, opacity } => {
            let ((left, top), (width, height)) = (scaled(corner), scaled(size));
            for y in canvas.rows(top, top + height) {
                canvas.fill(y, canvas.columns(left, left + width), paint, opacity);
            }
        }
        Shape::Discs { ref centers, radius, paint, outline, opacity } => {
            let (radius, half) = (radius as f32 * SCALE, outline * SCALE / 2.0);
            for &center in centers {
                canvas.ring(scaled(center), 0.0..radius, paint, opacity);
                if outline > 0.0 {
                    canvas.ring(
                        scaled(center),
                        radius - half..radius + half,
                        Paint::Black,
                        opacity,
                    );
                }
            }
        }
        Shape::Ring { center, radius, width, paint } => {
            let (radius, half) = (radius as f32 * SCALE, width * SCALE / 2.0);
            canvas.ring(scaled(center), radius - half..radius + half, paint, 1.0);
        }
        Shape::Lines { ref ends, width, paint } => {
            for &[start, end] in ends {
                canvas.line(scaled(start), scaled(end), width * SCALE, paint);
            }
        }
        Shape::Text { baseline, size, paint, ref text } => {
            write(text, scaled(baseline), size as f32 * SCALE, paint, canvas);
        }
    }
}

/// Paints one line of text, centred on `middle`. `size` is the height of an em.
fn write(text: &str, (middle, baseline): (f32, f32), size: f32, paint: Paint, canvas: &mut Canvas) {
    let (mut glyphs, mut width) = (Vec::new(), 0.0);
    for character in text.chars().filter(|character| !character.is_control()) {
        let font = fonts::with(character);
        let scale = size * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0);
        let glyph = font.glyph_id(character).with_scale_and_position(scale, (width, baseline));
        width += font.as_scaled(scale).h_advance(glyph.id);
        glyphs.push((font, glyph));
    }
    for (font, mut glyph) in glyphs {
        glyph.position.x += middle - width / 2.0;
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            canvas.blend_at(corner.x + x as f32, corner.y + y as f32, paint, coverage);
        });
    }
}
