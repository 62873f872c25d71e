//! The browser's front end. Each program in `bin` is a WebAssembly module that answers the requests
//! of one page, and has no threads, clock or randomness.
//!
//! A page calls `answer`, and the module tells it each [`Event`] as it happens.
//! `latin-box/templates/solver.js` is the page's side.

mod page;

use std::path::Path;

use puzzle_core::question::{Contents, Form, FrontEnd, LongRun, Questions, Showable, read_request};
use puzzle_core::search::{Ending, Observer, Runner, Stop};
use puzzle_core::{Error, Result};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

/// Makes a program the module for these questions, which are listed as for
/// [`questions!`](puzzle_core::questions).
#[macro_export]
macro_rules! module {
    ($($questions:tt)*) => {
        puzzle_core::questions! {
            enum Request { $($questions)* }
        }

        #[allow(unsafe_code, reason = "an export needs a fixed name")]
        #[unsafe(no_mangle)]
        extern "C" fn answer(length: usize, is_for_reading: bool) {
            $crate::answer::<Request>(length, is_for_reading);
        }
    };
}

/// Answers the page's request, which is JSON of `length` bytes. Entries and the report come with
/// their text and picture if they are for reading.
pub fn answer<Q: Questions + Serialize + DeserializeOwned>(length: usize, is_for_reading: bool) {
    let request = read_request::<Q>(&page::request(length));
    if let Err(error) = request.and_then(|request| request.put(&mut Browser { is_for_reading })) {
        Event::Error(&error).tell();
    }
}

/// What a page is told, as JSON. The last is a report or an error.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Event<'a> {
    /// The share of the search that is done.
    Progress(f64),
    /// A line about the state of the search.
    Activity(&'a str),
    Note(&'a Error),
    Entry(Shown),
    /// The name of a file, whose bytes come with it.
    File(&'a str),
    Report(Shown),
    Error(&'a Error),
}

impl Event<'_> {
    fn tell(&self) {
        self.tell_with(&[]);
    }

    fn tell_with(&self, bytes: &[u8]) {
        let json = serde_json::to_string(self).expect("an event has only text for keys");
        page::tell(&json, bytes);
    }
}

#[derive(Serialize)]
struct Shown {
    json: Box<RawValue>,
    text: Option<String>,
    picture: Option<String>,
    /// Why it is not the whole answer.
    caveat: Option<String>,
}

#[derive(Clone, Copy)]
struct Browser {
    is_for_reading: bool,
}

impl Browser {
    fn show(self, it: &dyn Showable, caveat: Option<String>) -> Result<Shown> {
        Ok(Shown {
            json: RawValue::from_string(it.to_json()?).map_err(std::io::Error::from)?,
            text: self.is_for_reading.then(|| it.to_text()),
            picture: self.is_for_reading.then(|| it.picture()).flatten(),
            caveat,
        })
    }
}

impl FrontEnd for Browser {
    /// Threads, time limits and checkpoints mean nothing here.
    fn begin(&mut self, _: LongRun, _: bool) {}

    fn runner(&mut self) -> Runner {
        Runner::alone().with_observer(*self)
    }

    fn list(&mut self, _: &'static str, _: Form) {}

    fn entry(&mut self, entry: &dyn Showable) -> Result<()> {
        Event::Entry(self.show(entry, None)?).tell();
        Ok(())
    }

    fn write(&mut self, path: &Path, contents: Contents) -> Result<()> {
        let mut bytes = Vec::new();
        contents(&mut bytes)?;
        Event::File(&path.to_string_lossy()).tell_with(&bytes);
        Ok(())
    }

    fn report(&mut self, report: &dyn Showable, ending: &Ending) -> Result<()> {
        Event::Report(self.show(report, ending.caveat())?).tell();
        Ok(())
    }

    fn inform(&mut self, remark: &str) {
        self.warn(&Error::new(remark));
    }

    fn warn(&mut self, warning: &Error) {
        Event::Note(warning).tell();
    }
}

impl Observer for Browser {
    fn stop(&self) -> Option<Stop> {
        page::is_stopped().then_some(Stop::Interrupted)
    }

    fn progress(&self, done: f64) {
        Event::Progress(done).tell();
    }

    fn note(&self, note: &str) {
        Event::Activity(note).tell();
    }
}
