//! The solver against the reference, on small random puzzles that use every feature.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use itertools::Itertools;
use polycube::{Mark, Piece, Puzzle, Shape, Solver, check};
use proptest::prelude::*;
use puzzle_core::grid::{Cell, Freedom, Grid};
use puzzle_core::random::rng;
use puzzle_core::search::{Observer, Runner, Stop};
use rand::RngExt;

use crate::reference::{Arrangement, Reference};
use crate::{config, puzzle};

/// Cuts a small target into pieces, so that most puzzles have solutions, then varies the rules.
pub fn random_puzzle(seed: u64) -> Puzzle {
    let mut rng = rng(seed, 0);
    let boxes = [
        [4, 1, 1],
        [3, 2, 1],
        [3, 3, 1],
        [4, 3, 1],
        [4, 4, 1],
        [2, 2, 2],
        [3, 2, 2],
        [2, 2, 4],
        [1, 3, 3],
    ];
    let size = Cell::from(boxes[rng.random_range(0..boxes.len())]);
    let [coloured, relaxed, ranged, mirrored, ragged] =
        [0.2, 0.3, 0.4, 0.4, 0.15].map(|odds| rng.random_bool(odds));
    let one_sided = size.z == 1 && rng.random_bool(0.4);
    let oriented = rng.random_bool(0.1);
    let all_optional = relaxed && rng.random_bool(0.5);
    let mut target = Vec::new();
    let mirror = Grid::Cubes.transform(24).unwrap();
    for &cell in Shape::cuboid(size).cells() {
        let colour = if coloured {
            1 + (cell.x + cell.y + cell.z) as u8 % 2
        } else {
            0
        };
        if cell == Cell::ORIGIN || !(ragged && rng.random_bool(0.2)) {
            let optional = all_optional || (relaxed && cell.x % (size.x.max(2) - 1) == 0);
            target.push((cell, Mark::new(colour, optional)));
        }
    }
    let (mut free, mut shapes) = (target.clone(), Vec::new());
    while !free.is_empty() {
        let mut part = vec![free.remove(0)];
        for _ in 1..rng.random_range(2..=5) {
            let touches = |&(cell, _): &(Cell, Mark)| {
                part.iter()
                    .any(|own| Grid::Cubes.neighbours(own.0).contains(&cell))
            };
            let loose = rng.random_bool(0.03);
            let next = free
                .iter()
                .positions(|voxel| loose || touches(voxel))
                .collect_vec();
            if !next.is_empty() {
                part.push(free.remove(next[rng.random_range(0..next.len())]));
            }
        }
        let shape = Shape::marked(
            Grid::Cubes,
            part.iter().map(|&(cell, mark)| {
                (
                    cell,
                    Mark::new(mark.colour * u8::from(rng.random_bool(0.6)), false),
                )
            }),
        );
        if !(relaxed && rng.random_bool(0.3)) {
            shapes.push(
                shape
                    .turned(if rng.random_bool(0.1) {
                        mirror
                    } else {
                        Grid::Cubes.identity()
                    })
                    .1,
            );
        }
    }
    let mut pieces: Vec<Piece> = Vec::new();
    for shape in shapes {
        let alike = pieces.iter().position(|piece| {
            piece.shape().canonical(Freedom::Rotations) == shape.canonical(Freedom::Rotations)
        });
        match alike.filter(|_| rng.random_bool(0.8)) {
            Some(index) => {
                let copies = pieces[index].max() + 1;
                pieces[index] = pieces[index].clone().with_copies(copies..=copies);
            }
            None => pieces.push(Piece::new(pieces.len().to_string(), shape).with_freedom(
                match one_sided && rng.random_bool(0.9) {
                    true => Freedom::OneSided,
                    false if oriented && rng.random_bool(0.7) => Freedom::Fixed,
                    false => Freedom::Rotations,
                },
            )),
        }
    }
    for index in (0..pieces.len()).filter(|_| ranged) {
        let piece = pieces[index].clone();
        let mut range =
            || rng.random_range(0..=piece.min())..=piece.max() + rng.random_range(0..=2);
        pieces[index] = piece.clone().with_copies(range());
        if mirrored && piece.shape().len() > 3 {
            let twin =
                Piece::new("twin", piece.shape().turned(mirror).1).with_copies(0..=*range().end());
            pieces.push(twin.with_freedom(piece.freedom()));
        }
    }
    let palette = if coloured {
        vec![[0; 3], [255; 3]]
    } else {
        Vec::new()
    };
    let pairs = [(1, 1), (2, 2), (1, 2)].into_iter().take(if coloured {
        rng.random_range(2..=3)
    } else {
        0
    });
    let puzzle = Puzzle::new("random", Shape::marked(Grid::Cubes, target), pieces)
        .with_colours(palette, pairs);
    puzzle.with_max_holes((relaxed && rng.random_bool(0.4)).then(|| rng.random_range(0..4)))
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn counts_and_listings_match_the_reference(seed: u64) {
        let puzzle = random_puzzle(seed);
        let Some(reference) = Reference::new(&puzzle) else { return Ok(()) };
        let text = polycube::text::write(&puzzle);
        let (solver, runner) = (Solver::new(&puzzle).unwrap(), Runner::new().with_threads(1));
        let classes = reference.leaders(&reference.packings, false);
        let expected = [reference.packings.len(), reference.leaders(&reference.packings, true).len(), classes.len()];
        let counts = solver.count(&runner).unwrap().value;
        let counts = [counts.raw, counts.up_to_rotation, counts.distinct].map(|count| count.to_u64().unwrap() as usize);
        prop_assert_eq!(counts, expected, "{}", text);
        if let Some(means) = solver.tiling().count_without_search(&runner, true).unwrap() {
            let means = [&means.raw, &means.up_to_rotation, &means.distinct].map(|count| count.to_u64().unwrap() as usize);
            prop_assert_eq!(means, expected, "by Burnside: {}", text);
        }

        let mut listed: Vec<Arrangement> = Vec::new();
        solver.list(&runner, None, |packing| {
            check::packing(&puzzle, &packing).unwrap();
            let shape = |piece: usize| puzzle.pieces()[piece].shape();
            let placed = packing.placements().iter();
            listed.push(placed.map(|placed| (placed.piece, shape(placed.piece).moved(placed.rotation, placed.offset))).collect());
            ControlFlow::Continue(())
        }).unwrap();
        prop_assert_eq!(listed.len(), classes.len(), "{}", text);
        prop_assert_eq!(reference.leaders(&BTreeSet::from_iter(listed), false), classes, "{}", text);
    }
}

fn counts(text: &str) -> [u64; 3] {
    let counts = Solver::new(&puzzle(text))
        .unwrap()
        .count(&Runner::new())
        .unwrap()
        .value;
    [counts.raw, counts.up_to_rotation, counts.distinct].map(|count| count.to_u64().unwrap())
}

#[test]
fn copies_are_interchangeable_but_entries_are_not() {
    assert_eq!(
        counts("target 4x1\npiece 2x1\npiece 1x1 copies 2"),
        [3, 2, 2]
    );
    assert_eq!(
        counts("target 4x1\npiece 2x1\npiece 1x1\npiece 1x1"),
        [6, 3, 3]
    );
}

#[test]
fn a_mirror_image_counts_only_if_the_stock_can_make_it() {
    let screws = |left: &str, right: &str| {
        counts(&format!(
            "target 2x2x2\npiece L copies {left}\n##|#.\n..|#.\npiece R copies {right}\n##|.#\n..|.#"
        ))
    };
    assert_eq!(screws("0-2", "0-2"), [12, 2, 1]);
    assert_eq!(screws("0-2", "0-1"), [6, 1, 1]);
    assert_eq!(screws("0-2", "0-3"), [12, 2, 1]);
}

#[test]
fn turning_the_tray_over_mirrors_one_sided_pieces() {
    let hooks = "target 4x2\npiece L copies 0-2\n###\n#..\npiece J copies 0-2\n###\n..#\n";
    assert_eq!(counts(&format!("one-sided\n{hooks}")), [2, 2, 1]);
    assert_eq!(counts(hooks), [8, 3, 3]);
}

#[test]
fn tilings_too_many_to_list_are_still_counted() {
    // The totals are Kasteleyn's. The search, which meets every class, gives the same 1,629,189.
    assert_eq!(
        counts("target 8x8\npiece 2x1 copies any"),
        [12_988_816, 1_629_189, 1_629_189]
    );
    assert_eq!(
        counts("target 10x10\npiece 2x1 copies 50")[0],
        258_584_046_368
    );
}

#[test]
fn a_stopped_count_knows_which_figures_are_whole() {
    /// Stops a search once it has been polled so often.
    struct Fuse(AtomicU64);
    impl Observer for Fuse {
        fn stop(&self) -> Option<Stop> {
            let left = self
                .0
                .fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1));
            left.err().map(|_| Stop::Interrupted)
        }
    }
    let solver = Solver::new(&puzzle("target 8x8\npiece 2x1 copies any")).unwrap();
    let mut seen = BTreeSet::new();
    for polls in (0..60).map(|step| 1.2_f64.powi(step) as u64).dedup() {
        let runner = Runner::alone().with_observer(Fuse(polls.into()));
        let counts = solver.count(&runner).unwrap().value;
        let figures =
            [counts.raw, counts.up_to_rotation, counts.distinct].map(|it| it.to_u64().unwrap());
        let whole = [12_988_816, 1_629_189, 1_629_189];
        assert_eq!(figures[..counts.finished], whole[..counts.finished]);
        assert!(
            figures
                .iter()
                .zip(whole)
                .all(|(&figure, whole)| figure <= whole)
        );
        seen.insert(counts.finished);
    }
    assert!(seen.contains(&1) && seen.contains(&3), "{seen:?}");
}

#[test]
fn a_piece_may_go_round_a_side_that_wraps() {
    // The perfect matchings of the graphs, in which a side of 2 gives double edges.
    for (target, raw) in [
        ("2x2 torus", 8),
        ("4x4 torus", 272),
        ("6x6 torus", 90_176),
        ("4x2 wrap x", 9),
        ("2x4 wrap y", 9),
    ] {
        assert_eq!(
            counts(&format!("target {target}\npiece 2x1 copies any"))[0],
            raw,
            "{target}"
        );
    }
    // Each hexagon of a torus has six neighbours, and each triangle three.
    assert_eq!(
        counts("grid hexagons\ntarget 3x3 torus optional\npieces dihexes")[0],
        27
    );
    assert_eq!(
        counts("grid triangles\ntarget 3x3 torus optional\npieces diamonds")[0],
        27
    );
}
