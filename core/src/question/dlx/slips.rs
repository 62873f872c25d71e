//! What the format allows, but is more often a slip.

use fixedbitset::FixedBitSet;

use crate::{exact_cover::Problem, input::Source, question::Asker};

pub fn warn(source: &Source, problem: &Problem<&str, std::ops::Range<usize>>, asker: &mut Asker) {
    let options = 0..problem.options().len();
    let dropped = options.clone().filter(|&option| !problem.is_usable(option));
    warn_once(
        asker,
        source,
        dropped.map(|option| &source.text()[problem.options()[option].clone()]),
        |_| "this option has no primary item, so it is dropped".to_owned(),
    );

    let mut held = FixedBitSet::with_capacity(problem.items().len());
    held.extend(options.flat_map(|option| problem.option_items(option)));
    let is_needed = |&item: &usize| problem.times(item).is_some_and(|times| *times.start() > 0);
    let unheld = held.zeroes().filter(is_needed);
    warn_once(
        asker,
        source,
        unheld.map(|item| problem.items()[item]),
        |name| format!("no option holds the primary item `{name}`"),
    );

    let starts_with_cost = |line: &&str| {
        let mut words = line.split_whitespace();
        let is_item = |word: &str| {
            problem
                .item_index(&word.split(':').next().unwrap_or(word))
                .is_some()
        };
        line.starts_with('|')
            && words
                .next()
                .is_some_and(|word| word[1..].parse::<i64>().is_ok())
            && words.clone().next().is_some()
            && words.all(is_item)
    };
    let lines = source.text().lines().map(str::trim);
    warn_once(asker, source, lines.filter(starts_with_cost), |_| {
        "this line is a comment; in an option, the cost comes after an item".to_owned()
    });
}

/// Points at the first of these parts of the text, and counts the others.
fn warn_once<'a>(
    asker: &mut Asker,
    source: &Source,
    mut parts: impl Iterator<Item = &'a str>,
    message: impl Fn(&str) -> String,
) {
    if let Some(first) = parts.next() {
        let others = match parts.count() {
            0 => String::new(),
            count => format!(" (and {count} more like it)"),
        };
        asker.warn(&source.error_at(first, message(first) + &others));
    }
}
