//! Finds a small shift that lets a turn through.
//!
//! At each degree, the shifts at which nothing overlaps are a picture of 63 × 63 bits. Those that
//! can be reached from the start spread from one picture to the next. That only suggests a way:
//! each stretch of it is then proved by the [sweep](super::sweep).

use hashbrown::HashSet;
use itertools::{Itertools, iproduct};

use super::outline::{Figure, Rectangle};
use super::sweep::{Pose, Sweep, heading};

/// The bits each way from no shift, and the thousandths of a cell from one to the next.
const REACH: i32 = 31;
const GRAIN: i32 = 16;
const SIDE: usize = 2 * REACH as usize + 1;
/// The furthest that the pivot gives way: half a cell along both axes.
const STRAY: f64 = 0.71;
/// The bits that a shift may change by from one picture to the next.
const PACE: i32 = 4;
/// The pictures before the first degree and after the last, in which the pieces only shift.
const PAUSE: usize = 8;
const PICTURES: usize = 91 + 2 * PAUSE;
/// The most stretches that are tried for one turn.
const TRIES: usize = 2000;

type Picture = [u64; SIDE];
const ROW: u64 = (1 << SIDE) - 1;

/// A picture's number, and a bit of it from the middle.
type Spot = (usize, [i32; 2]);

/// Each turning rectangle with each standing one that it might meet.
pub(super) struct Obstacles(Vec<(Rectangle, Rectangle)>);

impl Obstacles {
    pub fn new(pairs: &[(Figure<'_>, Figure<'_>)]) -> Self {
        let mut obstacles = Vec::new();
        for &(turning, standing) in pairs {
            for layer in turning.shared_layers(&standing) {
                for own in turning.rectangles(layer) {
                    let (near, far) = own.ring();
                    let in_reach = standing.rectangles(layer).filter(|other| {
                        let (inner, outer) = other.ring();
                        inner < far + STRAY && near < outer + STRAY
                    });
                    obstacles.extend(in_reach.map(|other| (own, other)));
                }
            }
        }
        Self(obstacles)
    }

    /// Whether there is room at a few angles. If not, no shift helps.
    pub fn leave_room(&self) -> bool {
        ([45, 20, 70].into_iter()).all(|degrees| self.strike(degrees, &mut [ROW; SIDE]))
    }

    /// Strikes out the shifts at which something overlaps, and says whether any are left.
    fn strike(&self, degrees: u8, picture: &mut Picture) -> bool {
        let scale = 1000.0 / f64::from(GRAIN);
        let [cos, sin] = heading(degrees).map(|part| part.max(1e-12));
        let (tan, cot) = (sin / cos, cos / sin);
        let (mut first, mut end) = (0, SIDE);
        for (turning, standing) in &self.0 {
            while first < end && picture[first] == 0 {
                first += 1;
            }
            while first < end && picture[end - 1] == 0 {
                end -= 1;
            }
            if first == end {
                return false;
            }
            // The two overlap for the shifts in an octagon about the one that joins their centres.
            let ([u, v], [a, b], [c, d]) = (turning.centre, turning.half, standing.half);
            let joining = [u * cos - v * sin, u * sin + v * cos];
            let [x, y] =
                [0, 1].map(|at| (standing.centre[at] - joining[at]) * scale + f64::from(REACH));
            let [wide, high] =
                [c + a * cos + b * sin, d + a * sin + b * cos].map(|side| side * scale);
            if x + wide < 0.0 || x - wide > SIDE as f64 {
                continue;
            }
            let along = (a + c * cos + d * sin) * scale / cos;
            let across = (b + c * sin + d * cos) * scale / sin;
            // The number of whole values from 0 that are not above a bound.
            let up_to = |bound: f64| (bound + 1.0).clamp(0.0, SIDE as f64) as i32 as usize;
            let rows = picture[..up_to(y + high).min(end)].iter_mut().enumerate();
            for (row, bits) in rows.skip(up_to(y - high).max(first)) {
                let rise = row as f64 - y;
                let left = (-wide).max(-rise * tan - along).max(rise * cot - across);
                let right = wide.min(-rise * tan + along).min(rise * cot + across);
                *bits &= !(u64::MAX << up_to(x + left) & !(u64::MAX << up_to(x + right)));
            }
        }
        picture.iter().any(|&row| row != 0)
    }
}

/// The poses between the start and the end of a free way, if one is found.
pub(super) fn find(pairs: &[(Figure<'_>, Figure<'_>)]) -> Option<Vec<Pose>> {
    let obstacles = Obstacles::new(pairs);
    obstacles.leave_room().then_some(())?;
    let mut picture = [0; SIDE];
    picture[REACH as usize] = 1 << REACH;
    let mut reached = vec![picture];
    for number in 1..PICTURES {
        picture = spread(&picture);
        (obstacles.strike(pose((number, [0; 2])).degrees, &mut picture)).then_some(())?;
        reached.push(picture);
    }
    let sweep = Sweep::new(pairs, STRAY);
    let way = retrace(&reached, &sweep)?;
    Some(straighten(&way, &sweep))
}

fn pose((number, bit): Spot) -> Pose {
    Pose {
        degrees: number.saturating_sub(PAUSE).min(90) as u8,
        shift: bit.map(|along| f64::from(along * GRAIN) / 1000.0),
    }
}

fn spread(picture: &Picture) -> Picture {
    let pace = PACE as usize;
    let widen = |row: u64| (1..=pace).fold(row, |wide, by| wide | row << by | row >> by) & ROW;
    let wide = picture.map(widen);
    std::array::from_fn(|row| {
        let near = wide[row.saturating_sub(pace)..SIDE.min(row + pace + 1)].iter();
        near.fold(0, |all, row| all | row)
    })
}

/// A way from the start to the end, through the spots that were reached and by proved stretches.
fn retrace(reached: &[Picture], sweep: &Sweep) -> Option<Vec<Pose>> {
    let is_set = |(number, [x, y]): Spot| {
        x.abs().max(y.abs()) <= REACH
            && reached[number][(y + REACH) as usize] >> (x + REACH) & 1 == 1
    };
    // The best come last: clear of the rim, and then with the least shift.
    let before = |(number, [x, y]): Spot| {
        let near =
            iproduct!(-PACE..=PACE, -PACE..=PACE).map(|(dx, dy)| (number - 1, [x + dx, y + dy]));
        let merit = |&(number, [x, y]): &Spot| {
            let beside = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].into_iter();
            (
                beside.filter(|&bit| is_set((number, bit))).count(),
                -(x * x + y * y),
            )
        };
        near.filter(|&spot| is_set(spot))
            .sorted_by_cached_key(merit)
            .collect_vec()
    };
    let end = (PICTURES - 1, [0; 2]);
    let mut way = is_set(end).then(|| vec![(end, before(end))])?;
    let (mut visited, mut tries) = (HashSet::new(), 0);
    while tries < TRIES {
        let (here, choices) = way.last_mut()?;
        let Some(spot) = choices.pop() else {
            way.pop();
            continue;
        };
        if visited.contains(&spot) {
            continue;
        }
        tries += 1;
        if sweep.is_free(pose(spot), pose(*here)) {
            if spot.0 == 0 {
                let later = way.iter().rev().map(|&(spot, _)| spot);
                return Some([spot].into_iter().chain(later).map(pose).dedup().collect());
            }
            visited.insert(spot);
            way.push((spot, before(spot)));
        }
    }
    None
}

/// The few poses within a way that cannot be cut short.
fn straighten(way: &[Pose], sweep: &Sweep) -> Vec<Pose> {
    let (mut kept, mut here) = (Vec::new(), 0);
    loop {
        let furthest = (here + 2..way.len()).rfind(|&to| sweep.is_free(way[here], way[to]));
        here = furthest.unwrap_or(here + 1);
        if here == way.len() - 1 {
            return kept;
        }
        kept.push(way[here]);
    }
}
