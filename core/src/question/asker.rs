//! A question's view of whoever asked it.

use std::{
    fmt::Display,
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    ops::ControlFlow,
    path::Path,
};

use super::{Entry, Form, FrontEnd, Seed, front_end::Listed};
use crate::{Error, Result, search::Runner};

/// What a [`Question`](super::Question) needs from its front end: a runner, and a place for
/// entries, remarks and files.
pub struct Asker<'a> {
    front_end: &'a mut dyn FrontEnd,
    runner: Option<Runner>,
    entries: u64,
    limit: Option<u64>,
    failure: Option<Error>,
}

impl<'a> Asker<'a> {
    /// For calling [`Question::answer`](super::Question::answer) without the driver, to get the
    /// report as a value.
    pub fn new(front_end: &'a mut dyn FrontEnd) -> Self {
        Self {
            front_end,
            runner: None,
            entries: 0,
            limit: None,
            failure: None,
        }
    }

    /// The runner for the request's settings. On the command line, a time limit or a signal ends
    /// the program until this is called, and only then stops the search. So read and encode first.
    pub fn runner(&mut self) -> Runner {
        (self.runner.get_or_insert_with(|| self.front_end.runner())).clone()
    }

    /// The seed given, or a fresh one, which the asker is told. Call it once.
    pub fn seed(&mut self, seed: &Seed) -> u64 {
        seed.seed.unwrap_or_else(|| {
            // 53 bits survive a JSON reader that has only floating-point numbers.
            let seed = RandomState::new().hash_one(()) >> 11;
            self.inform(format_args!("seed: {seed}"));
            seed
        })
    }

    /// Starts the entries, which in JSON are the array `field`. [`offer`](Self::offer) breaks
    /// after `limit` of them.
    pub fn list(&mut self, field: &'static str, limit: Option<u64>) {
        self.limit = limit;
        self.front_end.list(field, Form::Prose);
    }

    /// Like [`list`](Self::list), for entries whose text is data for another program. The text of
    /// the report is then kept apart from them.
    pub fn list_data(&mut self, field: &'static str, limit: Option<u64>) {
        self.limit = limit;
        self.front_end.list(field, Form::Data);
    }

    /// Checks an entry, and shows it. It breaks at the limit, and on a failure, which then becomes
    /// the result of the whole question.
    pub fn offer(&mut self, entry: &impl Entry) -> ControlFlow<()> {
        if self.failure.is_some() {
            return ControlFlow::Break(());
        }
        self.entries += 1;
        let shown = entry.check();
        match shown.and_then(|()| self.front_end.entry(&Listed(entry))) {
            Err(failure) => self.fail(failure),
            Ok(()) if self.limit.is_some_and(|it| self.entries >= it) => ControlFlow::Break(()),
            Ok(()) => ControlFlow::Continue(()),
        }
    }

    /// Breaks off a list from inside a search: `failure` becomes the result of the whole question.
    pub fn fail(&mut self, failure: Error) -> ControlFlow<()> {
        self.failure.get_or_insert(failure);
        ControlFlow::Break(())
    }

    /// Sends the entries so far on their way, before a long wait for the next.
    pub fn flush(&mut self) -> Result<()> {
        self.front_end.flush()
    }

    /// How many entries have been shown.
    pub fn entries(&self) -> u64 {
        self.entries
    }

    /// Tells the asker something that is no part of the answer.
    pub fn inform(&mut self, remark: impl Display) {
        self.front_end.inform(&remark.to_string());
    }

    /// Points out something odd. What could make the answer wrong is an error instead.
    pub fn warn(&mut self, warning: &Error) {
        self.front_end.warn(warning);
    }

    /// Replaces the file at `path`, all at once. `-` hands the bytes to the asker instead: on the
    /// command line they take the place of the report's text on standard output.
    pub fn write(
        &mut self,
        path: impl AsRef<Path>,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.front_end.write(path.as_ref(), Box::new(write))
    }

    /// Whether the file `-` can be one that is not text, such as a PDF.
    pub fn takes_bytes(&self) -> bool {
        self.front_end.takes_bytes()
    }

    /// Whether colours in text will be seen. They are dropped otherwise, so this only saves work.
    pub fn shows_colour(&self) -> bool {
        self.front_end.shows_colour()
    }

    /// Fails if a list was broken off by a failure.
    pub fn close(self) -> Result<()> {
        self.failure.map_or(Ok(()), Err)
    }
}
