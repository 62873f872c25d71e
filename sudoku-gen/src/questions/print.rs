//! `print`: the puzzles of a file on paper, or as cropped pictures.

use std::ops::ControlFlow;

use itertools::Itertools;
use puzzle_core::input::Source;
use puzzle_core::print::{Family, Layout, MOST_SHEETS, Press, Printed, Sheet, Words};
use puzzle_core::question::{Asker, Question};
use puzzle_core::search::Outcome;
use puzzle_core::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};
use sudoku_board::rules::{Kind, Look, Rules};
use sudoku_board::{Grid, Puzzle, check, draw};
use sudoku_formats::{Accept, Options, Reader};
use sudoku_rating::{Difficulty, Rater, Unrated};
use sudoku_solver::Verdict;

use super::each::Finding;
use super::flags::PuzzleFile;

/// With more kinds of rule, a caption names only those that the grid does not show.
const MOST_NAMED: usize = 3;

#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  sudoku-gen puzzle -n 24 --symmetry half-turn | sudoku-gen print - -o booklet.pdf
  sudoku-gen print puzzles.csv --book --paper 6x9 -o book.pdf
  sudoku-gen print thermo.txt -o thermo.svg")]
pub struct Print {
    #[command(flatten)]
    #[serde(flatten)]
    file: PuzzleFile,
    #[command(flatten)]
    #[serde(flatten)]
    layout: Layout,
}

impl Question for Print {
    type Report = Printed;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Printed>> {
        let options = self.file.options(Accept::Rules);
        let reader = self.file.open(options.clone())?;
        let (name, mut puzzles) = (reader.name().to_owned(), read(reader, MOST_SHEETS)?);
        let (is_book, excludes) = (self.layout.book, !self.layout.exclude.is_empty());
        let mut press = open(self.layout, options, asker)?;
        // A booklet is the file as it stands, but no book has a puzzle twice.
        let read = puzzles.len();
        puzzles.retain(|(_, it)| !(is_book || excludes) || press.admit(&it.to_string()));
        if puzzles.len() < read {
            asker.inform(format_args!(
                "Left out as repeats: {}",
                read - puzzles.len()
            ));
        }
        let mut sheets = Vec::new();
        let stop = asker.runner().stream(
            puzzles.iter(),
            Rater::new,
            |rater, (line, puzzle), emit, runner| {
                let (grade, solution) = match rater.rate(puzzle, runner) {
                    Err(Unrated::Unsound(Verdict::Unknown)) => return,
                    Ok(rated) => (Some(rated.rating.difficulty()), Ok(rated.solution)),
                    Err(Unrated::Unknown(_, solution)) => (None, Ok(solution)),
                    Err(Unrated::Unsound(verdict)) => {
                        let cause =
                            format!("{name}:{line}: the puzzle has {}", Finding::from(&verdict));
                        (
                            None,
                            Err(Error::new(cause)
                                .with_help("only puzzles with one solution are printed")),
                        )
                    }
                };
                _ = emit((puzzle, solution, grade));
            },
            |(puzzle, solution, grade)| match solution
                .and_then(|it| sheet(&press, puzzle, &it, grade))
            {
                Ok(sheet) => {
                    sheets.push((grade, sheet));
                    ControlFlow::Continue(())
                }
                Err(error) => asker.fail(error),
            },
        );
        sheets.sort_by_key(|it| it.0.filter(|_| is_book));
        press.print(
            &sheets.into_iter().map(|it| it.1).collect_vec(),
            stop.into(),
            asker,
        )
    }
}

/// All the puzzles, with their lines.
fn read(reader: Reader, most: usize) -> Result<Vec<(u64, Puzzle)>> {
    let name = reader.name().to_owned();
    let entries = reader.take(most.saturating_add(1)).map(|entry| {
        entry.and_then(|it| Ok((it.line, it.puzzle.map_err(|fault| fault.to_error(&name))?)))
    });
    let puzzles: Vec<_> = entries.try_collect()?;
    let refusal = || {
        Error::new(format!("at most {most} puzzles are printed at once"))
            .with_kind(ErrorKind::Limit)
    };
    Some(puzzles)
        .filter(|it| it.len() <= most)
        .ok_or_else(refusal)
}

/// A press whose earlier volumes are read with these options.
pub fn open(layout: Layout, options: Options, asker: &mut Asker) -> Result<Press> {
    let wordings = Rules::wordings().collect_vec();
    let words = Words::new(wordings.iter().map(|(name, text)| (&name[..], *text)));
    let families = Kind::all()
        .map(|kind| kind.spec().family)
        .chain(["jigsaw"])
        .unique();
    let words = words
        .and_plain(<Difficulty as clap::ValueEnum>::value_variants())
        .and_plain(families);
    let texts = |source: &Source| {
        let reader = Reader::new(source.name(), source.text().as_bytes(), options.clone())?;
        Ok(read(reader, usize::MAX)?
            .iter()
            .map(|it| it.1.to_string())
            .collect())
    };
    let mut family = Family::new("Sudoku", words);
    family.reader = Some(&texts);
    Press::open(layout, family, asker)
}

pub fn sheet(
    press: &Press,
    puzzle: &Puzzle,
    solution: &Grid,
    grade: Option<Difficulty>,
) -> Result<Sheet> {
    check::puzzle_solution(puzzle, solution)?;
    let word = |name: &str| press.words.get(name).to_owned();
    let mut families = puzzle.rules().families();
    if families.len() > MOST_NAMED {
        let unseen = puzzle
            .rules()
            .kinds()
            .map(Kind::spec)
            .filter(|it| it.look == Look::Unseen);
        families = unseen.map(|it| it.family).collect();
    }
    // The first sentence is the rule of all Sudoku, unless the regions are a jigsaw's.
    let mut rules = puzzle.rules().sentences(solution.shape(), word);
    let own_rules = rules.split_off(puzzle.rules().regions.is_empty().into());
    Ok(Sheet {
        question: draw::question(puzzle, None),
        answer: draw::answer(puzzle, solution),
        grade: grade.map(|it| word(&it.to_string())).unwrap_or_default(),
        kind: families.into_iter().map(word).collect(),
        rules,
        own_rules,
        text: puzzle.to_string(),
        ..Sheet::default()
    })
}
