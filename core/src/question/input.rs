//! A text that a request needs: in a file, or in the request itself.

use std::{
    ffi::OsString,
    io::{BufRead, Cursor, Read},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::{
    Result,
    input::{self, LARGEST_TEXT, Source},
};

/// The type of every field that names a file to read. On the command line it is a path. In JSON it
/// is the text itself, `{"file": PATH}`, or `{"name": NAME, "bytes": […]}` for a file at hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a text, a file or its bytes")]
pub enum Input {
    /// The text itself.
    Text(String),
    /// A file to open.
    File {
        /// Its path; `-` is standard input.
        file: PathBuf,
    },
    /// A file that has been opened already.
    Bytes {
        /// Its name, whose ending may tell the format.
        name: String,
        /// What it holds.
        bytes: Vec<u8>,
    },
}

impl From<OsString> for Input {
    fn from(path: OsString) -> Self {
        Self::File { file: path.into() }
    }
}

impl Input {
    /// The path, if it is a file to open.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File { file } => Some(file),
            _ => None,
        }
    }

    /// The path or the text as it was given, for a field that may name a built-in puzzle instead.
    pub fn as_word(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::File { file } => file.to_str(),
            Self::Bytes { .. } => None,
        }
    }

    /// What errors call it.
    pub fn name(&self) -> String {
        match self {
            Self::Text(_) => "<text>".to_owned(),
            Self::File { file } => input::name_of(file),
            Self::Bytes { name, .. } => name.clone(),
        }
    }

    /// All of its text.
    pub fn read(&self) -> Result<Source> {
        self.read_at_most(LARGEST_TEXT)
    }

    /// All of its text, unless that has more than `limit` bytes.
    pub fn read_at_most(&self, limit: u64) -> Result<Source> {
        match self {
            Self::File { file } => Source::read_at_most(file, limit),
            _ => Source::decode(self.name(), self.open_bytes()?, limit),
        }
    }

    /// Its text as a stream, for a file of any size.
    pub fn open(&self) -> Result<Box<dyn BufRead + Send>> {
        match self {
            Self::File { file } => input::open(file),
            _ => Ok(Box::new(Cursor::new(self.read()?.text().to_owned()))),
        }
    }

    /// Its bytes, for a format that is not text.
    pub fn open_bytes(&self) -> Result<Box<dyn Read + Send>> {
        match self {
            Self::Text(text) => Ok(Box::new(Cursor::new(text.clone()))),
            Self::File { file } => input::open_bytes(file),
            Self::Bytes { bytes, .. } => Ok(Box::new(Cursor::new(bytes.clone()))),
        }
    }
}
