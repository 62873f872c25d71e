//! `solve`: the least removal, or all of them.

use std::fmt;

use puzzle_core::question::least::{Encoded, Least, Search, Sets};
use puzzle_core::question::{Asker, Extent, Load, Question, Report, Status};
use puzzle_core::search::{Ending, Outcome};
use puzzle_core::{Result, hitting_set::Problem, symmetry::Group};
use serde::{Deserialize, Serialize};

use super::removal::{Files, Removal};
use super::terms::{Terms, targets};
use crate::{Match, Puzzle, check};

/// Find the fewest matches to remove so that no shape is left, and prove it
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  matchstick solve --grid triangle --size 6 --spoil quadrilaterals
  matchstick solve --figure star.txt --spoil triangles,rhombi --svg star.svg")]
#[command(mut_arg("keep", |argument| argument.visible_alias("without")))]
pub struct Solve {
    #[command(flatten)]
    #[serde(flatten)]
    puzzle: Terms,

    /// List only one of the removals that are turns or reflections of each other; alone, it implies --all
    #[arg(long)]
    #[serde(default)]
    distinct: bool,

    #[command(flatten)]
    #[serde(flatten)]
    search: Search,
    #[command(flatten)]
    #[serde(flatten)]
    files: Files,
}

/// The shapes of a puzzle, as the core's sets.
pub(super) struct Shapes {
    encoded: Encoded<Puzzle>,
    is_up_to_symmetry: bool,
}

impl Shapes {
    pub fn new(puzzle: Puzzle, is_up_to_symmetry: bool) -> Result<Self> {
        Ok(Self {
            encoded: Encoded::new(puzzle)?,
            is_up_to_symmetry,
        })
    }

    pub fn bounds(&self, least: Least) -> Bounds {
        Bounds {
            matches: self.problem().element_count(),
            shapes: self.problem().set_count(),
            removed: least.best.as_ref().map(|best| self.show(best.elements())),
            least,
        }
    }
}

impl Sets for Shapes {
    type Shown = Removal;

    fn problem(&self) -> &Problem {
        self.encoded.problem()
    }

    fn show(&self, elements: &[usize]) -> Removal {
        Removal {
            removed: self.encoded.model.decode(elements).copied().collect(),
            puzzle: self.encoded.puzzle.clone(),
        }
    }

    fn symmetry(&self) -> Result<Option<Group>> {
        (self
            .is_up_to_symmetry
            .then(|| self.encoded.puzzle.symmetries()))
        .transpose()
    }
}

impl Question for Solve {
    type Report = Solved;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Solved>> {
        let shapes = Shapes::new(self.puzzle.load()?, self.distinct)?;
        let search = if self.distinct {
            self.search.list_all()
        } else {
            self.search
        };
        let Outcome { value, ending } = search.find(&shapes, asker)?;
        let (puzzle, model) = (&shapes.encoded.puzzle, &shapes.encoded.model);
        let order = value
            .best
            .iter()
            .flat_map(|best| model.decode(best.order()));
        let mut report = Solved {
            order: order.copied().collect(),
            bounds: shapes.bounds(value),
            survivor: None,
            is_saved: true,
        };
        let Some(removal) = &report.bounds.removed else {
            let mut removable = puzzle.figure().matches().to_vec();
            removable.retain(|stick| !puzzle.kept().contains(stick));
            report.survivor = check::survivor(puzzle, &removable).map(|it| it.to_string());
            return Ok(Outcome::new(report, ending));
        };
        // A file that cannot be written must not cost a long proof its report.
        if let Err(failure) = self.files.save(removal, &report.caption(removal), asker) {
            asker.warn(&failure);
            report.is_saved = false;
        }
        Ok(Outcome::new(report, ending))
    }
}

/// The figures of an answer.
#[derive(Serialize)]
pub(super) struct Bounds {
    pub matches: usize,
    pub shapes: usize,
    #[serde(flatten)]
    pub least: Least,
    removed: Option<Removal>,
}

#[derive(Serialize)]
pub struct Solved {
    #[serde(flatten)]
    bounds: Bounds,
    order: Vec<Match>,
    /// A shape that has only matches that must stay.
    #[serde(skip_serializing_if = "Option::is_none")]
    survivor: Option<String>,
    #[serde(skip)]
    is_saved: bool,
}

impl Solved {
    fn caption(&self, removal: &Removal) -> String {
        let Bounds {
            matches,
            shapes,
            least,
            ..
        } = &self.bounds;
        let (size, bound) = (removal.removed.len(), least.lower_bound.unwrap_or(0));
        let targets = targets(&removal.puzzle);
        if *shapes == 0 {
            return format!("The figure has no {targets}: nothing need be removed.");
        }
        let proof = match (least.optimal, least.cost) {
            (true, Some(cost)) => format!("The cost of {cost} is proved least."),
            (false, Some(cost)) => {
                format!("The cost of {cost} is only an upper bound; the least is {bound} or more.")
            }
            (true, None) => format!("{size} is proved least."),
            (false, None) => format!("{size} is only an upper bound; at least {bound} are needed."),
        };
        format!("Removing {size} of {matches} matches spoils all {shapes} {targets}.\n{proof}")
    }
}

impl Report for Solved {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let Some(removal) = &self.bounds.removed else {
            return match &self.survivor {
                Some(shape) => writeln!(
                    f,
                    "No solution: the {shape} has only matches that must stay."
                ),
                None => writeln!(f, "{}", extent.none_found()),
            };
        };
        let caption = self.caption(removal);
        match self.bounds.least.count.clone() {
            Some(count) if extent.is_whole() => {
                writeln!(f, "{caption}\nLeast removals listed: {count}")
            }
            Some(count) => writeln!(f, "{caption}\nLeast removals: {}", extent.figure(count)),
            None => writeln!(f, "{removal}{caption}"),
        }
    }

    fn status(&self, ending: &Ending) -> Status {
        match self.is_saved {
            true => self.bounds.least.status(ending),
            false => Status::BadInput,
        }
    }

    fn picture(&self) -> Option<String> {
        let removal = self.bounds.removed.as_ref()?;
        Some(removal.view().svg(&self.caption(removal)))
    }
}
