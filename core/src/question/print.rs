//! `print`: any puzzle on paper, with its key.

use std::num::NonZeroUsize;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Asker, Entry, Load, Question, Seed, Shown, cover::LoadCover, position::number_of};
use crate::{
    Error, ErrorKind, Result,
    print::{Family, Layout, MOST_SHEETS, Press, Printed, Sheet},
    puzzle::{ExactCover, HittingSet, Puzzle},
    random,
    search::{Ending, Outcome},
};

/// After this many tries in a row that give no new puzzle, there are taken to be no more.
const PATIENCE: u64 = 200;

/// Print puzzles with one solution each, and their key
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  {bin} print puzzle.txt -o puzzle.svg
  {bin} print puzzle.txt -n 6 --seed 1 -o worksheet.pdf")]
pub struct Print<L: Load> {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: L,

    /// Show these choices in every puzzle
    #[arg(long, value_name = "CHOICES", value_delimiter = ',')]
    #[serde(default)]
    with: Vec<String>,

    /// How many puzzles to make, each with clues of its own [default: 1]
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<NonZeroUsize>,

    /// Add no clues, even if the key then shows one solution of many
    #[arg(long, conflicts_with = "count")]
    #[serde(default)]
    no_clues: bool,

    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
    #[command(flatten)]
    #[serde(flatten)]
    layout: Layout,
}

impl<L: LoadCover> Question for Print<L> {
    type Report = Printed;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Printed>> {
        let wanted = self.count.map_or(1, usize::from);
        if wanted > MOST_SHEETS {
            let refusal = format!("at most {MOST_SHEETS} puzzles are printed at once");
            return Err(Error::new(refusal).with_kind(ErrorKind::Limit));
        }
        let mut printer = Printer::open(self.puzzle.load()?, self.layout, asker)?;
        let problem = printer.puzzle.encode()?;
        let number = |name: &String| number_of(name.trim(), problem.options());
        let with: Vec<usize> = self.with.iter().map(number).try_collect()?;
        let groups = printer.puzzle.clue_groups(&problem);
        let seed = asker.seed(&self.seed);
        let solver = problem.at(&with, &[]).solver().on(&asker.runner());
        let choices = |options: &[usize]| {
            let options = options.iter().sorted().dedup();
            options.map(|&it| &problem.options()[it]).collect_vec()
        };
        let (mut position, mut last_new) = (solver.position(), 0);
        for attempt in 0.. {
            let solution = match position.any_maximal(&mut random::rng(seed, attempt)) {
                Ok(Some(solution)) => solution.into_indices(),
                Ok(None) => return printer.give_up(None.into(), asker),
                Err(stop) => return printer.give_up(Some(stop).into(), asker),
            };
            let clues = match self.no_clues {
                true => Outcome::new(Some(Vec::new()), None),
                false => solver.clues(&solution, &groups, seed.wrapping_add(attempt)),
            };
            if !clues.ending.is_complete() {
                return printer.give_up(clues.ending, asker);
            } else if let Some(clues) = clues.value
                && printer.add(&choices(&[&with[..], &clues].concat()), &choices(&solution))?
            {
                last_new = attempt;
            }
            if printer.sheets.len() == wanted || attempt - last_new >= PATIENCE {
                break;
            }
        }
        printer.print(wanted, asker)
    }
}

/// Print the puzzle, with a least solution as its key
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Example:\n  {bin} print puzzle.txt -o worksheet.pdf")]
pub struct PrintLeast<L: Load> {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: L,
    #[command(flatten)]
    #[serde(flatten)]
    layout: Layout,
}

impl<L: Load<Puzzle: HittingSet>> Question for PrintLeast<L> {
    type Report = Printed;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Printed>> {
        let mut printer = Printer::open(self.puzzle.load()?, self.layout, asker)?;
        let model = printer.puzzle.encode()?;
        let best = (model.problem()).solve(&Default::default(), &asker.runner())?;
        let Some(best) = best.value.as_ref().filter(|best| best.is_optimal()) else {
            return printer.give_up(best.ending, asker);
        };
        printer.add(&[], &model.decode(best.elements()).collect_vec())?;
        printer.print(1, asker)
    }
}

/// A press, and the sheets of one puzzle that have passed its checker.
struct Printer<P> {
    puzzle: std::sync::Arc<P>,
    press: Press,
    sheets: Vec<Sheet>,
}

impl<P: Puzzle> Printer<P> {
    fn open(puzzle: P, layout: Layout, asker: &mut Asker) -> Result<Self> {
        Ok(Self {
            press: Press::open(layout, Family::new(P::TITLE, puzzle.words()), asker)?,
            puzzle: puzzle.into(),
            sheets: Vec::new(),
        })
    }

    /// Adds a sheet, and says whether it was new.
    fn add(&mut self, given: &[&P::Choice], solution: &[&P::Choice]) -> Result<bool> {
        let (given, solution) = (
            self.puzzle.decode(given),
            Shown::new(&self.puzzle, solution),
        );
        solution.check()?;
        let sheet = (self.puzzle).sheet(&given, &solution.answer, &self.press.words);
        let is_new = self.press.admit(&sheet.text);
        self.sheets.extend(is_new.then_some(sheet));
        Ok(is_new)
    }

    fn give_up(&self, ending: Ending, asker: &mut Asker) -> Result<Outcome<Printed>> {
        if ending.is_complete() {
            asker.inform("The puzzle has no solution.");
        }
        self.press.print(&[], ending, asker)
    }

    fn print(&self, wanted: usize, asker: &mut Asker) -> Result<Outcome<Printed>> {
        let found = self.sheets.len();
        if found < wanted {
            let error = Error::new(format!("only {found} of {wanted} puzzles could be made"));
            return Err(
                error.with_help("the others were repeats, excluded, or not made unique by clues")
            );
        }
        self.press.print(&self.sheets, Ending::default(), asker)
    }
}
