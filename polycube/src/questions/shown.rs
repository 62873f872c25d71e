//! Packings on their way out, and the solver as the core's questions see it.

use std::fmt;
use std::sync::Arc;

use puzzle_core::exact_cover::{self, Symmetry};
use puzzle_core::grid::Cell;
use puzzle_core::grid::tiling::Choice;
use puzzle_core::question::Entry;
use puzzle_core::question::cover::{Cover, Heading};
use puzzle_core::{Error, Result};
use serde::{Serialize, Serializer};

use crate::render::{self, Layers};
use crate::{Packing, Placement, Puzzle, Solver, check};

/// A placed piece in JSON.
#[derive(Serialize)]
pub struct Placed {
    piece: usize,
    name: String,
    cells: Vec<Cell>,
    rotation: usize,
    offset: Cell,
}

impl Placed {
    pub(super) fn new(puzzle: &Puzzle, placed: &Placement) -> Self {
        Self {
            piece: placed.piece + 1,
            name: puzzle.pieces()[placed.piece].name().to_owned(),
            cells: placed.cells.clone(),
            rotation: placed.rotation.index(),
            offset: placed.offset,
        }
    }
}

/// A solution. In JSON it is its pieces, and in text its layers under any number that it has.
pub struct Shown {
    pub(super) puzzle: Arc<Puzzle>,
    pub(super) packing: Packing,
    number: Option<u64>,
}

impl Shown {
    pub(super) fn new(puzzle: &Arc<Puzzle>, packing: Packing) -> Self {
        Self {
            puzzle: Arc::clone(puzzle),
            packing,
            number: None,
        }
    }
}

impl Serialize for Shown {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let placements = self.packing.placements().iter();
        serializer.collect_seq(placements.map(|placed| Placed::new(&self.puzzle, placed)))
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.number.iter()).try_for_each(|number| writeln!(f, "Solution {number}"))?;
        writeln!(f, "{}", Layers::new(&self.puzzle, &self.packing))
    }
}

impl Entry for Shown {
    fn check(&self) -> Result<()> {
        check::packing(&self.puzzle, &self.packing)
    }

    fn picture(&self) -> Option<String> {
        Some(render::svg(&self.puzzle, &self.packing))
    }
}

/// A solver, for the core's questions.
pub(super) struct Posed(pub Solver);

impl Cover for Posed {
    type Choice = Choice;
    type Shown = Shown;
    type Name = String;

    fn solver(&self) -> exact_cover::Solver<Choice> {
        self.0.tiling().problem().solver()
    }

    fn symmetry(&self) -> Result<Option<Symmetry>> {
        Ok(Some(self.0.tiling().symmetry().clone()))
    }

    fn is_distinct(&self, options: &[usize]) -> bool {
        self.0.tiling().is_distinct(options)
    }

    fn show(&self, heading: Heading, options: &[usize]) -> Shown {
        let number = match heading {
            Heading::Solution(number, _) | Heading::Sample(number) => Some(number),
            _ => None,
        };
        Shown {
            number,
            ..Shown::new(self.0.puzzle(), self.0.decode(options))
        }
    }

    fn name(&self, option: usize) -> String {
        self.0.tiling().problem().options()[option].to_string()
    }

    fn option(&self, name: &str) -> Result<usize> {
        let found = self
            .0
            .tiling()
            .problem()
            .options()
            .iter()
            .position(|it| it.to_string() == name);
        found.ok_or_else(|| Error::new(format!("no placement is called `{name}`")))
    }

    fn clue_groups(&self) -> Vec<Vec<usize>> {
        let options = self.0.tiling().problem().options().iter().zip(0..);
        options
            .filter_map(|(choice, it)| choice.laid().map(|_| vec![it]))
            .collect()
    }
}
