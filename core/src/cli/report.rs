//! For a subcommand that is no [`Question`](crate::question::Question), and prints a report itself.

use super::{LongRun, Report, Run, Terminal, terminal::runner};
use crate::{
    Result,
    question::{Ended, FrontEnd, Output},
    search::{Ending, Runner},
};

impl Output {
    /// Prints a report as text or as JSON, with how its run ended.
    pub fn print(&self, report: &impl Report, ending: &Ending) -> Result<()> {
        let mut terminal = Terminal::new();
        terminal.begin(LongRun::default(), self.json);
        terminal.report(&Ended::new(report, ending), ending)
    }
}

impl Run {
    /// The runner for these flags, which Ctrl-C stops.
    pub fn runner(&self) -> Runner {
        runner(&self.clone().into())
    }
}

impl LongRun {
    /// The runner for these flags, which Ctrl-C stops.
    pub fn runner(&self) -> Runner {
        runner(self)
    }
}
