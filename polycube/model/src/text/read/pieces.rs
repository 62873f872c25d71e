//! The sections that give pieces, and the shape of any section.

use puzzle_core::grid::{Block, Cell, Freedom, Grid};
use puzzle_core::{Error, Result};

use super::Reader;
use crate::Shape;
use crate::puzzle::{MAX_CELLS, MAX_PIECES, shape_fault};
use crate::text::heading::{Words, keyword, unknown_keyword};
use crate::text::piece_line::{self, Attributes};
use crate::text::target_line::check_block;
use crate::text::{drawing, sets};

impl<'a> Reader<'a> {
    pub(super) fn piece(&mut self, start: &'a str, mut words: Words, rows: &[&str]) -> Result<()> {
        let name = piece_line::name(&mut words)?;
        let attributes = Attributes::read(words, self.one_sided)?;
        let (shape, _) = self.shape(start, attributes.sides, [false; 3], rows, false)?;
        if attributes.fixed && shape.grid() != Grid::Cubes {
            return Err(self
                .source
                .error_at(start, "only a piece of cubes can be fixed"));
        }
        self.fixed = self.fixed.or(attributes.fixed.then_some(start));
        let parts = shape.components();
        if parts.len() > 1 && !attributes.loose {
            let message = format!("this piece is drawn in {} loose parts", parts.len());
            return Err(self.source.error_at(start, message).with_help(
                "give each part a `piece` line, or add `loose` if they move as one rigid piece",
            ));
        } else if parts.len() > 1
            && shape.grid().is_round()
            && parts.iter().all(|it| is_straight(&shape, it))
        {
            let message =
                "straight rows of spheres that do not touch can lie in ways that are not tried";
            return Err(self.source.error_at(start, message));
        }
        if attributes.freedom == Freedom::OneSided && shape.size().z > 1 {
            return Err(self
                .source
                .error_at(start, "a one-sided piece is drawn in one layer"));
        }
        self.add(start, name, shape, &attributes)
    }

    pub(super) fn set(&mut self, start: &str, mut words: Words) -> Result<()> {
        let name = words.expect("the name of a set, such as `pentominoes`")?;
        let shapes = |attributes: &Attributes| match attributes.sides {
            Some(_) => Err(Error::new("a set of pieces takes no box")),
            None if attributes.fixed => Err(Error::new("a set of pieces cannot be fixed")),
            None => sets::shapes(&keyword(name), self.colours.grid, attributes.freedom),
        };
        let help =
            "sets are called like pentominoes, hexiamonds, tetrahexes, pentacubes and tetraspheres";
        let attributes = Attributes::read(words, self.one_sided)?;
        let shapes = shapes(&attributes)
            .map_err(|error| self.source.error_at(name, error.message()).with_help(help))?;
        let mut shapes = shapes.into_iter();
        shapes.try_for_each(|shape| self.add(start, None, shape, &attributes))
    }

    /// A piece without a name is called by its number.
    fn add(
        &mut self,
        start: &str,
        name: Option<String>,
        shape: Shape,
        attributes: &Attributes,
    ) -> Result<()> {
        let name = name.unwrap_or_else(|| (self.pieces.len() + 1).to_string());
        self.piece_cells += shape.len();
        self.pieces.push(attributes.piece(name, shape));
        if self.pieces.len() > MAX_PIECES || self.piece_cells > MAX_CELLS {
            let message = format!(
                "past the limit of {MAX_PIECES} kinds of piece, or {MAX_CELLS} cells in them"
            );
            return Err(self.source.error_at(start, message));
        }
        Ok(())
    }

    pub(super) fn shape(
        &self,
        start: &str,
        sides: Option<Cell>,
        wraps: [bool; 3],
        rows: &[&str],
        is_target: bool,
    ) -> Result<(Shape, Vec<char>)> {
        let what = if is_target {
            "the target"
        } else {
            "this piece"
        };
        let (shape, symbols) = match (sides, rows.first()) {
            (Some(sides), None) => {
                let block = Block {
                    grid: self.colours.grid,
                    sides,
                    wraps,
                };
                check_block(block).map_err(|error| self.source.error_at(start, error.message()))?;
                (
                    Shape::plain(block.grid, block.cells().take(MAX_CELLS + 1)),
                    Vec::new(),
                )
            }
            (None, Some(_)) => drawing::read(self.source, rows, &self.colours, is_target)?,
            (Some(_), Some(row)) if !self.colours.could_be_row(row) => {
                return Err(unknown_keyword(self.source, row));
            }
            (Some(_), Some(row)) => {
                return Err(self
                    .source
                    .error_at(row, format!("{what} has both a box and a drawing")));
            }
            (None, None) => {
                let error = self.source.error_at(start, format!("{what} has no shape"));
                return Err(
                    error.with_help("draw it on the next lines, or give a box such as 1x2x4")
                );
            }
        };
        // A drawing of cubes keeps its margins. Elsewhere they depend on which cell comes first.
        let shape = match self.colours.grid {
            Grid::Cubes => shape,
            grid => shape.turned(grid.identity()).1,
        };
        shape_fault(&shape).map_or(Ok((shape, symbols)), |fault| {
            Err(self.source.error_at(start, format!("{what} {fault}")))
        })
    }
}

/// Whether these places of a shape lie on one line.
fn is_straight(shape: &Shape, places: &[usize]) -> bool {
    let step = |place: usize| shape.cells()[place] - shape.cells()[places[0]];
    let along = step(places[places.len() - 1]);
    let is_parallel =
        |to: Cell| (0..3).all(|i| to[i] * along[(i + 1) % 3] == to[(i + 1) % 3] * along[i]);
    places.iter().map(|&place| step(place)).all(is_parallel)
}
