//! A drawing under its caption, and the words that are broken into lines beside it.

use itertools::Itertools;

use super::{Half, Press, paper::Area};
use crate::print::{Drawing, Ink, Pen, SMALLEST_TYPE, Sheet, Type, words::filled};

const NUMBER: Type = Type::new(11.0).bold();
const TASK: Type = Type::new(10.0);
const PROSE: Type = Type::new(9.0);
const OWN_RULES: Type = Type::new(8.0);
/// Between a drawing and the words under it.
pub(super) const BELOW: f32 = 5.0;
/// From baseline to baseline, as a share of the size of the type.
const LEADING: f32 = 1.3;
/// Between a card's edge and what is on it.
const CARD_MARGIN: f32 = 9.0;

/// Lines of text, one below the other.
#[derive(Default)]
pub(super) struct Lines {
    lines: Vec<(Type, String)>,
    /// Beside the first line, the words that follow it and those at the right edge.
    beside: Option<(Type, f32, [String; 2])>,
    pub width: f32,
}

impl Lines {
    pub(super) fn height(&self) -> f32 {
        let lines = self.lines.iter().map(|(style, _)| LEADING * style.size);
        lines.sum::<f32>() + if self.lines.is_empty() { 0.0 } else { 3.0 }
    }

    pub(super) fn draw(&self, page: &mut Drawing, area: Area) {
        let mut top = area.top;
        for (nth, (style, line)) in self.lines.iter().enumerate() {
            let y = top + style.size;
            page.text(*style, (area.left, y), line);
            if let (0, Some((small, indent, [after, right]))) = (nth, &self.beside) {
                page.text(*small, (area.left + indent, y), after);
                page.text(small.right_aligned(), (area.right(), y), right);
            }
            top += LEADING * style.size;
        }
    }
}

/// A drawing, and what stands above and below it.
pub(super) struct Panel<'a> {
    pub head: Lines,
    pub drawing: &'a Drawing,
    foot: Lines,
}

impl Panel<'_> {
    pub(super) fn height(&self, scale: f32) -> f32 {
        let gap = if self.foot.lines.is_empty() {
            0.0
        } else {
            BELOW
        };
        self.head.height() + scale * self.drawing.height + gap + self.foot.height()
    }

    /// The most that the drawing can be enlarged in a frame of this size.
    pub(super) fn scale(&self, frame: Area) -> f32 {
        let across = frame.width / self.drawing.width.max(1.0);
        across.min((frame.height - self.height(0.0)) / self.drawing.height.max(1.0))
    }

    /// The least scale at which it is comfortable to use, and its type large enough to print.
    pub(super) fn least_scale(&self) -> f32 {
        (SMALLEST_TYPE / self.drawing.smallest_type()).max(1.0)
    }

    pub(super) fn width(&self, scale: f32) -> f32 {
        (self.head.width.max(self.foot.width)).max(scale * self.drawing.width)
    }

    /// Draws it at the top of `frame`, and with this share of the spare width on its left.
    pub(super) fn draw(&self, page: &mut Drawing, frame: Area, scale: f32, share: f32) {
        let width = self.width(scale);
        let left = frame.left + share * (frame.width - width);
        let own = Area {
            left,
            width,
            ..frame
        };
        self.head.draw(page, own);
        let indent = (width - scale * self.drawing.width) / 2.0;
        let corner = (left + indent, frame.top + self.head.height());
        page.place(self.drawing, corner, scale);
        self.draw_foot(page, own, self.height(scale));
    }

    /// Its last line ends so far below the top of `frame`.
    fn draw_foot(&self, page: &mut Drawing, frame: Area, bottom: f32) {
        (self.foot).draw(page, frame.trimmed(bottom - self.foot.height(), 0.0));
    }

    /// Draws it as a card that fills `card`, with a line to cut along.
    pub(super) fn draw_card(&self, page: &mut Drawing, card: Area, scale: f32) {
        let corners = Drawing::rectangle((card.left, card.top), (card.right(), card.bottom()));
        page.outline(Pen::HAIRLINE.ink(Ink::grey(160)), corners);
        let face = Self::face(card);
        self.head.draw(page, face);
        self.draw_foot(page, face, face.height);
        let rest = face.trimmed(self.head.height(), self.height(0.0) - self.head.height());
        let left = rest.left + (rest.width - scale * self.drawing.width) / 2.0;
        let top = rest.top + (rest.height - scale * self.drawing.height) / 2.0;
        page.place(self.drawing, (left, top), scale);
    }

    /// The part of a card that is printed on.
    pub(super) fn face(card: Area) -> Area {
        card.inset(CARD_MARGIN)
    }
}

impl Press {
    /// The panel of the sheet at `index`, at most `width` wide. With no `reference` to its other
    /// half it stands alone, and has a caption only if the user set one.
    pub(super) fn panel<'a>(
        &self,
        (index, sheet): (usize, &'a Sheet),
        half: Half,
        reference: Option<&str>,
        width: f32,
    ) -> Panel<'a> {
        let number = self.number(index);
        let kinds = sheet.kind.iter().filter(|_| half == Half::Question);
        let words = [&sheet.grade].into_iter().chain(kinds);
        let (label, words) = match (&self.layout.caption, reference) {
            (Some(caption), _) => {
                let (grade, kind) = (&sheet.grade, sheet.kind.join(" · "));
                let blanks = [
                    ("number", &number as _),
                    ("grade", grade as _),
                    ("kind", &kind as _),
                ];
                (filled(caption, &blanks), String::new())
            }
            (None, Some(_)) => (number.to_string(), listed(words)),
            (None, None) => Default::default(),
        };
        let mut head = self.caption(label, [words, reference.unwrap_or("").into()], width);
        if half == Half::Question {
            self.add(&mut head, TASK, &sheet.task, width);
        }
        Panel {
            head,
            drawing: sheet.drawing(half),
            foot: self.foot(sheet, half, width),
        }
    }

    /// A [panel](Self::panel) whose rules are no wider than the drawing that they leave room for,
    /// unless that would be less than two thirds of the room.
    pub(super) fn panel_in<'a>(
        &self,
        sheet: (usize, &'a Sheet),
        half: Half,
        reference: &str,
        room: Area,
    ) -> Panel<'a> {
        let mut panel = self.panel(sheet, half, Some(reference), room.width);
        let least = room.width * 2.0 / 3.0;
        loop {
            let width = (panel.scale(room) * panel.drawing.width).max(least);
            let foot = self.foot(sheet.1, half, width);
            let is_settled = foot.lines.len() <= panel.foot.lines.len();
            panel.foot = foot;
            if is_settled {
                return panel;
            }
        }
    }

    fn foot(&self, sheet: &Sheet, half: Half, width: f32) -> Lines {
        let mut foot = Lines::default();
        if half == Half::Question && !self.layout.no_rules {
            (sheet.own_rules.iter()).for_each(|rule| self.add(&mut foot, OWN_RULES, rule, width));
        }
        foot
    }

    /// On one line if type that is large enough allows it.
    fn caption(&self, label: String, small: [String; 2], width: f32) -> Lines {
        let indent = self.width(NUMBER, &label) + 6.0;
        let needed = small.iter().map(|text| self.width(Type::new(1.0), text));
        let needed = needed.sum::<f32>() + 1.0;
        let size = ((width - indent) / needed).min(8.5);
        if size >= SMALLEST_TYPE && !label.is_empty() {
            return Lines {
                lines: vec![(NUMBER, label)],
                beside: Some((Type::new(size), indent, small)),
                width: indent + size * needed,
            };
        }
        let mut lines = Lines::default();
        self.add(&mut lines, NUMBER, &label, width);
        self.add(&mut lines, Type::new(8.0), &listed(&small), width);
        lines
    }

    /// The rules of some sheets.
    pub(super) fn rules(&self, sheets: &[Sheet], width: f32) -> Lines {
        let (mut lines, all) = (Lines::default(), sheets.iter().flat_map(|it| &it.rules));
        for paragraph in all.unique().filter(|_| !self.layout.no_rules) {
            self.add(&mut lines, PROSE, paragraph, width);
        }
        lines
    }

    fn add(&self, lines: &mut Lines, style: Type, text: &str, width: f32) {
        for line in self.wrapped(style, text, width) {
            lines.width = lines.width.max(self.width(style, &line));
            lines.lines.push((style, line));
        }
    }

    /// Breaks at spaces, and within a word only if it is longer than a line.
    pub(super) fn wrapped(&self, style: Type, text: &str, width: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        let fits = |text: &str| self.width(style, text) <= width;
        for word in text.split(' ').filter(|word| !word.is_empty()) {
            let parts = match fits(word) {
                true => vec![word],
                false => word.split_inclusive(|_| true).collect(),
            };
            for (nth, part) in parts.into_iter().enumerate() {
                let gap = if nth == 0 { " " } else { "" };
                match lines.last_mut() {
                    Some(last) if fits(&format!("{last}{gap}{part}")) => last.extend([gap, part]),
                    _ => lines.push(part.to_owned()),
                }
            }
        }
        lines
    }
}

fn listed<'a>(words: impl IntoIterator<Item = &'a String>) -> String {
    (words.into_iter().filter(|word| !word.is_empty())).join(" · ")
}
