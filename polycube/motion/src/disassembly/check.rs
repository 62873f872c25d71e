//! Replays a plan one cell at a time. It knows only the rules, and shares nothing with the search.

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;
use puzzle_core::{Error, Result};

use super::{Assembly, Move, Plan};

type Cell = [i32; 3];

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
    let mut table = Table::new(assembly)?;
    require(!plan.stages().is_empty(), "it has no moves")?;
    let mut parts = vec![table.present.clone()];
    for stage in plan.stages() {
        let known = parts.iter().position(|part| *part == stage.pieces);
        let part =
            parts.swap_remove(known.ok_or_else(|| fault("a stage is not one of the parts"))?);
        let (last, slides) = stage
            .moves
            .split_last()
            .ok_or_else(|| fault("a stage has no moves"))?;
        let ends_well =
            last.distance.is_none() && slides.iter().all(|slide| slide.distance > Some(0));
        require(ends_well, "a stage is not some slides and then one removal")?;
        table.take_up(part);
        stage
            .moves
            .iter()
            .try_for_each(|slide| table.replay(slide))?;
        parts.extend([last.pieces.clone(), table.present.clone()]);
    }
    parts.retain(|part| part.len() > 1);
    require(
        fit_groups(assembly, &parts),
        "pieces stay together that are not a group",
    )
}

/// Where every piece is, and which cells the part in hand takes up.
struct Table {
    cells: Vec<Vec<Cell>>,
    present: Vec<usize>,
    occupied: HashSet<u128>,
}

impl Table {
    fn new(assembly: &Assembly) -> Result<Self> {
        let cells = assembly.pieces().to_vec();
        let volume = cells.iter().map(Vec::len).sum();
        let mut table = Self {
            cells,
            present: Vec::new(),
            occupied: HashSet::with_capacity(volume),
        };
        table.take_up((0..assembly.len()).collect());
        require(
            table.occupied.len() == volume,
            "two pieces overlap at the start",
        )?;
        Ok(table)
    }

    fn take_up(&mut self, part: Vec<usize>) {
        if part != self.present {
            self.occupied.clear();
            part.iter().for_each(|&piece| self.put_down(piece));
            self.present = part;
        }
    }

    fn put_down(&mut self, piece: usize) {
        for &cell in &self.cells[piece] {
            self.occupied.insert(key(cell));
        }
    }

    fn replay(&mut self, slide: &Move) -> Result<()> {
        let (moving, staying): (Vec<usize>, Vec<usize>) = self
            .present
            .iter()
            .partition(|piece| slide.pieces.contains(piece));
        let proper = moving == slide.pieces && !moving.is_empty() && !staying.is_empty();
        require(
            proper,
            "a move does not slide some of its part past the rest",
        )?;
        for &cell in moving.iter().flat_map(|&piece| &self.cells[piece]) {
            self.occupied.remove(&key(cell));
        }

        let (axis, sign) = (slide.direction.axis(), slide.direction.sign());
        let still = staying.iter().flat_map(|&piece| &self.cells[piece]);
        let front = still.map(|cell| sign * cell[axis]).max().unwrap_or(0);
        for &(mut cell) in moving.iter().flat_map(|&piece| &self.cells[piece]) {
            // A cell that is taken away is followed until it has passed all that stays.
            for _ in 0..slide
                .distance
                .map_or(i64::from(front - sign * cell[axis]), i64::from)
            {
                cell[axis] += sign;
                require(
                    !self.occupied.contains(&key(cell)),
                    "a move runs into another piece",
                )?;
            }
        }
        match slide.distance {
            None => self.present = staying,
            Some(distance) => {
                for piece in moving {
                    self.cells[piece]
                        .iter_mut()
                        .for_each(|cell| cell[axis] += sign * distance as i32);
                    self.put_down(piece);
                }
            }
        }
        Ok(())
    }
}

/// A cell as one number, which is quicker to hash and compare.
fn key(cell: Cell) -> u128 {
    let [x, y, z] = cell.map(|along| u128::from(along as u32));
    x | y << 32 | z << 64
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
