//! Reading text. Every reader gets its text from here, so all of them accept the same files:
//! UTF-8 with or without a byte-order mark, and UTF-16 with one, gzipped or not.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    ops::Range,
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::{Error, ErrorKind, Result};

const GZIP: [u8; 2] = [0x1f, 0x8b];
const MIB: u64 = 1 << 20;
pub(crate) const LARGEST_TEXT: u64 = 256 * MIB;

/// A whole input with its name, able to make errors that point into it.
///
/// Its lines end in `\n`, however they were saved.
///
/// ```
/// use puzzle_core::input::Source;
///
/// let source = Source::new("box.txt", "red: 1 2\r\nblue: 1 x\r\n");
/// let word = source.text().split_whitespace().last().unwrap();
/// let error = source.error_at(word, "expected a number");
/// assert_eq!(error.to_string(), "box.txt:2:9: expected a number");
/// ```
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    /// Text that is already in memory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        let name = name.into();
        Self { name, text }
    }

    /// Reads a file of up to 256 MiB. The path `-` is standard input.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::read_at_most(path, LARGEST_TEXT)
    }

    /// Reads a file, and refuses it once its text is past `limit` bytes.
    pub fn read_at_most(path: impl AsRef<Path>, limit: u64) -> Result<Self> {
        let path = path.as_ref();
        Self::decode(name_of(path), open_bytes(path)?, limit)
    }

    /// Reads any stream of bytes, and refuses it once its text is past `limit` bytes.
    pub fn decode(name: impl Into<String>, bytes: impl Read + Send, limit: u64) -> Result<Self> {
        let name = name.into();
        let mut text = Vec::new();
        decoded(bytes)
            .and_then(|bytes| bytes.take(limit.saturating_add(1)).read_to_end(&mut text))
            .map_err(|cause| Error::new(format!("cannot read {name}: {cause}")))?;
        if text.len() as u64 > limit {
            let limit = if limit.is_multiple_of(MIB) {
                format!("{} MiB", limit / MIB)
            } else {
                format!("{limit} bytes")
            };
            return Err(Error::new(format!("{name} is past the limit of {limit}"))
                .with_kind(ErrorKind::Limit));
        }
        let source = Self::new(name, String::from_utf8_lossy(&text));
        // Two names that differ only in undecodable bytes would be misread as one.
        match source.text.find(['\0', char::REPLACEMENT_CHARACTER]) {
            None => Ok(source),
            Some(at) => Err(source
                .error(at..at + 1, "this is not UTF-8 text")
                .with_help("save the file as UTF-8, and unpack any archive but gzip")),
        }
    }

    /// The name that errors show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// An error that points at the bytes `span` of the text. It counts the lines before them, so
    /// do not make one for each line.
    pub fn error(&self, span: Range<usize>, message: impl Into<String>) -> Error {
        let start = self.text.floor_char_boundary(span.start);
        let before = &self.text[..start];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = self.text[line_start..].lines().next().unwrap_or_default();
        let span = start - line_start..span.end.saturating_sub(line_start);
        Error::new(message).at(&self.name, before.matches('\n').count() + 1, line, span)
    }

    /// Where `part`, which is a slice of [`text`](Self::text), begins.
    pub(crate) fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// An error that points at `part`, which is a slice of [`text`](Self::text).
    pub fn error_at(&self, part: &str, message: impl Into<String>) -> Error {
        match part.as_ptr().addr().checked_sub(self.text.as_ptr().addr()) {
            Some(start) if start <= self.text.len() => {
                self.error(start..start + part.len(), message)
            }
            _ => Error::new(format!("{}: {}", self.name, message.into())),
        }
    }
}

/// Streams a file of any length as UTF-8, with its line ends as saved. The path `-` is standard
/// input. Bytes that are not text become U+FFFD.
///
/// ```
/// use std::io::BufRead;
///
/// let first = puzzle_core::input::open("Cargo.toml")?.lines().next().unwrap()?;
/// assert!(!first.is_empty());
/// # Ok::<(), puzzle_core::Error>(())
/// ```
pub fn open(path: impl AsRef<Path>) -> Result<Box<dyn BufRead + Send>> {
    let text = decoded(open_bytes(&path)?)
        .map_err(|cause| Error::new(format!("cannot read {}: {cause}", name_of(&path))))?;
    Ok(Box::new(BufReader::new(text)))
}

/// Opens a file undecoded. The path `-` is
/// standard input.
pub fn open_bytes(path: impl AsRef<Path>) -> Result<Box<dyn Read + Send>> {
    let path = path.as_ref();
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    match File::open(path) {
        Ok(file) => Ok(Box::new(file)),
        Err(cause) => Err(
            Error::new(format!("cannot read {}: {cause}", path.display()))
                .with_kind(ErrorKind::File),
        ),
    }
}

/// What messages call the file at `path`.
pub fn name_of(path: impl AsRef<Path>) -> String {
    match path.as_ref() {
        path if path == Path::new("-") => "<stdin>".to_owned(),
        path => path.display().to_string(),
    }
}

fn decoded<'a>(mut bytes: impl Read + Send + 'a) -> io::Result<impl Read + Send + 'a> {
    let mut start = Vec::new();
    bytes
        .by_ref()
        .take(GZIP.len() as u64)
        .read_to_end(&mut start)?;
    let (is_packed, bytes) = (start == GZIP, io::Cursor::new(start).chain(bytes));
    let unpacked: Box<dyn Read + Send + 'a> = match is_packed {
        true => Box::new(MultiGzDecoder::new(bytes)),
        false => Box::new(bytes),
    };
    Ok(DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(unpacked))
}
