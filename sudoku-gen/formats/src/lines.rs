//! Classified lines, with a short look ahead, so that memory stays bounded.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::mem;

use crate::documents::Document;
use crate::header::Header;
use crate::line::{self, Line};
use crate::{Options, words};

/// The longest line, in bytes: room for f-puzzles JSON or OpenSudoku's XML without a break.
const LONGEST_LINE: usize = 4 << 20;
/// The sections of a `.sdk` file that hold nothing of the puzzle.
const OTHER_SECTIONS: [&str; 5] = ["pencilmarks", "colours", "colors", "properties", "settings"];

pub(crate) struct Lines<'a> {
    input: Box<dyn BufRead + Send + 'a>,
    pub options: Options,
    header: Option<Header>,
    document: Option<Document>,
    /// Lines with their numbers. Borders are left out, and blank lines in a row count as one.
    window: VecDeque<(u64, Line)>,
    buffer: Vec<u8>,
    after_cr: bool,
    lines_read: u64,
    has_cells: bool,
    is_in_other_section: bool,
    has_ended: bool,
    pub failure: Option<io::Error>,
}

impl<'a> Lines<'a> {
    pub fn new(input: Box<dyn BufRead + Send + 'a>, options: Options) -> Self {
        Self {
            input,
            options,
            header: None,
            document: None,
            window: VecDeque::new(),
            buffer: Vec::new(),
            after_cr: false,
            lines_read: 0,
            has_cells: false,
            is_in_other_section: false,
            has_ended: false,
            failure: None,
        }
    }

    /// The line `ahead` places on, or `None` past the end of the input.
    pub fn peek(&mut self, ahead: usize) -> Option<&Line> {
        while self.window.len() <= ahead && !self.has_ended {
            match self.fill_buffer() {
                Ok(true) => self.take_buffer(),
                end => {
                    (self.has_ended, self.failure) = (true, end.err());
                    self.close_document();
                }
            }
        }
        self.window.get(ahead).map(|(_, line)| line)
    }

    pub fn pop(&mut self) -> Option<(u64, Line)> {
        self.peek(0);
        self.window.pop_front()
    }

    /// Fills the buffer with the start of the next line, which ends in LF, CRLF or CR.
    fn fill_buffer(&mut self) -> io::Result<bool> {
        self.buffer.clear();
        loop {
            let bytes = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            if bytes.is_empty() {
                return Ok(!self.buffer.is_empty());
            }
            let start = usize::from(mem::take(&mut self.after_cr) && bytes[0] == b'\n');
            let bytes = &bytes[start..];
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            let length = end.unwrap_or(bytes.len());
            let room = LONGEST_LINE + 1 - self.buffer.len();
            self.buffer.extend_from_slice(&bytes[..length.min(room)]);
            self.after_cr = bytes.get(length) == Some(&b'\r');
            self.input
                .consume(start + length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
    }

    fn take_buffer(&mut self) {
        self.lines_read += 1;
        let (number, buffer) = (self.lines_read, mem::take(&mut self.buffer));
        let text = match str::from_utf8(&buffer) {
            Ok(text) => text.into(),
            Err(_) => String::from_utf8_lossy(&buffer),
        };
        // Files that were joined end to end have a byte order mark at each joint.
        let text = text.trim_start_matches('\u{feff}');
        if self.document.is_none() {
            self.document = Document::opened_by(number, text);
        }
        if buffer.len() > LONGEST_LINE {
            self.document = None;
            let fault = format!("the line is longer than {} MiB", LONGEST_LINE >> 20);
            self.push(number, Line::Puzzle(Err(fault)));
        } else if let Some(document) = &mut self.document {
            if document.is_ended_by(text) {
                self.close_document();
            }
        } else {
            self.classify(number, text);
        }
        self.buffer = buffer;
    }

    fn close_document(&mut self) {
        let Some(document) = self.document.take() else {
            return;
        };
        match document.puzzles(&self.options) {
            Some(all) => all
                .into_iter()
                .for_each(|(n, it)| self.push(n, Line::Puzzle(it))),
            None => (document.lines()).for_each(|(number, text)| self.classify(number, text)),
        }
    }

    fn classify(&mut self, number: u64, text: &str) {
        if let Some(name) = text
            .strip_prefix('[')
            .and_then(|it| it.trim_end().strip_suffix(']'))
            && name.starts_with(char::is_alphabetic)
        {
            self.is_in_other_section = OTHER_SECTIONS.contains(&&*name.to_lowercase());
        }
        if self.is_in_other_section {
            return;
        }
        let options = &self.options;
        if !self.has_cells {
            self.header.take_if(|header| !header.covers(text));
        }
        let in_table = self.header.as_ref().and_then(|it| it.row(options, text));
        let mut line = in_table.unwrap_or_else(|| line::classify(options, text));
        match &mut line {
            Line::Text(_) if !self.has_cells => self.header = Header::parse(text, number),
            Line::Row(_) => (self.has_cells, self.header) = (true, None),
            Line::Puzzle(Ok(puzzle))
                if options.keeps_labels && puzzle.details().label.is_none() =>
            {
                puzzle.details_mut().label = words::label(options.shape, text);
            }
            _ => {}
        }
        self.push(number, line);
    }

    fn push(&mut self, number: u64, line: Line) {
        match (&line, self.window.back()) {
            (Line::Border, _) | (Line::Blank, Some((_, Line::Blank))) => return,
            (Line::Puzzle(_), _) => self.has_cells = true,
            _ => {}
        }
        self.window.push_back((number, line));
    }
}
