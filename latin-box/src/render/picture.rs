//! A board as a picture. Each block bears its colour's label, so it reads in black and white.

use std::iter;

use itertools::{Itertools, iproduct};
use puzzle_core::print::{Drawing, Ink, Pen, Point, SMALLEST_TYPE, Type, Words};

use super::{BoardView, paint::Paint, paints};
use crate::puzzle::{Block, BlockBox, Palette};

/// A square of the tray, and a block in the list below it.
const SQUARE: f32 = 24.0;
const LISTED: f32 = 12.0;
const FAULT: Ink = Ink::hex(0xff3b30);

/// The paints of a box, and the names and labels of its colours in the reader's language.
pub(crate) struct Look {
    paints: Vec<Paint>,
    palette: Palette,
}

fn square((left, top): Point, side: f32) -> [Point; 4] {
    Drawing::rectangle((left, top), (left + side, top + side))
}

impl Look {
    pub fn new(blocks: &BlockBox, words: Option<&Words>) -> Self {
        let name = |name: &String| words.map_or(&**name, |words| words.get(name)).to_owned();
        Self {
            paints: paints(blocks),
            palette: Palette::new(blocks.colours().iter().map(name).collect()),
        }
    }

    pub fn tray(&self, view: BoardView<'_>) -> Drawing {
        let order = view.board.order();
        let side = SQUARE * order as f32;
        let corner = |row: usize, column: usize| (SQUARE * column as f32, SQUARE * row as f32);
        let mut tray = Drawing::new(side, side);
        for (row, column, block) in view.board.blocks() {
            let ((x, y), paint) = (corner(row, column), self.paints[block.colour()]);
            let (label, ink) = (
                &self.palette.labels()[block.colour()],
                Ink::hex(paint.ink()),
            );
            tray.fill(Ink::hex(paint.fill), square((x, y), SQUARE));
            tray.text(Type::new(SMALLEST_TYPE).ink(ink), (x + 2.0, y + 7.5), label);
            let centre = (x + 0.56 * SQUARE, y + 0.64 * SQUARE);
            tray.label(Type::new(13.0).bold().ink(ink), centre, block.number() + 1);
        }
        let lines = (1..order).map(|line| SQUARE * line as f32);
        let lines = lines.flat_map(|at| [[(0.0, at), (side, at)], [(at, 0.0), (at, side)]]);
        tray.segments(Pen::HAIRLINE, lines);
        tray.outline(Pen::new(1.5), square((0.0, 0.0), side));
        for (row, column) in iproduct!(0..order, 0..order).filter(|at| view.is_at_fault(at.0, at.1))
        {
            let (x, y) = corner(row, column);
            let ink = view
                .board
                .at(row, column)
                .map(|it| self.paints[it.colour()].ink());
            tray.outline(Pen::new(2.0).ink(FAULT), square((x, y), SQUARE));
            let cross = [3.0, 7.0].map(|down| [(x + 17.0, y + down), (x + 21.0, y + 10.0 - down)]);
            tray.segments(Pen::new(0.9).ink(ink.map_or(FAULT, Ink::hex)), cross);
        }
        tray
    }

    /// The tray, and below it a line for each colour with the blocks that are still to lay.
    pub fn tray_and_blocks(&self, view: BoardView<'_>) -> Drawing {
        let (tray, order, style) = (self.tray(view), view.board.order(), Type::new(8.0));
        let names = self.palette.labels().iter().zip(self.palette.names());
        let names = names
            .map(|(label, name)| format!("{label}  {name}"))
            .collect_vec();
        let indent = names
            .iter()
            .map(|name| style.width(name))
            .fold(0.0, f32::max)
            + 6.0;
        let (pitch, top) = (LISTED + 2.0, tray.height + 8.0);
        let list = pitch * order as f32 - 2.0;
        let mut drawing = Drawing::new(tray.width.max(indent + list), top + list);
        drawing.place(&tray, ((drawing.width - tray.width) / 2.0, 0.0), 1.0);
        for (colour, (name, paint)) in names.iter().zip(&self.paints).enumerate() {
            let y = top + pitch * colour as f32;
            drawing.text(style, (0.0, y + 9.0), name);
            let left = (0..order).flat_map(|number| {
                let kind = Block::new(colour, number);
                let laid = view.board.blocks().filter(|at| at.2 == kind).count();
                iter::repeat_n(number + 1, view.blocks.copies(kind).saturating_sub(laid))
            });
            for (nth, number) in left.enumerate() {
                let x = drawing.width - list + pitch * nth as f32;
                drawing.fill(Ink::hex(paint.fill), square((x, y), LISTED));
                drawing.outline(Pen::HAIRLINE, square((x, y), LISTED));
                let centre = (x + LISTED / 2.0, y + LISTED / 2.0);
                drawing.label(style.bold().ink(Ink::hex(paint.ink())), centre, number);
            }
        }
        drawing
    }
}

impl BoardView<'_> {
    /// The board as an SVG picture, whose title says what its labels stand for.
    pub fn svg(&self) -> String {
        let title = self.legend().replace("# ", "").replace('\n', " ");
        let tray = Look::new(self.blocks, None).tray(*self);
        tray.padded(2.0).enlarged(1.5).svg(&title)
    }
}
