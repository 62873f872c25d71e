//! `grid`: random complete grids.

use std::fmt;
use std::ops::ControlFlow;

use puzzle_core::question::{Asker, Entry, Extent, Question, Report, Seed};
use puzzle_core::search::Outcome;
use puzzle_core::{Error, Result, random};
use serde::{Deserialize, Serialize};
use sudoku_board::{BoxShape, Grid, Puzzle, Variant, check, draw};
use sudoku_generator::{SECOND, VariantSampler};
use sudoku_uniform::sample::Fairness;

use super::flags::{NewRules, Size};
use super::sampling::{Origin, Sampling};

/// The work spent on one grid of a variant, since some combinations have none.
const PATIENCE: u64 = 30 * SECOND;

#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  sudoku-gen grid -n 1000 --seed 1
  sudoku-gen grid --box 2x3 --method orbit
  sudoku-gen grid --variant windoku")]
pub struct Draw {
    /// How many grids [default: 1]
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<u64>,
    #[command(flatten)]
    #[serde(flatten)]
    size: Size,
    #[command(flatten)]
    #[serde(flatten)]
    sampling: Sampling,
    #[command(flatten)]
    #[serde(flatten)]
    rules: NewRules,
    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
}

#[derive(Serialize)]
pub struct Drawn {
    r#box: BoxShape,
    #[serde(flatten)]
    source: Source,
    seed: u64,
    #[serde(skip)]
    has_grids: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Source {
    Plain(Origin),
    Variant {
        variants: Vec<Variant>,
        distribution: Fairness,
    },
}

impl Report for Drawn {
    fn text(&self, _: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        Ok(())
    }

    fn is_found(&self) -> bool {
        self.has_grids
    }
}

impl Question for Draw {
    type Report = Drawn;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Drawn>> {
        let (shape, count) = (self.size.shape, self.count.unwrap_or(1));
        if !self.rules.variants().is_empty() || !shape.has_boxes() {
            return self.of_variant(count, asker);
        }
        let sampler = self.sampling.sampler(shape)?;
        sampler
            .method()
            .caveat()
            .into_iter()
            .for_each(|it| asker.inform(it));
        let (seed, runner) = (asker.seed(&self.seed), asker.runner());
        asker.list_data("grids", None);
        // The threads check and spell the grids, which takes as long as drawing them.
        let add = |(lines, fault): &mut (Vec<u8>, Option<check::Violation>), grid: Grid| {
            check::complete(&grid).unwrap_or_else(|it| *fault = Some(it));
            grid.push_line(lines);
        };
        let stop = sampler.draw_many(count, seed, &runner, add, |(lines, fault)| match fault {
            Some(fault) => asker.fail(fault.into()),
            None => (str::from_utf8(&lines)
                .unwrap_or_default()
                .split_inclusive('\n'))
            .try_for_each(|it| asker.offer(&Line(shape, it))),
        });
        let report = Drawn {
            r#box: shape,
            source: Source::Plain((&sampler).into()),
            seed,
            has_grids: true,
        };
        Ok(Outcome::new(report, stop))
    }
}

impl Draw {
    fn of_variant(self, count: u64, asker: &mut Asker) -> Result<Outcome<Drawn>> {
        if self.sampling.is_given() {
            return Err(Error::new(
                "a method, steps and a start are for plain grids with boxes",
            ));
        }
        let (shape, variants) = (self.size.shape, self.rules.variants());
        let sampler = VariantSampler::new(shape, &variants, self.rules.regions.as_deref())?;
        if sampler.fairness() != Fairness::Uniform {
            asker.inform("biased: the search favours some grids of this variant");
        }
        let (seed, mut failure) = (asker.seed(&self.seed), None);
        asker.list_data("grids", None);
        let stop = asker.runner().stream(
            0..count,
            || (),
            |(), number, emit, runner| {
                _ = emit(sampler.draw(&mut random::rng(seed, number), &mut { PATIENCE }, runner))
            },
            |full| match full {
                Ok(Some(full)) => asker.offer(&Full(full)),
                other => {
                    failure = Some(other.err());
                    ControlFlow::Break(())
                }
            },
        );
        let has_grids = failure != Some(None);
        if !has_grids {
            asker.inform("No grid obeys these rules.");
        }
        let distribution = sampler.fairness();
        let report = Drawn {
            r#box: shape,
            source: Source::Variant {
                variants,
                distribution,
            },
            seed,
            has_grids,
        };
        Ok(Outcome::new(report, failure.unwrap_or(stop)))
    }
}

/// A grid that has been checked, with the end of its line.
struct Line<'a>(BoxShape, &'a str);

impl Entry for Line<'_> {
    fn picture(&self) -> Option<String> {
        let grid = Grid::from_line(self.0, self.1.trim_end())?;
        Some(super::each::svg(&draw::question(&grid.into(), None)))
    }
}

impl Serialize for Line<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.1.trim_end())
    }
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.1)
    }
}

#[derive(Serialize)]
struct Full(Puzzle);

impl Entry for Full {
    fn check(&self) -> Result<()> {
        Ok(check::puzzle_solution(&self.0, &self.0.grid)?)
    }

    fn picture(&self) -> Option<String> {
        Some(super::each::svg(&draw::question(&self.0, None)))
    }
}

impl fmt::Display for Full {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0)
    }
}
