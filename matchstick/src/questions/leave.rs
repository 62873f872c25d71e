//! `leave`: remove, move or add k matches to leave n shapes.

use std::{fmt, path::PathBuf, sync::Arc};

use itertools::Itertools;
use puzzle_core::question::cover::{self, Cover, Heading};
use puzzle_core::question::{Asker, Entry, Extent, Listing, Question, Report};
use puzzle_core::{
    Count, Error, Result,
    search::{Outcome, Stop},
};
use serde::{Deserialize, Serialize};

use super::figure::{FigureChoice, Grid};
use crate::leave::{self, Change, Goal, Table};
use crate::{Class, Lattice};

/// The fields that state a figure, its shapes, and the rules for leaving some.
#[derive(clap::Args, Serialize, Deserialize)]
pub(super) struct Setting {
    /// The shapes, one class or several [default: squares on a square grid, else triangles]
    #[arg(
        value_name = "SHAPES",
        value_enum,
        value_delimiter = ',',
        num_args = 1,
        ignore_case = true
    )]
    #[serde(default)]
    shapes: Vec<Class>,

    #[command(flatten)]
    #[serde(flatten)]
    figure: FigureChoice,

    /// The shapes that are left must all be equal
    #[arg(long)]
    #[serde(default)]
    equal: bool,

    /// A match may be left that lies on none of them
    #[arg(long)]
    #[serde(default)]
    loose: bool,

    /// Lay matches at most this far outside the figure [default: as far as a shape joined to it can reach]
    #[arg(long, value_name = "MATCHES")]
    margin: Option<usize>,
}

impl Setting {
    /// The table for laying up to `added` matches, whose figure is read once.
    pub fn tables(&self) -> Result<impl Fn(usize) -> Result<Arc<Table>>> {
        let is_upright = |class: &Class| matches!(class, Class::Squares | Class::Rectangles);
        let has_rows = self.figure.size.is_some_and(|size| size.rows.is_some());
        let is_square = has_rows || self.shapes.iter().all(is_upright);
        let figure = (self.figure).load(
            if is_square {
                Grid::Square
            } else {
                Grid::Triangle
            },
            3,
        )?;
        let classes = match (&self.shapes[..], figure.lattice()) {
            ([], Lattice::Square) => vec![Class::Squares],
            ([], _) => vec![Class::Triangles],
            (chosen, _) => chosen.to_vec(),
        };
        if let Some(class) = classes.iter().find(|&&it| !figure.lattice().has(it)) {
            let error = Error::new(format!("no {class} can be laid on the figure's grid"));
            return Err(error.with_help("choose other shapes, or another --grid"));
        }
        Ok(move |added| {
            let margin = self.margin.unwrap_or(Table::usual_margin(&classes, added));
            Ok(Table::new(&figure, &classes, added, margin)?.into())
        })
    }

    pub fn goal(&self, change: Change, matches: usize, shapes: usize) -> Goal {
        Goal {
            change,
            matches,
            shapes,
            equal: self.equal,
            loose: self.loose,
        }
    }
}

/// Remove, move or add some matches to leave exactly so many shapes
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  matchstick leave 5 squares --grid square --size 3 --remove 4
  matchstick leave 3 squares --size 2 --move 3 --equal --distinct
  matchstick leave 4 triangles --figure star.txt --remove 6 --svg answer.svg")]
pub struct Leave {
    /// How many shapes are to be left, of all sizes together
    #[arg(value_name = "N")]
    number: usize,

    #[command(flatten)]
    #[serde(flatten)]
    setting: Setting,

    /// Take away exactly K matches
    #[arg(long, value_name = "K")]
    remove: Option<usize>,

    /// Lay exactly K of the matches in places that were empty
    #[arg(long, value_name = "K")]
    r#move: Option<usize>,

    /// Lay exactly K more matches
    #[arg(long, value_name = "K")]
    add: Option<usize>,

    /// List only one of the ways that are turns or reflections of each other; alone, it implies --all
    #[arg(long)]
    #[serde(default)]
    distinct: bool,

    /// Only show ways, where there are too many to count
    #[arg(long)]
    #[serde(default)]
    no_count: bool,

    #[command(flatten)]
    #[serde(flatten)]
    listing: Listing,

    /// Draw the question and its first answer in this SVG file too
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    svg: Option<PathBuf>,
}

impl Question for Leave {
    type Report = Ways;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Ways>> {
        let changes = [
            (Change::Remove, self.remove),
            (Change::Move, self.r#move),
            (Change::Add, self.add),
        ];
        let mut changes = changes
            .into_iter()
            .filter_map(|(change, k)| Some((change, k?)));
        let (Some((change, matches)), None) = (changes.next(), changes.next()) else {
            return Err(Error::new("give one of --remove, --move and --add"));
        };
        let goal = self.setting.goal(change, matches, self.number);
        let table = self.setting.tables()?(goal.removed_and_added()[1])?;
        let puzzle = leave::Leave::new(&table, goal)?;
        let classes = puzzle.up_to_symmetry()?;
        let is_one = !self.distinct && self.listing.limit() == Some(1);
        // Symmetry shortens the proof that there is no way.
        let solver = if self.distinct || is_one {
            classes.clone()
        } else {
            puzzle.solver()
        };
        let limit = self
            .listing
            .limit()
            .filter(|_| self.listing.is_given() || !self.distinct);
        if let Some(path) = self.svg
            && let Some(first) = solver.on(&asker.runner()).first()
        {
            let way = puzzle.show(Heading::Goal, first.indices());
            way.check()?;
            asker.write(path, |file| file.write_all(way.svg().as_bytes()))?;
        }
        let Outcome {
            value: listed,
            mut ending,
        } = cover::list(&puzzle, &solver, limit, asker);
        let mut report = Ways {
            task: goal.task(table.classes(), &leave::words()),
            figure: table.drawing(),
            margin: table.margin(),
            count: Some(0_u64.into()),
            classes: Some(0_u64.into()),
            listed: listed.count,
        };
        if listed.is_found() && self.no_count {
            (report.count, report.classes) = (None, None);
        } else if listed.is_found() {
            let total = cover::count::<leave::Leave>(&classes, asker)?;
            // The count makes up for a limit on the list, but for nothing else that stopped it.
            ending = (total.ending).or(ending.stop().filter(|&stop| stop != Stop::Limit));
            let total = total.value;
            // A count that is stopped early may be behind the list.
            report.count = Some(total.count.max(listed.count.into()));
            report.classes = total.classes.max(Some(1_u64.into()));
        }
        Ok(Outcome::new(report, ending))
    }
}

#[derive(Serialize)]
pub struct Ways {
    task: String,
    /// The figure among the points by which the matches are named.
    figure: String,
    /// How far outside it matches may be laid.
    margin: Option<usize>,
    count: Option<Count>,
    classes: Option<Count>,
    #[serde(skip)]
    listed: u64,
}

impl Report for Ways {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        let margin = self
            .margin
            .map(|it| format!("Matches are laid on the grid, at most {it} outside the figure."));
        writeln!(
            f,
            "{}",
            [&self.task].into_iter().chain(&margin).format("\n")
        )?;
        match (self.count.clone(), self.classes.clone()) {
            _ if !self.is_found() => writeln!(f, "{}", extent.none_found()),
            (Some(count), Some(classes)) => {
                let (count, classes) = (extent.figure(count), extent.figure(classes));
                writeln!(f, "Ways: {count}\nUp to symmetry: {classes}")
            }
            _ => writeln!(f, "Ways: {}", extent.figure(self.listed)),
        }
    }

    fn is_found(&self) -> bool {
        self.listed > 0
    }
}
