//! The encoding and the search, against the checker.

use clap::ValueEnum;
use itertools::Itertools;
use matchstick::{Class, Figure, Match, Puzzle, check, render::Picture};
use proptest::{prelude::*, sample::subsequence};
use puzzle_core::{input::Source, puzzle::HittingSet};
use serde_json::json;

/// A puzzle on a grid of at most `side`, and up to `most` of its matches.
fn puzzles(side: usize, most: usize) -> impl Strategy<Value = (Puzzle, Vec<Match>)> {
    let grids = prop_oneof![
        (2..=side).prop_map(|side| Figure::triangle(side).unwrap()),
        (1..side, 2..=side).prop_map(|(rows, columns)| Figure::rectangle(rows, columns).unwrap()),
    ];
    (grids, subsequence(Class::value_variants(), 1..=2)).prop_flat_map(move |(figure, spoil)| {
        let some = subsequence(
            figure.matches().to_vec(),
            0..=most.min(figure.matches().len() / 2),
        );
        (Just(Puzzle::new(figure, &spoil)), some)
    })
}

fn minima(puzzle: &Puzzle, distinct: bool) -> Vec<Vec<String>> {
    let figure = Picture::new(puzzle.figure(), &[]).drawing();
    let fields =
        json!({ "figure": figure, "spoil": puzzle.spoil(), "all": true, "distinct": distinct });
    let mut report = crate::ask("solve", fields);
    assert_eq!(report["complete"], true);
    let found: Vec<_> = serde_json::from_value(report["solutions"].take()).unwrap();
    found.into_iter().sorted().collect()
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn the_checker_finds_a_shape_just_when_a_set_is_missed((puzzle, removed) in puzzles(5, 30)) {
        let matches = puzzle.figure().matches();
        let model = puzzle.encode().unwrap();
        let problem = model.problem();
        let sets = problem.sets().map(|set| set.iter().map(|&element| matches[element]).sorted().collect_vec());
        let missed = sets.filter(|set| !set.iter().any(|stick| removed.contains(stick))).collect_vec();
        match check::survivor(&puzzle, &removed) {
            Some(shape) => prop_assert!(missed.contains(&shape.matches().iter().copied().sorted().collect())),
            None => prop_assert!(missed.is_empty()),
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn the_minima_of_a_drawn_figure_are_those_of_brute_force((grid, missing) in puzzles(3, 6)) {
        let drawing = Source::new("f", Picture::new(grid.figure(), &missing).drawing());
        let puzzle = Puzzle::new(Figure::read(&drawing).unwrap(), grid.spoil());
        let spoiling = |size| {
            let removals = puzzle.figure().matches().iter().copied().combinations(size);
            removals.filter(|removed| check::survivor(&puzzle, removed).is_none()).collect_vec()
        };
        let least = (0..).map(spoiling).find(|found| !found.is_empty()).unwrap();
        let names = |removal: &Vec<Match>| removal.iter().map(Match::to_string).collect_vec();
        prop_assert_eq!(minima(&puzzle, false), least.iter().map(names).sorted().collect_vec());
    }
}

#[test]
fn distinct_removals_are_one_for_each_class() {
    let hexagon = "  *---*\n / \\ / \\\n*---*---*\n \\ / \\ /\n  *---*";
    let hexagon = Figure::read(&Source::new("f", hexagon)).unwrap();
    for (figure, class, all, distinct) in [
        (Figure::triangle(1).unwrap(), Class::Triangles, 3, 1),
        (Figure::rectangle(1, 1).unwrap(), Class::Squares, 4, 1),
        (Figure::triangle(2).unwrap(), Class::Squares, 1, 1),
        (
            Figure::read(&Source::new("f", "* *")).unwrap(),
            Class::Squares,
            1,
            1,
        ),
        // Every other spoke.
        (hexagon, Class::Triangles, 2, 1),
        // The middle match and one of six on the rim, or one of three from each end.
        (Figure::rectangle(1, 2).unwrap(), Class::Rectangles, 15, 6),
    ] {
        let puzzle = Puzzle::new(figure, &[class]);
        assert_eq!(
            (minima(&puzzle, false).len(), minima(&puzzle, true).len()),
            (all, distinct)
        );
    }
}
