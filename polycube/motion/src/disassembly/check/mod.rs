//! Replays a plan cell by cell. It knows only the rules, and shares nothing with the search.

mod floor;
mod rays;
mod turns;

use hashbrown::HashMap;
use itertools::Itertools;
use puzzle_core::grid::{Cell, Grid};
use puzzle_core::{Error, Result};

use super::{Assembly, Direction, Motion, Move, Plan};
use floor::Floor;
use rays::Rays;

/// Checks that no move of the plan meets another piece, and that it leaves only single pieces and
/// groups that may stay together.
///
/// ```
/// use polycube_motion::disassembly::{Assembly, Disassembler, Verdict, check};
/// let apart = Assembly::new([vec![[1, 0, 0]], vec![[0, 0, 0]]]);
/// let Verdict::Apart(plan) = Disassembler::new().take_apart(&apart, &|| false) else { panic!() };
/// let swapped = Assembly::new([vec![[0, 0, 0]], vec![[1, 0, 0]]]);
/// assert!(check(&apart, &plan).is_ok() && check(&swapped, &plan).is_err());
/// ```
pub fn check(assembly: &Assembly, plan: &Plan) -> Result<()> {
    Checker::default().check(assembly, plan)
}

/// Makes many [checks](check), with the same buffers.
#[derive(Default)]
pub struct Checker {
    grid: Grid,
    /// Where every piece is.
    cells: Vec<Vec<Cell>>,
    /// The part in hand, which is all that is on the floor.
    present: Vec<usize>,
    floor: Floor,
    rays: Rays,
}

impl Checker {
    /// As [`check`].
    pub fn check(&mut self, assembly: &Assembly, plan: &Plan) -> Result<()> {
        self.lift_all();
        self.grid = assembly.grid();
        self.cells.resize_with(assembly.len(), Vec::new);
        for (cells, piece) in self.cells.iter_mut().zip(assembly.pieces()) {
            cells.clear();
            cells.extend(piece.iter().map(|&cell| Cell::from(cell)));
        }
        let mut parts = vec![Vec::from_iter(0..assembly.len())];
        require(!plan.stages().is_empty(), "it has no moves")?;
        for stage in plan.stages() {
            let known = parts.iter().position(|part| *part == stage.pieces);
            let known = known.ok_or_else(|| fault("a stage is not one of the parts"))?;
            let part = parts.swap_remove(known);
            let is_removal = |made: &Move| matches!(made.motion, Motion::Slide { distance, .. } if distance.is_none());
            let removal = stage.moves.iter().position(is_removal);
            let removal = (removal.filter(|at| at + 1 == stage.moves.len()))
                .ok_or_else(|| fault("a stage is not some moves and then one removal"))?;
            if part != self.present {
                self.lift_all();
                self.present.clone_from(&part);
                self.put_down(&part)?;
            }
            stage.moves.iter().try_for_each(|made| self.replay(made))?;
            let sides = [&stage.moves[removal].pieces, &self.present];
            parts.extend(sides.into_iter().filter(|side| side.len() > 1).cloned());
        }
        require(
            parts.is_empty() || fit_groups(assembly, &parts),
            "pieces stay together that are not a group",
        )
    }

    fn lift_all(&mut self) {
        self.present.clear();
        self.floor.clear();
    }

    fn put_down(&mut self, pieces: &[usize]) -> Result<()> {
        let mut laid = pieces
            .iter()
            .map(|&piece| self.floor.lay(&self.cells[piece]));
        require(laid.all(|is_free| is_free), "two pieces overlap")
    }

    fn replay(&mut self, made: &Move) -> Result<()> {
        let moving = &made.pieces;
        let is_proper = (1..self.present.len()).contains(&moving.len())
            && moving.is_sorted_by(|a, b| a < b)
            && moving.iter().all(|piece| self.present.contains(piece));
        require(
            is_proper,
            "a move does not take some of its part past the rest",
        )?;
        for &piece in moving {
            self.floor.lift(&self.cells[piece]);
        }
        match &made.motion {
            &Motion::Slide {
                direction,
                distance,
            } => {
                self.slide(moving, direction, distance)?;
                if distance.is_none() {
                    self.present.retain(|piece| !moving.contains(piece));
                    return Ok(());
                }
            }
            Motion::Turn { turn } => {
                require(self.grid == Grid::Cubes, "only cubes turn")?;
                let still = self.present.iter().filter(|piece| !moving.contains(piece));
                turns::replay(turn, moving, &still.copied().collect_vec(), &mut self.cells)?;
            }
        }
        self.put_down(moving)
    }

    fn slide(&mut self, moving: &[usize], way: Direction, distance: Option<u32>) -> Result<()> {
        let (step, shift) =
            (way.step(self.grid)).ok_or_else(|| fault("the grid has no such slide"))?;
        let steps = distance.unwrap_or(u32::MAX);
        let is_sane = distance.is_none_or(|steps| (1..=u32::from(u16::MAX)).contains(&steps));
        require(is_sane, "a slide has no length, or one past all bounds")?;
        for &piece in moving {
            let cells = &mut self.cells[piece];
            let entered = self.rays.entered(self.grid, cells, step, shift);
            let is_free = self.floor.is_free(cells, step, step, steps)
                && self.floor.is_free(entered, Cell::default(), step, steps);
            require(is_free, "a move runs into another piece")?;
            if let Some(steps) = distance {
                (cells.iter_mut()).for_each(|cell| *cell = *cell + step * steps as i32);
            }
        }
        Ok(())
    }
}

/// Tries every way to give each part one of the groups that all its pieces may join.
fn fit_groups(assembly: &Assembly, parts: &[Vec<usize>]) -> bool {
    let quotas = assembly.quotas();
    let quota_of = |piece: usize, group: u32| {
        quotas
            .iter()
            .position(|quota| quota.group == group && quota.pieces.contains(&piece))
    };
    let claims = |part: &Vec<usize>| -> Vec<Vec<usize>> {
        let groups = quotas.iter().map(|quota| quota.group).unique();
        groups
            .filter_map(|group| part.iter().map(|&piece| quota_of(piece, group)).collect())
            .collect()
    };
    parts
        .iter()
        .map(claims)
        .multi_cartesian_product()
        .any(|choice| {
            let mut used: HashMap<usize, usize> = HashMap::new();
            choice
                .into_iter()
                .flatten()
                .for_each(|quota| *used.entry(quota).or_default() += 1);
            used.into_iter()
                .all(|(quota, count)| count <= quotas[quota].count)
        })
}

fn require(condition: bool, otherwise: &str) -> Result<()> {
    if condition {
        Ok(())
    } else {
        Err(fault(otherwise))
    }
}

fn fault(reason: &str) -> Error {
    Error::new(format!("the disassembly plan is wrong: {reason}"))
}
