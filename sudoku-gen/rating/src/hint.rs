//! The next thing for a solver to do: mend a slip if there is one, or else take the easiest step.

use std::fmt;

use itertools::Itertools;
use puzzle_core::bits;
use puzzle_core::search::Runner;
use serde::Serialize;
use sudoku_board::grid::cell_name;
use sudoku_board::{BoxShape, Grid, Puzzle};
use sudoku_solver::Verdict;

use super::pencil::{Mark, Pencil};
use super::techniques::ladder;
use super::words::{self, by_digit};
use super::{Difficulty, Rating};
use super::{Rater, Reach, Step, apply, unknown_rules};

/// What a hint is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum HintKind {
    /// The easiest step there is.
    Step,
    /// The cells hold digits that are not the solution's.
    WrongEntry,
    /// The position has no solution, and would have one without any one of the cells.
    Suspects,
    /// The solution's digit has been struck from the cells.
    StruckOut,
    /// The cells have pencil marks that a filled cell rules out.
    StaleMarks,
    /// No known technique applies under these rules, so a digit is taken from the solution.
    Revealed,
    /// Nothing is left to do.
    Solved,
}

/// One piece of advice. It displays as its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hint {
    /// What it is about.
    pub kind: HintKind,
    /// The advice, in sentences.
    pub text: String,
    /// The cells to look at, such as `r1c2`.
    pub cells: Vec<String>,
    /// The step, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<Step>,
    /// It and those that follow, up to the next digit. A position with pencil marks gets just one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
    /// For each cell, the candidates from which the steps start, or its digit.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<Vec<u8>>,
    /// The rules that no technique knows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unknown_rules: Vec<&'static str>,
}

impl Hint {
    fn new(kind: HintKind, text: String, shape: BoxShape, marks: &[Mark]) -> Self {
        let cells = marks.iter().map(|mark| mark.cell).dedup();
        Self {
            kind,
            text,
            cells: cells.map(|cell| cell_name(shape, cell)).collect(),
            step: None,
            steps: Vec::new(),
            candidates: Vec::new(),
            unknown_rules: Vec::new(),
        }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Rater {
    /// A hint for a position. `clues` is the puzzle as it was set, which tells entries from clues;
    /// without it, every filled cell that the position does not mark as an entry is a clue.
    ///
    /// ```
    /// use puzzle_core::search::Runner;
    /// use sudoku_board::Grid;
    /// use sudoku_rating::Rater;
    ///
    /// let position = Grid::from_line("2x2".parse().unwrap(), "12..34..2.4....1").unwrap();
    /// let hint = Rater::new().hint(&position.into(), None, &Runner::new()).unwrap();
    /// assert!(hint.text.ends_with("Write 4 in r4c1."));
    /// ```
    pub fn hint(
        &mut self,
        position: &Puzzle,
        clues: Option<&Grid>,
        runner: &Runner,
    ) -> Result<Hint, Verdict> {
        let shape = position.grid.shape();
        if clues.is_some_and(|clues| clues.shape() != shape) {
            return Err(Verdict::NoSolution);
        }
        let mut set = Puzzle::with_rules(
            clues.unwrap_or(&position.grid).clone(),
            position.rules().clone(),
        );
        for &cell in position
            .details()
            .entered
            .iter()
            .filter(|_| clues.is_none())
        {
            set.grid.cells_mut()[cell] = 0;
        }
        let mut position = position.clone();
        position.grid = position
            .details()
            .progress
            .as_ref()
            .unwrap_or(&position.grid)
            .clone();
        let position = &position;
        let verdict = match self.solver.solve(&set, runner) {
            Verdict::NoSolution if clues.is_none() => return self.suspects(set, runner),
            // The pencil marks may be part of the puzzle.
            several @ Verdict::Several(_) => match self.solver.solve(position, runner) {
                unique @ Verdict::Unique(_) if !position.is_plain() && clues.is_none() => unique,
                _ => several,
            },
            verdict => verdict,
        };
        let Verdict::Unique(solution) = verdict else {
            return Err(verdict);
        };
        if let Some(hint) = slip(position, &solution) {
            return Ok(hint);
        }
        let mut filled = position.grid.clone();
        for (value, &clue) in filled.cells_mut().iter_mut().zip(set.grid.cells()) {
            *value = clue.max(*value);
        }
        self.fit(shape, position.rules());
        let pencil = Pencil::new(&self.houses, &filled, position.details());
        stale_marks(position, &pencil)
            .map_or_else(|| steps(pencil, position, &solution, runner), Ok)
    }

    /// Finds the filled cells without which a position that has no solution would have one.
    fn suspects(&mut self, mut position: Puzzle, runner: &Runner) -> Result<Hint, Verdict> {
        let shape = position.grid.shape();
        let (mut likely, mut possible) = (Vec::new(), Vec::new());
        for mark in filled(&position.grid).collect_vec() {
            position.grid.cells_mut()[mark.cell] = 0;
            match self.solver.solve(&position, runner) {
                Verdict::Unique(_) => likely.push(mark),
                Verdict::Several(_) => possible.push(mark),
                Verdict::NoSolution => {}
                Verdict::Unknown => return Err(Verdict::Unknown),
            }
            position.grid.cells_mut()[mark.cell] = mark.digit as u8 + 1;
        }
        // Without its one wrong entry, a proper puzzle has one solution.
        let marks = if likely.is_empty() { possible } else { likely };
        let which = match marks.len() {
            0 => return Err(Verdict::NoSolution),
            1 => "",
            _ => "any one of these: ",
        };
        let entries = by_digit(shape, &marks, "in");
        let text = format!(
            "Wrong entry: there is no solution, but there would be without {which}{entries}."
        );
        Ok(Hint::new(HintKind::Suspects, text, shape, &marks))
    }
}

fn filled(grid: &Grid) -> impl Iterator<Item = Mark> {
    let cells = grid.cells().iter().enumerate();
    cells.filter_map(|(cell, &value)| {
        let digit = usize::from(value).checked_sub(1)?;
        Some(Mark { cell, digit })
    })
}

/// The wrong entries, or else the true candidates that were struck out.
fn slip(position: &Puzzle, solution: &Grid) -> Option<Hint> {
    let (shape, values) = (solution.shape(), position.grid.cells());
    let is_wrong = |mark: &Mark| values[mark.cell] != solution.cells()[mark.cell];
    let wrong = filled(&position.grid).filter(is_wrong).collect_vec();
    if !wrong.is_empty() {
        let text = format!("Wrong entry: erase {}.", by_digit(shape, &wrong, "from"));
        return Some(Hint::new(HintKind::WrongEntry, text, shape, &wrong));
    }
    let is_struck = |&Mark { cell, digit }: &Mark| {
        values[cell] == 0 && position.details().allowed(cell) >> digit & 1 == 0
    };
    let struck = filled(solution).filter(is_struck).collect_vec();
    (!struck.is_empty()).then(|| {
        let marks = by_digit(shape, &struck, "in");
        let text = format!("A true candidate was struck out: put back {marks}.");
        Hint::new(HintKind::StruckOut, text, shape, &struck)
    })
}

/// A step that leaned on these would not show in the solver's own marks.
fn stale_marks(position: &Puzzle, pencil: &Pencil) -> Option<Hint> {
    let listed = position
        .details()
        .marks
        .as_ref()
        .filter(|marks| marks.are_listed)?;
    let of_cell = |cell: usize| {
        bits(listed.digits[cell] & !pencil.digits(cell)).map(move |digit| Mark { cell, digit })
    };
    let stale = pencil
        .cells_with(|count| count > 0)
        .flat_map(of_cell)
        .collect_vec();
    let shape = pencil.houses.shape;
    (!stale.is_empty()).then(|| {
        let marks = by_digit(shape, &stale, "from");
        let text =
            format!("Cells that are down to one digit rule out some pencil marks. Strike {marks}.");
        Hint::new(HintKind::StaleMarks, text, shape, &stale)
    })
}

/// Without pencil marks, a solver has nowhere to strike anything, so the steps go on to a digit.
fn steps(
    mut pencil: Pencil,
    position: &Puzzle,
    solution: &Grid,
    runner: &Runner,
) -> Result<Hint, Verdict> {
    let shape = solution.shape();
    if pencil.open == 0 {
        return Ok(Hint::new(
            HintKind::Solved,
            "The puzzle is solved.".into(),
            shape,
            &[],
        ));
    }
    let (mut hint, mut lines) = (
        Hint::new(HintKind::Step, String::new(), shape, &[]),
        Vec::new(),
    );
    let own = |cell| match pencil.values[cell] {
        0 => bits(pencil.digits(cell))
            .map(|digit| digit as u8 + 1)
            .collect(),
        value => vec![value],
    };
    hint.candidates = (0..shape.cells()).map(own).collect();
    hint.unknown_rules = unknown_rules(position.rules());
    // A long chain is no help where a rule that it cannot see would do the work at once.
    let simple = Reach::new(
        pencil.houses.ladder,
        Rating::MIN,
        *Difficulty::Hard.ratings().end(),
        None,
    );
    let height = if hint.unknown_rules.is_empty() {
        usize::MAX
    } else {
        simple.height
    };
    let has_marks = position.details().marks.is_some();
    while hint
        .steps
        .last()
        .is_none_or(|last| last.placed.is_none() && !has_marks)
    {
        if runner.should_stop() {
            return Err(Verdict::Unknown);
        }
        let found = ladder::easiest(&pencil, height, &mut 0);
        let is_revealed = found.is_none() && !hint.unknown_rules.is_empty();
        let deduction = found.unwrap_or_else(|| ladder::trial(&pencil, solution.cells()));
        let step = Step::new(pencil.houses, &deduction);
        if hint.steps.is_empty() || is_revealed {
            let cells = words::cells(&pencil, &deduction).into_iter();
            hint.cells = cells.map(|cell| cell_name(shape, cell)).collect();
        }
        if let Some(mark) = deduction.placed.filter(|_| is_revealed) {
            lines = vec![format!(
                "The solution has {}.",
                by_digit(shape, &[mark], "in")
            )];
            (hint.kind, hint.steps) = (HintKind::Revealed, Vec::new());
            break;
        }
        lines.push(words::explain(&pencil, &deduction, &step));
        hint.steps.push(step);
        apply(&mut pencil, &deduction);
    }
    if !hint.unknown_rules.is_empty() {
        let rules = words::listed(&hint.unknown_rules);
        lines.insert(
            0,
            format!(
                "No technique here knows the rules of {rules}, so this hint does not use them."
            ),
        );
    }
    (hint.text, hint.step) = (lines.join("\n"), hint.steps.first().cloned());
    Ok(hint)
}
