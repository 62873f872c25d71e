//! What is to be cut: the cells of the target by number, and who may have each.

use std::ops::RangeInclusive;

use itertools::Itertools;
use polycube_model::render::Printable;
use polycube_model::text::Region;
use polycube_model::{Mark, Packing, Piece, Puzzle, Shape};
use puzzle_core::grid::{Cell, Grid, Motion};
use puzzle_core::{Error, ErrorKind, Result};

use super::Wishes;

/// The most pieces, with the fixed ones.
pub const MAX_PIECES: usize = 16;
/// The longest side of a target.
pub const MAX_SIDE: i32 = 16;

/// The owner of an empty cell.
pub(super) const HOLE: u8 = MAX_PIECES as u8;
/// The least size of a piece, in hundredths of the mean, unless another is asked for.
const LEAST_SHARE: usize = 44;

pub(super) struct Blank {
    /// The target, with the cells that may stay empty marked, and the fixed pieces.
    pub puzzle: Puzzle,
    /// From the corner of the target.
    pub cells: Vec<[i32; 3]>,
    pub sides: [i32; 3],
    /// Where there is none, the cell itself.
    pub neighbours: Vec<[u16; 6]>,
    /// For each cell, a bit for each piece that may have it, and one for [`HOLE`].
    pub allowed: Vec<u32>,
    /// The cells that have a choice.
    pub open: Vec<u16>,
    /// Those of the pieces to be cut. The fixed ones are numbered after them.
    pub names: Vec<String>,
    pub sizes: RangeInclusive<usize>,
    pub holes: RangeInclusive<usize>,
}

fn refuse<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::new(message))
}

impl Blank {
    pub fn new(
        puzzle: &Puzzle,
        regions: &[Region],
        start: Option<(&Puzzle, &Packing)>,
        wishes: &Wishes,
    ) -> Result<Self> {
        let fixed = puzzle.pieces().iter().filter(|piece| piece.is_fixed());
        let puzzle = puzzle.with_parts(puzzle.target().clone(), fixed.cloned().collect());
        let (puzzle, holes) = with_holes(puzzle, wishes.holes.clone())?;
        let started = start.map(|(puzzle, packing)| loose_cells(puzzle, packing));
        let names = names(regions, started.as_ref().map(Vec::len), wishes.pieces)?;
        let (target, count) = (puzzle.target(), names.len());
        check_limits(&puzzle, count)?;
        let fixed_cells: usize = puzzle.pieces().iter().map(|it| it.shape().len()).sum();

        let pieces = if regions.is_empty() {
            (1 << count) - 1
        } else {
            0
        };
        if wishes.also.iter().any(|other| other.grid() != Grid::Cubes) {
            return refuse("another target is not on the grid of cubes");
        } else if let Some(other) = wishes.also.iter().find(|other| {
            let needed = other.marks().iter().filter(|mark| !mark.optional).count();
            needed + holes.start() > target.len()
                || other.len() + holes.end() < target.len() - fixed_cells
        }) {
            let sizes = (target.len() - fixed_cells, other.len());
            return refuse(format!(
                "targets of {} and {} cells cannot take the same pieces",
                sizes.0, sizes.1
            ));
        }
        let marks = target.marks().iter();
        let hole = |mark: &Mark| u32::from(mark.optional && *holes.end() > 0) << HOLE;
        let mut allowed = Vec::from_iter(marks.map(|mark| pieces | hole(mark)));
        for (piece, region) in regions.iter().enumerate() {
            for &cell in region.shape.cells() {
                let Some(place) = target.place(cell) else {
                    let name = Printable(&names[piece]);
                    return refuse(format!("region {name} leaves the target at {cell}"));
                };
                allowed[place] |= 1 << piece;
            }
        }
        for (piece, fixed) in (count..).zip(puzzle.pieces()) {
            let places = fixed
                .shape()
                .cells()
                .iter()
                .filter_map(|&cell| target.place(cell));
            places.for_each(|place| allowed[place] = 1 << piece);
        }
        if let Some(place) = allowed.iter().position(|&owners| owners == 0) {
            return refuse(format!("no region has the cell {}", target.cells()[place]));
        }

        let room = allowed
            .iter()
            .filter(|&&it| it & ((1 << count) - 1) != 0)
            .count();
        let filled = room.saturating_sub(*holes.end())..=room.saturating_sub(*holes.start());
        let usual = (LEAST_SHARE * filled.end()).div_ceil(100 * count);
        let smallest = started.iter().flatten().map(|cells| cells.len()).min();
        let most = wishes.max_size.unwrap_or(room);
        let least = (wishes.min_size).unwrap_or(usual.min(smallest.unwrap_or(usual)).min(most));
        let sizes = least.max(1)..=most;
        let [least, most] = [sizes.start(), sizes.end()].map(|size| size.saturating_mul(count));
        if sizes.is_empty() || least > *filled.end() || most < *filled.start() {
            let (least, most) = sizes.into_inner();
            return refuse(format!(
                "{room} cells cannot be cut into {count} pieces of {least} to {most} cells"
            ));
        }
        let adjacent = |place| {
            let mut others = target.adjacent(place);
            std::array::from_fn(|_| others.next().unwrap_or(place) as u16)
        };
        let open = allowed.iter().positions(|owners| owners.count_ones() > 1);
        let corner = target.corner();
        Ok(Self {
            cells: Vec::from_iter(target.cells().iter().map(|&cell| (cell - corner).into())),
            sides: target.size().into(),
            neighbours: (0..target.len()).map(adjacent).collect(),
            open: open.map(|place| place as u16).collect(),
            allowed,
            names,
            sizes,
            holes,
            puzzle,
        })
    }

    /// How many pieces there are, with the fixed ones.
    pub fn pieces(&self) -> usize {
        self.names.len() + self.puzzle.pieces().len()
    }

    pub fn is_solid(&self) -> bool {
        *self.holes.end() == 0 && self.cells.len() as i32 == self.sides.iter().product::<i32>()
    }

    /// The owner of each cell in a packing, turned so that each piece is in a region of its own.
    pub fn owners_of(&self, puzzle: &Puzzle, packing: &Packing) -> Result<Vec<u8>> {
        let (target, pieces) = (self.puzzle.target(), loose_cells(puzzle, packing));
        let shift = target.corner() - puzzle.target().corner();
        let fit = |motion: Motion| {
            let fallback = |&owners: &u32| owners.ilog2() as u8;
            let mut owners = Vec::from_iter(self.allowed.iter().map(fallback));
            let mut unused = (1_u32 << self.names.len()) - 1;
            for cells in &pieces {
                let places = cells
                    .iter()
                    .map(|&cell| target.place(motion.apply(cell + shift)));
                let places: Vec<usize> = places.collect::<Option<_>>()?;
                let homes = places
                    .iter()
                    .fold(unused, |homes, &at| homes & self.allowed[at]);
                let piece = (homes != 0).then(|| homes.trailing_zeros())?;
                unused &= !(1 << piece);
                places.into_iter().for_each(|at| owners[at] = piece as u8);
            }
            Some(owners)
        };
        let owners = target.symmetries().into_iter().find_map(fit);
        owners.ok_or_else(|| Error::new("the puzzle to start from does not fit the target"))
    }

    /// The puzzle that a cut makes, for this target or another.
    pub fn puzzle(&self, owners: &[u8], other: Option<&Shape>) -> Puzzle {
        let target = self.puzzle.target();
        let cut = self.names.iter().zip(0..).map(|(name, piece)| {
            let own = target
                .cells()
                .iter()
                .zip(owners)
                .filter(|it| *it.1 == piece);
            let shape = Shape::plain(Grid::Cubes, own.map(|(&cell, _)| cell));
            Piece::new(name, shape.turned(Grid::Cubes.identity()).1)
        });
        match other {
            Some(other) => Puzzle::new("", other.clone(), cut.collect()),
            None => {
                let pieces = cut.chain(self.puzzle.pieces().iter().cloned());
                self.puzzle.with_parts(target.clone(), pieces.collect())
            }
        }
    }
}

/// The cells of each placed piece that is not fixed.
fn loose_cells<'a>(puzzle: &Puzzle, packing: &'a Packing) -> Vec<&'a [Cell]> {
    let placed = packing.placements().iter();
    let loose = placed.filter(|placed| !puzzle.pieces()[placed.piece].is_fixed());
    loose.map(|placed| &placed.cells[..]).collect()
}

fn names(regions: &[Region], started: Option<usize>, asked: Option<usize>) -> Result<Vec<String>> {
    let regional = Some(regions.len()).filter(|&count| count > 0);
    let count = match [asked, regional, started]
        .into_iter()
        .flatten()
        .dedup()
        .collect_vec()[..]
    {
        [] => {
            let error = Error::new("the number of pieces is not given");
            return Err(error.with_help("give --pieces, or a target with regions"));
        }
        [count] => count,
        [a, b, ..] => return refuse(format!("there cannot be both {a} pieces and {b}")),
    };
    let name = |(piece, letter): (usize, char)| {
        let given = regions.get(piece).and_then(|region| region.name.clone());
        given.unwrap_or(letter.into())
    };
    Ok((0..count).zip('A'..='Z').map(name).collect())
}

fn check_limits(puzzle: &Puzzle, count: usize) -> Result<()> {
    let all = count + puzzle.pieces().len();
    let limit = |message: String| Err(Error::new(message).with_kind(ErrorKind::Limit));
    if puzzle.grid() != Grid::Cubes || puzzle.wrap().is_some() {
        refuse("only a target of cubes that does not wrap can be cut")
    } else if count == 0 || all < 2 {
        refuse("a puzzle needs at least two pieces")
    } else if all > MAX_PIECES {
        limit(format!("an invention has at most {MAX_PIECES} pieces"))
    } else if (0..3).any(|axis| puzzle.target().size()[axis] > MAX_SIDE) {
        limit(format!(
            "a target to cut has at most {MAX_SIDE} cells a side"
        ))
    } else {
        Ok(())
    }
}

/// Marks where holes may be. A solver cannot know where one is hidden, so all such cells are
/// optional, and the solution has to be unique whichever of them stay empty.
fn with_holes(
    mut puzzle: Puzzle,
    asked: Option<RangeInclusive<usize>>,
) -> Result<(Puzzle, RangeInclusive<usize>)> {
    if puzzle.optional_cells() == 0 && asked.as_ref().is_some_and(|holes| *holes.end() > 0) {
        let target = puzzle.target();
        let is_fixed = |cell| {
            puzzle
                .pieces()
                .iter()
                .any(|it| it.shape().get(cell).is_some())
        };
        let marked = target.iter().enumerate().map(|(place, (cell, mark))| {
            let is_hidden = target.adjacent(place).count() == 6 && !is_fixed(cell);
            (cell, Mark::new(mark.colour, is_hidden))
        });
        puzzle = puzzle.with_parts(
            Shape::marked(target.grid(), marked),
            puzzle.pieces().to_vec(),
        );
    }
    let room = puzzle.optional_cells();
    let (least, most) = asked
        .unwrap_or(0..=puzzle.max_holes().unwrap_or(room))
        .into_inner();
    if least > room {
        let error = Error::new(format!("the target has room for {room} holes, not {least}"));
        return Err(error.with_help("draw the cells that may stay empty as `+`"));
    }
    Ok((puzzle.with_max_holes(None), least..=most.min(room)))
}
