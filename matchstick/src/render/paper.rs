//! The picture as SVG: wooden matches, and a dotted trace where one was taken.

use std::fmt::{self, Write};

use itertools::Itertools;
use svg::node::element::Text;

use super::{Look, Picture};
use crate::figure::{Name, Point};

const MATCH: f64 = 64.0;
const MARGIN: f64 = 48.0;
const FONT: f64 = 15.0;
/// Past this many, matches are bare lines: at 200 bytes each, the file would take seconds to open.
const MOST_IN_DETAIL: usize = 10_000;

impl Picture<'_> {
    /// An SVG document, with `caption` under the figure.
    pub fn svg(&self, caption: &str) -> String {
        fmt::from_fn(|f| self.write_svg(f, caption)).to_string()
    }

    fn write_svg(&self, f: &mut impl Write, caption: &str) -> fmt::Result {
        let (column, row) = self.figure.lattice().unit();
        let scaled = |at: Point| (f64::from(at.x) * column, f64::from(at.y) * row);
        let (wide, high) = scaled(self.figure.extent());
        let letters = caption.lines().map(|line| line.chars().count()).max();
        let words = letters.unwrap_or(0) as f64 * FONT * 0.6;
        let width = ((wide * MATCH + MARGIN).max(words) + MARGIN).ceil();
        let baseline = |line: usize| high * MATCH + 1.5 * MARGIN + line as f64 * FONT * 1.4;
        let height = baseline(caption.lines().count()).round();
        let place = |(x, y): (f64, f64)| {
            (
                (x - wide / 2.0) * MATCH + width / 2.0,
                y * MATCH + MARGIN / 1.5,
            )
        };
        writeln!(
            f,
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' \
             width='{width}' height='{height}' font-family='sans-serif' font-size='{FONT}' \
             text-anchor='middle' stroke-linecap='round' stroke-width='5'>\n\
             <rect width='{width}' height='{height}' fill='white'/>"
        )?;
        let ends = |stick| self.figure.ends(stick).map(scaled).map(place);
        if self.figure.matches().len() <= MOST_IN_DETAIL {
            for (stick, look) in self.looks() {
                let [(x, y), (u, v)] = ends(stick);
                let [(x, y), (u, v)] = [0.16, 0.88].map(|t| (x + (u - x) * t, y + (v - y) * t));
                let line = format!("<path d='M{x:.1} {y:.1} {u:.1} {v:.1}' {}/>", stroke(look));
                let head = format!("<circle cx='{x:.1}' cy='{y:.1}' r='4.2' fill='#b8291f'/>");
                let head = if look == Look::Removed { "" } else { &head };
                writeln!(f, "<g><title>{stick}</title>{line}{head}</g>")?;
            }
        } else {
            let left = self.looks().filter(|&(_, look)| look != Look::Removed);
            for ((_, look), row) in &left.chunk_by(|&(stick, look)| (stick.ends()[0].row, look)) {
                let lines = row.format_with("", |(stick, _), write| {
                    let [(x, y), (u, v)] = ends(stick).map(|(x, y)| (x as i32, y as i32));
                    write(&format_args!("M{x} {y} {u} {v}"))
                });
                writeln!(f, "<path d='{lines}' {}/>", stroke(look))?;
            }
        }
        let text =
            |text: &str, x: f64, y: f64| Text::new(text).set("x", x.round()).set("y", y.round());
        for (row, points) in self.figure.rows().iter().enumerate() {
            let (x, y) = place(scaled(points[0]));
            let label = text(&Name::row_label(row), x - MARGIN / 2.0, y + FONT / 3.0);
            writeln!(f, "{}", label.set("fill", "#777"))?;
        }
        for (line, words) in caption.lines().enumerate() {
            writeln!(f, "{}", text(words, width / 2.0, baseline(line)))?;
        }
        writeln!(f, "</svg>")
    }
}

fn stroke(look: Look) -> &'static str {
    match look {
        Look::Removed => "stroke='#bbb' stroke-width='1' stroke-dasharray='1 5'",
        Look::Present => "stroke='#d9a85f'",
        Look::Marked => "stroke='#1c4fd6'",
    }
}
