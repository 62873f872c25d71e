//! Each look of a rule. Lengths are shares of a cell.

use itertools::Itertools;
use puzzle_core::print::{Drawing, Ink, Pen, Point, Type};

use super::sheet::Sheet;
use crate::rules::{Kind, Layout, Look, Rule, approach, neighbours};

/// Tints lighter than about 10% drop out in print.
const TINT: Ink = Ink::grey(225);
const BADGE: Ink = Ink::grey(205);
const STROKE: Ink = Ink::grey(110);
/// The type of sums, which has 7 points in a cell of 26.
const SMALL: f32 = 0.27;
/// How far a cage's outline lies within its cells.
const INSET: f32 = 0.1;

/// The point that lies `length` beyond `to`, seen from `from`, and turned by an angle.
fn beyond(from: Point, to: Point, length: f32, (cos, sin): Point) -> Point {
    let (x, y) = (to.0 - from.0, to.1 - from.1);
    let scale = length / (x * x + y * y).sqrt().max(f32::EPSILON);
    (
        to.0 + scale * (x * cos - y * sin),
        to.1 + scale * (x * sin + y * cos),
    )
}

impl Sheet<'_> {
    pub(super) fn mark(&mut self, rule: &Rule) {
        let (shape, rules, step) = (self.puzzle.grid.shape(), self.puzzle.rules(), self.step);
        let points = rule
            .cells
            .iter()
            .map(|&cell| self.centre(cell))
            .collect_vec();
        let mean = |of: fn(&Point) -> f32| points.iter().map(of).sum::<f32>() / points.len() as f32;
        let (middle, small) = ((mean(|p| p.0), mean(|p| p.1)), Type::new(SMALL * step));
        match rule.kind.spec().look {
            Look::Unseen => {}
            Look::Diagonal => {
                let (end, down) = (self.side as f32 - 0.5, rule.kind == Kind::Falling);
                let [a, b] = if down { [-0.5, end] } else { [end, -0.5] };
                let ends = [self.point(0, -0.5, a), self.point(0, end, b)];
                self.drawing
                    .line(Pen::new(0.06 * step).ink(Ink::grey(170)), ends);
            }
            Look::Tint => {
                (rule.groups(shape, rules).iter()).for_each(|group| self.shade(group, rule))
            }
            Look::Twins => {
                let rank = rules
                    .of_kind(rule.kind)
                    .take_while(|own| *own != rule)
                    .count();
                for half in rule.cells.chunks(rule.cells.len() / 2) {
                    self.shade(half, rule);
                    let letter = char::from(b'a' + (rank % 26) as u8);
                    self.drawing
                        .label(small, self.point(half[0], 0.3, 0.28), letter);
                }
            }
            Look::Cage => self.cage(rule),
            Look::Line(width, grey) => {
                self.stroke(f32::from(width) / 100.0, Ink::grey(grey), &points);
                let at = (
                    (points[0].0 + points[1].0) / 2.0,
                    (points[0].1 + points[1].1) / 2.0,
                );
                rule.numbers
                    .iter()
                    .for_each(|gap| self.tag(at, 0.17, Ink::WHITE, gap));
            }
            Look::Thermometer => {
                self.stroke(0.28, BADGE, &points);
                self.drawing.disc(BADGE, points[0], 0.38 * step);
            }
            Look::Arrow => {
                let (pill, shaft) = points.split_at(rule.number(shape) as usize);
                let distance = |p: &&Point| (p.0 - shaft[0].0).abs() + (p.1 - shaft[0].1).abs();
                let start = pill
                    .iter()
                    .min_by(|a, b| distance(a).total_cmp(&distance(b)));
                let line = start.into_iter().chain(shaft).copied().collect_vec();
                self.stroke(0.05, STROKE, &line);
                self.arrowhead(line[line.len() - 2], line[line.len() - 1], 0.25, STROKE);
                self.ring(pill);
            }
            Look::Between => {
                self.stroke(0.05, STROKE, &points);
                [0, points.len() - 1]
                    .iter()
                    .for_each(|&end| self.ring(&points[end..=end]));
            }
            Look::Dot(grey) => match rule.numbers.first() {
                Some(number) => self.tag(middle, 0.17, Ink::grey(grey), number),
                None => self.tag(middle, 0.11, Ink::grey(grey), ""),
            },
            Look::Letter(letter) => {
                self.drawing.disc(Ink::WHITE, middle, 0.17 * step);
                self.drawing
                    .label(Type::new(0.33 * step).bold(), middle, letter);
            }
            Look::Circle => {
                let rows = rule
                    .numbers
                    .chunks(2)
                    .map(|row| row.iter().join(""))
                    .collect_vec();
                self.tag(middle, 0.2 + 0.06 * rows.len() as f32, Ink::WHITE, "");
                for (index, row) in rows.iter().enumerate() {
                    let down = 0.23 * step * (index as f32 - (rows.len() - 1) as f32 / 2.0);
                    self.drawing.label(small, (middle.0, middle.1 + down), row);
                }
            }
            Look::Badge(false) => self.drawing.disc(BADGE, middle, 0.37 * step),
            Look::Badge(true) => self.drawing.fill(BADGE, self.square(rule.cells[0], 0.35)),
            Look::Chevrons(point_out) => {
                self.drawing.fill(TINT, self.square(rule.cells[0], 0.5));
                let is_alike = |cell| rules.of_kind(rule.kind).any(|own| own.cells == [cell]);
                for other in neighbours(self.side, rule.cells[0]).filter(|&cell| !is_alike(cell)) {
                    let (other, back) = (self.centre(other), if point_out { 0.56 } else { 0.67 });
                    let tip = beyond(middle, other, -back * step, (1.0, 0.0));
                    self.arrowhead(
                        if point_out { middle } else { other },
                        tip,
                        0.14,
                        Ink::BLACK,
                    );
                }
            }
            Look::Outside => self.outside(rule),
        }
    }

    /// Areas of their own get an outline too, since they may touch or overlap.
    fn shade(&mut self, cells: &[usize], rule: &Rule) {
        let squares = cells
            .iter()
            .map(|&cell| self.square(cell, 0.5))
            .collect_vec();
        self.drawing.fill_all(TINT, squares);
        if rule.kind.spec().layout != Layout::Whole {
            let outline = self.outline(cells, INSET / 2.0);
            self.drawing
                .segments(Pen::HAIRLINE.ink(Ink::grey(150)), outline);
        }
    }

    fn stroke(&mut self, width: f32, ink: Ink, points: &[Point]) {
        let pen = Pen::new(width * self.step).ink(ink).round();
        self.drawing.line(pen, points.iter().copied());
    }

    fn arrowhead(&mut self, from: Point, tip: Point, length: f32, ink: Ink) {
        let barb = |sin| beyond(from, tip, length * self.step, (-0.77, sin));
        self.stroke(0.045, ink, &[barb(0.64), tip, barb(-0.64)]);
    }

    /// A circle round one cell, or a pill round several.
    fn ring(&mut self, points: &[Point]) {
        for (radius, ink) in [(0.41, STROKE), (0.365, Ink::WHITE)] {
            match points {
                [centre] => self.drawing.disc(ink, *centre, radius * self.step),
                _ => self.stroke(2.0 * radius, ink, points),
            }
        }
    }

    /// A small disc with a black rim, and perhaps a number on it.
    fn tag(&mut self, centre: Point, radius: f32, ink: Ink, text: impl ToString) {
        self.drawing.disc(ink, centre, radius * self.step);
        self.drawing
            .circle(Pen::HAIRLINE, centre, radius * self.step);
        let style = Type::new(SMALL * self.step).ink(Ink::grey(!ink.0[0]));
        let text = Some(text.to_string()).filter(|text| !text.is_empty());
        text.into_iter()
            .for_each(|text| self.drawing.label(style, centre, text));
    }

    fn cage(&mut self, cage: &Rule) {
        let outline = self.outline(&cage.cells, INSET);
        (self.drawing).segments(Pen::HAIRLINE.dashed(self.step / 14.0), outline);
        let Some(sum) = cage.numbers.first().map(u32::to_string) else {
            return;
        };
        let (style, start, first) = (
            Type::new(SMALL * self.step),
            INSET * 0.7 - 0.5,
            cage.cells[0],
        );
        let (right, bottom) = (start + style.width(&sum) / self.step, start + SMALL * 0.73);
        let ground = Drawing::rectangle(
            self.point(first, start, start),
            self.point(first, right + 0.03, bottom + 0.04),
        );
        self.drawing.fill(Ink::WHITE, ground);
        self.drawing
            .text(style, self.point(first, start, bottom), sum);
    }

    /// The clue of a row or column lies close to the grid. That of a diagonal has an arrow.
    fn outside(&mut self, rule: &Rule) {
        let shape = self.puzzle.grid.shape();
        let (down, across) = approach(shape, &rule.cells).unwrap_or_default();
        let back = |length: f32| {
            self.point(
                rule.cells[0],
                -across as f32 * length,
                -down as f32 * length,
            )
        };
        let (tail, tip) = (back(0.78), back(0.58));
        let at = back(if down * across == 0 { 0.85 } else { 1.05 });
        self.drawing
            .label(Type::new(0.4 * self.step), at, rule.number(shape));
        if down * across != 0 {
            self.stroke(0.04, Ink::BLACK, &[tail, tip]);
            self.arrowhead(tail, tip, 0.14, Ink::BLACK);
        }
    }
}
