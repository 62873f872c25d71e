//! Regions, cages, pencil marks and identifiers are read whole, or refused by name.

use itertools::Itertools;
use sudoku_gen::Variant::{Jigsaw, Killer};

use crate::run_on;
use crate::samples::{entry, shape};

const CLUES: &str = "1234......2.....";
const REGIONS: &str = "AAABCABBCCDBCDDD";
const BLANK: &str = "................";
const ARROWS: &str = "3<7<7<3<6<4<7<^^";

#[test]
fn a_jigsaw_is_read_in_each_form() {
    let line = format!("{CLUES} {REGIONS}");
    let numbered = |first: u8| REGIONS.bytes().map(move |name| name - b'A' + first);
    let cells = CLUES.replace('.', "0");
    let cells = cells
        .chars()
        .zip(numbered(0))
        .map(|(clue, region)| format!("={clue}J{region}"));
    for text in [
        line.clone(),
        line.to_lowercase(),
        format!("{CLUES}{REGIONS}"),
        format!("{CLUES},{}", numbered(0).join("")),
        format!("7\t{CLUES}\t{}\t1.2", numbered(1).join("")),
        format!("puzzle,regions,solution\n{CLUES},{REGIONS},"),
        format!("SumoCueV1{}", String::from_iter(cells)),
    ] {
        assert_eq!(
            entry(shape("2x2"), &[Jigsaw], &text).unwrap().to_string(),
            line,
            "{text}"
        );
        // Only SumoCue's form says that it is a jigsaw.
        match entry(shape("2x2"), &[], &text) {
            Ok(read) => assert_eq!(
                (read.to_string(), &text[..4]),
                (format!("{CLUES} jigsaw {REGIONS}"), "Sumo")
            ),
            Err(refusal) => assert!(refusal.contains("--variant jigsaw"), "{text}: {refusal}"),
        }
    }
    assert_eq!(
        run_on("count --box 2x2 --variant jigsaw", line),
        ("1\n".into(), Some(0))
    );
}

#[test]
fn a_killer_is_read_in_each_form() {
    let arrows = "3<7<7<3<6<466<^^".to_owned();
    let codes = "768:768:1794:1794:1796:1796:774:774:1544:1544:1034:1547:1548:1548:1034:1547:";
    let line = format!("{BLANK} 2x2::k:{codes}");
    for text in [
        line.clone(),
        format!("2x2::k:{codes}"),
        arrows.clone(),
        format!("9,{arrows},hard"),
    ] {
        assert_eq!(
            entry(shape("2x2"), &[Killer], &text).unwrap().to_string(),
            line,
            "{text}"
        );
        let unasked = entry(shape("2x2"), &[], &text).unwrap().to_string();
        assert!(
            unasked.starts_with(&format!("{BLANK} cage 3 r1c1 r1c2 cage 7")),
            "{unasked}"
        );
    }
    let with_diagonals = entry(shape("2x2"), &[Killer], &line.replace("::", ":d:")).unwrap();
    assert_eq!(with_diagonals.rules().families(), ["x", "killer"]);
}

#[test]
fn damaged_regions_and_cages_are_named() {
    for (variant, text, cause) in [
        (Jigsaw, CLUES.into(), "needs its regions"),
        (
            Jigsaw,
            format!("{CLUES} {}", &REGIONS[1..]),
            "15 cells, not 16",
        ),
        (
            Jigsaw,
            format!("{CLUES} {}", REGIONS.replacen('B', "A", 1)),
            "region A has 5 cells",
        ),
        (Jigsaw, "SumoCueV1=3K0=0J0".into(), "cell 1 of this SumoCue"),
        (
            Killer,
            "SumoCueV1=3+0=7+2".into(),
            "SumoCue's form of a killer",
        ),
        (Killer, CLUES.into(), "needs its cages"),
        (Killer, ARROWS.into(), "cannot make 4 from 4"),
        (
            Killer,
            ARROWS.replacen('3', ">", 1),
            "from r1c1 lead to no sum",
        ),
        (
            Killer,
            ARROWS.replacen('3', "?", 1),
            "neither a sum nor an arrow",
        ),
        (Killer, "3x3::k:768:".into(), "boxes of 3x3"),
        (Killer, "2x2::k:768:768:".into(), "2 cells, not 16"),
    ] {
        let fault = entry(shape("2x2"), &[variant], &text).unwrap_err();
        assert!(fault.contains(cause), "{text}: {fault}");
    }
}

#[test]
fn a_damaged_second_grid_is_not_passed_over() {
    let line = include_str!("../../puzzles/six.txt")
        .lines()
        .next()
        .unwrap();
    for (second, cause) in [
        (&line[3..], "after the first grid: 78 cells"),
        (&line[..30], "a part of another grid"),
    ] {
        let (text, status) = run_on("solve", format!("{line} {second}"));
        assert!(text.contains(cause) && status == Some(2), "{text}");
    }
}

#[test]
fn struck_candidates_are_used_or_refused() {
    let count = |struck: &str| run_on("count --box 2x2", format!(":0000:x:{BLANK}:{struck}::"));
    assert_eq!(count("").0, "288\n");
    assert_eq!(count("111 211").0, "144\n");
    assert!(count("511").0.contains("not a struck candidate"));
    let (text, status) = run_on("canon --box 2x2", format!(":0000:x:{BLANK}:111::"));
    assert!(text.contains("pencil marks") && status == Some(2), "{text}");
    let words = format!("34{}", " 1234".repeat(15));
    let places = format!("..34{}", "1234".repeat(15));
    assert_eq!(
        run_on("count --box 2x2", format!("{words}\n{places}")).0,
        "144\n144\n"
    );
}

#[test]
fn canon_keeps_identifiers() {
    let grid = "4......3........";
    let text = format!("a17,{grid},2.3\n{grid}\n{grid} # mine\nGrid 4\n4...\n...3\n....\n....");
    let least = "...........1.2..";
    let expected = format!("{least} a17 2.3\n{least}\n{least} # mine\n{least} Grid 4\n");
    assert_eq!(run_on("canon --box 2x2", &text).0, expected);
    assert_eq!(
        run_on("canon --box 2x2 --bare", &text).0,
        format!("{least}\n").repeat(4)
    );
}
