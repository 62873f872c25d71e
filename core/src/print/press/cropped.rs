//! Puzzles with no page around them, for an editor's own layout.

use itertools::Itertools;

use super::{
    Card, Half, MM, Press,
    panel::{BELOW, Panel},
    paper::Area,
};
use crate::print::{Drawing, Sheet};

/// A drawing's own size is the least that is comfortable. This makes a Sudoku 85 mm wide.
const USUAL_SCALE: f32 = 1.5;
/// It holds the outer half of a line on the edge.
const MARGIN: f32 = 3.0;
const GAP: f32 = 18.0;

impl Press {
    /// One half of a sheet. Among others it needs its number.
    pub(super) fn cropped(&self, sheet: (usize, &Sheet), half: Half, is_alone: bool) -> Drawing {
        let reference = (!is_alone || self.layout.card.is_some()).then_some("");
        if let Some((width, height)) = self.layout.card.map(Card::points) {
            let mut picture = Drawing::new(width, height);
            let card = Area {
                width,
                height,
                ..Area::default()
            };
            let panel = self.panel(sheet, half, reference, Panel::face(card).width);
            panel.draw_card(&mut picture, card, panel.scale(Panel::face(card)).max(0.0));
            return picture;
        }
        let mut panel = self.panel(sheet, half, reference, f32::INFINITY);
        let own = panel.drawing.width.max(1.0);
        let (scale, width) = match self.layout.width.map(|it| it * MM - 2.0 * MARGIN) {
            Some(width) => (width / own, width),
            None => {
                let scale = panel.least_scale().max(USUAL_SCALE);
                // A narrow drawing gives its words a column's width.
                (scale, (scale * own).max(panel.head.width.min(60.0 * MM)))
            }
        };
        panel = self.panel(sheet, half, reference, width);
        let has_rules = self.layout.with_rules && half == Half::Question;
        let rules = self.rules(&std::slice::from_ref(sheet.1)[..has_rules.into()], width);
        let top = panel.height(scale);
        let gap = if rules.height() > 0.0 { BELOW } else { 0.0 };
        let mut picture = Drawing::new(width, top + gap + rules.height());
        let frame = Area {
            width,
            ..Area::default()
        };
        panel.draw(&mut picture, frame, scale, 0.5);
        rules.draw(&mut picture, frame.trimmed(top + gap, 0.0));
        picture.padded(MARGIN)
    }

    /// All the questions in one picture, which is about square.
    pub(super) fn cropped_together(&self, sheets: &[Sheet]) -> Drawing {
        let each = sheets.iter().enumerate();
        let each = each.map(|sheet| self.cropped(sheet, Half::Question, sheets.len() == 1));
        let each = each.collect_vec();
        let stride = GAP + each.iter().map(|it| it.width).fold(0.0, f32::max);
        let pitch = GAP + each.iter().map(|it| it.height).fold(0.0, f32::max);
        let columns = (each.len() - 1).isqrt() + 1;
        let rows = each.len().div_ceil(columns);
        let mut picture = Drawing::new(columns as f32 * stride - GAP, rows as f32 * pitch - GAP);
        for (nth, one) in each.iter().enumerate() {
            let (column, row) = ((nth % columns) as f32, (nth / columns) as f32);
            picture.place(one, (column * stride, row * pitch), 1.0);
        }
        picture
    }
}
