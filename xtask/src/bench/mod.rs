//! `bench`: criterion against a saved baseline, and races against other programs.

mod baseline;
mod races;
mod stopwatch;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::workspace::{Workspace, existing_folder};

/// Run the benchmarks against a saved baseline, and race the peers that are on PATH
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cargo xtask bench --save\n  cargo xtask bench --only races --inputs ~/puzzles"
)]
pub struct Bench {
    /// Only this crate, or the benchmarks and races with this in their name
    filter: Option<String>,

    /// The folder of outside data that some races need
    #[arg(long, value_name = "DIR")]
    inputs: Option<PathBuf>,

    /// Only this half of the work
    #[arg(long)]
    only: Option<Half>,

    /// The criterion baseline to compare with; the first run saves it
    #[arg(long, value_name = "NAME", default_value = "saved")]
    baseline: String,

    /// Replace the baseline with this run
    #[arg(long)]
    save: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Half {
    Criterion,
    Races,
}

impl Bench {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let inputs = self.inputs.as_deref().map(existing_folder).transpose()?;
        let filter = self.filter.as_deref().unwrap_or_default();
        let (mut benches, mut fields) = (Vec::new(), Vec::new());
        for krate in &workspace.crates {
            let part = if workspace.answers_to(krate, filter) {
                ""
            } else {
                filter
            };
            if self.only != Some(Half::Races) {
                let wanted = krate.benches.iter().filter(|name| name.contains(part));
                benches.extend(wanted.map(|name| (krate, name)));
            }
            if self.only != Some(Half::Criterion) {
                fields.extend(races::read(krate, part)?);
            }
        }
        ensure!(
            !benches.is_empty() || !fields.is_empty(),
            "no benchmark or race matches `{filter}`"
        );
        for (krate, name) in benches {
            baseline::compare(workspace, krate, name, &self.baseline, self.save)?;
        }
        let mut agreed = true;
        for field in fields {
            agreed &= field.run(workspace, inputs.as_deref())?;
        }
        Ok(agreed)
    }
}
