//! What the command line, Python and the browser each supply. None of them decides anything.

use std::{
    fmt,
    io::{self, BufWriter, Write},
    path::Path,
};

use serde::Serialize;

use super::{Entry, Extent, LongRun, Report};
use crate::{
    Error, Result,
    search::{Ending, Runner},
};

/// Shows what a question finds. The methods are called in their order here, but for remarks.
pub trait FrontEnd {
    /// Takes the settings of the run, and whether the command line had `--json`.
    fn begin(&mut self, run: LongRun, is_json: bool);

    /// The runner for those settings, with this front end's way to stop it and to show progress.
    fn runner(&mut self) -> Runner;

    /// Entries follow, which in JSON are the array `field` of the report.
    fn list(&mut self, field: &'static str, form: Form);

    /// Shows one entry.
    fn entry(&mut self, entry: &dyn Showable) -> Result<()>;

    /// Passes on the entries so far, if it holds them back.
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }

    /// Stores a file that the request asked for. `-` is the front end itself.
    fn write(&mut self, path: &Path, contents: Contents) -> Result<()>;

    /// Shows the report, whose JSON has the fields of `ending` and whose text lacks its caveat.
    fn report(&mut self, report: &dyn Showable, ending: &Ending) -> Result<()>;

    /// Shows a line that is no part of the answer.
    fn inform(&mut self, remark: &str);

    /// Shows a fault that the question goes on from.
    fn warn(&mut self, warning: &Error) {
        self.inform(&warning.to_string());
    }

    /// Whether the file `-` can be one that is not text.
    fn takes_bytes(&self) -> bool {
        true
    }

    /// Whether colours in text will be seen.
    fn shows_colour(&self) -> bool {
        false
    }
}

/// Whom the text of a list is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A person.
    Prose,
    /// Another program, so nothing else may stand among it.
    Data,
}

/// Writes a file.
pub type Contents<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// Where JSON goes. Most writes are a few bytes, so they do not go straight to a `dyn Write`.
pub type Out<'a> = BufWriter<dyn Write + 'a>;

/// An entry or a report of any type. `Display` gives its text, perhaps with colours.
pub trait Showable: fmt::Display {
    /// Writes its JSON.
    fn json(&self, out: &mut Out) -> io::Result<()>;

    /// Its picture as SVG, if it has one.
    fn picture(&self) -> Option<String>;
}

pub(super) struct Listed<'a, E>(pub &'a E);

impl<E: Entry> fmt::Display for Listed<'_, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<E: Entry> Showable for Listed<'_, E> {
    fn json(&self, out: &mut Out) -> io::Result<()> {
        Ok(serde_json::to_writer(out, self.0)?)
    }

    fn picture(&self) -> Option<String> {
        self.0.picture()
    }
}

#[derive(Serialize)]
pub(crate) struct Ended<'a, R> {
    #[serde(flatten)]
    report: &'a R,
    #[serde(flatten)]
    ending: &'a Ending,
}

impl<'a, R> Ended<'a, R> {
    pub fn new(report: &'a R, ending: &'a Ending) -> Self {
        Self { report, ending }
    }
}

impl<R: Report> fmt::Display for Ended<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.report.text(f, Extent::of(self.ending))
    }
}

impl<R: Report> Showable for Ended<'_, R> {
    fn json(&self, out: &mut Out) -> io::Result<()> {
        Ok(serde_json::to_writer(out, self)?)
    }

    fn picture(&self) -> Option<String> {
        self.report.picture()
    }
}

impl dyn Showable + '_ {
    /// Its JSON.
    pub fn to_json(&self) -> Result<String> {
        let mut out = BufWriter::with_capacity(256, Vec::new());
        self.json(&mut out)?;
        let bytes = out.into_inner().map_err(io::Error::from)?;
        Ok(String::from_utf8(bytes).map_err(io::Error::other)?)
    }

    /// Its text, without colours.
    pub fn to_text(&self) -> String {
        anstream::adapter::strip_str(&self.to_string()).to_string()
    }
}
