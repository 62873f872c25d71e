//! `invent`.

use std::ffi::OsString;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use puzzle_core::input::Source;
use puzzle_core::output::{SEAL, check_chosen_name, sealed};
use puzzle_core::question::{Asker, Effort, Extent, Input, Question, Report, Seed, Status};
use puzzle_core::search::{Ending, Outcome, Runner, Stop};
use puzzle_core::{Error, ErrorKind, Result, counted};
use serde::{Deserialize, Serialize};

use super::puzzle::read_blank;
use super::sliding::play_for;
use super::within;
use crate::assemblies::{Survey, motions_tried};
use crate::design::invent::{Aim, Invention, Inventor, Wishes};
use crate::disassembly::Play;
use crate::render::{self, Layers};
use crate::{Packing, Puzzle, Solver, text};

/// Cut a target into interlocking pieces, by local search for the highest level
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  polycube invent --target 5x5x5 --holes 1 --pieces 4 --time-limit 60 --output cube.txt
  polycube invent --from cube.txt --output harder.txt
  polycube invent --target 4x4x4 --holes 2 --pieces 5 --turns
  polycube invent --target 3x3x3 --pieces 5 --unique")]
pub struct Invent {
    /// A box such as 5x5x5, or a puzzle whose target, fixed pieces and regions are to be used
    #[arg(long, value_name = "PUZZLE")]
    target: Option<Input>,

    /// Start from the hardest solution of this puzzle
    #[arg(long, value_name = "PUZZLE")]
    from: Option<Input>,

    /// How many pieces to cut [default: one for each region, or as many as --from has]
    #[arg(long, value_name = "K")]
    pieces: Option<usize>,

    /// The fewest cells in a piece [default: 0.44 of the mean]
    #[arg(long, value_name = "CELLS")]
    min_size: Option<usize>,

    /// The most cells in a piece
    #[arg(long, value_name = "CELLS")]
    max_size: Option<usize>,

    /// Leave N cells empty, or a range such as 1-3: optional ones, or else hidden ones
    #[arg(long, value_name = "N")]
    holes: Option<Holes>,

    /// Stop at this level
    #[arg(long, value_name = "N", help_heading = "Aim")]
    level: Option<usize>,

    /// Aim for the most moves in all instead, and stop at N
    #[arg(long, value_name = "N", help_heading = "Aim")]
    moves: Option<usize>,

    /// The solution must need a turn
    #[arg(long, help_heading = "Aim")]
    #[serde(default)]
    turns: bool,

    /// For --turns: the gap between two pieces side by side, as a share of a cell [default: 0.03]
    #[arg(long, value_name = "SHARE", help_heading = "Aim")]
    #[arg(allow_negative_numbers = true)]
    play: Option<Play>,

    /// Aim for a plain packing puzzle with just one packing
    #[arg(long, help_heading = "Aim")]
    #[serde(default)]
    unique: bool,

    /// Aim for a plain packing puzzle that fills this target too; may be repeated
    #[arg(long, value_name = "PUZZLE", help_heading = "Aim")]
    #[serde(default)]
    also: Vec<Input>,

    /// Stop after N steps [default: at the time limit, or else after about a minute of one core]
    #[arg(long, value_name = "N", help_heading = "Search")]
    steps: Option<u64>,

    /// Searches side by side for each design, and so the most threads of use [default: 16]
    #[arg(long, value_name = "N", help_heading = "Search")]
    chains: Option<usize>,

    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,

    /// Make N different designs; the others go to FILE-2, FILE-3 and so on
    #[arg(long, value_name = "N", help_heading = "Output")]
    keep: Option<usize>,

    /// Write the puzzle here, as text [default: show it]
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
}

/// A number, or a range such as `1-3`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
enum Holes {
    Number(usize),
    Range(String),
}

impl From<String> for Holes {
    fn from(text: String) -> Self {
        Self::Range(text)
    }
}

impl Holes {
    fn range(&self) -> Result<RangeInclusive<usize>> {
        let text = match self {
            Self::Number(number) => return Ok(*number..=*number),
            Self::Range(text) => text,
        };
        let (least, most) = text.split_once('-').unwrap_or((text, text));
        match (least.parse(), most.parse()) {
            (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
            _ => Err(Error::new(format!(
                "`holes` is a number or a range such as 1-3, not {text:?}"
            ))),
        }
    }
}

impl Question for Invent {
    type Report = Invented;
    const EFFORT: Effort = Effort::Search;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Invented>> {
        let wishes = self.wishes()?;
        let paths = self.paths(asker)?;
        let from = self.from.as_ref().map(read_blank).transpose()?;
        let (puzzle, regions) = match (&self.target, &from) {
            (Some(target), _) => read_blank(target)?,
            (None, Some(from)) => from.clone(),
            (None, None) => {
                return Err(
                    Error::new("there is nothing to cut").with_help("give --target or --from")
                );
            }
        };
        let from = from
            .map(|(from, _)| Solver::new(&from).map(|solver| (from, solver)))
            .transpose()?;
        let runner = asker.runner();
        let start = from
            .as_ref()
            .map(|(from, solver)| start(from, solver, wishes.turns, &runner));
        let start = start.transpose()?;
        let start = from.as_ref().map(|from| &from.0).zip(start.as_ref());
        let inventor = Inventor::new(&puzzle, &regions, start, wishes.clone())?;
        if inventor.is_level_one() {
            asker.inform("A solid box comes apart at level 1; --holes 1 allows more.");
        }
        let seed = asker.seed(&self.seed);
        let usual = (!runner.has_time_limit()).then(|| inventor.usual_steps());
        let Outcome {
            value: found,
            ending,
        } = inventor.run(seed, self.steps.or(usual), &runner);
        let mut designs = Vec::new();
        for (index, invention) in found.designs.into_iter().enumerate() {
            let mut design = Design::confirmed(invention, &wishes, seed, found.steps)?;
            if let Some(path) = paths.get(index) {
                let bytes = match index {
                    0 => design.puzzle.clone().into_bytes(),
                    _ => sealed(format!("// {SEAL}\n{}", design.puzzle).into_bytes()),
                };
                asker.write(path, |out| out.write_all(&bytes))?;
                design.file = Some(path.display().to_string());
            }
            designs.push(design);
        }
        let report = Invented {
            level: designs.first().map(|design| design.level),
            moves: designs.first().map(|design| design.moves),
            reached: found.is_enough
                || (!found.had_goal && designs.len() == wishes.keep.unwrap_or(1)),
            designs,
            seed,
            steps: found.steps,
            play: wishes.turns,
        };
        Ok(Outcome::new(report, ending))
    }
}

impl Invent {
    fn wishes(&self) -> Result<Wishes> {
        within("steps", self.steps, u64::MAX)?;
        within("keep", self.keep.map(|it| it as u64), 100)?;
        within("chains", self.chains.map(|it| it as u64), 1024)?;
        let is_packing = self.unique || !self.also.is_empty();
        let aim = match (self.level, self.moves, is_packing) {
            (_, None, false) => Aim::Level,
            (None, Some(_), false) => Aim::Moves,
            (None, None, true) if !self.turns => Aim::Packing {
                unique: self.unique,
            },
            _ => {
                return Err(Error::new("these are different aims").with_help(
                    "give --level or --moves, with or without --turns; or --unique and --also",
                ));
            }
        };
        let other = |input| Ok(read_blank(input)?.0.target().clone());
        Ok(Wishes {
            pieces: self.pieces,
            min_size: self.min_size,
            max_size: self.max_size,
            holes: self.holes.as_ref().map(Holes::range).transpose()?,
            aim,
            turns: play_for(self.turns, self.play)?,
            also: self.also.iter().map(other).collect::<Result<_>>()?,
            until: self.level.or(self.moves),
            keep: self.keep,
            chains: self.chains,
        })
    }

    /// A file for each design. They are tested now, so that no search is lost to a bad name.
    fn paths(&self, asker: &Asker) -> Result<Vec<PathBuf>> {
        let Some(path) = &self.output else {
            return Ok(Vec::new());
        };
        let (keep, ending) = (self.keep.unwrap_or(1), path.extension().unwrap_or_default());
        let others = ["xmpuzzle", "svg", "stl", "3mf", "scad", "html", "pdf"];
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        if others
            .iter()
            .any(|other| ending.eq_ignore_ascii_case(other))
        {
            return Err(Error::new("--output writes a text puzzle")
                .with_help("`export` makes other files from that"));
        } else if path == Path::new("-") && (keep > 1 || !asker.takes_bytes()) {
            return Err(Error::new("--output - leaves no room for --json or --keep"));
        } else if path.is_dir() || folder.is_some_and(|folder| !folder.is_dir()) {
            let error = Error::new(format!("cannot write a file at {}", path.display()));
            return Err(error.with_kind(ErrorKind::File));
        }
        let numbered = (2..=keep).map(|number| {
            let mut name = OsString::from(path.file_stem().unwrap_or_default());
            name.push(format!("-{number}"));
            let path = path.with_file_name(name).with_added_extension(ending);
            check_chosen_name(&path).map(|()| path)
        });
        [Ok(path.clone())].into_iter().chain(numbered).collect()
    }
}

/// The hardest of the first solutions, or else any packing.
fn start(
    puzzle: &Puzzle,
    solver: &Solver,
    turns: Option<Play>,
    runner: &Runner,
) -> Result<Packing> {
    let survey = Survey::new(puzzle).with_turns(turns).with_limit(Some(1000));
    let found = survey
        .keeping(1)
        .keeping_others(1)
        .run_with(solver, runner)?
        .value;
    let hardest = found.hardest().map(|kept| kept.packing());
    let first = hardest.chain(found.others().map(|other| other.0)).next();
    first
        .cloned()
        .ok_or_else(|| Error::new("no packing was found of the puzzle to start from"))
}

/// What was invented. The first fields are those of the best design.
#[derive(Serialize)]
pub struct Invented {
    level: Option<usize>,
    moves: Option<usize>,
    /// Whether all that was asked for was found.
    reached: bool,
    designs: Vec<Design>,
    seed: u64,
    steps: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    play: Option<Play>,
}

#[derive(Serialize)]
struct Design {
    level: usize,
    full_level: String,
    moves: usize,
    turns: usize,
    /// Exactly one of them comes apart. They are not counted where more may.
    assemblies: Option<u64>,
    sizes: Vec<usize>,
    puzzle: String,
    file: Option<String>,
    #[serde(skip)]
    solved: (Puzzle, Packing),
}

impl Design {
    /// Reads the text back, and gives every figure as `disassemble` finds it there.
    fn confirmed(invention: Invention, wishes: &Wishes, seed: u64, steps: u64) -> Result<Self> {
        let note = format!("Made by `polycube invent`, with seed {seed} and {steps} steps.");
        let name = format!("Level {}", invention.plan.level());
        let puzzle = invention.puzzle.with_name(name).with_comment(note);
        let written = text::write(&puzzle);
        let puzzle = text::parse(&Source::new("invention", written.as_str()))?;
        let may_have_more = wishes.aim == Aim::Packing { unique: false };
        let survey = Survey::new(&puzzle).with_turns(wishes.turns).keeping(1);
        // The search may have been stopped, and this is known to be brief.
        let found = survey
            .with_limit(may_have_more.then_some(1))
            .run(&Runner::alone())?
            .value;
        let kept = found
            .hardest()
            .next()
            .filter(|_| found.solutions() == 1 && found.unknown() == 0);
        let kept = kept.ok_or_else(|| {
            Error::new("`disassemble` does not confirm the invention")
                .with_kind(ErrorKind::Internal)
        })?;
        Ok(Self {
            level: kept.plan().first_level(),
            full_level: kept.plan().level(),
            moves: kept.plan().move_count(),
            turns: kept.plan().turns().count(),
            assemblies: (!may_have_more).then(|| found.assemblies()),
            sizes: puzzle.pieces().iter().map(|it| it.shape().len()).collect(),
            puzzle: written,
            file: None,
            solved: (puzzle.clone(), kept.packing().clone()),
        })
    }
}

impl Report for Invented {
    /// Time is the usual end of a search that can always go on.
    fn status(&self, ending: &Ending) -> Status {
        match (ending.stop(), self.reached) {
            (None | Some(Stop::TimeLimit), true) => Status::Answered,
            _ => Status::Stopped,
        }
    }

    fn is_found(&self) -> bool {
        !self.designs.is_empty()
    }

    fn picture(&self) -> Option<String> {
        let (puzzle, packing) = &self.designs.first()?.solved;
        Some(render::svg(puzzle, packing))
    }

    fn text(&self, f: &mut fmt::Formatter<'_>, _: Extent) -> fmt::Result {
        let steps = counted(self.steps, "step", "steps");
        for design in &self.designs {
            let (puzzle, packing) = &design.solved;
            match &design.file {
                Some(file) => write!(f, "{}Wrote {file}: ", Layers::new(puzzle, packing))?,
                None => write!(f, "{}\nThis has ", design.puzzle)?,
            }
            let moves = counted(design.moves as u64, "move", "moves");
            write!(f, "level {}, {moves}", design.full_level)?;
            match design.assemblies {
                Some(all) => writeln!(
                    f,
                    "; {}, 1 solution.",
                    counted(all, "assembly", "assemblies")
                )?,
                None => writeln!(f, ", and fills every target.")?,
            }
        }
        match (self.is_found(), self.reached) {
            (false, _) => return writeln!(f, "No design was found in {steps}."),
            (true, false) => writeln!(f, "Not all that was asked for was found in {steps}.")?,
            (true, true) => writeln!(f, "Found in {steps}; a longer search may find better.")?,
        }
        writeln!(
            f,
            "{}",
            motions_tried(puzzle_core::grid::Grid::Cubes, self.play)
        )
    }
}
