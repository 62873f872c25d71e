//! Prints a claim for each list of puzzles under a folder, for `cargo xtask corpus`, and compares
//! `rate` with the ratings in `rated_se.txt`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use puzzle_core::search::Runner;
use serde_json::{Map, json};
use statrs::statistics::{Data, OrderStatistics, RankTieBreaker, Statistics};
use sudoku_gen::rate::Rater;
use sudoku_gen::{BoxShape, Grid};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Lists in which every puzzle has one solution.
const LISTS: [&str; 5] = [
    "easy.txt",
    "clue17.txt",
    "hardest_11plus.txt",
    "hardest_1106.txt",
    "rated_se.txt",
];
const LEAST_CORRELATION: f64 = 0.9;

fn main() -> Result<()> {
    let folder = PathBuf::from(
        env::args_os()
            .nth(1)
            .ok_or("give the folder of the lists")?,
    );
    let find = |name: &str| {
        [folder.join(name), folder.join("sudoku").join(name)]
            .into_iter()
            .find(|path| path.is_file())
    };
    for name in LISTS {
        let Some(path) = find(name) else { continue };
        let puzzles = fs::read_to_string(&path)?.lines().count();
        let claim = json!({
            "statement": format!("Each of the {puzzles} puzzles has one solution"),
            "source": name,
            "args": ["solve", path],
            "expect": { "totals.unique": puzzles, "puzzles.#": puzzles },
        });
        println!("{claim}");
    }
    if let Some(path) = find("counts_multi.txt") {
        let mut expect = Map::new();
        for (index, (_, count)) in pairs(&path)?.into_iter().enumerate() {
            expect.insert(
                format!("puzzles.{index}.count"),
                count.parse::<u64>()?.into(),
            );
        }
        let claim = json!({
            "statement": format!("All {} counts agree", expect.len()),
            "source": "counts_multi.txt",
            "args": ["count", path],
            "expect": expect,
        });
        println!("{claim}");
    }
    find("rated_se.txt").map_or(Ok(()), |path| compare_ratings(&path))
}

/// Each line's puzzle, and the field after it.
fn pairs(path: &Path) -> Result<Vec<(Grid, String)>> {
    let pair = |line: &str| {
        let (puzzle, field) = line.split_once(' ')?;
        Some((
            Grid::from_line(BoxShape::CLASSIC, puzzle)?,
            field.to_owned(),
        ))
    };
    let pairs: Option<_> = fs::read_to_string(path)?.lines().map(pair).collect();
    Ok(pairs.ok_or("a line is not a puzzle, a space and a number")?)
}

/// Spearman's correlation on the puzzles rated up to 6. It is no field of any command's output, so
/// it is judged here.
fn compare_ratings(path: &Path) -> Result<()> {
    let (mut rater, runner) = (Rater::new(), Runner::new());
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for (puzzle, rating) in pairs(path)? {
        let rating: f64 = rating.parse()?;
        if rating <= 6.0 {
            let rated = rater
                .rate(&puzzle.clone().into(), &runner)
                .map_err(|_| "a rated puzzle is unsound")?;
            ours.push(rated.rating.to_f64());
            theirs.push(rating);
        }
    }
    let [ours, theirs] = [ours, theirs].map(|all| Data::new(all).ranks(RankTieBreaker::Average));
    let correlation = (&ours).covariance(&theirs) / ((&ours).std_dev() * (&theirs).std_dev());
    eprintln!(
        "rated_se.txt: rank correlation {correlation:.4} on {} puzzles",
        ours.len()
    );
    if correlation >= LEAST_CORRELATION {
        Ok(())
    } else {
        Err(format!("the rank correlation is below {LEAST_CORRELATION}").into())
    }
}
