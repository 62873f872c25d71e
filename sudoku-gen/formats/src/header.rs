//! The header of a table, which tells the column of puzzles from those of answers and remarks.

use itertools::Itertools;

use crate::line::{self, Line, delimiter_of, fields};
use crate::{Accept, Options};

/// Parts of the names that tables give to their columns.
const PUZZLE: [&str; 7] = [
    "puzzle", "quiz", "question", "problem", "board", "grid", "sudoku",
];
const ANSWER: [&str; 3] = ["solution", "solved", "answer"];
/// These say what they hold, so their words are no rules.
const REMARK: [&str; 5] = ["technique", "difficulty", "rating", "author", "date"];

pub(crate) struct Header {
    text: String,
    line: u64,
    delimiter: char,
    names: Vec<String>,
}

impl Header {
    /// A header matters only if it sets some columns apart from others.
    pub fn parse(text: &str, line: u64) -> Option<Self> {
        let delimiter = delimiter_of(text)?;
        let header = Self {
            text: text.to_owned(),
            line,
            delimiter,
            names: fields(&text.to_lowercase(), delimiter),
        };
        let is_apart = |column| header.is(column, &ANSWER) || header.is(column, &REMARK);
        (!(0..header.names.len()).map(is_apart).all_equal()).then_some(header)
    }

    fn is(&self, column: usize, words: &[&str]) -> bool {
        let name = self.names.get(column);
        name.is_some_and(|name| words.iter().any(|word| name.contains(word)))
    }

    /// Whether it names all the fields of a row. If not, it was a title with a comma in it.
    pub fn covers(&self, row: &str) -> bool {
        let row = fields(row, self.delimiter);
        row.iter().skip(self.names.len()).all(String::is_empty)
    }

    /// Reads a row of the table, or gives `None` for any other line.
    pub fn row(&self, options: &Options, text: &str) -> Option<Line> {
        if !text.contains(self.delimiter) || text.trim_start().starts_with('#') {
            return None;
        } else if text == self.text || !text.contains(char::is_alphanumeric) {
            // Tables that were joined end to end repeat their header.
            return Some(Line::Blank);
        }
        let fields = fields(text, self.delimiter);
        let read = |is_read: &dyn Fn(usize) -> bool| {
            let columns = (0..fields.len()).filter(|&it| is_read(it) && !self.is(it, &REMARK));
            line::whole(options, &columns.map(|column| &fields[column]).join("\t"))
        };
        let wants_answers = options.accept == Accept::Solutions;
        let named = read(&|column| self.is(column, &ANSWER) == wants_answers);
        if named.iter().flatten().any(|it| options.prefers(&it.grid)) {
            return named.map(Line::Puzzle);
        }
        // The names mislead where another column holds the other half of the pair.
        let has_puzzles =
            (0..self.names.len()).any(|it| self.is(it, &PUZZLE) && !self.is(it, &ANSWER));
        let puzzle = match (named, read(&|_| true)) {
            (_, Some(Ok(paired))) if options.prefers(&paired.grid) => Some(Ok(paired)),
            (None, any) if wants_answers || !has_puzzles => any,
            (named, _) => named,
        };
        match (puzzle, line::classify(options, text)) {
            (None, rows @ Line::Row(_)) => Some(rows),
            (puzzle, _) => Some(Line::Puzzle(puzzle.unwrap_or_else(|| {
                let line = self.line;
                Err(format!(
                    "the puzzle's column holds no puzzle, if line {line} is a header; start a title with `#`"
                ))
            }))),
        }
    }
}
