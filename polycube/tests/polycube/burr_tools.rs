//! Reading and writing `.xmpuzzle` files, rule by rule.

use itertools::Itertools;
use polycube::assemblies::{Survey, motions_tried, splits};
use polycube::puzzle::Group;
use polycube::xmpuzzle::{self, File, Solved};
use polycube::{Packing, Puzzle, Solver, builtin};
use proptest::prelude::*;
use puzzle_core::Result;
use puzzle_core::grid::{Cell, Freedom};
use puzzle_core::search::Runner;

/// Uses every feature of a problem.
const RICH: &str = r#"<?xml version="1.0"?>
<puzzle version="2">
 <gridType type="0"/>
 <colors><color red="255" green="0" blue="0"/><color red="0" green="0" blue="255"/></colors>
 <shapes>
  <voxel x="4" y="1" z="1" type="0">#2#+1+</voxel>
  <voxel x="3" y="2" z="1" hx="2" hy="1" weight="3" name="a &lt;b&gt; &amp; &quot;é&quot;" type="0">____#1#</voxel>
  <voxel x="1" y="1" z="1" type="0" unknown="">#</voxel>
 </shapes>
 <problems>
  <problem name="rich" state="1" maxHoles="1">
   <shapes>
    <shape id="1" group="2"/>
    <shape id="2" min="0" max="2"><group group="1" count="1"/><group group="2" count="2"/></shape>
   </shapes>
   <result id="0"/>
   <bitmap><pair piece="0" result="1"/></bitmap>
   <assembler version="1.4">1 2 3</assembler>
   <solutions><solution>
    <assembly>1 0 0 0 2 0 0 0 x</assembly><separationInfo>2 0 0</separationInfo>
   </solution></solutions>
  </problem>
  <problem maxHoles="0"><shapes><shape id="2" count="3"/></shapes><result id="0"/></problem>
 </problems>
 <comment popup="">one &amp;
two</comment>
</puzzle>
"#;

fn read(xml: impl AsRef<[u8]>) -> Result<Puzzle> {
    xmpuzzle::parse("test.xmpuzzle", xml.as_ref(), None)
}

fn distinct(puzzle: &Puzzle) -> String {
    Solver::new(puzzle)
        .unwrap()
        .count(&Runner::new())
        .unwrap()
        .value
        .distinct
        .to_string()
}

#[test]
fn every_feature_is_read() {
    let puzzle = read(RICH).unwrap();
    assert_eq!(
        (puzzle.name(), puzzle.comment(), puzzle.max_holes()),
        ("rich", "one &\ntwo", Some(1))
    );
    let cells = puzzle
        .target()
        .marks()
        .iter()
        .map(|voxel| (voxel.colour, voxel.optional));
    assert_eq!(
        cells.collect_vec(),
        [(2, false), (0, false), (1, true), (0, true)]
    );
    assert_eq!(puzzle.palette(), [[255, 0, 0], [0, 0, 255]]);
    assert!(
        puzzle.colours_match(1, 2) && !puzzle.colours_match(1, 1) && !puzzle.colours_match(2, 1)
    );
    let [domino, cube] = puzzle.pieces() else {
        panic!("two kinds")
    };
    assert_eq!(
        (domino.name(), domino.weight(), domino.groups()),
        ("a <b> & \"é\"", 3, &[Group::new(2, 1)][..])
    );
    assert_eq!(
        domino.shape().cells(),
        [Cell::new(1, 1, 0), Cell::new(2, 1, 0)]
    );
    assert_eq!((cube.name(), cube.min(), cube.max()), ("S3", 0, 2));
    assert_eq!(cube.groups(), [Group::new(1, 1), Group::new(2, 2)]);
}

#[test]
fn a_limit_on_holes_is_ignored_when_the_pieces_are_fixed() {
    let second = xmpuzzle::parse("test.xmpuzzle", RICH.as_bytes(), Some(2)).unwrap();
    assert_eq!((second.name(), second.max_holes()), ("test", None));
    assert_eq!(distinct(&second), "2");
}

#[test]
fn all_colours_match_if_the_file_defines_none() {
    let plain = RICH
        .lines()
        .filter(|line| !line.contains("<colors>"))
        .join("\n");
    assert!(read(plain).unwrap().colours_match(1, 1));
}

#[test]
fn two_entries_of_one_shape_are_told_apart() {
    let bar = |entries: &str| {
        let shapes = [2, 1, 4].map(|x| {
            format!(
                r#"<voxel x="{x}" y="1" z="1" type="0">{}</voxel>"#,
                "#".repeat(x)
            )
        });
        let problem = format!(
            r#"<problem><shapes><shape id="0"/>{entries}</shapes><result id="2"/></problem>"#
        );
        let xml = format!(
            r#"<puzzle version="1"><shapes>{}</shapes><problems>{problem}</problems></puzzle>"#,
            shapes.concat()
        );
        distinct(&read(xml).unwrap())
    };
    assert_eq!(bar(r#"<shape id="1" count="2"/>"#), "2");
    assert_eq!(bar(r#"<shape id="1"/><shape id="1"/>"#), "3");
}

#[test]
fn the_way_it_was_saved_does_not_matter() {
    let utf16 = format!("\u{feff}{RICH}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let latin1 = RICH.chars().map(|c| c as u8).collect();
    let windows = format!("\u{feff}{}", RICH.replace('\n', "\r\n")).into_bytes();
    for bytes in [xmpuzzle::gzip(RICH), utf16, latin1, windows] {
        assert!(xmpuzzle::is_xmpuzzle(&bytes));
        assert_eq!(read(bytes), read(RICH));
    }
}

#[test]
fn stored_assemblies_follow_the_hotspot() {
    let saved = |xml: &str| {
        File::parse("test.xmpuzzle", xml.as_bytes())
            .unwrap()
            .saved(1)
    };
    let cells = |packing: &Packing| {
        packing
            .placements()
            .iter()
            .map(|placed| placed.cells[0].x)
            .collect_vec()
    };
    assert_eq!(
        saved(RICH).unwrap().iter().map(cells).collect_vec(),
        [[0, 2]]
    );
    assert_eq!(
        cells(&saved(&RICH.replace(">1 0 0 0 2", ">0 0 0 10 2")).unwrap()[0]),
        [0, 2]
    );
    for wrong in [
        "1 0 0 0 1 0 0 0 x",
        "1 0 0 24 2 0 0 0 x",
        "1 0 0 0 2 0 0 0",
        "1 0 0 0 2 0 0 0 x x",
    ] {
        assert!(
            saved(&RICH.replace("1 0 0 0 2 0 0 0 x", wrong)).is_err(),
            "{wrong}"
        );
    }
}

#[test]
fn faults_are_named_with_their_line() {
    for (right, wrong, line, message) in [
        (
            r#"gridType type="0""#,
            r#"gridType type="5""#,
            3,
            "unknown kind",
        ),
        (
            r#"gridType type="0""#,
            r#"gridType type="2""#,
            6,
            "has no cell",
        ),
        (
            r#"gridType type="0""#,
            r#"gridType type="3""#,
            6,
            "has no cell",
        ),
        (r#" version="2""#, "", 2, "needs the attribute `version`"),
        (r#" version="2""#, r#" version="3""#, 2, "version 3"),
        ("#2#+1+", "#2#+1", 6, "has 4 cells, but 3"),
        ("#2#+1+", "#2#+1+_", 6, "has 4 cells, but 5"),
        ("#2#+1+", "#2# +1+", 6, "no spaces"),
        ("#2#+1+", "#64#+1+", 6, "1 to 63"),
        ("#2#+1+", "#3#+1+", 11, "colour 3"),
        ("#2#+1+", "____", 6, "no cells"),
        ("_#1#", "___", 7, "no filled cells"),
        ("_#1#", "+#1#", 7, "a variable cell"),
        (r#"x="4""#, r#"x="-4""#, 6, "`x` is not a whole number"),
        (r#"x="4""#, r#"x="4" x="4""#, 6, "not valid XML"),
        (r#"red="255""#, r#"red="256""#, 4, "`red`"),
        (r#"shape id="1""#, r#"shape id="3""#, 13, "no shape 3"),
        (r#"shape id="1""#, r#"Shape id="1""#, 13, "does not belong"),
        (r#"min="0""#, r#"min="3""#, 14, "greater than"),
        (r#"min="0""#, "", 14, "both `min` and `max`"),
        (
            r#"result id="0""#,
            r#"result id="4294967295""#,
            16,
            "no target",
        ),
        ("one &amp;", "one &nbsp;", 25, "entity"),
        ("</puzzle>\n", "", 27, "ends inside <puzzle>"),
    ] {
        let error = read(RICH.replacen(right, wrong, 1)).expect_err(wrong);
        assert!(error.message().contains(message), "{wrong}: {error}");
        assert_eq!(error.position().unwrap().0, line, "{wrong}: {error}");
    }
    let third = xmpuzzle::parse("test.xmpuzzle", RICH.as_bytes(), Some(3));
    assert!(third.unwrap_err().message().contains("only 1 to 2"));
}

#[test]
fn damaged_and_oversized_files_are_refused() {
    let refusal = |bytes: &[u8]| read(bytes).unwrap_err().to_string();
    let packed = xmpuzzle::gzip(RICH);
    assert!(refusal(&packed[..packed.len() / 2]).contains("damaged gzip"));
    let bomb = xmpuzzle::gzip(&" ".repeat(1 << 20)).repeat(2000);
    assert!(refusal(&bomb).contains("limit of 128 MiB"));
    let deep = format!(r#"<puzzle version="2">{}"#, "<a>".repeat(100_000));
    assert!(refusal(deep.as_bytes()).contains("nested past the limit"));
}

#[test]
fn writing_and_reading_again_changes_nothing() {
    for puzzle in [
        read(RICH).unwrap(),
        builtin::load("slothouber-graatsma").unwrap(),
    ] {
        let xml = xmpuzzle::to_xml(&puzzle, None).unwrap();
        let copy = read(&xml).unwrap();
        assert_eq!(xmpuzzle::to_xml(&copy, None).unwrap(), xml);
        assert_eq!(
            (distinct(&copy), copy.pieces()[0].name()),
            (distinct(&puzzle), puzzle.pieces()[0].name())
        );
    }
}

#[test]
fn solutions_are_written_with_their_moves() {
    let puzzle = read(RICH).unwrap();
    let found = Survey::new(&puzzle)
        .keeping(10)
        .run(&Runner::new())
        .unwrap()
        .value;
    let solutions = found
        .hardest()
        .map(|kept| (kept.packing(), splits(kept.plan()).unwrap()))
        .collect_vec();
    let write = |solutions, totals| {
        xmpuzzle::to_xml(
            &puzzle,
            Some(Solved {
                solutions,
                totals,
                tried: &motions_tried(puzzle_core::grid::Grid::Cubes, None),
            }),
        )
        .unwrap()
    };
    let saved = File::parse("copy", write(&solutions, None).as_bytes())
        .unwrap()
        .saved(1)
        .unwrap();
    let cells = |packing: &Packing| {
        packing
            .placements()
            .iter()
            .map(|placed| placed.cells.clone())
            .collect_vec()
    };
    assert_eq!(
        saved.iter().map(cells).collect_vec(),
        solutions
            .iter()
            .map(|(packing, _)| cells(packing))
            .collect_vec()
    );
    assert!(write(&solutions, None).contains("Incomplete"));
    insta::assert_snapshot!(write(
        &solutions[..2],
        Some((found.assemblies(), found.solutions()))
    ));
}

#[test]
fn one_sided_pieces_are_refused() {
    let puzzle = builtin::load("pentominoes-3x20").unwrap();
    let pieces = puzzle
        .pieces()
        .iter()
        .map(|piece| piece.clone().with_freedom(Freedom::OneSided))
        .collect();
    let error =
        xmpuzzle::to_xml(&Puzzle::new("", puzzle.target().clone(), pieces), None).unwrap_err();
    assert!(error.message().contains("one-sided"));
}

const SPLICES: [&str; 16] = [
    "",
    "0",
    "1",
    "-1",
    "65535",
    "4294967295",
    "\"",
    "<",
    ">",
    "/>",
    "&",
    "#",
    "_",
    "é",
    "</shapes>",
    "<![CDATA[#]]>",
];

proptest! {
    #![proptest_config(crate::config(1000))]

    #[test]
    fn mutated_files_are_read_or_refused(edits in prop::collection::vec((0..RICH.len(), 0..3_usize, 0..SPLICES.len()), 1..4)) {
        let mut bytes = RICH.as_bytes().to_vec();
        for (at, length, splice) in edits {
            bytes.splice(at.min(bytes.len())..(at + length).min(bytes.len()), SPLICES[splice].bytes());
        }
        if let Ok(puzzle) = read(&bytes) {
            drop(File::parse("test.xmpuzzle", &bytes).unwrap().saved(1));
            let xml = xmpuzzle::to_xml(&puzzle, None).unwrap();
            prop_assert_eq!(xmpuzzle::to_xml(&read(&xml).unwrap(), None).unwrap(), xml);
        }
    }
}

#[test]
fn any_number_of_copies_is_written_as_what_fits() {
    let original = crate::puzzle("target 3x2\npiece 2x1 copies any group 1");
    let written = read(xmpuzzle::to_xml(&original, None).unwrap()).unwrap();
    assert_eq!(written.pieces()[0].max(), 3);
    assert_eq!(written.pieces()[0].groups(), [Group::new(1, 3)]);
    assert_eq!(distinct(&written), distinct(&original));
}
