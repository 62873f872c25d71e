//! Fields that override the solver's own choices.

use serde::{Deserialize, Serialize};

use crate::exact_cover::{Engine, Rule, Solver};

/// `--engine` and `--rule`.
#[derive(clap::Args, Clone, Debug, Default, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct Method {
    /// Use this engine [default: chosen for each subproblem]
    #[arg(long, help_heading = "Method")]
    pub engine: Option<Engine>,

    /// Branch by this rule [default: chosen by probing]
    #[arg(long, help_heading = "Method")]
    pub rule: Option<Rule>,
}

impl Method {
    /// `solver` with these settings.
    pub fn apply<O>(&self, solver: &Solver<O>) -> Solver<O> {
        let solver = self.engine.map_or(solver.clone(), |it| solver.engine(it));
        self.rule.map_or(solver.clone(), |it| solver.rule(it))
    }
}

/// `--no-memo` and `--memory`.
#[derive(clap::Args, Clone, Debug, Default, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
#[serde(default)]
pub struct Memory {
    /// Do not use the frontier engine, which remembers subproblems
    #[arg(long, help_heading = "Method")]
    pub no_memo: bool,

    /// The frontier's memory; the rest waits in temporary files [default: a quarter of the machine's]
    #[arg(
        long,
        value_name = "MB",
        conflicts_with = "no_memo",
        help_heading = "Method"
    )]
    pub memory: Option<u32>,
}

impl Memory {
    /// `solver` with these settings.
    pub fn apply<O>(&self, solver: &Solver<O>) -> Solver<O> {
        match self.memory {
            Some(megabytes) => solver.memo_bytes((megabytes as usize).saturating_mul(1 << 20)),
            None => solver.memo(!self.no_memo),
        }
    }
}
