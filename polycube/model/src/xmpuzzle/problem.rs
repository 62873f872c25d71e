//! From a file's elements to a puzzle.

use std::path::Path;

use itertools::{Itertools, iproduct};
use puzzle_core::grid::Grid;
use puzzle_core::input::Source;
use puzzle_core::{Error, Result};

use super::element::{self, Element, Node};
use super::grids::GRIDS;
use super::{container, saved, voxel};
use crate::puzzle::{Group, MAX_CELLS, MAX_COLOURS, MAX_PIECES};
use crate::{Packing, Piece, Puzzle, Shape};

/// Entries may repeat a shape, so the file's size alone does not bound their cells.
const MAX_TEXT_READ: usize = 100 * MAX_CELLS;

/// A parsed file, with its problems counted from 1.
///
/// ```
/// let file = polycube_model::xmpuzzle::File::parse("empty.xmpuzzle", br#"<puzzle version="2"/>"#)?;
/// assert_eq!(file.problem_count(), 0);
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Debug)]
pub struct File {
    source: Source,
    root: Element,
    grid: Grid,
}

impl File {
    /// Reads plain or compressed XML. `name` is for messages.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        let source = container::unpack(name, bytes)?;
        let mut file = Self {
            grid: Grid::Cubes,
            root: element::parse(&source)?,
            source,
        };
        let version: u32 = file.root().required("version")?;
        if !(1..=2).contains(&version) {
            return Err(file.root().error(format_args!(
                "version {version} is unknown; 1 and 2 can be read"
            )));
        }
        let mut grid = Grid::Cubes;
        for node in file.root().children("gridType") {
            let known = GRIDS.get(node.required::<usize>("type")?);
            grid = *known.ok_or_else(|| {
                node.error("this grid is of an unknown kind; types 0 to 4 can be read")
            })?;
        }
        file.grid = grid;
        file.root()
            .items("shapes", "voxel")
            .try_for_each(|shape| voxel::scan(shape, |_, _| {}))?;
        Ok(file)
    }

    /// How many problems it has.
    pub fn problem_count(&self) -> usize {
        self.root().items("problems", "problem").count()
    }

    /// One of its problems. A shape without a label is named as in BurrTools: `S1`, `S2`, ...
    pub fn puzzle(&self, number: usize) -> Result<Puzzle> {
        let problem = self.problem(number)?;
        let shapes = self.shapes();
        let target = target(problem, &shapes, self.grid)?;
        let pieces = pieces(problem, &shapes, self.grid)?;
        let volume_is_open = pieces.iter().any(|piece| piece.min() < piece.max());
        let max_holes = problem
            .number::<u32>("maxHoles")?
            .filter(|_| volume_is_open);
        let all_shapes = pieces.iter().map(Piece::shape).chain([&target]);
        let colours = all_shapes.flat_map(Shape::marks).map(|mark| mark.colour);
        let highest_colour = colours.max().unwrap_or(0);

        let stem = Path::new(self.source.name())
            .file_stem()
            .unwrap_or_default();
        let name = problem
            .attribute("name")
            .filter(|name| !name.trim().is_empty())
            .unwrap_or_else(|| stem.display().to_string());
        let puzzle = Puzzle::new(name, target, pieces)
            .with_comment(self.root().children("comment").map(Node::text).join("\n"))
            .with_max_holes(max_holes.map(|holes| holes as usize));
        self.add_colours(puzzle, problem, highest_colour)
    }

    /// The assemblies that are stored with a problem, each checked against it.
    pub fn saved(&self, number: usize) -> Result<Vec<Packing>> {
        let (problem, shapes, puzzle) =
            (self.problem(number)?, self.shapes(), self.puzzle(number)?);
        if self.grid != Grid::Cubes {
            return Err(problem.error("stored assemblies are read only on the grid of cubes"));
        }
        let hotspots = problem
            .items("shapes", "shape")
            .map(|entry| saved::hotspot(shape_of(entry, &shapes)?.1));
        let hotspots: Vec<_> = hotspots.try_collect()?;
        let solutions = problem.items("solutions", "solution");
        let assemblies = solutions.flat_map(|solution| solution.children("assembly"));
        assemblies
            .map(|assembly| saved::read(assembly, &puzzle, &hotspots))
            .collect()
    }

    fn root(&self) -> Node<'_> {
        Node {
            source: &self.source,
            element: &self.root,
        }
    }

    fn shapes(&self) -> Vec<Node<'_>> {
        self.root().items("shapes", "voxel").collect()
    }

    fn problem(&self, number: usize) -> Result<Node<'_>> {
        let mut problems = self.root().items("problems", "problem");
        let name = self.source.name();
        number
            .checked_sub(1)
            .and_then(|index| problems.nth(index))
            .ok_or_else(|| match self.problem_count() {
                0 => Error::new(format!("{name} has no problem to solve"))
                    .with_help("add one on the Puzzle tab of BurrTools"),
                1 => Error::new(format!("{name} has no problem {number}, only problem 1")),
                count => Error::new(format!("{name} has no problem {number}, only 1 to {count}")),
            })
    }

    fn add_colours(&self, puzzle: Puzzle, problem: Node<'_>, highest: u8) -> Result<Puzzle> {
        let mut palette = Vec::new();
        for colour in self.root().items("colors", "color") {
            if palette.len() == MAX_COLOURS {
                return Err(colour.error(format_args!("the limit is {MAX_COLOURS} colours")));
            }
            palette.push([
                colour.required("red")?,
                colour.required("green")?,
                colour.required("blue")?,
            ]);
        }
        if palette.is_empty() {
            // Everything matches, yet the numbers on the cells still tell orientations apart.
            let greys = vec![[128; 3]; highest.into()];
            return Ok(puzzle.with_colours(greys, iproduct!(1..=highest, 1..=highest)));
        }
        if usize::from(highest) > palette.len() {
            let defined = palette.len();
            return Err(problem.error(format_args!(
                "a shape of this problem has colour {highest}, but the file defines {defined}"
            )));
        }
        let mut pairs = Vec::new();
        for pair in problem.items("bitmap", "pair") {
            let sides: [usize; 2] = [pair.required("piece")?, pair.required("result")?];
            // A pair of colours that do not exist applies to no cell.
            if sides.iter().all(|&side| side < palette.len()) {
                pairs.push((sides[0] as u8 + 1, sides[1] as u8 + 1));
            }
        }
        Ok(puzzle.with_colours(palette, pairs))
    }
}

fn shape_of<'a>(entry: Node<'_>, shapes: &[Node<'a>]) -> Result<(usize, Node<'a>)> {
    let (id, count) = (entry.required("id")?, shapes.len());
    let missing = || {
        entry.error(format_args!(
            "there is no shape {id}: the file has {count}, numbered from 0"
        ))
    };
    Ok((id, *shapes.get(id).ok_or_else(missing)?))
}

fn target(problem: Node<'_>, shapes: &[Node<'_>], grid: Grid) -> Result<Shape> {
    let result = problem.children("result").last();
    let id = result
        .map(|result| result.required::<usize>("id"))
        .transpose()?;
    let Some(&node) = id.and_then(|id| shapes.get(id)) else {
        let error = result
            .unwrap_or(problem)
            .error("this problem has no target shape");
        return Err(error.with_help("choose one with Set Result in BurrTools"));
    };
    let target = voxel::read(node, grid)?;
    if target.is_empty() {
        return Err(node.error("the target has no cells"));
    }
    Ok(target)
}

fn pieces(problem: Node<'_>, shapes: &[Node<'_>], grid: Grid) -> Result<Vec<Piece>> {
    let mut pieces = Vec::new();
    let mut text_read = 0;
    for entry in problem.items("shapes", "shape") {
        let (id, node) = shape_of(entry, shapes)?;
        text_read += node.size();
        if pieces.len() == MAX_PIECES || text_read > MAX_TEXT_READ {
            return Err(entry.error(format_args!(
                "the limit is {MAX_PIECES} kinds of piece, drawn in {MAX_TEXT_READ} characters"
            )));
        }
        let name = node
            .attribute("name")
            .unwrap_or_else(|| format!("S{}", id + 1));
        let piece = Piece::new(name, voxel::read(node, grid)?);
        if piece.shape().is_empty() {
            return Err(node.error("this piece has no filled cells"));
        }
        if piece.shape().marks().iter().any(|mark| mark.optional) {
            let error =
                node.error("this piece has a variable cell, `+`, which only a target can have");
            return Err(error.with_help("in BurrTools, make each cell of the piece fixed or empty"));
        }
        let (min, max) = copies(entry)?;
        let weight = node.number("weight")?.unwrap_or(1);
        pieces.push(
            piece
                .with_copies(min..=max)
                .with_groups(groups(entry, max)?)
                .with_weight(weight),
        );
    }
    if pieces.is_empty() {
        return Err(problem.error("this problem has no pieces"));
    }
    Ok(pieces)
}

fn copies(entry: Node<'_>) -> Result<(u32, u32)> {
    match (
        entry.number("count")?,
        entry.number("min")?,
        entry.number("max")?,
    ) {
        (Some(count), ..) => Ok((count, count)),
        (None, None, None) => Ok((1, 1)),
        (None, Some(min), Some(max)) if min <= max => Ok((min, max)),
        (None, Some(_), Some(_)) => Err(entry.error("`min` is greater than `max`")),
        _ => Err(entry.error("a range of copies needs both `min` and `max`")),
    }
}

fn groups(entry: Node<'_>, copies: u32) -> Result<Vec<Group>> {
    let listed = |group: Node<'_>| {
        Ok(Group::new(
            group.required("group")?,
            group.required("count")?,
        ))
    };
    let mut groups = match entry.number("group")? {
        Some(id) if id > 0 => vec![Group::new(id, copies)],
        _ => entry.children("group").map(listed).collect::<Result<_>>()?,
    };
    groups.retain(|group| group.id > 0 && group.copies > 0);
    Ok(groups)
}
