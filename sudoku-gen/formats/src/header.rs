//! The header of a table, which tells the column of puzzles from the column of answers.

use sudoku_board::{BoxShape, Grid};

use super::cells::Fault;
use super::line::{Line, delimiter_of, fields};
use super::{Prefer, words};

/// Parts of the names that tables give to their columns.
const PUZZLE: [&str; 9] = [
    "puzzle", "quiz", "question", "problem", "given", "clue", "board", "grid", "sudoku",
];
const ANSWER: [&str; 3] = ["solution", "solved", "answer"];

pub(super) struct Header {
    text: String,
    line: u64,
    delimiter: char,
    /// The columns to read, and those to read if they hold nothing.
    columns: [Vec<usize>; 2],
    /// The columns of regions, which are empty by now if the reader took them.
    regions: Vec<usize>,
}

impl Header {
    /// A header matters only if it sets answers apart from other columns.
    pub(super) fn parse(text: &str, line: u64, prefer: Prefer) -> Option<Self> {
        let delimiter = delimiter_of(text).unwrap_or(',');
        let names = fields(&text.to_lowercase(), delimiter);
        let has = |column: usize, words: &[&str]| words.iter().any(|w| names[column].contains(w));
        let (answers, others): (Vec<_>, Vec<_>) =
            (0..names.len()).partition(|&column| has(column, &ANSWER));
        if answers.is_empty() || others.is_empty() {
            return None;
        }
        let named = |words: &[&str]| {
            Vec::from_iter(others.iter().copied().filter(|&column| has(column, words)))
        };
        let (puzzles, regions) = (named(&PUZZLE), named(&["region", "jigsaw"]));
        let columns = match prefer {
            Prefer::Complete => [answers, others],
            // Under an unknown name it may be anywhere, and a table may hold answers alone.
            Prefer::Puzzle if puzzles.is_empty() => [others, answers],
            Prefer::Puzzle => [puzzles, Vec::new()],
        };
        Some(Self {
            text: text.to_owned(),
            line,
            delimiter,
            columns,
            regions,
        })
    }

    /// Whether it names all the fields of a row. If not, it was a title with a comma in it.
    pub(super) fn covers(&self, row: &str) -> bool {
        let named = fields(&self.text, self.delimiter).len();
        let row = fields(row, self.delimiter);
        row.iter().skip(named).all(String::is_empty)
    }

    /// Reads a row of the table, or gives `None` for any other line.
    pub(super) fn row(&self, shape: BoxShape, prefer: Prefer, text: &str) -> Option<Line> {
        let is_row = text.contains(self.delimiter)
            && text.contains(char::is_alphanumeric)
            && !text.trim_start().starts_with('#');
        is_row.then(|| match self.grid(shape, prefer, text) {
            Some(grid) => grid.into(),
            // Tables that were joined end to end repeat their header.
            None if text == self.text => Line::Blank,
            None => Line::Puzzle(Err(format!(
                "the puzzle's column holds no puzzle, if line {} is a header; \
                 start a title with `#`",
                self.line
            ))),
        })
    }

    fn grid(&self, shape: BoxShape, prefer: Prefer, text: &str) -> Option<Result<Grid, Fault>> {
        let fields = fields(text, self.delimiter);
        let field = |&column: &usize| fields.get(column).map(String::as_str);
        let mut regions = self.regions.iter().filter_map(field);
        if regions.any(|field| field.len() == shape.cells() && !field.contains('.')) {
            return Some(Err(format!(
                "this row has a column of regions: {}",
                words::JIGSAW
            )));
        }
        let read = |columns: &Vec<_>| words::grid(shape, prefer, columns.iter().filter_map(field));
        Some(self.columns.iter().find_map(read)?.map(|grid| {
            if prefer.fits(&grid) {
                return grid;
            }
            // The names mislead where another column holds the other half of the pair.
            let paired = words::grid(shape, prefer, [text].into_iter());
            paired.and_then(Result::ok).unwrap_or(grid)
        }))
    }
}

/// Whether some words name a table's columns, one of which holds puzzles.
pub(super) fn is_header(text: &str) -> bool {
    fields(&text.to_lowercase(), delimiter_of(text).unwrap_or(','))
        .iter()
        .any(|name| !name.contains(' ') && PUZZLE.iter().any(|word| name.contains(word)))
}
