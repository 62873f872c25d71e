//! Results on standard output, as text or as one JSON object. Either form says when a result is
//! less than the whole answer.

use std::{
    fmt::{self, Display},
    io::{self, BufWriter, IsTerminal, Write},
    ops::ControlFlow,
    path::Path,
};

use clap::Args;
use serde::Serialize;

use super::{
    Extent, LongRun, Report, Run, Seed, Status, inform, progress,
    terminal::{Stdout, runner, unwritable},
    time_limit,
};
use crate::{
    Count, Error, Result,
    output::replace_file,
    search::{Ending, Outcome, Runner},
};

/// `--json`, and the printing that depends on it.
///
/// In JSON, the [`Ending`] adds `complete` to the fields of a [`Report`].
#[derive(Args, Clone, Debug)]
#[command(about = None, long_about = None)]
pub struct Output {
    /// Print one JSON object
    #[arg(long, help_heading = "Output")]
    json: bool,
}

#[derive(Serialize)]
struct Object<'a, R> {
    #[serde(flatten)]
    report: &'a R,
    #[serde(flatten)]
    ending: &'a Ending,
}

impl Output {
    /// Whether `--json` was given.
    pub fn is_json(&self) -> bool {
        self.json
    }

    /// Prints the result of a command that cannot be cut short, since it does not search.
    pub fn print_whole(&self, result: &(impl Serialize + Display)) -> Result<()> {
        self.print(&Fixed(result), &Ending::default())
    }

    /// Prints a result whose text cannot see how the run ended.
    #[deprecated(note = "use `print` for a search, and `print_whole` otherwise")]
    pub fn report(&self, report: &(impl Serialize + Display), ending: &Ending) -> Result<()> {
        self.print(&Fixed(report), ending)
    }

    /// Prints the result of a search.
    pub fn print(&self, report: &impl Report, ending: &Ending) -> Result<()> {
        progress::hide();
        let mut out = text_stream();
        let printed = if self.json {
            serde_json::to_writer(&mut out, &Object { report, ending })
                .map_err(io::Error::from)
                .and_then(|()| writeln!(out))
        } else {
            write_text(&mut out, report, ending)
        };
        printed.and_then(|()| out.flush()).map_err(unwritable)
    }

    /// Prints a number of solutions as the whole result, in the field `count`.
    pub fn report_count(&self, Outcome { value, ending }: Outcome<Count>) -> Result<Status> {
        let status = Status::of(&ending, !value.is_zero());
        self.print(&Total { count: value }, &ending)
            .map(|()| status)
    }

    /// Starts a result that is printed an entry at a time, as the JSON array `field`.
    pub fn list(&self, field: &'static str) -> List {
        List {
            out: text_stream(),
            field: self.json.then_some(field),
            on_terminal: io::stdout().is_terminal(),
            entries: 0,
            limit: None,
            failure: None,
        }
    }
}

/// A result that is printed as it is found, in constant memory. See [`Output::list`].
pub struct List {
    out: BufWriter<Stdout>,
    /// The name of the array, if the output is JSON.
    field: Option<&'static str>,
    on_terminal: bool,
    entries: u64,
    limit: Option<u64>,
    failure: Option<Error>,
}

impl List {
    /// Prints one entry: an element of the array, or its text in whole lines.
    pub fn push(&mut self, entry: &(impl Serialize + Display)) -> Result<()> {
        self.entries += 1;
        let written = match (self.on_terminal, self.field) {
            (false, _) => self.write_entry(entry),
            (true, None) => progress::suspend(|| self.write_entry(entry)),
            // JSON leaves its line open, so the bar has no place below it.
            (true, Some(_)) => {
                progress::hide();
                self.write_entry(entry)
            }
        };
        written.map_err(unwritable)
    }

    /// Makes [`offer`](Self::offer) break after this many entries.
    #[must_use]
    pub fn at_most(self, limit: Option<u64>) -> Self {
        Self { limit, ..self }
    }

    /// [`push`](Self::push), for a search's callback. It breaks at the limit, and on a failure to
    /// write, which finishing the list then returns.
    pub fn offer(&mut self, entry: &(impl Serialize + Display)) -> ControlFlow<()> {
        if let Err(failure) = self.push(entry) {
            self.failure = Some(failure);
        }
        if self.failure.is_some() || Some(self.entries) == self.limit {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// Breaks off the list: finishing it returns `failure`.
    pub fn fail(&mut self, failure: Error) -> ControlFlow<()> {
        self.failure.get_or_insert(failure);
        ControlFlow::Break(())
    }

    /// How many entries have been printed.
    pub fn entries(&self) -> u64 {
        self.entries
    }

    /// Ends the result with a summary whose text cannot see how the run ended.
    #[deprecated(note = "use `close`")]
    pub fn finish(self, summary: &(impl Serialize + Display), ending: &Ending) -> Result<()> {
        self.close(&Fixed(summary), ending)
    }

    /// Ends the result with the fields or the text of `summary`.
    pub fn close(mut self, summary: &impl Report, ending: &Ending) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)?;
        progress::hide();
        match self.field {
            Some(field) => self.close_object(field, summary, ending),
            None => write_text(&mut self.out, summary, ending),
        }
        .and_then(|()| self.out.flush())
        .map_err(unwritable)
    }

    /// Ends a list of solutions with their number, in the field `count`.
    pub fn finish_with_count(self, ending: &Ending) -> Result<Status> {
        let (status, count) = (Status::of(ending, self.entries > 0), self.entries.into());
        self.close(&Total { count }, ending).map(|()| status)
    }

    /// Ends a result whose text is data for another program, one line an entry. `fields` appear
    /// only in JSON (`&()` adds none), and in text a caveat goes to standard error.
    pub fn finish_lines(mut self, fields: &impl Serialize, ending: &Ending) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)?;
        progress::hide();
        self.field
            .map_or(Ok(()), |field| self.close_object(field, fields, ending))
            .and_then(|()| self.out.flush())
            .map_err(unwritable)?;
        if let (None, Some(caveat)) = (self.field, ending.caveat()) {
            inform(caveat);
        }
        Ok(())
    }

    fn write_entry(&mut self, entry: &(impl Serialize + Display)) -> io::Result<()> {
        match self.field {
            None => write!(self.out, "{entry}")?,
            Some(field) => {
                match self.entries {
                    1 => write!(self.out, "{{\"{field}\":[")?,
                    _ => self.out.write_all(b",")?,
                }
                serde_json::to_writer(&mut self.out, entry)?;
            }
        }
        if self.on_terminal {
            self.out.flush()?;
        }
        Ok(())
    }

    fn close_object<R: Serialize>(
        &mut self,
        field: &str,
        report: &R,
        ending: &Ending,
    ) -> io::Result<()> {
        if self.entries == 0 {
            write!(self.out, "{{\"{field}\":[")?;
        }
        let rest = serde_json::to_string(&Object { report, ending })?;
        writeln!(self.out, "],{}", &rest["{".len()..])
    }
}

/// Replaces the file at `path` atomically, or writes to standard output if `path` is `-`.
pub fn write_to(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    time_limit::end_set_up();
    if path.as_ref() != Path::new("-") {
        return replace_file(path, write);
    }
    progress::hide();
    let mut out = BufWriter::new(io::stdout());
    write(&mut out)
        .and_then(|()| out.flush())
        .map_err(unwritable)
}

fn text_stream() -> BufWriter<Stdout> {
    time_limit::end_set_up();
    BufWriter::with_capacity(1 << 16, Stdout::default())
}

fn write_text(out: &mut impl Write, report: &impl Report, ending: &Ending) -> io::Result<()> {
    let text = fmt::from_fn(|f| report.text(f, Extent::of(ending)));
    write!(out, "{text}")?;
    ending
        .caveat()
        .map_or(Ok(()), |caveat| writeln!(out, "{caveat}"))
}

#[derive(Serialize)]
struct Total {
    count: Count,
}

impl Report for Total {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        writeln!(f, "Solutions: {}", extent.figure(self.count.clone()))
    }
}

#[derive(Serialize)]
struct Fixed<'a, R>(&'a R);

impl<R: Serialize + Display> Report for Fixed<'_, R> {
    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Run {
    /// The runner for these flags.
    pub fn runner(&self) -> Runner {
        runner(&LongRun::from(self.clone()))
    }
}

impl LongRun {
    /// The runner for these flags.
    pub fn runner(&self) -> Runner {
        runner(self)
    }
}

impl Seed {
    /// The seed given, or a fresh one, which is reported on standard error. Call it once.
    pub fn get(&self) -> u64 {
        crate::question::Asker::new(&mut super::Terminal::new()).seed(self)
    }
}
