//! A drawing as SVG.

use std::fmt::{self, Display};

use super::{
    drawing::{Drawing, Mark, Step},
    style::{Anchor, Ink, Pen},
};

/// The font of the PDF, and then the usual ones of about its width.
const FONTS: &str = "'DejaVu Sans Condensed', Helvetica, Arial, sans-serif";

impl Drawing {
    /// An SVG document on a white ground. `title` is for those who cannot see it.
    pub fn svg(&self, title: &str) -> String {
        fmt::from_fn(|f| self.write_svg(f, title)).to_string()
    }

    fn write_svg(&self, f: &mut fmt::Formatter<'_>, title: &str) -> fmt::Result {
        let (width, height) = (short(self.width), short(self.height));
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}pt" height="{height}pt" font-family="{FONTS}" role="img">
<title>{}</title>
<rect width="{width}" height="{height}" fill="#ffffff"/>"##,
            escaped(title)
        )?;
        for mark in &self.marks {
            match mark {
                Mark::Stroke(_, steps) | Mark::Fill(_, steps) if steps.is_empty() => {}
                Mark::Stroke(pen, steps) => {
                    writeln!(f, r#"<path d="{}" {}/>"#, path(steps), stroke(*pen))?;
                }
                Mark::Fill(ink, steps) => {
                    writeln!(f, r#"<path d="{}" fill="{ink}"/>"#, path(steps))?;
                }
                Mark::Text(style, (x, y), text) => {
                    let [x, y, size] = [*x, *y, style.size].map(short);
                    write!(f, r#"<text x="{x}" y="{y}" font-size="{size}""#)?;
                    f.write_str(match style.anchor {
                        Anchor::Start => "",
                        Anchor::Middle => r#" text-anchor="middle""#,
                        Anchor::End => r#" text-anchor="end""#,
                    })?;
                    if style.is_bold {
                        f.write_str(r#" font-weight="bold""#)?;
                    }
                    if style.ink != Ink::BLACK {
                        write!(f, r#" fill="{}""#, style.ink)?;
                    }
                    writeln!(f, ">{}</text>", escaped(text))?;
                }
            }
        }
        writeln!(f, "</svg>")
    }
}

/// As CSS writes it.
impl Display for Ink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

pub(super) fn escaped(text: &str) -> impl Display {
    svg::node::Text::new(text)
}

fn short(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

fn path(steps: &[Step]) -> impl Display {
    fmt::from_fn(move |f| {
        steps.iter().try_for_each(|step| match *step {
            Step::Move((x, y)) => write!(f, "M{} {}", short(x), short(y)),
            Step::Line((x, y)) => write!(f, "L{} {}", short(x), short(y)),
            Step::Close => f.write_str("Z"),
            Step::Circle((x, y), radius) => {
                let [left, right, y, r] = [x - radius, x + radius, y, radius].map(short);
                let half = format_args!("A{r} {r} 0 0 1");
                write!(f, "M{left} {y}{half} {right} {y}{half} {left} {y}Z")
            }
        })
    })
}

fn stroke(pen: Pen) -> impl Display {
    fmt::from_fn(move |f| {
        let (ink, width) = (pen.ink, short(pen.width()));
        write!(f, r#"fill="none" stroke="{ink}" stroke-width="{width}""#)?;
        if let Some([dash, gap]) = pen.dashes {
            write!(f, r#" stroke-dasharray="{} {}""#, short(dash), short(gap))?;
        }
        f.write_str(match (pen.is_round, pen.dashes) {
            (true, _) => r#" stroke-linecap="round" stroke-linejoin="round""#,
            (false, None) => r#" stroke-linecap="square""#,
            (false, Some(_)) => "",
        })
    })
}
