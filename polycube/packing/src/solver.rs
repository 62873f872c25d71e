//! Puzzle → the core's tiling → its search → packings.

use std::ops::ControlFlow;
use std::sync::Arc;

use itertools::Itertools;
use polycube_model::{Mark, Packing, PartialPacking, Piece, Placement, Puzzle, Shape, check};
use puzzle_core::Result;
use puzzle_core::grid::Cell;
use puzzle_core::grid::tiling::{Laid, Tile, Tiler, Tiling};
use puzzle_core::search::{Outcome, Runner, Stop, Tally};

use crate::{Goal, Obstacle, obstacle, odd_layers, pockets};

/// What a [`Solver`] is to find. The default is every packing, up to symmetry.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Only the packings that complete this. A player tells turned ones apart, so it is `raw`.
    pub position: Option<PartialPacking>,
    /// Whether turned and mirrored copies count too, which needs no work on symmetry.
    pub raw: bool,
    /// Gives the pieces the costs of this goal.
    pub goal: Option<Goal>,
    /// How the empty cells are treated.
    pub holes: Holes,
    /// Whether the tiling is [simplified](Tiler::simplify). That is quicker for large pieces, but
    /// is not the job that checkpoints and shards hold.
    pub merged: bool,
}

/// How the empty cells are treated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Holes {
    /// As suits the search.
    #[default]
    Free,
    /// Each is an option of the exact cover, and exactly one lies in each of these of the puzzle's
    /// [groups of cells](Puzzle::cell_groups).
    OneAmong(Vec<usize>),
}

/// A puzzle made ready for searching.
///
/// ```
/// use polycube_model::{check, text};
/// use polycube_packing::Solver;
/// use puzzle_core::{input::Source, search::Runner};
///
/// let puzzle = text::parse(&Source::new("", "target 3x2\npiece 2x1 copies 3"))?;
/// let (solver, runner) = (Solver::new(&puzzle)?, Runner::new());
/// let counts = solver.count(&runner)?.value;
/// assert!(counts.raw == 3 && counts.distinct == 2);
/// let first = solver.nth(&runner, 1).value.unwrap();
/// assert!(check::packing(&puzzle, &first).is_ok());
/// # Ok::<(), puzzle_core::Error>(())
/// ```
pub struct Solver {
    pub(crate) puzzle: Arc<Puzzle>,
    pub(crate) setup: Setup,
    pub(crate) tiling: Tiling,
    obstacle: Option<Obstacle>,
}

impl Solver {
    /// Lists the placements and finds the symmetries. It refuses a puzzle that is past a limit.
    pub fn new(puzzle: &Puzzle) -> Result<Self> {
        Self::with(puzzle, Setup::default())
    }

    /// As [`Self::new`], and [merged](Setup::merged) unless the runner keeps a record.
    pub fn for_listing(puzzle: &Puzzle, runner: &Runner) -> Result<Self> {
        let merged = !runner.is_recorded();
        Self::with(
            puzzle,
            Setup {
                merged,
                ..Setup::default()
            },
        )
    }

    /// The solver of the packings that complete `position`.
    pub fn at(puzzle: &Puzzle, position: &PartialPacking) -> Result<Self> {
        let position = Some(position.clone());
        Self::with(
            puzzle,
            Setup {
                position,
                ..Setup::default()
            },
        )
    }

    /// The solver for any set-up.
    pub fn with(puzzle: &Puzzle, setup: Setup) -> Result<Self> {
        let mut tiler = tiler(puzzle, setup.goal)?;
        let places = |cells: &[Cell]| {
            let places = cells.iter().filter_map(|&cell| puzzle.target().place(cell));
            places.collect_vec()
        };
        if let Some(position) = &setup.position {
            check::position(puzzle, position)?;
            let placed = position.placed().placements().iter();
            let given = placed.map(|it| (it.piece, places(&it.cells))).collect_vec();
            tiler.give(
                &given,
                &places(&position.holes().iter().copied().collect_vec()),
            );
        }
        if let Holes::OneAmong(groups) = &setup.holes {
            tiler.place_holes();
            for group in groups.iter().filter_map(|&it| puzzle.cell_groups().get(it)) {
                tiler.one_hole_among(places(&group.cells.iter().map(|it| it.0).collect_vec()));
            }
        }
        let obstacle = obstacle::find(puzzle, &tiler.laid);
        if obstacle.is_some() {
            // A cell and no tile are refuted at once, so such a puzzle needs no path of its own.
            tiler = Tiler::new(&Shape::cuboid(Cell::new(1, 1, 1)), &[], None, |_, _| true)?;
        } else {
            pockets::prune(puzzle, &mut tiler.laid);
            odd_layers::demand(puzzle, &mut tiler);
        }
        if setup.merged {
            tiler.simplify();
        }
        if setup.raw || setup.goal.is_some() || obstacle.is_some() {
            tiler.ignore_symmetry();
        }
        Ok(Self {
            puzzle: puzzle.clone().into(),
            setup,
            tiling: tiler.build()?,
            obstacle,
        })
    }

    /// Its puzzle.
    pub fn puzzle(&self) -> &Arc<Puzzle> {
        &self.puzzle
    }

    /// Its exact cover, with the symmetry.
    pub fn tiling(&self) -> &Tiling {
        &self.tiling
    }

    /// Why there is no solution, if that is plain without a search.
    pub fn obstacle(&self) -> Option<&Obstacle> {
        self.obstacle.as_ref()
    }

    /// Gives `visit` the numbers of the options of one packing of each distinct class, until it
    /// breaks. The order is the same on any thread count, and a quicker one if it `wants_all`. It
    /// says why it stopped, if it did.
    pub fn list_numbers(
        &self,
        runner: &Runner,
        wants_all: bool,
        visit: &mut dyn FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Option<Stop> {
        let search = self.tiling.problem().solver().on(runner);
        let search = if wants_all {
            search.wanting_all()
        } else {
            search
        };
        let mut solutions = search.up_to(self.tiling.symmetry()).solutions();
        let mut distinct = (&mut solutions).filter(|it| self.tiling.is_distinct(it.indices()));
        _ = distinct.try_for_each(|solution| visit(solution.indices()));
        solutions.stop()
    }

    /// The same for the packings themselves, up to `limit` of them.
    pub fn list(
        &self,
        runner: &Runner,
        limit: Option<u64>,
        mut visit: impl FnMut(Packing) -> ControlFlow<()>,
    ) -> Result<Option<Stop>> {
        let mut left = limit.unwrap_or(u64::MAX);
        Ok(self.list_numbers(runner, false, &mut |options| {
            if left > 0 {
                visit(self.decode(options))?;
                left -= 1;
            }
            if left == 0 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        }))
    }

    /// Adds one packing of each distinct class to a tally, on all threads. The runner may shard
    /// it, or keep a checkpoint; `job` tells its files from those of other jobs on this puzzle.
    pub fn fold<T: Tally + Clone + Sync>(
        &self,
        runner: &Runner,
        job: &str,
        empty: T,
        add: impl Fn(&mut T, Packing) + Sync,
    ) -> Result<Outcome<T>> {
        let search = self.tiling.problem().solver().on(runner);
        search
            .up_to(self.tiling.symmetry())
            .fold(job, empty, |tally, solution| {
                if self.tiling.is_distinct(solution.indices()) {
                    add(tally, self.decode(solution.indices()));
                }
            })
    }

    /// The packing in this place, from 1, of the order of [`Self::list`].
    pub fn nth(&self, runner: &Runner, number: u64) -> Outcome<Option<Packing>> {
        let (mut seen, mut packing) = (0, None);
        let stop = self.list_numbers(runner, false, &mut |options| {
            seen += 1;
            packing = (seen == number).then(|| self.decode(options));
            if seen >= number {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        let stop = stop.filter(|_| packing.is_none());
        Outcome::new(packing, stop)
    }

    /// How many options there are.
    pub fn numbers(&self) -> usize {
        self.tiling.problem().options().len()
    }

    /// The piece that an option lays, unless it leaves a cell empty.
    pub fn placement(&self, option: usize) -> Option<Placement> {
        let (laid, cells) = (self.laid(option)?, self.puzzle.target().cells());
        Some(Placement {
            piece: laid.tile,
            cells: laid.places.iter().map(|&place| cells[place]).collect(),
            rotation: laid.motion.transform,
            offset: laid.motion.shift,
        })
    }

    /// The pieces that these options lay.
    pub fn decode(&self, options: &[usize]) -> Packing {
        Packing::new(
            options
                .iter()
                .filter_map(|&it| self.placement(it))
                .collect(),
        )
    }

    pub(crate) fn laid(&self, option: usize) -> Option<&Laid> {
        self.tiling.problem().options()[option].laid()
    }

    /// The option that puts the same piece on the same cells.
    pub(crate) fn option_of(&self, placed: &Placement) -> Option<usize> {
        let cells = self.puzzle.target().cells();
        let is_it = |laid: &Laid| {
            laid.tile == placed.piece && laid.places.iter().map(|&it| &cells[it]).eq(&placed.cells)
        };
        let mut options = self.tiling.problem().options().iter();
        options.position(|choice| choice.laid().is_some_and(is_it))
    }
}

/// Every way to lay each piece, under the puzzle's own rules.
pub(crate) fn tiler(puzzle: &Puzzle, goal: Option<Goal>) -> Result<Tiler> {
    puzzle.validate()?;
    // A fixed piece and its cells of the target get a number that nothing else has.
    let (target, pieces) = (puzzle.target(), puzzle.pieces().iter().zip(1_u16..));
    let mut holders = vec![0; target.len()];
    for (piece, number) in pieces.clone().filter(|(piece, _)| piece.is_fixed()) {
        let places = piece
            .shape()
            .cells()
            .iter()
            .filter_map(|&cell| target.place(cell));
        places.for_each(|place| holders[place] = number);
    }
    let tile = |(piece, number): (&Piece, u16)| {
        let mark = |&mark: &Mark| match piece.is_fixed() {
            true => (Mark::default(), number),
            false => (mark, 0),
        };
        Tile::new(piece.shape().remarked(mark))
            .with_copies(piece.min()..=piece.max())
            .with_freedom(piece.freedom())
            .with_cost(goal.map(|goal| goal.cost(piece)))
    };
    let mut holders = holders.into_iter();
    let region = target.remarked(|&mark| (mark, holders.next().unwrap_or(0)));
    let tiles = pieces.map(tile).collect_vec();
    let mut tiler = Tiler::new(&region, &tiles, puzzle.wrap(), |piece, under| {
        piece.1 == under.1 && puzzle.colours_match(piece.0.colour, under.0.colour)
    })?;
    tiler.allow_holes(|place| target.marks()[place].optional, puzzle.max_holes());
    Ok(tiler)
}
