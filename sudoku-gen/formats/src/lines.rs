//! A window of classified lines that slides over the input, so that memory stays bounded.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::mem;

use sudoku_board::BoxShape;

use super::header::Header;
use super::line::{self, Line};
use super::{Prefer, notations, words};

/// The longest line, in bytes. A 25×25 puzzle and its solution as CSV take under 4,000.
const MAX_LINE: usize = 1 << 16;
/// How far the reader looks ahead, in lines, for the end of a run of rows.
const WINDOW: usize = 1_000_000;

pub(super) struct Lines<R> {
    input: R,
    shape: BoxShape,
    pub prefer: Prefer,
    pub is_jigsaw: bool,
    pub keeps_labels: bool,
    header: Option<Header>,
    /// Lines with their numbers. Rules are left out, and blank lines in a row count as one.
    window: VecDeque<(u64, Line)>,
    buffer: Vec<u8>,
    after_cr: bool,
    lines_read: u64,
    cells_seen: bool,
    ended: bool,
    overrun: bool,
    pub failure: Option<io::Error>,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(input: R, shape: BoxShape) -> Self {
        Self {
            input,
            shape,
            prefer: Prefer::default(),
            is_jigsaw: false,
            keeps_labels: false,
            header: None,
            window: VecDeque::new(),
            buffer: Vec::new(),
            after_cr: false,
            lines_read: 0,
            cells_seen: false,
            ended: false,
            overrun: false,
            failure: None,
        }
    }

    /// The line `ahead` places on, or `None` past the end of the input. Looking past the window
    /// is a failure, which ends the input.
    pub(super) fn peek(&mut self, ahead: usize) -> Option<&Line> {
        while self.window.len() <= ahead && !self.ended {
            if self.window.len() > WINDOW {
                self.give_up();
                break;
            }
            match self.read() {
                Ok(Some(Line::Rule)) => {}
                Ok(Some(Line::Blank)) if matches!(self.window.back(), Some((_, Line::Blank))) => {}
                Ok(Some(line)) => self.window.push_back((self.lines_read, line)),
                end => (self.ended, self.failure) = (true, end.err()),
            }
        }
        self.window.get(ahead).map(|(_, line)| line)
    }

    /// How many lines in a row pass a test, from `ahead` places on.
    pub(super) fn run(&mut self, ahead: usize, test: impl Fn(&Line) -> bool) -> usize {
        (ahead..)
            .take_while(|&place| self.peek(place).is_some_and(&test))
            .count()
    }

    /// Whether a run was longer than the window, and so was dropped.
    pub(super) fn is_overrun(&self) -> bool {
        self.overrun
    }

    fn give_up(&mut self) {
        self.failure = Some(io::Error::other(format!(
            "the rows from line {} run on for over {WINDOW} lines, too far to see that none is \
             missing: put a caption above each grid, or write each on one line",
            self.window[0].0
        )));
        self.window.clear();
        (self.ended, self.overrun) = (true, true);
    }

    pub(super) fn pop(&mut self) -> Option<(u64, Line)> {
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
            let room = MAX_LINE + 1 - self.buffer.len();
            self.buffer.extend_from_slice(&bytes[..length.min(room)]);
            self.after_cr = bytes.get(length) == Some(&b'\r');
            self.input
                .consume(start + length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        if !self.fill_buffer()? {
            return Ok(None);
        }
        self.lines_read += 1;
        if self.buffer.len() > MAX_LINE {
            let fault = format!("the line is longer than {MAX_LINE} bytes");
            return Ok(Some(Line::Puzzle(Err(fault))));
        }
        let buffer = mem::take(&mut self.buffer);
        let text = match str::from_utf8(&buffer) {
            Ok(text) => text.into(),
            Err(_) => String::from_utf8_lossy(&buffer),
        };
        // Files that were joined end to end have a byte order mark at each joint.
        let line = self.annotate(text.trim_start_matches('\u{feff}'));
        self.buffer = buffer;
        Ok(Some(line))
    }

    /// Classifies a line, and gives its puzzle whatever else the line says of it.
    fn annotate(&mut self, text: &str) -> Line {
        let (plain, details) = match notations::split(self.shape, self.is_jigsaw, text) {
            Ok(split) => split.unzip(),
            Err(fault) => return Line::Puzzle(Err(fault)),
        };
        let text = plain.as_deref().unwrap_or(text);
        let mut line = self.classify(text);
        if let Line::Puzzle(Ok(puzzle)) = &mut line {
            if let Some(details) = details {
                let marks = puzzle.details_mut().marks.take();
                *puzzle.details_mut() = details;
                puzzle.details_mut().marks = marks.or(puzzle.details_mut().marks.take());
            }
            if self.keeps_labels
                && let Some(label) = words::label(self.shape, text)
            {
                puzzle.details_mut().label = Some(label);
            }
        } else if details.is_some() && !matches!(line, Line::Puzzle(_)) {
            return Line::Puzzle(Err(
                "the regions or cages stand beside no whole puzzle".into()
            ));
        }
        line
    }

    fn classify(&mut self, text: &str) -> Line {
        let (shape, prefer) = (self.shape, self.prefer);
        let in_table = |header: &Option<Header>| header.as_ref()?.row(shape, prefer, text);
        let line = || line::classify(shape, prefer, text);
        if self.cells_seen {
            return in_table(&self.header).unwrap_or_else(line);
        }
        let line = line();
        match line {
            Line::Text(_) => {
                self.header = Header::parse(text, self.lines_read, prefer);
                line
            }
            Line::Puzzle(_) => {
                self.cells_seen = true;
                self.header.take_if(|header| !header.covers(text));
                in_table(&self.header).unwrap_or(line)
            }
            Line::Row(_) => {
                (self.cells_seen, self.header) = (true, None);
                line
            }
            _ => line,
        }
    }
}
