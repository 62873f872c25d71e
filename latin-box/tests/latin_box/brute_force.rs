//! Counts, completions and the study, against a list of every board made with no cleverness.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use latin_box::{Block, BlockBox, Board};
use proptest::prelude::*;
use puzzle_core::symmetry::{Group, Permutation};
use puzzle_core::{exact_cover::Problem, input::Source};

use crate::{all_boards, board_of, box_of_rows, config, runner};

fn every_board(blocks: &BlockBox) -> Vec<Vec<Block>> {
    let n = blocks.order();
    (0..n * n).fold(vec![Vec::new()], |partial, square| {
        let fits = |laid: &[Block], block: Block| {
            let clashes = |(at, other): (usize, &Block)| {
                (at / n == square / n || at % n == square % n)
                    && (other.colour() == block.colour() || other.number() == block.number())
            };
            laid.iter().filter(|&&other| other == block).count() < blocks.copies(block)
                && !laid.iter().enumerate().any(clashes)
        };
        iproduct!(&partial, blocks.kinds())
            .filter(|(laid, block)| fits(laid, *block))
            .map(|(laid, block)| [&laid[..], &[block]].concat())
            .collect()
    })
}

fn line_moves(n: usize) -> Group {
    let squares = iproduct!(0..n, 0..n).collect_vec();
    let generators = (1..n).flat_map(|line| {
        let swap = move |i| {
            if i == 0 {
                line
            } else if i == line {
                0
            } else {
                i
            }
        };
        [
            Permutation::from_action(&squares, |&(r, c)| (swap(r), c)).unwrap(),
            Permutation::from_action(&squares, |&(r, c)| (r, swap(c))).unwrap(),
        ]
    });
    Group::new(n * n, generators).unwrap()
}

fn small_box() -> impl Strategy<Value = BlockBox> {
    (2..=4usize, 1..8usize, any::<u64>(), any::<bool>()).prop_map(
        |(order, variety, seed, solvable)| match solvable {
            true => latin_box::random_box(order, &mut puzzle_core::random::rng(seed, 0)).unwrap(),
            false => box_of_rows(order, variety, seed),
        },
    )
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn counts_and_study(blocks in small_box()) {
        let (n, boards) = (blocks.order(), every_board(&blocks));
        let is_reduced = |b: &&Vec<Block>| (0..n).all(|i| b[i].number() == i && b[i * n].number() == i);
        let reduced = boards.iter().filter(is_reduced).collect_vec();
        let numbers = |board: &&Vec<Block>| board.iter().map(|b| b.number()).collect_vec();
        let moves = line_moves(n);

        let counts = latin_box::count(&blocks, &runner()).unwrap().value;
        prop_assert_eq!(counts.boards, boards.len() as u64);
        prop_assert_eq!(counts.reduced, reduced.len() as u64);
        let classes = boards.iter().filter(|board| moves.is_canonical_labelling(board)).count();
        prop_assert_eq!(counts.classes, classes as u64);
        prop_assert_eq!(counts.patterns, Some(reduced.iter().map(numbers).unique().count() as u64));

        let study = serde_json::to_value(latin_box::analyze(&blocks, false, &runner()).value).unwrap();
        let copies = |colour, number| {
            let kind = blocks.kinds().find(|k| (k.colour(), k.number()) == (colour, number));
            kind.map_or(0, |kind| blocks.copies(kind))
        };
        let orders = (0..n).permutations(n).collect_vec();
        let symmetries = iproduct!(&orders, &orders)
            .filter(|(c, k)| iproduct!(0..n, 0..n).all(|(i, j)| copies(i, j) == copies(c[i], k[j])));
        prop_assert_eq!(&study["symmetries"], symmetries.count());
        let legal = orders.iter().filter(|row| (0..n).all(|colour| copies(colour, row[colour]) > 0));
        prop_assert_eq!(&study["legal_rows"]["count"], legal.clone().count());
        let empties = |rows: &Vec<&Vec<usize>>| {
            iproduct!(0..n, 0..n).all(|(c, k)| rows.iter().filter(|row| row[c] == k).count() == copies(c, k))
        };
        let multisets = legal.combinations_with_replacement(n).filter(empties);
        prop_assert_eq!(&study["rows"]["multisets"]["count"], multisets.count());
        let good: BTreeSet<BTreeSet<_>> = boards.iter().map(|board| board[..n].iter().collect()).collect();
        prop_assert_eq!(&study["rows"]["good"]["count"], good.len());
        let forced = (0..n * n).filter(|&at| reduced.iter().map(|b| b[at].colour()).all_equal_value().is_ok());
        prop_assert_eq!(study["solutions"]["forced_colours"].as_array().unwrap().len(), forced.count());
    }

    #[test]
    fn completions(blocks in small_box(), given in prop::collection::vec((0..16usize, 0..16usize), 1..4)) {
        let (kinds, squares) = (blocks.kinds().collect_vec(), blocks.order().pow(2));
        let mut start = vec![None; squares];
        for (square, kind) in given {
            start[square % squares] = Some(kinds[kind % kinds.len()]);
        }
        let agrees = |board: &Vec<Block>| board.iter().zip(&start).all(|(b, s)| s.is_none_or(|s| s == *b));
        let as_board = |board: Vec<Block>| board_of(&blocks, &board.into_iter().map(Some).collect_vec());
        let expected = every_board(&blocks).into_iter().filter(agrees).map(as_board).sorted();
        let found = all_boards(&blocks, &board_of(&blocks, &start), &runner());
        prop_assert!(found.into_iter().sorted().eq(expected));
    }

    #[test]
    fn rows_then_columns_agrees_with_the_export(variety in 2..12usize, seed: u64) {
        let (blocks, mut text) = (box_of_rows(5, variety, seed), Vec::new());
        latin_box::write_dlx(&blocks, &Board::empty(5), &mut text).unwrap();
        let source = Source::new("box.dlx", String::from_utf8(text).unwrap());
let problem = Problem::from_dlx(&source).unwrap();
let reduced = latin_box::count(&blocks, &runner()).unwrap().value.reduced;
        prop_assert_eq!(problem.solver().count().value.solutions, reduced);
    }
}
