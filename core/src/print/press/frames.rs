//! How many panels go on a page, and where.

use itertools::Itertools;

use super::{Half, Press, panel::Panel, paper::Area};
use crate::print::{Drawing, Sheet};
use crate::{Error, Result};

/// The least space between panels, side by side. One above the other, it is half as much.
const GAP: f32 = 18.0;
/// The numbers of panels that fill a page evenly, from the most.
const EVEN: [usize; 6] = [12, 9, 6, 4, 2, 1];

/// Equal frames in rows and columns.
#[derive(Clone, Copy)]
pub(super) struct Frames {
    pub count: usize,
    columns: usize,
    /// The size of a card, if the frames are cards.
    card: Option<(f32, f32)>,
}

impl Frames {
    /// The frame with this number in reading order.
    fn frame(self, area: Area, nth: usize) -> Area {
        let (column, row) = ((nth % self.columns) as f32, (nth / self.columns) as f32);
        let (columns, rows) = (self.columns as f32, self.count.div_ceil(self.columns));
        match self.card {
            // Cards touch, so that one cut parts two.
            Some((width, height)) => Area {
                left: area.left + (area.width - columns * width) / 2.0 + column * width,
                top: area.top + row * height,
                width,
                height,
            },
            None => {
                let (stride, pitch) = ((area.width + GAP) / columns, area.height / rows as f32);
                Area {
                    left: area.left + column * stride,
                    top: area.top + row * pitch,
                    width: stride - GAP,
                    height: pitch - GAP / 2.0,
                }
            }
        }
    }

    /// The room that a panel has.
    pub(super) fn room(self, area: Area) -> Area {
        let frame = self.frame(area, 0);
        self.card.map_or(frame, |_| Panel::face(frame))
    }

    /// Draws the panels of one page, all at one scale.
    pub(super) fn draw(self, page: &mut Drawing, area: Area, panels: &[Panel]) {
        let scales = panels.iter().map(|panel| panel.scale(self.room(area)));
        let scale = scales.fold(f32::INFINITY, f32::min);
        for (nth, panel) in panels.iter().enumerate() {
            let frame = self.frame(area, nth);
            match (self.card, self.columns) {
                (Some(_), _) => panel.draw_card(page, frame, scale),
                (None, 1) => panel.draw(page, frame, scale, 0.5),
                (None, columns) => {
                    let share = (nth % columns) as f32 / (columns - 1) as f32;
                    panel.draw(page, frame, scale, share);
                }
            }
        }
    }
}

impl Press {
    /// The frames for one half of the sheets. Unless the user chose, they are as many as leave
    /// every drawing its own size, and its type large enough.
    pub(super) fn frames(
        &self,
        sheets: &[Sheet],
        half: Half,
        reference: &str,
        area: Area,
    ) -> Result<Frames> {
        // Most sheets ask for the same room as another, and the last has the longest number.
        let needs = sheets.iter().enumerate().rev().unique_by(|(_, sheet)| {
            let drawing = sheet.drawing(half);
            let sizes = [drawing.width, drawing.height, drawing.smallest_type()];
            let words = (&sheet.grade, &sheet.kind, &sheet.task, &sheet.own_rules);
            (sizes.map(f32::to_bits), words)
        });
        let needs = needs.collect_vec();
        // The scale of a page that holds them all, as a share of what the neediest wants.
        let ease = |frames: &Frames| {
            let room = frames.room(area);
            let panels = needs.iter();
            let panels = panels.map(|&sheet| self.panel_in(sheet, half, reference, room));
            let (scale, least) = panels.fold((f32::INFINITY, 1.0), |(scale, least), panel| {
                (panel.scale(room).min(scale), panel.least_scale().max(least))
            });
            scale / least
        };
        let best = |count: usize| {
            let (all, card) = ((1..=count).rev(), None);
            let all = all.map(|columns| Frames {
                count,
                columns,
                card,
            });
            all.max_by(|a, b| ease(a).total_cmp(&ease(b)))
        };
        let chosen = self.layout.per_page.filter(|_| half == Half::Question);
        let frames = match (self.layout.card, chosen) {
            (Some(card), _) => Some(cards(card.points(), area)?),
            (None, Some(count)) => best(count),
            (None, None) => {
                let most = match (half, self.layout.paper.is_small()) {
                    (Half::Question, true) => self.most_per_page / 3,
                    (Half::Question, false) => self.most_per_page,
                    (Half::Answer, true) => 6,
                    (Half::Answer, false) => 12,
                };
                let all = EVEN.into_iter().filter_map(best).collect_vec();
                let fits = |frames: &&Frames| frames.count <= most && ease(frames) >= 1.0;
                let enough = all.iter().find(fits).or(all.last()).map_or(0.0, ease);
                // More may fit at no loss of size.
                all.into_iter().find(|frames| ease(frames) >= enough)
            }
        };
        let crowded = || Error::new("the words leave no room for the puzzles");
        let help = "shorten them, or give each puzzle more room";
        (frames.filter(|frames| ease(frames) > 0.0)).ok_or_else(|| crowded().with_help(help))
    }
}

fn cards((width, height): (f32, f32), area: Area) -> Result<Frames> {
    let (columns, rows) = (
        (area.width / width) as usize,
        (area.height / height) as usize,
    );
    if columns * rows == 0 {
        let error = Error::new("a card of this size does not fit on the page");
        return Err(error.with_help("choose a larger --paper, or give --crop"));
    }
    Ok(Frames {
        count: columns * rows,
        columns,
        card: Some((width, height)),
    })
}
