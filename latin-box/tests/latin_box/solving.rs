//! Orders too large for brute force, where the checker is the judge.

use std::ops::ControlFlow;

use itertools::{Itertools, iproduct};
use latin_box::methods::{Goal, Rules, race};
use latin_box::{BlockBox, Board, check, first, random_box};
use puzzle_core::{random, search::Runner};
use rand::seq::IndexedRandom;

use crate::{all_boards, board_of, box_of_rows, read_board, runner};

fn assert_finishes(blocks: &BlockBox, start: &Board) -> Board {
    let board = first(blocks, start, &runner()).value.expect("a board");
    assert!(board.is_full());
    assert_eq!(check(blocks, &board), []);
    assert!(
        start
            .blocks()
            .all(|(row, column, block)| board.at(row, column) == Some(block))
    );
    board
}

#[test]
fn eulers_box_fails_only_at_two_and_six() {
    for order in 2..=10 {
        let (blocks, empty) = (BlockBox::euler(order).unwrap(), Board::empty(order));
        if matches!(order, 2 | 6) {
            let outcome = first(&blocks, &empty, &runner());
            assert!(outcome.value.is_none() && outcome.ending.is_complete());
        } else {
            assert_finishes(&blocks, &empty);
        }
    }
}

#[test]
fn large_boxes_are_finished_from_few_blocks_and_from_many() {
    let mut rng = random::rng(5, 0);
    for order in [6, 7, 10, 12] {
        let blocks = random_box(order, &mut rng).unwrap();
        let placed = assert_finishes(&blocks, &Board::empty(order))
            .blocks()
            .collect_vec();
        for given in [4, order * order * 2 / 3] {
            let mut squares = vec![None; order * order];
            for &(row, column, block) in placed.sample(&mut rng, given) {
                squares[row * order + column] = Some(block);
            }
            assert_finishes(&blocks, &board_of(&blocks, &squares));
        }
    }
}

#[test]
fn a_box_with_one_legal_row_has_too_many_transversals_to_list() {
    assert_finishes(&box_of_rows(12, 1, 0), &Board::empty(12));
}

#[test]
fn symmetric_boards_are_counted_rightly() {
    // Its boards are the Latin squares of order 5, and the cyclic ones are symmetric.
    let counts = latin_box::count(&box_of_rows(5, 1, 0), &runner())
        .unwrap()
        .value;
    assert_eq!(
        (counts.boards.to_u64(), counts.reduced, counts.classes),
        (Some(161_280), 56, 16)
    );
}

#[test]
fn completions_of_a_row_are_its_reduced_boards_in_any_order_of_rows() {
    let father = BlockBox::father();
    let reduced = all_boards(&father, &Board::empty(6), &runner());
    let top = |board: &Board| {
        iproduct!(0..6, 0..6)
            .map(|(r, c)| board.at(r, c).filter(|_| r == 0))
            .collect_vec()
    };
    let start = board_of(&father, &top(&reduced[0]));
    let boards = all_boards(&father, &start, &runner());
    let sharing = reduced
        .iter()
        .filter(|board| top(board) == top(&reduced[0]))
        .count();
    assert_eq!(boards.len(), sharing * 120);
    assert!(boards.iter().all_unique());
    assert!(
        boards
            .iter()
            .all(|board| top(board) == top(&reduced[0]) && check(&father, board).is_empty())
    );
    assert_eq!(
        all_boards(&father, &start, &Runner::new().with_threads(3)),
        boards
    );
}

#[test]
fn one_block_in_eulers_tray_is_already_dead() {
    let blocks = BlockBox::euler(6).unwrap();
    let start = read_board(
        &format!("R1 . . . . .\n{}", ". . . . . .\n".repeat(5)),
        &blocks,
    )
    .unwrap();
    assert_eq!(all_boards(&blocks, &start, &runner()), []);
}

#[test]
fn random_tries_give_the_same_boards_on_any_thread_count() {
    let blocks = BlockBox::euler(7).unwrap();
    let [alone, together] = [1, 3].map(|threads| {
        let mut boards = Vec::new();
        latin_box::solve(
            &blocks,
            &Board::empty(7),
            &Runner::new().with_threads(threads),
            |board| {
                boards.push(board);
                if boards.len() < 3 {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            },
        );
        boards
    });
    assert_eq!(alone, together);
    assert!(alone.iter().all_unique());
}

#[test]
fn all_methods_find_the_boards_that_are_counted() {
    for (order, fixing) in [(3, false), (4, false), (4, true), (5, true)] {
        let boxes = (0..4).map(|seed| random_box(order, &mut random::rng(seed, 0)).unwrap());
        let boxes = boxes.chain([box_of_rows(order, 3, 1)]).collect_vec();
        let expected = |blocks| {
            let counts = latin_box::count(blocks, &runner()).unwrap().value;
            if fixing {
                counts.reduced
            } else {
                counts.boards.to_u64().unwrap()
            }
        };
        let expected: u64 = boxes.iter().map(expected).sum();
        let results = race(boxes.into_iter(), Rules::new(Goal::All, fixing), &runner()).value;
        assert!(results.agree);
        assert!(
            results
                .methods
                .iter()
                .all(|score| score.solutions == expected)
        );
    }
}

#[test]
fn a_large_box_with_few_rows_is_refuted() {
    // Each colour has its own number but for one block, so each column would need a whole cycle.
    for order in [8, 10] {
        let line = |c: usize| {
            let own = format!(" {}", c + 1).repeat(order - 1);
            format!("c{c}:{own} {}\n", (c + 1) % order + 1)
        };
        let blocks = crate::read_box(&(0..order).map(line).collect::<String>()).unwrap();
        assert_eq!(all_boards(&blocks, &Board::empty(order), &runner()), []);
    }
}

#[test]
fn whole_rows_and_whole_columns_are_finished_alike() {
    let blocks = random_box(8, &mut random::rng(3, 0)).unwrap();
    let board = assert_finishes(&blocks, &Board::empty(8));
    for axis in 0..2 {
        let given = |(r, c)| board.at(r, c).filter(|_| [r, c][axis] == 0);
        let squares = iproduct!(0..8, 0..8).map(given).collect_vec();
        assert_finishes(&blocks, &board_of(&blocks, &squares));
    }
}

#[test]
fn a_replay_guesses_wrong_only_into_dead_ends() {
    let (father, empty) = (BlockBox::father(), Board::empty(6));
    let solution = assert_finishes(&father, &empty);
    let steps = latin_box::methods::replay(&father, &empty, &solution);
    assert!(steps.len() > 36 && steps.last() == Some(&solution));
    for (before, after) in [&empty].into_iter().chain(&steps).tuple_windows() {
        let changed = iproduct!(0..6, 0..6).filter(|&(r, c)| before.at(r, c) != after.at(r, c));
        assert_eq!(changed.count(), 1);
        let is_right = (after.blocks()).all(|(r, c, block)| solution.at(r, c) == Some(block));
        assert_eq!(first(&father, after, &runner()).value.is_some(), is_right);
    }
}

/// The paint of each colour, as the picture of a board has it.
fn paints(names: &[String]) -> Vec<[u8; 3]> {
    let line = |(name, n)| format!("{name}:{}\n", format!(" {n}").repeat(names.len()));
    let blocks = crate::read_box(&names.iter().zip(1..).map(line).collect::<String>()).unwrap();
    let mut squares = blocks.kinds().map(Some).collect_vec();
    squares.resize(names.len().pow(2), None);
    let picture = latin_box::render::BoardView::new(&blocks, &board_of(&blocks, &squares)).svg();
    let channel = |hex: &str, i: usize| u8::from_str_radix(&hex[2 * i..][..2], 16).unwrap();
    let fills = picture.split("Z\" fill=\"#").skip(1);
    fills
        .map(|hex| [0, 1, 2].map(|i| channel(hex, i)))
        .collect()
}

#[test]
fn twelve_like_names_get_paints_that_differ() {
    let fills = paints(&(1..=12).map(|n| format!("blue {n}")).collect_vec());
    assert_eq!(fills.len(), 12);
    for (a, b) in iproduct!(0..12, 0..12).filter(|(a, b)| a < b) {
        let differs = |i: usize| fills[a][i].abs_diff(fills[b][i]) >= 20;
        assert!((0..3).any(differs), "{fills:?}");
    }
}

#[test]
fn a_paint_fits_its_name_or_is_grey() {
    let names = [
        "mint",
        "emerald",
        "cobalt",
        "scarlet",
        "Sea green",
        "tomato",
        "blau",
        "rot",
    ];
    let fills = paints(&names.map(String::from));
    let strongest = fills[..6]
        .iter()
        .map(|fill| fill.iter().position_max().unwrap());
    assert_eq!(strongest.collect_vec(), [1, 1, 2, 0, 1, 0]);
    assert!(fills[6..].iter().all(|fill| fill.iter().all_equal()) && fills[6] != fills[7]);
}
