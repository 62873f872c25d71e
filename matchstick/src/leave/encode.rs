//! The puzzle as exact cover. An option leaves a place empty, or a shape whole:
//!
//! | Item | Covered | By |
//! |---|---|---|
//! | Shape | At least once | Itself if it is whole, and each empty place along it |
//! | Place | At least once, unless matches may be loose | Itself if it is empty, and each whole shape through it |
//! | Totals | As the goal says | The places that are emptied, those that stay empty, and the whole shapes |
//!
//! Colours keep an empty place off a whole shape, and equal shapes to one size. No option says
//! *which* gap spoils a shape, so the problem has all the symmetry of the figure.

use std::sync::Arc;

use itertools::Itertools;
use puzzle_core::exact_cover::{Builder, Problem, Solver, Symmetry};
use puzzle_core::question::cover::{Cover, Heading};
use puzzle_core::{Error, Result};

use super::{Goal, Table, Way};
use crate::Match;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Item {
    Shape(usize),
    Place(usize),
    Emptied,
    StaysEmpty,
    Whole,
    IsFilled(usize),
    Size,
}

/// A goal on a table, encoded.
pub struct Leave {
    table: Arc<Table>,
    goal: Goal,
    /// An option for each place, which carries it, and then one for each shape.
    problem: Problem<Item, Option<Match>>,
}

impl Leave {
    /// Fails if the figure has too few matches, or the table too few places.
    pub fn new(table: &Arc<Table>, goal: Goal) -> Result<Self> {
        let ([removed, added], matches) = (goal.removed_and_added(), table.matches());
        if removed > matches {
            return Err(Error::new(format!("the figure has only {matches} matches")));
        }
        let no_room =
            || Error::new(format!("there is no room for {added} more")).with_help("widen --margin");
        let stay_empty = table.empty.len().checked_sub(added).ok_or_else(no_room)?;
        let mut through = vec![Vec::new(); table.places.matches().len()];
        let mut builder = Builder::new();
        for (shape, (along, _)) in table.shapes.iter().enumerate() {
            builder.primary_range(Item::Shape(shape), 1..=along.len() as u32);
            along.iter().for_each(|&place| through[place].push(shape));
        }
        for (place, shapes) in through.iter().enumerate() {
            if !goal.loose {
                builder.primary_range(Item::Place(place), 1..=shapes.len().max(1) as u32);
            }
            builder.secondary(Item::IsFilled(place));
        }
        let whole = goal.shapes.min(table.shapes() + 1);
        for (item, total) in [
            (Item::Emptied, removed),
            (Item::StaysEmpty, stay_empty),
            (Item::Whole, whole),
        ] {
            builder.primary_range(item, total as u32..=total as u32);
        }
        builder.secondary(Item::Size);
        let place_item = |place: usize| (!goal.loose).then_some(Item::Place(place));
        for (place, (stick, is_empty)) in table.places.among(&table.empty).enumerate() {
            let total = if is_empty {
                Item::StaysEmpty
            } else {
                Item::Emptied
            };
            let spoiled = through[place].iter().map(|&shape| Item::Shape(shape));
            let items = spoiled.chain(place_item(place)).chain([total]);
            builder.colored_option(Some(stick), items, [(Item::IsFilled(place), 0)]);
        }
        for (shape, (along, size)) in table.shapes.iter().enumerate() {
            let items = along.iter().filter_map(|&place| place_item(place));
            let filled = along.iter().map(|&place| (Item::IsFilled(place), 1));
            let colours = filled.chain(goal.equal.then_some((Item::Size, *size)));
            builder.colored_option(
                None,
                items.chain([Item::Shape(shape), Item::Whole]),
                colours,
            );
        }
        Ok(Self {
            table: Arc::clone(table),
            goal,
            problem: builder.build()?,
        })
    }

    /// The figure and its places.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// A solver that meets one way of each class under the figure's turns and reflections.
    pub fn up_to_symmetry(&self) -> Result<Solver<Option<Match>>> {
        let symmetry = Symmetry::on_options(&self.problem, &self.table.symmetries)?;
        Ok(self.solver().up_to(&symmetry))
    }
}

impl Cover for Leave {
    type Choice = Option<Match>;
    type Shown = Way;
    type Name = usize;

    fn solver(&self) -> Solver<Option<Match>> {
        self.problem.solver()
    }

    fn symmetry(&self) -> Result<Option<Symmetry>> {
        Symmetry::on_options(&self.problem, &self.table.symmetries).map(Some)
    }

    fn show(&self, _: Heading, options: &[usize]) -> Way {
        let empty = options.iter().filter_map(|&it| self.problem.options()[it]);
        Way::new(&self.table, self.goal, &empty.sorted().collect_vec())
    }

    fn name(&self, option: usize) -> usize {
        option
    }

    fn option(&self, name: &str) -> Result<usize> {
        Err(Error::new(format!("no option is called `{name}`")))
    }

    fn clue_groups(&self) -> Vec<Vec<usize>> {
        Vec::new()
    }
}
