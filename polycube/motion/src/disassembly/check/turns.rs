//! Proves a turn free, by separating lines. The search follows corners instead.
//!
//! In each layer a piece is covered by tiles: its cells, and each two that are joined, all set back
//! by half the play. Two tiles are apart for a whole stretch of time if a side of one has the
//! other beyond it at both ends, by more than a point can bow in between. If not, the stretch is
//! halved.

use std::f64::consts::FRAC_PI_2;

use hashbrown::HashSet;
use itertools::{Itertools, iproduct};
use puzzle_core::Result;
use puzzle_core::grid::Cell;

use super::require;
use crate::disassembly::Turn;

/// An overlap of less than twice this is touching.
const TOLERANCE: f64 = 1e-6;
/// After this many halvings a point bows by far less than the tolerance.
const HALVINGS: u32 = 22;

/// A rectangle about the pivot.
struct Tile {
    centre: [f64; 2],
    half: [f64; 2],
}

/// The angle and the shift of the turning pieces.
#[derive(Clone, Copy)]
struct Moment {
    angle: f64,
    cos: f64,
    sin: f64,
    shift: [f64; 2],
}

impl Moment {
    fn new(angle: f64, shift: [f64; 2]) -> Self {
        Self {
            angle,
            cos: angle.cos(),
            sin: angle.sin(),
            shift,
        }
    }
}

/// Checks the turn of the pieces `moving` among those that stand `still`, and makes it.
pub(super) fn replay(
    turn: &Turn,
    moving: &[usize],
    still: &[usize],
    cells: &mut [Vec<Cell>],
) -> Result<()> {
    let axis = turn.axis as usize;
    let plane = [(axis + 1) % 3, (axis + 2) % 3];
    let [pivot_u, pivot_v] = plane.map(|at| turn.pivot[at]);
    let is_whole = |value: f64| value.fract() == 0.0 && value.abs() < 1e7;
    let fits =
        turn.quarters.abs() == 1 && is_whole(pivot_u + pivot_v) && is_whole(pivot_u - pivot_v);
    require(fits, "a turn does not end on the grid")?;
    let is_level = turn.path.iter().all(|point| point.shift[axis] == 0.0);
    require(is_level, "a turn leaves its layers")?;

    let quarter = FRAC_PI_2 * f64::from(turn.quarters);
    let between = turn.path.iter().map(|point| {
        let shift = plane.map(|at| point.shift[at]);
        Moment::new(quarter * f64::from(point.degrees) / 90.0, shift)
    });
    let [start, end] = [0.0, quarter].map(|angle| Moment::new(angle, [0.0; 2]));
    let moments = [start]
        .into_iter()
        .chain(between)
        .chain([end])
        .collect_vec();
    let [turning, standing] = [moving, still].map(|pieces| {
        let all = pieces
            .iter()
            .flat_map(|&piece| tiles(&cells[piece], turn, plane));
        all.into_group_map()
    });
    let stray = moments
        .iter()
        .map(|at| length(at.shift))
        .fold(0.0, f64::max);
    for (layer, own) in &turning {
        for (a, b) in iproduct!(own, standing.get(layer).into_iter().flatten()) {
            let rings = (length(a.centre) - length(b.centre)).abs();
            let is_free = rings > length(a.half) + length(b.half) + stray
                || (moments.windows(2)).all(|pair| stay_apart(a, b, pair[0], pair[1], HALVINGS));
            require(is_free, "a turn runs into another piece")?;
        }
    }

    let sense = f64::from(turn.quarters);
    for &piece in moving {
        for cell in &mut cells[piece] {
            let mut at = <[i32; 3]>::from(*cell);
            let [u, v] = plane.map(|axis| f64::from(at[axis]));
            at[plane[0]] = (pivot_u - sense * (v - pivot_v)) as i32;
            at[plane[1]] = (pivot_v + sense * (u - pivot_u)) as i32;
            *cell = at.into();
        }
    }
    Ok(())
}

/// The tiles of a piece, each with its layer.
fn tiles(cells: &[Cell], turn: &Turn, plane: [usize; 2]) -> Vec<(i32, Tile)> {
    let cells: HashSet<[i32; 3]> = cells.iter().map(|&cell| cell.into()).collect();
    let side = 1.0 - f64::from(turn.play) - 2.0 * TOLERANCE;
    let tile = |(&cell, onward): (&[i32; 3], [i32; 2])| {
        let mut other = cell;
        (other[plane[0]], other[plane[1]]) =
            (cell[plane[0]] + onward[0], cell[plane[1]] + onward[1]);
        let tile = Tile {
            centre: plane.map(|at| f64::from(cell[at] + other[at]) / 2.0 - turn.pivot[at]),
            half: onward.map(|more| (side + f64::from(more)) / 2.0),
        };
        cells
            .contains(&other)
            .then_some((cell[turn.axis as usize], tile))
    };
    iproduct!(&cells, [[0, 0], [1, 0], [0, 1]])
        .filter_map(tile)
        .collect()
}

fn length([u, v]: [f64; 2]) -> f64 {
    u.hypot(v)
}

/// For each side of each tile, how far beyond it the other tile is.
fn clearances(turning: &Tile, still: &Tile, at: Moment) -> [f64; 8] {
    let Moment {
        cos, sin, shift, ..
    } = at;
    let ([u, v], [a, b], [c, d]) = (turning.centre, turning.half, still.half);
    let du = u * cos - v * sin + shift[0] - still.centre[0];
    let dv = u * sin + v * cos + shift[1] - still.centre[1];
    let (flat, steep) = (cos.abs(), sin.abs());
    let normals = [
        (du, c + a * flat + b * steep),
        (dv, d + a * steep + b * flat),
        (du * cos + dv * sin, a + c * flat + d * steep),
        (dv * cos - du * sin, b + c * steep + d * flat),
    ];
    std::array::from_fn(|side| {
        let (apart, reach) = normals[side / 2];
        (if side % 2 == 0 { apart } else { -apart }) - reach
    })
}

fn stay_apart(turning: &Tile, still: &Tile, from: Moment, to: Moment, halvings: u32) -> bool {
    let [before, after] = [from, to].map(|at| clearances(turning, still, at));
    let angle = (to.angle - from.angle).abs();
    let travel = length([0, 1].map(|at| to.shift[at] - from.shift[at]));
    let reach = |tile: &Tile| length(tile.centre) + length(tile.half);
    let radius = reach(turning).max(reach(still)) + length(from.shift).max(length(to.shift));
    let bow = (radius * angle + 2.0 * travel) * angle / 8.0;
    if (0..8).any(|side| before[side].min(after[side]) >= bow) {
        return true;
    } else if halvings == 0 || !before.iter().any(|&clearance| clearance >= 0.0) {
        return false;
    }
    let shift = [0, 1].map(|at| from.shift[at].midpoint(to.shift[at]));
    let middle = Moment::new(from.angle.midpoint(to.angle), shift);
    stay_apart(turning, still, from, middle, halvings - 1)
        && stay_apart(turning, still, middle, to, halvings - 1)
}
