//! Writes a picture as SVG.

use super::{Drawing, Paint, Picture, Shape, View};

const FONTS: &str = "DejaVu Sans, Verdana, Helvetica, Arial, sans-serif";

impl View {
    /// A complete SVG image, which may also stand inside an HTML page.
    pub fn to_svg(&self, drawing: &Drawing) -> String {
        self.to_picture(drawing).to_svg()
    }
}

impl Picture {
    /// A complete SVG image, which may also stand inside an HTML page.
    pub fn to_svg(&self) -> String {
        let (width, height) = self.size;
        let mut svg = Svg(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"{FONTS}\" text-anchor=\"middle\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n"
        ));
        self.shapes.iter().for_each(|shape| svg.shape(shape));
        svg.0 + "</svg>\n"
    }
}

/// The text so far. A page has thousands of shapes, so their numbers bypass `format!`.
struct Svg(String);

impl Svg {
    fn add(&mut self, text: &str) -> &mut Svg {
        self.0.push_str(text);
        self
    }

    fn integer(&mut self, number: i32) -> &mut Svg {
        self.add(itoa::Buffer::new().format(number))
    }

    fn number(&mut self, name: &str, number: i32) -> &mut Svg {
        self.add(" ").add(name).add("=\"").integer(number).add("\"")
    }

    fn fraction(&mut self, name: &str, number: f32) -> &mut Svg {
        self.add(&format!(" {name}=\"{number}\""))
    }

    fn opacity(&mut self, opacity: f32) -> &mut Svg {
        if opacity < 1.0 { self.fraction("opacity", opacity) } else { self }
    }

    fn paint(&mut self, name: &str, paint: Paint) -> &mut Svg {
        let digit = |value: u8| char::from(b"0123456789abcdef"[usize::from(value % 16)]);
        self.add(" ").add(name).add("=\"#");
        self.0.extend(paint.rgb().into_iter().flat_map(|part| [digit(part / 16), digit(part)]));
        self.add("\"")
    }

    fn stroke(&mut self, paint: Paint, width: f32) -> &mut Svg {
        self.paint("stroke", paint).fraction("stroke-width", width)
    }

    fn shape(&mut self, shape: &Shape) {
        match *shape {
            Shape::Rectangle { corner: (x, y), size: (width, height), paint, opacity } => {
                self.add("<rect").number("x", x).number("y", y);
                self.number("width", width).number("height", height);
                self.paint("fill", paint).opacity(opacity).add("/>\n");
            }
            Shape::Discs { ref centers, .. } if centers.is_empty() => {}
            Shape::Discs { ref centers, radius, paint, outline, opacity } => {
                self.add("<g").paint("fill", paint).opacity(opacity);
                if outline > 0.0 {
                    self.stroke(Paint::Black, outline);
                }
                self.add(">\n");
                for &(x, y) in centers {
                    self.add("<circle")
                        .number("cx", x)
                        .number("cy", y)
                        .number("r", radius)
                        .add("/>\n");
                }
                self.add("</g>\n");
            }
            Shape::Ring { center: (x, y), radius, width, paint } => {
                self.add("<circle").number("cx", x).number("cy", y).number("r", radius);
                self.add(" fill=\"none\"").stroke(paint, width).add("/>\n");
            }
            Shape::Lines { ref ends, width, paint } => {
                self.add("<path d=\"");
                for &[(x0, y0), (x1, y1)] in ends {
                    self.add("M").integer(x0).add(" ").integer(y0);
                    self.add("L").integer(x1).add(" ").integer(y1);
                }
                self.add("\"").stroke(paint, width).add(" stroke-linecap=\"round\"/>\n");
            }
            Shape::Text { baseline: (x, y), size, paint, ref text } => {
                self.add("<text").number("x", x).number("y", y).number("font-size", size);
                self.paint("fill", paint).add(">");
                escape_into(&mut self.0, text);
                self.add("</text>\n");
            }
        }
    }
}

/// Text that stays text in XML and HTML, inside an element or an attribute in double quotes. A
/// character that XML cannot hold, such as a control character, is left out.
pub fn escaped(text: &str) -> String {
    let mut markup = String::with_capacity(text.len());
    escape_into(&mut markup, text);
    markup
}

fn escape_into(markup: &mut String, text: &str) {
    for character in text.chars() {
        match character {
            '&' => markup.push_str("&amp;"),
            '<' => markup.push_str("&lt;"),
            '>' => markup.push_str("&gt;"),
            '"' => markup.push_str("&quot;"),
            '\u{FFFE}' | '\u{FFFF}' => {}
            _ if character.is_control() => {}
            _ => markup.push(character),
        }
    }
}
