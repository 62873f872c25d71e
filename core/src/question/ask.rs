//! The one driver, and the settings of a run that it adds to a request.

use clap::{ArgMatches, Args, Command, FromArgMatches};
use serde::{Deserialize, Serialize};

use super::{Asker, FrontEnd, LongRun, Output, Report, Run, Status, front_end::Ended};
use crate::{
    Error, Result,
    search::{Outcome, Stop},
};

/// A request that can be answered. The [module](super) has an example.
///
/// Only the command line enforces the ranges that are declared to clap, so
/// [`answer`](Self::answer) itself must refuse what it cannot do.
pub trait Question {
    /// What it gives in the end, after any entries that it [lists](Asker::list).
    type Report: Report;

    /// Which settings of a run mean something to it.
    const EFFORT: Effort = Effort::Search;

    /// Whether it has `--json`. One that only writes a file need not.
    const HAS_JSON: bool = true;

    /// Reads, encodes, searches and decodes. It never prints, and reads a clock only if times are
    /// its answer.
    fn answer(self, asker: &mut Asker) -> Result<Outcome<Self::Report>>;
}

/// How long a [`Question`] may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// It does not search.
    Instant,
    /// It takes `threads` and a `time_limit`.
    Search,
    /// It is a job, and also takes a `shard`, a `checkpoint` and `cut_from`.
    Job,
}

/// A question with the settings of its run.
#[derive(Debug, Serialize, Deserialize)]
pub struct Ask<Q> {
    /// What is asked. Requests differ widely in size, and stand side by side in enums.
    #[serde(flatten)]
    pub question: Box<Q>,
    /// Threads, a time limit, and where a job is recorded.
    #[serde(flatten)]
    pub run: LongRun,
    #[serde(skip)]
    is_json: bool,
}

/// A request, or any one of several.
pub trait Questions {
    /// Answers it, and shows `front_end` what has passed its checks.
    fn put(self, front_end: &mut dyn FrontEnd) -> Result<Status>;
}

impl<Q: Question> Questions for Ask<Q> {
    fn put(self, front_end: &mut dyn FrontEnd) -> Result<Status> {
        if Q::EFFORT != Effort::Job && self.run.is_recorded() {
            return Err(Error::new("this question takes no shard and no checkpoint"));
        }
        front_end.begin(self.run, self.is_json);
        let mut asker = Asker::new(front_end);
        let outcome = self.question.answer(&mut asker);
        let Outcome { value, ending } = asker.close().and(outcome)?;
        value.check()?;
        let is_told = value.states_limit() && ending.stop() == Some(Stop::Limit);
        let untold = if is_told { &None.into() } else { &ending };
        front_end.report(&Ended::new(&value, &ending), untold)?;
        Ok(value.status(&ending))
    }
}

/// Makes the enum of a program's requests, with a variant for each [`Question`]. It is the
/// program's `clap::Parser`, and in JSON `{"name-of-variant": {…}}`. The [module](crate::question)
/// has an example. A variant that ends in `if "print"` needs that feature of the program's crate.
#[macro_export]
macro_rules! questions {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident $(<$parameter:ident: $bound:path>)? {
            $($(#[$own:meta])* $variant:ident($question:ty) $(if $feature:literal)?),* $(,)?
        }
    ) => {
        #[derive(::clap::Parser, ::serde::Serialize, ::serde::Deserialize)]
        #[serde(rename_all = "kebab-case")]
        #[allow(missing_docs)]
        $(#[$attribute])*
        $visibility enum $name $(<$parameter: $bound>)? {
            $($(#[cfg(feature = $feature)])? $(#[$own])* $variant($crate::question::Ask<$question>)),*
        }

        impl $(<$parameter: $bound>)? $crate::question::Questions for $name $(<$parameter>)? {
            fn put(
                self,
                front_end: &mut dyn $crate::question::FrontEnd,
            ) -> $crate::Result<$crate::question::Status> {
                match self {
                    $(
                        $(#[cfg(feature = $feature)])?
                        Self::$variant(ask) => $crate::question::Questions::put(ask, front_end)
                    ),*
                }
            }
        }
    };
}

/// Adds the common flags, whose own descriptions must not replace the question's.
fn with_common_flags(mut command: Command, effort: Effort, has_json: bool) -> Command {
    let about = command.get_about().cloned();
    let long_about = command.get_long_about().cloned();
    command = match effort {
        Effort::Instant => command,
        Effort::Search => Run::augment_args(command),
        Effort::Job => LongRun::augment_args(command),
    };
    if has_json {
        command = Output::augment_args(command);
    }
    command = about.into_iter().fold(command, Command::about);
    long_about.into_iter().fold(command, Command::long_about)
}

impl<Q: Question + Args> Args for Ask<Q> {
    fn augment_args(command: Command) -> Command {
        with_common_flags(Q::augment_args(command), Q::EFFORT, Q::HAS_JSON)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<Q: Question + Args> FromArgMatches for Ask<Q> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self {
            question: Q::from_arg_matches(matches)?.into(),
            run: match Q::EFFORT {
                Effort::Instant => LongRun::default(),
                Effort::Search => Run::from_arg_matches(matches)?.into(),
                Effort::Job => LongRun::from_arg_matches(matches)?,
            },
            is_json: Q::HAS_JSON && Output::from_arg_matches(matches)?.json,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}
