//! Shards: fixed shares of a job's units, and the merging of their results.
//!
//! Each round of N consecutive units gives one to every shard. Neighbouring units tend to be alike
//! in size, so the shares come out even. Each round is rotated by a pseudo-random offset, so that
//! a pattern with period N does not land on one shard.

use std::{collections::BTreeMap, fmt, str::FromStr};

use itertools::Itertools;

use super::{
    Outcome, Tally,
    json::Json,
    record::{Mismatch, Record},
};
use crate::{Error, Result, input::Source};

/// More than any cluster runs, and few enough that listing the missing ones is quick.
const MOST_SHARDS: usize = 1_000_000;

/// Part I of N of a job, with I from 1 to N.
///
/// ```
/// let shard: puzzle_core::search::Shard = "2/8".parse()?;
/// assert_eq!(shard.to_string(), "2/8");
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub(super) index: usize,
    pub(super) of: usize,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { index: 1, of: 1 };

    /// Part `index` of `of`, which is at most a million.
    pub fn new(index: usize, of: usize) -> Result<Self> {
        if of > MOST_SHARDS {
            Err(Error::new(format!("the limit is {MOST_SHARDS} shards")))
        } else if (1..=of).contains(&index) {
            Ok(Self { index, of })
        } else {
            Err(Error::new("in a shard I/N, I runs from 1 to N"))
        }
    }

    /// The unit that this shard gets in a round. Stored shards depend on this formula.
    pub(super) fn unit(self, round: usize) -> usize {
        let mut mixed = (round as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        mixed = (mixed ^ (mixed >> 32)).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        let offset = (mixed >> 33) as usize;
        round * self.of + (offset + self.index - 1) % self.of
    }

    /// How many of a job's units fall to this shard.
    pub(super) fn share(self, units: usize) -> usize {
        let full_rounds = units / self.of;
        full_rounds + usize::from(self.unit(full_rounds) < units)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text
            .split('/')
            .map(|part| part.trim().parse())
            .collect_tuple()
        {
            Some((Ok(index), Ok(of))) => Self::new(index, of),
            _ => Err(Error::new("a shard is written I/N, such as 2/8")),
        }
    }
}

/// The [`Tally::KIND`] of a saved shard, for a binary that shards more than one command.
pub fn shard_kind(file: &Source) -> Result<String> {
    Ok(read(file)?.kind)
}

/// Adds up the saved JSON output of all the shards of one job.
///
/// It refuses a shard that is missing, repeated, unfinished, damaged, from another job or cut
/// differently. Shards of both formats merge if they have the same cut.
/// [`Runner::tally`](super::Runner::tally) has an example.
pub fn merge<T: Tally>(files: &[Source]) -> Result<Outcome<T>> {
    let mut shards: BTreeMap<usize, (&Source, Record)> = BTreeMap::new();
    // The first of each format. Only these keep their cut, which may be large.
    let mut models: BTreeMap<bool, (&Source, Record)> = BTreeMap::new();
    for file in files {
        let mut record = read(file)?;
        if record.kind != T::KIND {
            let fault = format!("is a shard of `{}`, not of `{}`", record.kind, T::KIND);
            return Err(refusal(file, &fault));
        }
        for model in models.values() {
            check_fit((file, &record), model)?;
        }
        let shard = record.shard();
        if let Some((other, _)) = shards.get(&shard.index) {
            let fault = format!("repeats shard {shard}, which {} holds", other.name());
            return Err(refusal(file, &fault));
        } else if !record.is_finished() {
            let fault = format!("is unfinished: run shard {shard} to its end");
            return Err(refusal(file, &fault));
        }
        (models.entry(record.is_format_1())).or_insert_with(|| (file, record.clone()));
        record.cut = None;
        shards.insert(shard.index, (file, record));
    }
    let of = shards.values().next().map_or(0, |(_, any)| any.shard().of);
    if shards.len() < of {
        let mut missing = (1..=of).filter(|index| !shards.contains_key(index));
        let listed = missing.by_ref().take(10).join(", ");
        let more = missing.next().map_or("", |_| ", …");
        return Err(Error::new(format!(
            "missing shards: {listed}{more} of {of}"
        )));
    }
    let mut tallies = shards
        .values()
        .map(|(file, record)| record.tally().map_err(|fault| refusal(file, &fault)));
    let mut total: T = tallies
        .next()
        .ok_or_else(|| Error::new("no shards given"))??;
    for tally in tallies {
        total.merge(tally?);
    }
    Ok(Outcome::new(total, None))
}

fn read(file: &Source) -> Result<Record> {
    let json = Json::field(file.text(), "shard").map_err(|cause| {
        refusal(
            file,
            &format!("is not the --json output of a shard: {cause}"),
        )
    })?;
    let Some(record) = json else {
        return Err(refusal(file, "is not the output of a run with --shard"));
    };
    Record::parse(&record).map_err(|fault| refusal(file, &fault))
}

/// Checks that two shards are parts of one whole.
fn check_fit((file, record): (&Source, &Record), model: &(&Source, Record)) -> Result<()> {
    let (name, shard, of) = (model.0.name(), record.shard(), model.1.shard().of);
    let refuse = |fault: String| refusal(file, &fault);
    let advice = format!("run shard {shard} again with `--cut-from {name}`");
    Err(match record.mismatch(&model.1) {
        Some(Mismatch::Problem) => refuse(format!("is a shard of another problem than {name}")),
        Some(Mismatch::Cut) => {
            refuse(format!("was cut into units differently from {name}")).with_help(advice)
        }
        Some(Mismatch::ProblemOrCut) => refuse(format!(
            "is a shard of another problem than {name}, or was cut into units differently"
        ))
        .with_help(format!(
            "format 1 does not tell which; if the problem is the same, {advice}"
        )),
        None if shard.of == of => return Ok(()),
        None => refuse(format!(
            "is one of {} shards, but {name} is one of {of}",
            shard.of
        )),
    })
}

fn refusal(file: &Source, fault: &str) -> Error {
    Error::new(format!("{} {fault}", file.name()))
}
