//! A board as lines of squares: `R1`, `red 1` or `.`.

use itertools::Itertools;
use puzzle_core::{Result, input::Source};

use super::{DELIMITERS, cells, is_blank, is_gap, lines, named, words};
use crate::{Block, BlockBox, Board};

type Squares = Vec<Option<Block>>;

impl Board {
    /// Reads a line for each row. A square is a colour's name or label and then a number, in
    /// either letter case, or a dot if it is empty. The board need not be correct.
    pub fn read(source: &Source, blocks: &BlockBox) -> Result<Self> {
        Self::parse(source, blocks).map_err(|error| named(source, error))
    }

    fn parse(source: &Source, blocks: &BlockBox) -> Result<Self> {
        let (order, reader) = (blocks.order(), Reader::new(source, blocks));
        // A spreadsheet saves an empty row of the tray, and a blank line, as delimiters alone.
        let (mut rows, mut filled) = (Vec::new(), Vec::new());
        // What `clues` prints goes on with the solution, which is not the board to start from.
        let has_clues = lines(source).any(|line| is_heading(line, "Clues:"));
        let is_solution = |line: &&str| has_clues && is_heading(line, "Solution:");
        for line in lines(source).take_while(|line| !is_solution(line)) {
            if words(line).next().is_none() {
                if line.matches(DELIMITERS).count() + 1 == order {
                    rows.push(vec![None; order]);
                }
            } else if !(filled.len() % order == 0 && reader.is_prose(line)) {
                filled.push(reader.row(line)?);
                rows.extend(filled.last().cloned());
                if filled.len() > order {
                    let error = source.error_at(line, format!("the tray has only {order} rows"));
                    return Err(error.with_help("a file holds one board"));
                }
            }
        }
        let found = filled.len();
        // A row full of mistakes looks like a title, and then the fault is there.
        if let Some(line) = lines(source).find(|line| found < order && reader.is_like_a_row(line)) {
            reader.row(line)?;
        }
        let Some(rows) = [filled, rows].into_iter().find(|rows| rows.len() == order) else {
            let end = source.text().trim_end().len();
            let error = source.error(end..end, format!("the tray has {order} rows, not {found}"));
            return Err(error.with_help(reader.form()));
        };
        Ok(Self::from_fn(order, |row, column| rows[row][column]))
    }
}

fn is_heading(line: &str, heading: &str) -> bool {
    line.trim_matches(is_gap).eq_ignore_ascii_case(heading)
}

struct Reader<'a> {
    source: &'a Source,
    blocks: &'a BlockBox,
    /// Each way to write a colour, the longest first.
    spellings: Vec<(&'a str, usize)>,
}

impl<'a> Reader<'a> {
    fn new(source: &'a Source, blocks: &'a BlockBox) -> Self {
        let lists = [blocks.colours(), blocks.palette.labels()];
        let spellings = lists
            .into_iter()
            .flat_map(|list| list.iter().map(String::as_str).zip(0..));
        let spellings = spellings
            .sorted_by_key(|(text, _)| usize::MAX - text.len())
            .collect();
        Self {
            source,
            blocks,
            spellings,
        }
    }

    fn form(&self) -> String {
        let (name, labels) = (&self.blocks.colours()[0], self.blocks.palette.labels());
        let (first, all) = (&labels[0], labels.join(" "));
        format!(
            "write a block as `{first}1` or `{name} 1`, and an empty square as `.`; the labels are {all}"
        )
    }

    /// Whether a line above or below the board is a title or a remark.
    fn is_prose(&self, line: &str) -> bool {
        let squares = words(line)
            .filter(|word| self.square(word).is_some())
            .count();
        self.square(line.trim_start_matches(is_gap)).is_none() && 2 * squares < words(line).count()
    }

    /// Whether a line that was taken for prose has the shape of a row.
    fn is_like_a_row(&self, line: &str) -> bool {
        let has_block = |text: &str| {
            text.ends_with(|c: char| c.is_ascii_digit()) && text.starts_with(char::is_alphabetic)
        };
        let is_shaped = |texts: Vec<&str>| {
            texts.len() == self.blocks.order()
                && texts.iter().all(|text| has_block(text) || is_blank(text))
        };
        words(line).next().is_some()
            && self.is_prose(line)
            && (is_shaped(cells(line)) || is_shaped(words(line).collect()))
    }

    fn row(&self, line: &str) -> Result<Squares> {
        let (order, squares) = (self.blocks.order(), self.squares(line)?);
        if squares.len() == order {
            return Ok(squares);
        }
        // A spreadsheet leaves an empty square empty.
        let cell = |cell| match self.squares(cell).ok()?[..] {
            [] => Some(None),
            [square] => Some(square),
            _ => None,
        };
        let cells: Option<Squares> = cells(line).into_iter().map(cell).collect();
        cells.filter(|cells| cells.len() == order).ok_or_else(|| {
            let message = format!("a row has {order} squares, not {}", squares.len());
            self.source.error_at(line, message).with_help(self.form())
        })
    }

    fn squares(&self, text: &str) -> Result<Squares> {
        let (mut squares, mut rest) = (Vec::new(), text.trim_start_matches(is_gap));
        while let Some(word) = words(rest).next() {
            let Some((square, after)) = self.square(rest) else {
                let order = self.blocks.order();
                let message =
                    format!("expected a colour of the box and a number from 1 to {order}");
                return Err(self.source.error_at(word, message).with_help(self.form()));
            };
            squares.push(square);
            rest = after.trim_start_matches(is_gap);
        }
        Ok(squares)
    }

    /// The square that `text` starts with, and what follows it.
    fn square<'t>(&self, text: &'t str) -> Option<(Option<Block>, &'t str)> {
        let word_end = |text: &str| text.find(is_gap).unwrap_or(text.len());
        let block = self.spellings.iter().find_map(|&(spelling, colour)| {
            let after = strip_name(text, spelling)?;
            let digits = after.strip_prefix([':', '-', '_']).unwrap_or(after);
            let digits = digits.trim_start_matches([' ', '\u{a0}']);
            // After a name like `c1`, a number must stand apart.
            let is_apart = digits.len() < after.len() || !spelling.ends_with(char::is_numeric);
            let (digits, rest) = digits.split_at(word_end(digits));
            // `check` marks a square at fault with `!`.
            let digits = digits.strip_suffix('!').unwrap_or(digits);
            let number = digits.parse::<usize>().ok()?.checked_sub(1)?;
            (is_apart && number < self.blocks.order())
                .then(|| (Some(Block::new(colour, number)), rest))
        });
        let (word, rest) = text.split_at(word_end(text));
        block.or_else(|| is_blank(word).then_some((None, rest)))
    }
}

/// What follows `name` at the start of `text`, in either letter case.
fn strip_name<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    let mut letters = text.chars();
    let same = |a: char, b: char| a.to_lowercase().eq(b.to_lowercase());
    let starts = name
        .chars()
        .all(|wanted| letters.next().is_some_and(|c| same(c, wanted)));
    starts.then_some(letters.as_str())
}
