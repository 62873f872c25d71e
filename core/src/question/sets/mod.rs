//! `hitting-set`: the [least] questions about sets or a graph, given as text or as
//! plain data.
//!
//! ```
//! use puzzle_core::question::{reply, sets::Request};
//!
//! let request = r#"{"solve": {"problem": {"edges": [[1, 2], [2, 3]]}, "question": "dominating-set"}}"#;
//! assert!(reply::<Request>(request)?.json.contains(r#""elements":[2]"#));
//! # Ok::<(), puzzle_core::Error>(())
//! ```

mod reports;
mod stated;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use self::{
    reports::{About, Counted, Solved},
    stated::{Exported, SetsFile},
};
use super::{
    Asker, Effort, Input, Question,
    least::{self, Checked, Flags, Pose, Search, Sets},
};
use crate::{Error, Result, search::Outcome};

crate::questions! {
    /// Finds the fewest or cheapest elements that hit every set, and proves that none do better
    #[command(name = "hitting-set", version)]
    pub enum Request {
        #[command(mut_arg("input_format", also_format))]
        Solve(Solve),
        #[command(mut_arg("input_format", also_format))]
        Count(Count),
        Merge(least::MergeCounts),
        #[command(mut_arg("input_format", also_format))]
        Check(Check),
        #[command(after_help = "Example:\n  hitting-set export sets.hgr --format lp -o sets.lp")]
        Export(least::Export<Exported>),
    }
}

fn also_format(argument: clap::Arg) -> clap::Arg {
    argument.visible_alias("format")
}

/// Find a least hitting set, or list them all
#[derive(clap::Args, Serialize, Deserialize)]
#[command(
    after_help = "Examples:\n  hitting-set solve sets.hgr --time-limit 60 -o sets.sol\n  \
                        hitting-set solve sets.txt --all --symmetry turns.txt\n  \
                        hitting-set solve friends.csv --question dominating-set\n  \
                        hitting-set solve sets.txt --costs fees.csv --without Bob --proof sets.pbp"
)]
pub struct Solve {
    #[command(flatten)]
    #[serde(flatten)]
    sets: SetsFile,

    /// List one minimum of each orbit of this group: one generator a line, such as (a b c)(d e)
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    symmetry: Option<Input>,

    #[command(flatten)]
    #[serde(flatten)]
    search: Search,

    /// Write the solution in PACE's format; - or pace prints it instead of the report
    #[arg(short, long, value_name = "FILE", value_parser = clap::builder::TypedValueParser::map(clap::builder::PathBufValueParser::new(), pace_is_printed), help_heading = "Output")]
    output: Option<PathBuf>,
}

fn pace_is_printed(path: PathBuf) -> PathBuf {
    if path.as_os_str() == "pace" {
        "-".into()
    } else {
        path
    }
}

impl Question for Solve {
    type Report = About<Solved>;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Self::Report>> {
        let is_list = self.search.listing.is_given();
        if self.symmetry.is_some() && !is_list {
            return Err(Error::new("--symmetry applies to a list of minima")
                .with_help("add --all or --limit"));
        } else if self.output.is_some() && is_list {
            return Err(Error::new("--output holds one solution, not a list"));
        }
        let mut sets = self.sets.pose()?;
        if let Some(file) = &self.symmetry {
            sets.read_symmetry(&file.read()?)?;
        }
        // If standard output cannot be had, that must be known before the search.
        if let Some(path) = self.output.as_ref().filter(|path| path.as_os_str() == "-") {
            asker.write(path, |_| Ok(()))?;
        }
        let found = self.search.find(&sets, asker)?;
        if let (Some(path), Some(best)) = (&self.output, &found.best) {
            let written = asker.write(path, |out| sets.problem().write_solution(best, out));
            let shown = |error: Error| {
                error
                    .with_help(format!("the solution is {}", sets.show(best.elements())).trim_end())
            };
            written.map_err(shown)?;
        }
        Ok(found.map(|least| About::new(&sets, Solved::new(&sets, least))))
    }
}

/// Count the least hitting sets
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  hitting-set count sets.txt --with Ann")]
pub struct Count {
    #[command(flatten)]
    #[serde(flatten)]
    sets: SetsFile,
    #[command(flatten)]
    #[serde(flatten)]
    flags: Flags,
}

impl Question for Count {
    type Report = About<Counted>;
    const EFFORT: Effort = Effort::Job;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Self::Report>> {
        let sets = self.sets.pose()?;
        let found = least::count(&sets, &self.flags, asker)?;
        Ok(found.map(|least| About::new(&sets, Counted::new(&sets, least))))
    }
}

/// Test whether some elements hit every set
#[derive(clap::Args, Serialize, Deserialize)]
#[group(skip)]
pub struct Check {
    #[command(flatten)]
    #[serde(flatten)]
    check: least::Check<SetsFile>,
}

impl Question for Check {
    type Report = About<Checked>;
    const EFFORT: Effort = Effort::Instant;

    fn answer(self, _: &mut Asker) -> Result<Outcome<Self::Report>> {
        let sets = self.check.puzzle.pose()?;
        Ok(Outcome::new(
            About::new(&sets, self.check.judge(&sets)?),
            None,
        ))
    }
}
