//! Kakuro: fill each run of white cells with different digits that add up to its clue.
//!
//! A word is a cell: `.` is white, `#` is black, and `4\16` is black with the clue 4 for the run
//! below it and 16 for the run to its right. Either clue may be left out.
//!
//! ```sh
//! cargo run --example kakuro -- unique core/examples/puzzles/kakuro.txt
//! ```

use std::process::ExitCode;

use itertools::Itertools;
use puzzle_core::cli::questions::{ExactCoverQuestion, PuzzleFile};
use puzzle_core::puzzle::{ExactCover, Puzzle, Read};
use puzzle_core::variables::{Item, Model, Named, Rule};
use puzzle_core::{Error, Result, cli, exact_cover::Problem, input::Source};

struct Kakuro {
    /// For each cell, its variable if it is white.
    rows: Vec<Vec<Option<usize>>>,
    /// Each clue, and the variables of its run.
    runs: Vec<(i32, Vec<usize>)>,
    model: Model,
}

impl Read for Kakuro {
    fn read(source: &Source) -> Result<Self> {
        let lines = source.text().lines().filter(|line| !line.trim().is_empty());
        let words = lines.map(|line| line.split_whitespace().collect_vec());
        let (words, mut model) = (words.collect_vec(), Model::default());
        if words.is_empty() || words.len().max(words[0].len()) > 40 {
            return Err(Error::new("expected a grid of up to 40 by 40 cells"));
        } else if let Some(row) = words.iter().find(|row| row.len() != words[0].len()) {
            return Err(source.error_at(row[0], "this row is not as long as the first"));
        }
        let mut rows = vec![vec![None; words[0].len()]; words.len()];
        let places = (0..words.len()).cartesian_product(0..words[0].len());
        for (row, column) in places.clone().filter(|&(r, c)| words[r][c] == ".") {
            rows[row][column] = Some(model.variable(format!("r{}c{}", row + 1, column + 1), 1..=9));
        }
        let mut runs = Vec::new();
        for (row, column) in places.filter(|&(r, c)| !matches!(words[r][c], "." | "#")) {
            let word = words[row][column];
            let fault = || source.error_at(word, r"expected ., # or clues for runs, as in 4\16");
            let (down, across) = word.split_once('\\').ok_or_else(fault)?;
            let below = rows[row + 1..].iter().map_while(|row| row[column]);
            let beside = rows[row][column + 1..].iter().map_while(|&cell| cell);
            for (clue, run) in [(down, below.collect_vec()), (across, beside.collect())] {
                if !clue.is_empty() {
                    let clue = clue.parse().ok().filter(|_| !run.is_empty());
                    runs.push((clue.ok_or_else(fault)?, run));
                }
            }
        }
        for (clue, run) in &runs {
            model.rule(Rule::all_different(run.clone()));
            model.rule(Rule::sum(run.clone(), *clue));
        }
        Ok(Self { rows, runs, model })
    }
}

impl Puzzle for Kakuro {
    type Choice = Named;
    /// The digits of the white cells, in reading order.
    type Answer = Vec<Option<i32>>;

    fn decode(&self, choices: &[&Named]) -> Self::Answer {
        self.model.decode(choices)
    }

    fn check(&self, digits: &Self::Answer) -> bool {
        let is_right = |(clue, run): &(i32, Vec<usize>)| {
            let digits = run.iter().filter_map(|&cell| digits[cell]);
            digits.clone().all_unique() && digits.sum::<i32>() == *clue
        };
        digits.iter().all(|digit| matches!(digit, Some(1..=9))) && self.runs.iter().all(is_right)
    }

    fn draw(&self, digits: &Self::Answer) -> String {
        let sign = |cell: &Option<usize>| match cell.map(|cell| digits[cell]) {
            Some(Some(digit)) => digit.to_string(),
            Some(None) => ".".into(),
            None => "#".into(),
        };
        let line = |row: &Vec<_>| row.iter().map(sign).join(" ") + "\n";
        self.rows.iter().map(line).collect()
    }
}

impl ExactCover for Kakuro {
    type Item = Item;

    fn encode(&self) -> Result<Problem<Item, Named>> {
        self.model.problem()
    }

    fn clue_groups(&self, problem: &Problem<Item, Named>) -> Vec<Vec<usize>> {
        self.model.clue_groups(problem)
    }
}

fn main() -> ExitCode {
    cli::program::<ExactCoverQuestion<PuzzleFile<Kakuro>>>()
}
