//! Why a method can't run at a size, with the odds or the count that rule it out.

use puzzle_core::{Error, Result, random};
use sudoku_board::BoxShape;

use super::filling::Filling;
use super::{Method, Sampler};
use crate::bands::Bands;
use crate::census::{self, Magnitude, Odds};
use crate::listing;

/// Methods that throw until they succeed are refused if a grid takes more cells than 10 to this.
const MOST_WORK: f64 = 9.0;

/// Grids along which random filling is replayed, and the random orders for each.
const REPLAYS: (usize, usize) = (16, 32);

pub(super) fn check(shape: BoxShape, method: Method) -> Result<()> {
    let size = format!("{0}×{0}", shape.side());
    let too_unlikely = |odds: Magnitude, precision: usize, about: &str| {
        ((shape.cells() as f64).log10() - odds.0 > MOST_WORK).then(|| {
            let tries = Magnitude(-odds.0);
            format!(
                "a try succeeds with chance {about}{odds:.precision$}, so a grid takes about \
                 {tries:.0} tries"
            )
        })
    };
    let counted = Bands::fits(shape) || Bands::fits(shape.transposed());
    let (precision, about) = if counted { (2, "") } else { (0, "about ") };
    let cause = match method {
        Method::Exact => (!counted).then(|| "its tables are too large above 9×9".into()),
        Method::Digits => too_unlikely(Odds::new(shape).random_digits, precision, about),
        Method::Rows => too_unlikely(Odds::new(shape).random_rows, precision, about),
        Method::Fill => too_unlikely(filling_odds(shape, false), 0, "roughly "),
        Method::FillForced => too_unlikely(filling_odds(shape, true), 0, "roughly "),
        Method::List | Method::Orbit if listing::fits(shape) => None,
        Method::List => {
            let grids = census::rough_total(shape);
            Some(format!(
                "it would have to list {about}{grids:.precision$} grids"
            ))
        }
        Method::Orbit => {
            let grids = census::rough_total(shape);
            let orbits = Magnitude(grids.0 - census::group_order(shape).to_f64().log10());
            Some(format!(
                "it would have to sort {about}{grids:.precision$} grids into about {orbits:.1} orbits"
            ))
        }
        Method::Markov | Method::Swap | Method::Polytope => None,
    };
    cause.map_or(Ok(()), |cause| {
        let help = if counted {
            "exactly uniform"
        } else {
            "approximately uniform"
        };
        let instead = match method {
            Method::Fill if counted => {
                "`--method fill-forced` is random filling that runs at this size; or "
            }
            _ => "",
        };
        Err(Error::new(format!(
            "the method `{method}` cannot run at {size}: {cause}"
        ))
        .with_help(format!("{instead}leave out --method, for {help} grids")))
    })
}

/// The chance that random filling succeeds: the number of grids, times the mean chance of one.
fn filling_odds(shape: BoxShape, forced_first: bool) -> Magnitude {
    let (filling, fair) = (Filling::new(shape, forced_first), Sampler::fair(shape));
    let mut rng = random::rng(0, 0);
    let mut logs = Vec::new();
    for _ in 0..REPLAYS.0 {
        let grid = fair.draw(&mut rng);
        logs.extend((0..REPLAYS.1).map(|_| filling.log_chance(&grid, &mut rng)));
    }
    let largest = logs.iter().copied().fold(f64::MIN, f64::max);
    let mean = logs
        .iter()
        .map(|log| 10f64.powf(log - largest))
        .sum::<f64>()
        / logs.len() as f64;
    Magnitude(census::rough_total(shape).0 + largest + mean.log10())
}
