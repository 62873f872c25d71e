//! The picture as wooden matches, with a dotted trace where one was taken.

use itertools::Itertools;
use puzzle_core::print::{Drawing, Ink, Pen, Type};

use super::{Look, Picture};
use crate::figure::{Name, Point};

const MATCH: f32 = 28.0;
/// It holds the half of a head that stands out from the outermost line.
const RIM: f32 = 2.0;
const WORDS: Type = Type::new(7.0);
/// Past this many, matches are bare lines: with a head each, the file would take seconds to open.
const MOST_IN_DETAIL: usize = 10_000;

impl Picture<'_> {
    /// The matches alone, cropped.
    pub fn on_paper(&self) -> Drawing {
        let shown = self.looks().filter(|it| it.1 != Look::Absent);
        let ends = shown.flat_map(|(stick, _)| self.figure.ends(stick));
        self.within(Point::bounds(ends).unwrap_or_default())
    }

    /// An SVG document, with the letters of the rows, and `caption` under the figure.
    pub fn svg(&self, caption: &str) -> String {
        let (matches, indent) = (self.within((Point::default(), self.figure.extent())), 16.0);
        let mut drawing = Drawing::new(matches.width + 2.0 * indent, matches.height);
        drawing.place(&matches, (indent, 0.0), 1.0);
        for (row, points) in self.figure.rows().iter().enumerate() {
            let (x, y) = self.place(points[0]);
            drawing.label(
                WORDS.ink(Ink::grey(110)),
                (x + 4.0, y),
                Name::row_label(row),
            );
        }
        captioned(&drawing, caption)
    }

    fn place(&self, at: Point) -> (f32, f32) {
        let (column, row) = self.figure.lattice().unit();
        let scaled = |at: i32, unit: f64| RIM + MATCH * at as f32 * unit as f32;
        (scaled(at.x, column), scaled(at.y, row))
    }

    fn within(&self, (least, most): (Point, Point)) -> Drawing {
        let (right, bottom) = self.place(most - least);
        let mut drawing = Drawing::new(right + RIM, bottom + RIM);
        let is_detailed = self.figure.matches().len() <= MOST_IN_DETAIL;
        // A marked match is darker too, so that it shows without colour.
        for (look, pen) in [
            (Look::Removed, Pen::HAIRLINE.ink(Ink::grey(150)).dashed(1.5)),
            (Look::Present, Pen::new(2.4).ink(Ink::hex(0xd09c50)).round()),
            (Look::Marked, Pen::new(2.4).ink(Ink::hex(0x1c3fb0)).round()),
        ] {
            let stick = |(stick, _)| {
                let [(x, y), (u, v)] = self.figure.ends(stick).map(|at| self.place(at - least));
                [0.16, 0.88].map(|part| (x + (u - x) * part, y + (v - y) * part))
            };
            let sticks = self
                .looks()
                .filter(|it| it.1 == look)
                .map(stick)
                .collect_vec();
            let is_there = look != Look::Removed;
            // Readers of SVG refuse a very long path.
            for some in sticks.chunks(1000).filter(|_| is_there || is_detailed) {
                drawing.segments(pen, some.iter().copied());
            }
            for [head, _] in sticks.into_iter().filter(|_| is_there && is_detailed) {
                drawing.disc(Ink::hex(0xb8291f), head, RIM);
            }
        }
        drawing
    }
}

/// An SVG document of a drawing above some lines of text.
pub(crate) fn captioned(drawing: &Drawing, caption: &str) -> String {
    let width = caption
        .lines()
        .map(|line| WORDS.width(line))
        .fold(drawing.width, f32::max);
    let baseline = |line: usize| drawing.height + 16.0 + 10.0 * line as f32;
    let mut page = Drawing::new(width, baseline(caption.lines().count()) - 8.0);
    page.place(drawing, ((width - drawing.width) / 2.0, 0.0), 1.0);
    for (line, words) in caption.lines().enumerate() {
        page.text(WORDS.centred(), (width / 2.0, baseline(line)), words);
    }
    page.padded(8.0).enlarged(1.7).svg(caption)
}
