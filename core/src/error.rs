//! The one error type: what is wrong, where, and what to do about it.

use std::{fmt, io, ops::Range};

use serde::{Serialize, Serializer, ser::SerializeMap};

/// A line longer than this is named by its position but not quoted.
const LONGEST_EXCERPT: usize = 4096;

/// A result whose error can be shown to a user.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input, a refused request, or a file that could not be read or written.
///
/// ```
/// use puzzle_core::Error;
///
/// let error = Error::new("7 is not on the board").at("box.txt", 3, "red: 1 7", 7..8);
/// assert_eq!(error.to_string(), "box.txt:3:8: 7 is not on the board");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Details {
    pub(crate) message: String,
    pub(crate) place: Option<Place>,
    pub(crate) help: Option<String>,
    pub(crate) kind: ErrorKind,
}

/// Whose mistake an [`Error`] is, so that a program can react without reading the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The puzzle, or a setting, cannot be understood or makes no sense.
    Input,
    /// It is past a limit of size or nesting.
    Limit,
    /// A file could not be read or written.
    File,
    /// The reader of the output has gone away.
    ClosedPipe,
    /// The program is at fault, as when a checker refuses what a solver found.
    Internal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) name: String,
    pub(crate) line: usize,
    pub(crate) column: usize,
    /// The line, and the bytes of it that are at fault.
    pub(crate) excerpt: Option<(String, Range<usize>)>,
}

impl Error {
    /// An error that names its cause, in lower case and without a full stop.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            message: message.into(),
            place: None,
            help: None,
            kind: ErrorKind::Input,
        }))
    }

    /// Gives it another kind than [`ErrorKind::Input`].
    #[must_use]
    pub fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Adds what the user can do about it. Advice that needs a shell belongs here, not in the
    /// message, since a page shows only that.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Points at the bytes `span` of `text`, which is line `line` (from 1) of the input `name`.
    #[must_use]
    pub fn at(mut self, name: &str, line: usize, text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let end = text.ceil_char_boundary(span.end.clamp(start, text.len()));
        self.0.place = Some(Place {
            name: name.to_owned(),
            line,
            column: text[..start].chars().count() + 1,
            excerpt: (text.len() <= LONGEST_EXCERPT).then(|| (text.to_owned(), start..end)),
        });
        self
    }

    /// The cause, without its place or help.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Whose mistake it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What the user can do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The line and column, both from 1, if the error has a place.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.place.as_ref().map(|at| (at.line, at.column))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(at) = &self.0.place {
            write!(f, "{}:{}:{}: ", at.name, at.line, at.column)?;
        }
        f.write_str(&self.0.message)?;
        match &self.0.help {
            Some(help) => write!(f, " ({help})"),
            None => Ok(()),
        }
    }
}

/// In JSON it is `kind`, `message` and `help`; a place adds `source`, `line`, `column`, and the
/// `length` of what is at fault, in characters.
impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("kind", &self.0.kind)?;
        fields.serialize_entry("message", &self.0.message)?;
        fields.serialize_entry("help", &self.0.help)?;
        if let Some(at) = &self.0.place {
            let faulty = at.excerpt.as_ref().map(|(text, span)| &text[span.clone()]);
            fields.serialize_entry("source", &at.name)?;
            fields.serialize_entry("line", &at.line)?;
            fields.serialize_entry("column", &at.column)?;
            fields.serialize_entry("length", &faulty.map_or(1, |it| it.chars().count()))?;
        }
        fields.end()
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::new(cause.to_string()).with_kind(match cause.kind() {
            io::ErrorKind::BrokenPipe => ErrorKind::ClosedPipe,
            _ => ErrorKind::File,
        })
    }
}
