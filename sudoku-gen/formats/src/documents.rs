//! JSON and XML, which may take many lines.

use quick_xml::events::{BytesStart, Event};
use serde_json::Value;
use sudoku_board::{BoxShape, Puzzle};

use crate::{Fault, Options, cells, fpuzzles};

/// In bytes.
const LARGEST: usize = 16 << 20;

/// Each with its line.
type Puzzles = Vec<(u64, Result<Puzzle, Fault>)>;

/// The lines of a document, as far as they have been read.
pub(crate) struct Document {
    first_line: u64,
    text: String,
    is_xml: bool,
    /// The brackets of JSON that are open.
    depth: i64,
}

impl Document {
    pub fn opened_by(first_line: u64, text: &str) -> Option<Self> {
        let text = text.trim_start();
        if !text.starts_with(['<', '[', '{']) {
            return None;
        }
        let is_xml = text.starts_with("<?xml") || text.starts_with("<opensudoku");
        let object = text.trim_start_matches(['[', ' ']).strip_prefix('{');
        let key = object.map(|rest| rest.trim_start().chars().next());
        (is_xml || matches!(key, Some(None | Some('"')))).then_some(Self {
            first_line,
            text: String::new(),
            is_xml,
            depth: 0,
        })
    }

    /// Adds a line, and tells whether it is the last.
    pub fn is_ended_by(&mut self, line: &str) -> bool {
        self.text.extend([line, "\n"]);
        let (mut is_quoted, mut is_escaped) = (false, false);
        for byte in line.bytes() {
            match (std::mem::take(&mut is_escaped), is_quoted, byte) {
                (false, true, b'\\') => is_escaped = true,
                (false, _, b'"') => is_quoted = !is_quoted,
                (_, false, b'{' | b'[') => self.depth += 1,
                (_, false, b'}' | b']') => self.depth -= 1,
                _ => {}
            }
        }
        let is_closed = match self.is_xml {
            true => line.contains("</opensudoku>"),
            false => self.depth <= 0,
        };
        is_closed || self.text.len() > LARGEST
    }

    pub fn lines(&self) -> impl Iterator<Item = (u64, &str)> {
        (self.first_line..).zip(self.text.lines())
    }

    /// Its puzzles with their lines, or `None` if it is other JSON, whose lines are read as any.
    pub fn puzzles(&self, options: &Options) -> Option<Puzzles> {
        let fault = |fault: Fault| Some(vec![(self.first_line, Err(fault))]);
        if self.text.len() > LARGEST {
            return fault(format!("the document is larger than {} MiB", LARGEST >> 20));
        } else if self.is_xml {
            return self.games().map_or_else(fault, Some);
        }
        let objects = match serde_json::from_str(self.text.trim_end().trim_end_matches(',')) {
            Ok(Value::Array(objects)) => objects,
            Ok(object) => vec![object],
            Err(cause) if self.text.contains("\"grid\"") => return fault(format!("JSON: {cause}")),
            Err(_) => return None,
        };
        let read = |object| {
            (
                self.first_line,
                fpuzzles::read(object, options.ignores_notes),
            )
        };
        let is_ours =
            |object: &Value| object["grid"][0][0].is_object() || object["cells"].is_array();
        objects
            .iter()
            .any(is_ours)
            .then(|| objects.iter().map(read).collect())
    }

    /// OpenSudoku's: each `game` element has its cells in `data`.
    fn games(&self) -> Result<Puzzles, Fault> {
        let mut reader = quick_xml::Reader::from_str(&self.text);
        let (mut games, mut line, mut counted) = (Vec::new(), self.first_line, 0);
        loop {
            match reader
                .read_event()
                .map_err(|cause| format!("XML: {cause}"))?
            {
                Event::Start(tag) | Event::Empty(tag) if tag.name().as_ref() == "game" => {
                    let end = reader.buffer_position() as usize;
                    let passed = &self.text.as_bytes()[std::mem::replace(&mut counted, end)..end];
                    line += memchr::memchr_iter(b'\n', passed).count() as u64;
                    games.push((line, game(&tag)));
                }
                Event::Eof if games.is_empty() => {
                    return Err("this XML has no OpenSudoku game".into());
                }
                Event::Eof if !self.text.contains("</opensudoku>") => {
                    return Err("this XML is cut short".into());
                }
                Event::Eof => return Ok(games),
                _ => {}
            }
        }
    }
}

/// 81 digits, or in a saved game `version: 1`, and for each cell its digit, its notes and whether
/// the player may change it, each before a bar.
fn game(tag: &BytesStart) -> Result<Puzzle, Fault> {
    let data = tag.try_get_attribute("data").ok().flatten();
    let data = data
        .ok_or("this game has no data")?
        .value
        .replace("&#10;", " ");
    let grid = |text: &str| cells::grid(BoxShape::CLASSIC, text);
    let Some(saved) = data.strip_prefix("version: ") else {
        return grid(data.trim()).map(Puzzle::from);
    };
    let fields = saved
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .trim();
    let fields = Vec::from_iter(fields.split_terminator('|'));
    let cells = fields.as_chunks().0.iter();
    let clues = cells
        .clone()
        .map(|&[digit, _, free]| if free == "0" { digit } else { "0" });
    let mut puzzle = Puzzle::from(grid(&String::from_iter(clues))?);
    puzzle.details_mut().progress = Some(grid(&String::from_iter(cells.map(|cell| cell[0])))?);
    Ok(puzzle)
}
