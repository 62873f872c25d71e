//! Lines, tints and text on a plain list, from which every format is written.

use super::style::{Ink, Pen, Type};

/// Across and down from the top left corner, in points: 72 to the inch.
pub type Point = (f32, f32);

/// The height of a capital or a numeral, as a share of the size of its type.
const CAPITAL: f32 = 0.73;

/// A picture, drawn in points at the least size at which it is comfortable to use. A page enlarges
/// it where there is room. Later marks cover earlier ones.
///
/// ```
/// use puzzle_core::print::{Drawing, Ink, Pen, Type};
///
/// let mut cell = Drawing::new(20.0, 20.0);
/// let corners = Drawing::rectangle((0.0, 0.0), (20.0, 20.0));
/// cell.fill(Ink::grey(222), corners);
/// cell.outline(Pen::new(1.5), corners);
/// cell.label(Type::new(12.0).bold(), (10.0, 10.0), "7");
/// assert!(cell.svg("A cell").contains(">7</text>"));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    /// In points.
    pub width: f32,
    /// In points.
    pub height: f32,
    pub(super) marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Mark {
    Stroke(Pen, Vec<Step>),
    Fill(Ink, Vec<Step>),
    /// The point is on the baseline.
    Text(Type, Point, Box<str>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Move(Point),
    Line(Point),
    Close,
    Circle(Point, f32),
}

fn path(points: impl IntoIterator<Item = Point>) -> impl Iterator<Item = Step> {
    let mut points = points.into_iter();
    let start = points.next().map(Step::Move);
    start.into_iter().chain(points.map(Step::Line))
}

impl Drawing {
    /// An empty drawing of this size.
    pub fn new(width: f32, height: f32) -> Self {
        let marks = Vec::new();
        Self {
            width,
            height,
            marks,
        }
    }

    /// Lines of text as a terminal shows them, with each character in a column of its own.
    pub fn of_text(text: &str) -> Self {
        let (column, row, style) = (7.0, 14.0, Type::new(10.0));
        let mut drawing = Self::default();
        for line in text.trim_end().lines() {
            // A terminal's colours run from an escape to an `m`.
            let mut parts = line.split('\x1b');
            let first = parts.next();
            let rest = parts.filter_map(|part| Some(part.split_once('m')?.1));
            let characters = first.into_iter().chain(rest).flat_map(str::chars);
            for (nth, character) in characters.enumerate().filter(|(_, c)| !c.is_whitespace()) {
                let centre = (column * (nth as f32 + 0.5), drawing.height + row / 2.0);
                drawing.label(style, centre, character);
                drawing.width = drawing.width.max(centre.0 + column / 2.0);
            }
            drawing.height += row;
        }
        drawing
    }

    /// The corners of a rectangle, from two opposite ones.
    pub fn rectangle((left, top): Point, (right, bottom): Point) -> [Point; 4] {
        [(left, top), (right, top), (right, bottom), (left, bottom)]
    }

    /// Draws a line through some points.
    pub fn line(&mut self, pen: Pen, points: impl IntoIterator<Item = Point>) {
        self.marks.push(Mark::Stroke(pen, path(points).collect()));
    }

    /// Draws many straight lines, each given by its ends.
    pub fn segments(&mut self, pen: Pen, segments: impl IntoIterator<Item = [Point; 2]>) {
        let steps = segments.into_iter().flat_map(path).collect();
        self.marks.push(Mark::Stroke(pen, steps));
    }

    /// Draws the sides of a polygon.
    pub fn outline(&mut self, pen: Pen, corners: impl IntoIterator<Item = Point>) {
        let steps = path(corners).chain([Step::Close]).collect();
        self.marks.push(Mark::Stroke(pen, steps));
    }

    /// Fills a polygon.
    pub fn fill(&mut self, ink: Ink, corners: impl IntoIterator<Item = Point>) {
        self.fill_all(ink, [corners]);
    }

    /// Fills polygons that turn the same way as one area, with no seam where they touch.
    pub fn fill_all<P: IntoIterator<Item = Point>>(
        &mut self,
        ink: Ink,
        polygons: impl IntoIterator<Item = P>,
    ) {
        let closed = |corners| path(corners).chain([Step::Close]);
        let steps = polygons.into_iter().flat_map(closed).collect();
        self.marks.push(Mark::Fill(ink, steps));
    }

    /// Draws a circle.
    pub fn circle(&mut self, pen: Pen, centre: Point, radius: f32) {
        (self.marks).push(Mark::Stroke(pen, vec![Step::Circle(centre, radius)]));
    }

    /// Fills a circle.
    pub fn disc(&mut self, ink: Ink, centre: Point, radius: f32) {
        (self.marks).push(Mark::Fill(ink, vec![Step::Circle(centre, radius)]));
    }

    /// Writes one line of text, whose baseline passes through `at`.
    pub fn text(&mut self, style: Type, at: Point, text: impl ToString) {
        let mut text = text.to_string();
        // Neither XML nor a font can hold these.
        text.retain(|c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}'));
        if !text.is_empty() {
            self.marks.push(Mark::Text(style, at, text.into()));
        }
    }

    /// Writes capitals or numerals with their middle at `centre`.
    pub fn label(&mut self, style: Type, (x, y): Point, text: impl ToString) {
        self.text(style.centred(), (x, y + CAPITAL * style.size / 2.0), text);
    }

    /// Draws another drawing, `scale` times its size, with its top left corner at `at`.
    pub fn place(&mut self, other: &Self, at: Point, scale: f32) {
        let point = |(x, y): Point| (at.0 + scale * x, at.1 + scale * y);
        let step = |step: &Step| match *step {
            Step::Move(to) => Step::Move(point(to)),
            Step::Line(to) => Step::Line(point(to)),
            Step::Close => Step::Close,
            Step::Circle(centre, radius) => Step::Circle(point(centre), scale * radius),
        };
        let all = |steps: &[Step]| steps.iter().map(step).collect();
        self.marks.extend(other.marks.iter().map(|mark| match mark {
            Mark::Stroke(pen, steps) => Mark::Stroke(pen.scaled(scale), all(steps)),
            Mark::Fill(ink, steps) => Mark::Fill(*ink, all(steps)),
            Mark::Text(style, at, text) => {
                Mark::Text(style.scaled(scale), point(*at), text.clone())
            }
        }));
    }

    /// The drawing with a margin all round, which holds the outer half of a line on its edge.
    #[must_use]
    pub fn padded(&self, margin: f32) -> Self {
        let mut padded = Self::new(self.width + 2.0 * margin, self.height + 2.0 * margin);
        padded.place(self, (margin, margin), 1.0);
        padded
    }

    /// The drawing at `scale` times its size.
    #[must_use]
    pub fn enlarged(&self, scale: f32) -> Self {
        let mut enlarged = Self::new(scale * self.width, scale * self.height);
        enlarged.place(self, (0.0, 0.0), scale);
        enlarged
    }

    /// The size of its smallest type, which is infinite if it has no text.
    pub fn smallest_type(&self) -> f32 {
        let size = |mark: &Mark| match mark {
            Mark::Text(style, ..) => style.size,
            _ => f32::INFINITY,
        };
        self.marks.iter().map(size).fold(f32::INFINITY, f32::min)
    }
}
