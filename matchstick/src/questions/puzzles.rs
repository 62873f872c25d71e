//! `puzzles`: for a figure, every k and n that has one solution up to symmetry.

use std::{fmt, ops::ControlFlow, ops::RangeInclusive};

use puzzle_core::exact_cover::Uniqueness;
use puzzle_core::question::cover::{Cover, Heading};
use puzzle_core::question::{Asker, Entry, Extent, Question, Report};
use puzzle_core::search::{Emit, Outcome, Runner, Stop};
use puzzle_core::{Count, Result};
use serde::{Deserialize, Serialize};

use super::{leave::Setting, size::Sizes};
use crate::leave::{self, Change, Goal, Leave, Way};

/// List every number of matches and of shapes that makes a puzzle with one solution, up to symmetry
#[derive(clap::Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  matchstick puzzles squares --size 3
  matchstick puzzles triangles --figure star.txt --remove 2-6 --move 1-3 --equal")]
pub struct Puzzles {
    #[command(flatten)]
    #[serde(flatten)]
    setting: Setting,

    /// Try taking away this many matches, or a range such as 2-8 [default: any, unless some move or are added]
    #[arg(long, value_name = "RANGE")]
    remove: Option<Sizes>,

    /// Try moving this many
    #[arg(long, value_name = "RANGE")]
    r#move: Option<Sizes>,

    /// Try adding this many
    #[arg(long, value_name = "RANGE")]
    add: Option<Sizes>,

    /// Try leaving this many shapes [default: any but 0]
    #[arg(long, value_name = "RANGE")]
    leave: Option<Sizes>,

    /// Take every puzzle that can be solved, even in several ways
    #[arg(long)]
    #[serde(default)]
    solvable: bool,
}

/// A puzzle, with a solution.
#[derive(Serialize)]
pub(super) struct Made {
    #[serde(flatten)]
    goal: Goal,
    task: String,
    /// The solution with its turns and reflections, if they are all that there is.
    count: Option<Count>,
    pub solution: Way,
}

impl Puzzles {
    /// Reads the figure, and gives the search: it visits the puzzles in order, and says what stopped it.
    pub(super) fn search(
        &self,
    ) -> Result<impl FnOnce(&Runner, Emit<'_, Made>) -> Result<Option<Stop>>> {
        let range = |sizes: Option<Sizes>| sizes.map(Sizes::numbers).transpose();
        let any = (self.r#move.is_none() && self.add.is_none()).then_some(1..=usize::MAX);
        let changes = [
            (Change::Remove, range(self.remove)?.or(any)),
            (Change::Move, range(self.r#move)?),
            (Change::Add, range(self.add)?),
        ];
        let (tables, numbers) = (
            self.setting.tables()?,
            range(self.leave)?.unwrap_or(1..=usize::MAX),
        );
        let whole = tables(0)?;
        let up_to =
            |range: &RangeInclusive<usize>, most: usize| *range.start()..=most.min(*range.end());
        let mut goals = Vec::new();
        for (change, range) in changes
            .into_iter()
            .filter_map(|(change, range)| Some((change, range?)))
        {
            let most = if change == Change::Add {
                usize::MAX
            } else {
                whole.matches()
            };
            for matches in up_to(&range, most) {
                let table = if change == Change::Remove {
                    whole.clone()
                } else {
                    tables(matches)?
                };
                // This fails now if the table has no room.
                Leave::new(&table, self.setting.goal(change, matches, 0))?;
                goals.push((table, change, matches));
            }
        }
        let takes_any = self.solvable;
        Ok(move |runner: &Runner, visit: Emit<'_, Made>| {
            let goals = goals.iter().flat_map(|(table, change, matches)| {
                up_to(&numbers, table.shapes())
                    .map(move |n| (table, self.setting.goal(*change, *matches, n)))
            });
            let mut failure = Ok(());
            let stop = runner.stream(
                goals,
                || (),
                |(), (table, goal), emit, runner| {
                    let made =
                        Leave::new(table, goal).and_then(|it| made(&it, goal, takes_any, runner));
                    _ = made.transpose().map(emit);
                },
                |made| match made {
                    Ok(made) => visit(made),
                    Err(error) => {
                        failure = Err(error);
                        ControlFlow::Break(())
                    }
                },
            );
            failure.map(|()| stop)
        })
    }
}

fn made(puzzle: &Leave, goal: Goal, takes_any: bool, runner: &Runner) -> Result<Option<Made>> {
    let Outcome { value, ending } = puzzle
        .up_to_symmetry()?
        .on(&runner.clone().with_threads(1))
        .uniqueness();
    let (solution, count) = match value {
        Uniqueness::One(only) if ending.is_complete() => {
            (only.clone(), Some(only.orbit_size().clone()))
        }
        Uniqueness::Many(first, _) if takes_any => (first, None),
        _ => return Ok(None),
    };
    let solution = puzzle.show(Heading::Goal, solution.indices());
    solution.check()?;
    Ok(Some(Made {
        goal,
        task: goal.task(puzzle.table().classes(), &leave::words()),
        count,
        solution,
    }))
}

impl Question for Puzzles {
    type Report = Listed;

    fn answer(self, asker: &mut Asker) -> Result<Outcome<Listed>> {
        let search = self.search()?;
        asker.list("puzzles", None);
        let stop = search(&asker.runner(), &mut |made| asker.offer(&made))?;
        let count = asker.entries();
        Ok(Outcome::new(Listed { count }, stop))
    }
}

impl fmt::Display for Made {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.count {
            Some(count) => writeln!(f, "{} Ways: {count}, all alike.", self.task),
            None => writeln!(f, "{} The ways differ.", self.task),
        }
    }
}

impl Entry for Made {
    fn picture(&self) -> Option<String> {
        self.solution.picture()
    }
}

#[derive(Serialize)]
pub struct Listed {
    count: u64,
}

impl Report for Listed {
    fn text(&self, f: &mut fmt::Formatter<'_>, extent: Extent) -> fmt::Result {
        writeln!(f, "Puzzles: {}", extent.figure(self.count))
    }

    fn is_found(&self) -> bool {
        self.count > 0
    }
}
