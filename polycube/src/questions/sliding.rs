//! What `disassemble` and `view` share: the puzzle, and how its assemblies are tested.

use clap::value_parser;
use puzzle_core::question::Asker;
use puzzle_core::{Error, Result};
use serde::{Deserialize, Serialize};

use super::puzzle::{Contents, PuzzleFile};
use super::within;
use crate::disassembly::{DEFAULT_MEMORY, Play};
use crate::{Packing, Puzzle};

#[derive(clap::Args, Serialize, Deserialize)]
#[command(about = None, long_about = None)]
pub struct SlidingArgs {
    #[command(flatten)]
    #[serde(flatten)]
    pub(super) puzzle: PuzzleFile,

    /// Use the assemblies stored in the .xmpuzzle, instead of searching for them
    #[arg(long)]
    #[serde(default)]
    saved: bool,

    /// Where sliding fails, also try quarter turns of a piece or a group
    #[arg(long, help_heading = "Search")]
    #[serde(default)]
    turns: bool,

    /// For --turns: the gap between two pieces side by side, as a share of a cell [default: 0.03]
    #[arg(long, value_name = "SHARE", help_heading = "Search")]
    #[arg(allow_negative_numbers = true)]
    play: Option<Play>,

    /// Memory that each thread may spend on the positions of one assembly [default: 512]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u32).range(1..), help_heading = "Search")]
    memory: Option<u32>,
}

/// A puzzle, with the assemblies to test if they are not to be searched for.
pub struct Task {
    pub puzzle: Puzzle,
    pub saved: Option<Vec<Packing>>,
    pub memory: usize,
    pub turns: Option<Play>,
}

/// The play of the turns, if they are asked for.
pub(super) fn play_for(turns: bool, play: Option<Play>) -> Result<Option<Play>> {
    match (turns, play) {
        (false, Some(_)) => Err(Error::new("play matters only for turns").with_help("add --turns")),
        _ => Ok(turns.then(|| play.unwrap_or(Play::DEFAULT))),
    }
}

impl SlidingArgs {
    pub fn load(&self, asker: &mut Asker) -> Result<Task> {
        within("memory", self.memory.map(u64::from), u32::MAX.into())?;
        let memory = self
            .memory
            .map_or(DEFAULT_MEMORY, |it| (it as usize).saturating_mul(1 << 20));
        let turns = play_for(self.turns, self.play)?;
        if !self.saved {
            return Ok(Task {
                puzzle: self.puzzle.load_solid(asker)?,
                saved: None,
                memory,
                turns,
            });
        }
        let Contents::BurrTools(file) = self.puzzle.read(asker)? else {
            return Err(Error::new("--saved needs an .xmpuzzle file"));
        };
        let (name, problem) = (self.puzzle.puzzle.name(), self.puzzle.problem.unwrap_or(1));
        let saved = file.saved(problem)?;
        if saved.is_empty() {
            let message = format!("{name} stores no assembly for problem {problem}");
            return Err(Error::new(message).with_help("leave out --saved to search for them"));
        }
        Ok(Task {
            puzzle: file.puzzle(problem)?,
            saved: Some(saved),
            memory,
            turns,
        })
    }
}
