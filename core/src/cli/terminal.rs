//! The command line's front end: results on standard output, as text or as one JSON object. Either
//! form says when a result is less than the whole answer.

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    path::Path,
};

use super::{diagnostics, inform, progress, signals, time_limit};
use crate::{
    Error, Result,
    output::replace_file,
    question::{Ask, Contents, Form, FrontEnd, LongRun, Question, Questions, Showable, Status},
    search::{Ending, Runner},
};

impl<Q: Question> Ask<Q> {
    /// Prints the answer.
    pub fn run(self) -> Result<Status> {
        self.put(&mut Terminal::new())
    }
}

pub(super) struct Terminal {
    out: BufWriter<Stdout>,
    run: LongRun,
    is_json: bool,
    is_terminal: bool,
    /// The name of the array of entries, if there is one.
    field: Option<&'static str>,
    has_entries: bool,
    /// Whether standard output holds data or a file, so that words must keep out of it.
    is_taken: bool,
}

impl Terminal {
    pub(super) fn new() -> Self {
        Self {
            out: BufWriter::with_capacity(1 << 16, Stdout::default()),
            run: LongRun::default(),
            is_json: false,
            is_terminal: io::stdout().is_terminal(),
            field: None,
            has_entries: false,
            is_taken: false,
        }
    }

    fn write_entry(&mut self, entry: &dyn Showable) -> io::Result<()> {
        if self.is_json {
            self.separate(",")?;
            entry.json(&mut self.out)?;
        } else {
            write!(self.out, "{entry}")?;
        }
        self.has_entries = true;
        if self.is_terminal {
            self.out.flush()?;
        }
        Ok(())
    }

    /// Opens the array before its first entry, and later writes `separator`.
    fn separate(&mut self, separator: &str) -> io::Result<()> {
        match self.field.filter(|_| !self.has_entries) {
            Some(field) => write!(self.out, "{{\"{field}\":["),
            None => self.out.write_all(separator.as_bytes()),
        }
    }

    fn write_report(&mut self, report: &dyn Showable, ending: &Ending) -> io::Result<()> {
        let caveat = ending.caveat().map(|it| it + "\n").unwrap_or_default();
        if self.is_json && self.field.is_some() {
            let rest = report.to_json().map_err(io::Error::other)?;
            self.separate("")?;
            writeln!(self.out, "],{}", &rest["{".len()..])?;
        } else if self.is_json {
            report.json(&mut self.out)?;
            writeln!(self.out)?;
        } else if self.is_taken {
            self.out.flush()?;
            format!("{report}{caveat}").lines().for_each(inform);
        } else {
            write!(self.out, "{report}{caveat}")?;
        }
        self.out.flush()
    }
}

impl FrontEnd for Terminal {
    fn begin(&mut self, run: LongRun, is_json: bool) {
        (self.run, self.is_json) = (run, is_json);
    }

    fn runner(&mut self) -> Runner {
        runner(&self.run)
    }

    fn list(&mut self, field: &'static str, form: Form) {
        time_limit::end_set_up();
        (self.field, self.is_taken) = (Some(field), form == Form::Data);
    }

    fn entry(&mut self, entry: &dyn Showable) -> Result<()> {
        let written = match (self.is_terminal, self.is_json) {
            (false, _) => self.write_entry(entry),
            (true, false) => progress::suspend(|| self.write_entry(entry)),
            // JSON leaves its line open, so the bar has no place below it.
            (true, true) => {
                progress::hide();
                self.write_entry(entry)
            }
        };
        written.map_err(unwritable)
    }

    fn flush(&mut self) -> Result<()> {
        self.out.flush().map_err(unwritable)
    }

    fn write(&mut self, path: &Path, contents: Contents) -> Result<()> {
        time_limit::end_set_up();
        if path != Path::new("-") {
            return replace_file(path, contents);
        } else if self.is_json {
            return Err(Error::new("--json and the file both need standard output")
                .with_help("name a file with --output"));
        }
        progress::hide();
        self.is_taken = true;
        // A file is bytes, in which nothing may be taken for a colour.
        let mut out = BufWriter::new(io::stdout());
        let written = self.out.flush().and_then(|()| contents(&mut out));
        written.and_then(|()| out.flush()).map_err(unwritable)
    }

    fn report(&mut self, report: &dyn Showable, ending: &Ending) -> Result<()> {
        time_limit::end_set_up();
        progress::hide();
        self.write_report(report, ending).map_err(unwritable)
    }

    fn inform(&mut self, remark: &str) {
        inform(remark);
    }

    fn warn(&mut self, warning: &Error) {
        diagnostics::warn(warning);
    }

    fn takes_bytes(&self) -> bool {
        !self.is_json && !self.is_terminal
    }

    fn shows_colour(&self) -> bool {
        anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
    }
}

/// The time limit counts from the start of the program.
pub(super) fn runner(settings: &LongRun) -> Runner {
    time_limit::end_set_up();
    let mut settings = settings.clone();
    settings.run.time_limit = settings.run.time_limit.map(time_limit::left_of);
    settings.apply(progress::watch(signals::interruptible().clone()))
}

/// Standard output. Dropping colours costs a third of the time of a fast listing, so the stream
/// that does it is used only from the first colour on.
#[derive(Default)]
struct Stdout {
    coloured: Option<anstream::Stdout>,
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.contains(&b'\x1b') {
            self.coloured.get_or_insert_with(anstream::stdout);
        }
        match &mut self.coloured {
            Some(stream) => stream.write(bytes),
            None => io::stdout().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

fn unwritable(cause: io::Error) -> Error {
    let mut error = Error::from(cause);
    error.0.message.insert_str(0, "cannot write the output: ");
    error
}
