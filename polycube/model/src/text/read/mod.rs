//! From text to a puzzle. A keyword starts a section, and the lines up to the next are its drawing.

mod pieces;

use std::path::Path;

use puzzle_core::grid::{Block, Cell, Grid};
use puzzle_core::input::Source;
use puzzle_core::{Error, Result};

use super::colours::Colours;
use super::heading::{Keyword, Words, heading, is_box, keyword, unknown_keyword};
use super::names::Names;
use super::piece_line;
use super::region::{self, Region};
use super::target_line::{Family, TargetLine};
use super::{comments, fixed};
use crate::puzzle::MAX_CELLS;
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
    let (puzzle, regions) = parse_blank(source)?;
    if !regions.is_empty() {
        let error = Error::new(format!("{} has regions, not pieces", source.name()));
        return Err(error.with_help("`invent --target` cuts pieces from them"));
    }
    Ok(puzzle)
}

/// Reads a file that may have regions, for pieces that are yet to be invented.
pub fn parse_blank(source: &Source) -> Result<(Puzzle, Vec<Region>)> {
    let (puzzle, regions, word, line) = read(source)?;
    if line.growth != Cell::ORIGIN {
        let error = source.error_at(word, "this target grows with N, so it is no single puzzle");
        return Err(error.with_help("`sequence` takes such a file; or put a number for N"));
    }
    Ok((puzzle, regions))
}

/// Reads a file whose target grows with N.
pub fn parse_family(source: &Source) -> Result<Family> {
    let (first, _, word, line) = read(source)?;
    let Some(sides) = line.sides.filter(|_| line.growth != Cell::ORIGIN) else {
        let error = source.error_at(word, "this target does not grow");
        return Err(error.with_help("write N for a side, as in `target Nx4` or `target NxN`"));
    };
    let block = Block {
        grid: first.grid(),
        sides,
        wraps: line.wraps,
    };
    Ok(Family {
        first,
        block,
        growth: line.growth,
    })
}

/// The puzzle, with its regions, and the first word and the rest of its `target` line.
fn read(source: &Source) -> Result<(Puzzle, Vec<Region>, &str, TargetLine)> {
    let mut reader = Reader::new(source)?;
    reader.wall_in()?;
    let Some((start, line, target, symbols)) = reader.target.take() else {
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
    let (words, grid) = (Words::new(source, ""), reader.colours.grid);
    let puzzle = reader.colours.paint(puzzle.with_max_holes(holes), &words)?;
    let puzzle = reader.names.give(puzzle, &symbols, &words)?;
    let block = line.sides.map(|sides| Block {
        grid,
        sides,
        wraps: line.wraps,
    });
    Ok((
        block.into_iter().fold(puzzle, Puzzle::with_wrap),
        reader.regions,
        start,
        line,
    ))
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
    names: Names<'a>,
    /// With its first word and its line, and the symbol at each place of a drawing.
    target: Option<(&'a str, TargetLine, Shape, Vec<char>)>,
    holes: Option<(&'a str, usize)>,
    pieces: Vec<Piece>,
    piece_cells: usize,
    /// The first word of the line of a fixed piece.
    fixed: Option<&'a str>,
    regions: Vec<Region>,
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
            names: Names::default(),
            target: None,
            holes: None,
            pieces: Vec::new(),
            piece_cells: 0,
            fixed: None,
            regions: Vec::new(),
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
                Keyword::Cells => reader.names.declare(&mut words, &mut reader.colours)?,
                Keyword::Skip => reader.names.skip(&mut words)?,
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
            if matches!(keyword, Keyword::Target | Keyword::Piece | Keyword::Region) {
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
            Keyword::Grid
            | Keyword::Colour
            | Keyword::Cells
            | Keyword::Skip
            | Keyword::OneSided => false,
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
                let line = TargetLine::read(words)?;
                if line.sides.is_none() && line.wraps.contains(&true) {
                    return Err(self
                        .source
                        .error_at(word, "only a box can wrap, such as `target 6x4 torus`"));
                }
                let (shape, symbols) = self.shape(word, line.sides, line.wraps, rows, true)?;
                let shape = shape.remarked(|it| Mark::new(it.colour, it.optional || line.optional));
                self.target.replace((word, line, shape, symbols)).is_some()
            }
            Keyword::Piece => return self.piece(word, words, rows),
            Keyword::Region => return self.region(word, words, rows),
            Keyword::Pieces => return self.set(word, words),
        };
        match is_repeat {
            true => Err(self
                .source
                .error_at(word, format!("a file has one `{word}` line"))),
            false => Ok(()),
        }
    }

    /// Puts the target inside the fixed pieces, if there are any, and adds their cells to it.
    fn wall_in(&mut self) -> Result<()> {
        let Some(word) = self.fixed else {
            return Ok(());
        };
        let at = |error: Error| {
            let placed = self.source.error_at(word, error.message());
            error.help().into_iter().fold(placed, Error::with_help)
        };
        let walls = fixed::walls(&self.pieces).map_err(at)?;
        let (start, line, space, symbols) = match self.target.take() {
            Some(target) => target,
            None => (
                word,
                TargetLine::default(),
                fixed::inside(&walls).map_err(at)?,
                Vec::new(),
            ),
        };
        if line.growth != Cell::ORIGIN || line.wraps.contains(&true) {
            return Err(at(Error::new(
                "a target that grows or wraps has no fixed pieces",
            )));
        }
        let shift = fixed::shift_into(&space, &walls).map_err(at)?;
        let identity = Grid::Cubes.identity();
        for region in &mut self.regions {
            region.shape = region.shape.moved(identity, shift);
        }
        let space = space.moved(identity, shift);
        let cells = space.iter().chain(walls.iter());
        let target = Shape::marked(Grid::Cubes, cells.map(|(cell, &mark)| (cell, mark)));
        let symbol = |&cell: &Cell| space.place(cell).and_then(|place| symbols.get(place));
        let symbols = target
            .cells()
            .iter()
            .map(|cell| *symbol(cell).unwrap_or(&'#'));
        let symbols = symbols.collect();
        self.target = Some((start, line, target, symbols));
        Ok(())
    }

    fn region(&mut self, start: &str, mut words: Words, rows: &[&str]) -> Result<()> {
        let is_at = words.peek().is_some_and(|word| keyword(word) == "at");
        let name = if is_at {
            None
        } else {
            piece_line::name(&mut words)?
        };
        let (sides, corner) = region::read(words)?;
        let (shape, _) = self.shape(start, sides, [false; 3], rows, true)?;
        self.piece_cells += shape.len();
        if self.piece_cells > MAX_CELLS {
            let message = format!("the regions are past the limit of {MAX_CELLS} cells");
            return Err(self.source.error_at(start, message));
        } else if shape.grid() != Grid::Cubes {
            return Err(self.source.error_at(start, "regions are only for cubes"));
        }
        let (name, shape) = (
            name.filter(|name| !is_box(name)),
            shape.moved(Grid::Cubes.identity(), corner),
        );
        self.regions.push(Region { name, shape });
        Ok(())
    }
}
