//! What `invent` writes keeps every wish, by the plain reference and the ordinary commands.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use polycube::assemblies::{Survey, assembly};
use puzzle_core::search::Runner;
use serde_json::Value;

use crate::{json, polycube, puzzle, sliding_reference as reference};

const BURR: &str = "puzzles/blanks/burr.txt";

/// The report, and the file that it wrote.
fn invent(folder: &Path, flags: &str) -> (Value, polycube::Puzzle) {
    let path = folder.join("new.txt");
    let report = json(polycube(&format!("invent --seed 1 {flags} --output")).arg(&path));
    assert_eq!(report["reached"], true, "{report}");
    (report, puzzle(&fs::read_to_string(path).unwrap()))
}

/// The cells of each piece in the only solution.
fn solved(puzzle: &polycube::Puzzle) -> Vec<Vec<[i32; 3]>> {
    let found = Survey::new(puzzle)
        .keeping(1)
        .run(&Runner::alone())
        .unwrap()
        .value;
    assert_eq!(found.solutions(), 1);
    let placed = assembly(puzzle, found.hardest().next().unwrap().packing());
    placed.pieces().iter().map(|piece| piece.to_vec()).collect()
}

#[test]
fn a_cube_has_its_level_its_sizes_and_its_hole() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "--target 4x4x4 --holes 1 --pieces 4 --min-size 12 --max-size 19 --level 4";
    let (report, cube) = invent(folder.path(), flags);
    let pieces = solved(&cube);
    assert!(pieces.len() == 4 && pieces.iter().all(|it| (12..=19).contains(&it.len())));
    assert_eq!((pieces.concat().len(), cube.optional_cells()), (63, 8));
    let level = reference::first_split(&pieces).unwrap().0;
    assert!(level >= 4 && report["level"] == level && reference::comes_apart(&pieces));

    let start = folder.path().join("start.txt");
    fs::rename(folder.path().join("new.txt"), &start).unwrap();
    let (kept, _) = invent(
        folder.path(),
        &format!("--from {} --steps 1", start.display()),
    );
    assert_eq!(kept["level"], level);
}

#[test]
fn the_seed_and_the_steps_decide_on_any_thread_count() {
    let flags = "invent --target 4x4x4 --holes 1 --pieces 3 --seed 5 --chains 8 --keep 2";
    let run = |more: &str| json(&mut polycube(&format!("{flags} {more}")));
    let enough = run("--level 3 --threads 3");
    let designs = enough["designs"].as_array().unwrap();
    assert!(designs.len() == 2 && designs[0]["puzzle"] != designs[1]["puzzle"]);
    assert_eq!(
        run(&format!("--steps {} --threads 1", enough["steps"])),
        enough
    );
}

#[test]
fn sticks_stay_in_their_regions() {
    let folder = tempfile::tempdir().unwrap();
    let (_, burr) = invent(folder.path(), &format!("--target {BURR} --level 3"));
    for piece in burr.pieces() {
        assert!(
            <[i32; 3]>::from(piece.shape().size())
                .into_iter()
                .sorted()
                .eq([2, 2, 6])
        );
    }
    assert!(reference::first_split(&solved(&burr)).unwrap().0 >= 3);
}

#[test]
fn a_fixed_box_stays_as_it_is_and_moves_can_be_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let walls = "##### | ##### | ##### | #####";
    let rows = ["#..## | #...# | #...# | #####"; 2].join("\n");
    let text = format!("piece box fixed\n{walls}\n{rows}\n##### | #...# | #...# | #####\n{walls}");
    let path = folder.path().join("box.txt");
    fs::write(&path, &text).unwrap();
    let flags = format!(
        "--target {} --pieces 3 --holes 2-3 --moves 6",
        path.display()
    );
    let (report, boxed) = invent(folder.path(), &flags);
    assert_eq!(boxed.pieces()[3], puzzle(&text).pieces()[0]);
    assert!((15..=16).contains(&solved(&boxed)[..3].concat().len()));
    assert!(report["moves"].as_u64() >= Some(6));
}

#[test]
fn packings_can_be_unique_and_fill_other_targets() {
    let folder = tempfile::tempdir().unwrap();
    let count = |puzzle| {
        polycube::Solver::new(&puzzle)
            .unwrap()
            .count(&Runner::alone())
            .unwrap()
    };
    let (_, cube) = invent(folder.path(), "--target 3x3x3 --pieces 5 --unique");
    assert!(count(cube).value.distinct == 1);
    let (_, slab) = invent(
        folder.path(),
        "--target 6x2x2 --pieces 5 --also 4x3x2 --also 8x3",
    );
    for other in ["4x3x2", "8x3"] {
        let target = puzzle(&format!("target {other}")).target().clone();
        assert!(
            count(slab.with_parts(target, slab.pieces().to_vec()))
                .value
                .distinct
                != 0
        );
    }
}

#[test]
fn a_design_that_needs_a_turn_does_not_slide_apart() {
    let folder = tempfile::tempdir().unwrap();
    invent(
        folder.path(),
        "--target 4x4x3 --holes 1 --pieces 3 --turns --level 1",
    );
    let run = |flags| json(polycube(flags).arg(folder.path().join("new.txt")));
    assert_eq!(run("disassemble")["solutions"], 0);
    assert_eq!(run("disassemble --turns")["solutions_with_turns"], 1);
}

#[test]
fn wishes_that_cannot_be_met_are_refused_at_once() {
    for (flags, reason) in [
        ("--pieces 3", "nothing to cut"),
        ("--target 4x4x4", "number of pieces"),
        ("--target 4x4x4 --pieces 1", "two pieces"),
        ("--target 4x4x4 --pieces 17", "at most 16"),
        ("--target 17x2x2 --pieces 3", "16 cells a side"),
        ("--target 4x4x4 --pieces 3 --max-size 20", "cannot be cut"),
        ("--target 4x4x4 --pieces 3 --holes 9", "room for 8"),
        ("--target 4x4x4 --pieces 3 --holes 2-1", "a range"),
        ("--target 4x4x4 --pieces 3 --also 3x3x3", "the same pieces"),
        (
            "--target 4x4x4 --pieces 3 --level 2 --unique",
            "different aims",
        ),
        ("--target hexiamonds-6x6 --pieces 3", "cubes"),
        (
            &format!("--target {BURR} --pieces 5"),
            "both 5 pieces and 6",
        ),
    ] {
        let output = polycube(&format!("invent {flags}")).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && message.contains(reason),
            "{flags}: {message}"
        );
    }
}
