//! From text to a puzzle. A keyword starts a section, and the lines up to the next are its drawing.

use std::path::Path;

use puzzle_core::grid::{Cell, Grid};
use puzzle_core::input::Source;
use puzzle_core::{Error, Result};

use super::colours::Colours;
use super::heading::{Keyword, Words, heading, keyword, unknown_keyword};
use super::piece_line::{self, Attributes};
use super::{comments, drawing, sets};
use crate::puzzle::{MAX_CELLS, MAX_PIECES, shape_fault};
use crate::{Mark, Piece, Puzzle, Shape};

/// Reads a puzzle. Without a `puzzle` line, it is named after its file.
///
/// ```
/// use puzzle_core::input::Source;
/// let text = "target 3x2\npiece corner copies 2\n##\n#.\n";
/// let puzzle = polycube_model::text::parse(&Source::new("corners.txt", text))?;
/// assert_eq!((puzzle.name(), puzzle.pieces()[0].max()), ("corners", 2));
/// # Ok::<(), puzzle_core::Error>(())
/// ```
pub fn parse(source: &Source) -> Result<Puzzle> {
    let mut reader = Reader::new(source)?;
    let Some(target) = reader.target.take() else {
        let error = Error::new(format!("{} has no target", source.name()));
        return Err(error.with_help("add a line such as `target 3x3x3`"));
    };
    let has_optional = target.marks().iter().any(|mark| mark.optional);
    if let (Some((word, 1..)), false) = (reader.holes, has_optional) {
        let error = source.error_at(word, "the target has no cell that may stay empty");
        return Err(
            error.with_help("draw such cells as `+`, or add `optional` to the `target` line")
        );
    }
    let holes = reader.holes.map(|(_, most)| most);
    let stem = Path::new(source.name())
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let name = reader.name.unwrap_or_else(|| stem.into_owned());
    let puzzle = Puzzle::new(name, target, reader.pieces).with_comment(reader.notes.join("\n"));
    reader
        .colours
        .paint(puzzle.with_max_holes(holes), &Words::new(source, ""))
}

/// The grid that the file names, or cubes.
fn grid(source: &Source) -> Result<Grid> {
    let headings = source
        .text()
        .lines()
        .filter_map(|line| heading(source, line));
    let mut lines = headings.filter(|(keyword, ..)| *keyword == Keyword::Grid);
    let Some((_, _, mut words)) = lines.next() else {
        return Ok(Grid::Cubes);
    };
    if let Some((_, word, _)) = lines.next() {
        return Err(source.error_at(word, format!("a file has one `{word}` line")));
    }
    let name = words.expect("the name of a grid, such as `triangles`")?;
    let grid = keyword(name)
        .parse()
        .map_err(|error: Error| source.error_at(name, error.to_string()))?;
    words.end().map(|()| grid)
}

struct Reader<'a> {
    source: &'a Source,
    colours: Colours<'a>,
    one_sided: bool,
    name: Option<String>,
    notes: Vec<String>,
    target: Option<Shape>,
    holes: Option<(&'a str, usize)>,
    pieces: Vec<Piece>,
    piece_cells: usize,
}

impl<'a> Reader<'a> {
    /// Reads the lines that apply to the whole file, wherever they stand, and then the rest.
    fn new(source: &'a Source) -> Result<Self> {
        let mut reader = Self {
            source,
            colours: Colours::default(),
            one_sided: false,
            name: None,
            notes: Vec::new(),
            target: None,
            holes: None,
            pieces: Vec::new(),
            piece_cells: 0,
        };
        reader.colours.grid = grid(source)?;
        let mut has_piece = false;
        for (keyword, word, mut words) in source
            .text()
            .lines()
            .filter_map(|line| heading(source, line))
        {
            match keyword {
                Keyword::Colour => reader.colours.declare(&mut words)?,
                Keyword::Piece | Keyword::Pieces => has_piece = true,
                Keyword::OneSided if has_piece => {
                    let error = source.error_at(word, "this could mean one piece or all of them");
                    return Err(
                        error.with_help("put it on a `piece` line, or above the first piece")
                    );
                }
                Keyword::OneSided => reader.one_sided = words.end().map(|()| true)?,
                _ => {}
            }
        }
        let mut lines = source.text().lines().peekable();
        while let Some(line) = lines.next() {
            let Some((keyword, word, words)) = heading(source, line) else {
                match comments::strip(line, &reader.colours).filter(|line| !line.trim().is_empty())
                {
                    Some(row) if reader.colours.could_be_row(row) => {
                        return Err(source
                            .error_at(row, "a drawing needs a `piece` or `target` line above it"));
                    }
                    Some(line) => return Err(unknown_keyword(source, line)),
                    None => continue,
                }
            };
            let mut rows = Vec::new();
            if matches!(keyword, Keyword::Target | Keyword::Piece) {
                let section =
                    std::iter::from_fn(|| lines.next_if(|line| heading(source, line).is_none()));
                let section: Vec<&str> = section.collect();
                for line in &section {
                    comments::refuse_doubtful(source, line, &reader.colours)?;
                }
                comments::refuse_between_rows(source, &section, &reader.colours)?;
                let uncommented = section
                    .into_iter()
                    .filter_map(|line| comments::strip(line, &reader.colours));
                rows.extend(uncommented.skip_while(|line| line.trim().is_empty()));
                while rows.pop_if(|line| line.trim().is_empty()).is_some() {}
            }
            reader.section(keyword, word, words, &rows)?;
        }
        Ok(reader)
    }

    fn section(
        &mut self,
        keyword: Keyword,
        word: &'a str,
        mut words: Words<'a>,
        rows: &[&str],
    ) -> Result<()> {
        let is_repeat = match keyword {
            Keyword::Grid | Keyword::Colour | Keyword::OneSided => false,
            Keyword::Puzzle => self.name.replace(words.text()).is_some(),
            Keyword::Note => {
                self.notes.push(words.text());
                false
            }
            Keyword::Holes => {
                let most = words.expect("the most cells that may stay empty")?;
                words.end()?;
                self.holes.replace((word, words.number(most)?)).is_some()
            }
            Keyword::Target => {
                let target = self.target(word, words, rows)?;
                self.target.replace(target).is_some()
            }
            Keyword::Piece => return self.piece(word, words, rows),
            Keyword::Pieces => return self.set(word, words),
        };
        match is_repeat {
            true => Err(self
                .source
                .error_at(word, format!("a file has one `{word}` line"))),
            false => Ok(()),
        }
    }

    fn target(&self, start: &str, mut words: Words, rows: &[&str]) -> Result<Shape> {
        let (mut sides, mut optional) = (None, false);
        while let Some(word) = words.next() {
            match words.sides(word)? {
                Some(given) if sides.is_none() => sides = Some(given),
                _ if keyword(word) == "optional" => optional = true,
                _ => {
                    let error = words.error(word, "expected one box such as 3x3x3, or `optional`");
                    return Err(error
                        .with_help("a box has no spaces in it, and a title goes after `puzzle`"));
                }
            }
        }
        let shape = self.shape(start, sides, rows, true)?;
        Ok(shape.remarked(|mark| Mark::new(mark.colour, mark.optional || optional)))
    }

    fn piece(&mut self, start: &str, mut words: Words, rows: &[&str]) -> Result<()> {
        let name = piece_line::name(&mut words)?;
        let attributes = Attributes::read(words, self.one_sided)?;
        let shape = self.shape(start, attributes.sides, rows, false)?;
        if attributes.one_sided && shape.size().z > 1 {
            return Err(self
                .source
                .error_at(start, "a one-sided piece is drawn in one layer"));
        }
        self.add(start, name, shape, &attributes)
    }

    fn set(&mut self, start: &str, mut words: Words) -> Result<()> {
        let name = words.expect("the name of a set, such as `pentominoes`")?;
        let shapes = |attributes: &Attributes| match attributes.sides {
            Some(_) => Err(Error::new("a set of pieces takes no box")),
            None => sets::shapes(&keyword(name), self.colours.grid, attributes.one_sided),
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

    fn shape(
        &self,
        start: &str,
        sides: Option<Cell>,
        rows: &[&str],
        is_target: bool,
    ) -> Result<Shape> {
        let what = if is_target {
            "the target"
        } else {
            "this piece"
        };
        let shape = match (sides, rows.first()) {
            (Some(sides), None) if sides.z > 1 && self.colours.grid.is_flat() => {
                let message = format!("the grid of {} has only one layer", self.colours.grid);
                return Err(self.source.error_at(start, message));
            }
            (Some(sides), None) => {
                let grid = self.colours.grid;
                Shape::plain(grid, drawing::block(grid, sides).take(MAX_CELLS + 1))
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
        shape_fault(&shape).map_or(Ok(shape), |fault| {
            Err(self.source.error_at(start, format!("{what} {fault}")))
        })
    }
}
