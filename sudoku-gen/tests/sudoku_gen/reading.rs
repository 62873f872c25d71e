//! Every layout gives the same puzzle, and a damaged one is refused and not misread.

use itertools::Itertools;
use proptest::prelude::*;
use sudoku_gen::read::{Accept, Options, Reader};
use sudoku_gen::{BoxShape, Grid};

use crate::samples::{cases, shape};

pub const LINE: &str =
    "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
const SOLVED: &str =
    "483921657967345821251876493548132976729564138136798245372689514814253769695417382";
/// A complete grid that does not solve `LINE`.
const FULL: &str =
    "123456789456789123789123456214365897365897214897214365531642978642978531978531642";

pub const TITLE_HINT: &str = "; start a title with `#`";

pub fn read_as(shape: BoxShape, text: &str) -> Vec<String> {
    read_preferring(Accept::Marks, shape, text)
}

fn read_preferring(accept: Accept, shape: BoxShape, text: &str) -> Vec<String> {
    let show = |entry: sudoku_gen::read::Entry| {
        entry
            .puzzle
            .map_or_else(|e| e.to_string(), |g| g.to_string())
    };
    let entries = Reader::new(
        "in",
        text.as_bytes(),
        Options {
            accept,
            ..Options::new(shape)
        },
    )
    .unwrap();
    entries
        .map(|entry| entry.map_or_else(|error| error.to_string(), show))
        .collect()
}

pub fn read(text: &str) -> Vec<String> {
    read_as(BoxShape::CLASSIC, text)
}

/// The puzzle's rows, with `separator` between cells and `blank` for a blank.
pub fn rows(line: &str, separator: &str, blank: &str) -> Vec<String> {
    let row = |row: &[u8]| {
        row.iter()
            .map(|&b| char::from(b))
            .join(separator)
            .replace('.', blank)
    };
    line.as_bytes().chunks(9).map(row).collect()
}

fn ruled(bar: &str, rule: &str) -> String {
    let row = |row: &String| {
        format!(
            "{bar} {} {bar} {} {bar} {} {bar}\n",
            &row[..5],
            &row[6..11],
            &row[12..]
        )
    };
    let bands = rows(LINE, " ", ".")
        .chunks(3)
        .map(|band| band.iter().map(row).join(""))
        .collect_vec();
    format!("{rule}\n{}{rule}\n", bands.join(&format!("{rule}\n")))
}

fn labelled(heading: &str, labels: &str, separator: &str, blank: &str) -> String {
    let rows = labels.chars().zip(rows(LINE, separator, blank));
    format!(
        "{heading}\n{}",
        rows.map(|(label, row)| format!("{label}{separator}{row}"))
            .join("\n")
    )
}

fn layouts() -> Vec<String> {
    let plain = rows(LINE, "", ".");
    vec![
        LINE.to_owned(),
        format!("  {} # rated 1.2 ", LINE.replace('.', "0")),
        format!("{}\t7", LINE.replace('.', "_")),
        format!("{}#7", LINE.replace('.', "*")),
        format!("{LINE}{SOLVED}"),
        format!("00015097c6c3 {LINE}  7.2"),
        format!("\"one, two\";\"{LINE}\""),
        plain.join(" "),
        rows(LINE, ",", "").join(","),
        format!("[{}]", rows(LINE, ", ", "0").join(", ")),
        plain.join("\n"),
        plain.join("\n\n"),
        plain.chunks(3).map(|band| band.join("\n")).join("\n\n"),
        format!("Grid 01\n{}", rows(LINE, "", "0").join("\n")),
        rows(LINE, ",", "0").join(",\n"),
        rows(LINE, ";", "").join("\n"),
        rows(LINE, "\t", "").join("\n"),
        format!("[\n[{}]\n]", rows(LINE, ", ", "0").join("],\n[")),
        ruled("|", "+-------+-------+-------+"),
        ruled("│", "├───────┼───────┼───────┤"),
        ruled("|", "*-----------*"),
        LINE.replace('.', "X"),
        LINE.replace('.', "-"),
        rows(LINE, " ", "x").join("\n"),
        rows(LINE, "", "-").join("\n"),
        rows(LINE, ",", "-").join("\n"),
        format!(
            "https://www.sudokuwiki.org/sudoku.htm?bd={}",
            LINE.replace('.', "0")
        ),
        labelled(",1,2,3,4,5,6,7,8,9", "ABCDEFGHJ", ",", ""),
        labelled(";A;B;C;D;E;F;G;H;I", "123456789", ";", ""),
        labelled(",0,1,2,3,4,5,6,7,8", "012345678", ",", "0"),
        labelled("  1 2 3 4 5 6 7 8 9", "123456789", " ", "."),
        labelled(
            "row\tc1\tc2\tc3\tc4\tc5\tc6\tc7\tc8\tc9",
            "abcdefghi",
            "\t",
            "",
        ),
        format!("{}\nI004\nE01007", ruled("|", "-----------")),
        format!(
            "[Puzzle]\n{}\n[State]\n{}",
            plain.join("\n"),
            rows(SOLVED, "", "").join("\n")
        ),
        format!("{}\n\nSolution:\n{SOLVED}", plain.join("\n")),
        format!(
            "<?xml version=\"1.0\"?>\n<opensudoku>\n<name>Easy</name>\n<game data=\"{}\"/>\n</opensudoku>",
            LINE.replace('.', "0")
        ),
        format!("```\n{}\n```", plain.join("\n")),
        rows(LINE, ",", "")
            .join("\n")
            .replacen('\n', "\n \n", 1)
            .replace('3', "3.0"),
    ]
}

#[test]
fn every_layout_gives_the_same_puzzle() {
    for (layout, end) in layouts().iter().cartesian_product(["\n", "\r\n", "\r"]) {
        assert_eq!(read(&layout.replace('\n', end)), [LINE], "{layout}");
        for joint in ["\n\n", "\n\n\n", "\n# next\n"] {
            let text = format!("A title\n\n{layout}{joint}{layout}\n").replace('\n', end);
            assert_eq!(read(&text), [LINE, LINE], "{text}");
        }
    }
}

#[test]
fn a_header_chooses_the_column() {
    assert_eq!(read(&format!("quizzes,solutions\n{LINE},{FULL}\n")), [LINE]);
    assert_eq!(read(&format!("id,solution,start\n1,{FULL},{LINE}")), [LINE]);
    assert_eq!(read(&format!("id,solution\n1,{FULL}")), [FULL]);
    let header = "ID;Solution;Puzzle";
    let text = format!("{header}\n1;{FULL};{LINE}\n;;\n{header}\n2;{FULL};\n3;;{LINE}");
    let fault = "line 5: the puzzle's column holds no puzzle, if line 1 is a header";
    assert_eq!(read(&text), [LINE, &format!("{fault}{TITLE_HINT}"), LINE]);
}

#[test]
fn several_puzzles_on_a_line_are_refused() {
    let other = LINE.replacen('.', "4", 1);
    for prefer in [Accept::Marks, Accept::Solutions] {
        let pairs = [[LINE, &other], [FULL, SOLVED], [LINE, FULL], [FULL, LINE]];
        for (pair, joint) in pairs
            .iter()
            .cartesian_product(["", ",", "\t", " 1.2 ", "\",\""])
        {
            let line = pair.join(joint);
            for text in [format!("{{\"puzzles\":[\"{line}\"]}}"), line] {
                let entries = read_preferring(prefer, BoxShape::CLASSIC, &text);
                let cause = "line 1: this line holds several puzzles: give one to a line";
                assert!(
                    matches!(&entries[..], [e] if e.starts_with(cause)),
                    "{text}: {entries:?}"
                );
            }
        }
    }
    for text in [
        format!("{SOLVED},{LINE},{other}"),
        format!("puzzle1,puzzle2,solution\n{LINE},{other},{SOLVED}"),
    ] {
        assert!(read(&text)[0].contains("several puzzles"), "{text}");
    }
}

#[test]
fn a_puzzle_and_its_solution_come_in_either_order() {
    for (layout, [a, b]) in [
        "A,B",
        "AB",
        "grid,puzzle\nA,B",
        "quizzes,solutions\nA,B",
        "grid,puzzle,solution\nA,B,A",
        "solution|puzzle\nA|B",
        "solution puzzle\nA B",
        "#solution,puzzle\nA,B",
        r#"{"solution":"A","puzzle":"B"}"#,
        "Puzzles, with answers\n1,A,B",
    ]
    .into_iter()
    .cartesian_product([[LINE, SOLVED], [SOLVED, LINE]])
    {
        let text = layout.replace('A', a).replace('B', b);
        assert_eq!(read(&text), [LINE], "{text}");
        let complete = read_preferring(Accept::Solutions, BoxShape::CLASSIC, &text);
        assert_eq!(complete, [SOLVED], "{text}");
    }
    let short = read(&format!("{SOLVED},{}", &LINE[1..]));
    assert_eq!(
        short,
        ["line 1: after the first grid: 80 cells, where a puzzle has 81"]
    );
}

#[test]
fn a_title_of_digits_is_told_its_cure() {
    let grid = rows(LINE, "", ".").join("\n");
    let titles = ["15.01.2024", "15.1.2024", "No. 1234", "2024-01-15"];
    for (title, below) in titles.into_iter().cartesian_product([&grid, LINE]) {
        let text = format!("{title}\n{below}");
        assert!(read(&text)[0].ends_with(TITLE_HINT), "{:?}", read(&text));
        assert_eq!(read(&format!("#{text}")), [LINE]);
    }
    assert!(read(&format!("2024\n{LINE}"))[0].ends_with(TITLE_HINT));
    assert!(!read(&grid[1..])[0].ends_with(TITLE_HINT));
}

#[test]
fn a_grid_that_a_spreadsheet_rounded_is_named() {
    for text in [
        "puzzle,solution\n4.3E+78,8.64E+80",
        "puzzle;solution\n4,3E+78;8,64E+80",
        "7,4.3e+78",
        &format!("4.3E+78,{SOLVED}"),
        &format!("{SOLVED},4.3E+78"),
    ] {
        let entries = read(text);
        assert!(
            matches!(&entries[..], [e] if e.contains("formatted as text")),
            "{entries:?}"
        );
    }
    assert_eq!(read(&format!("8.64E+80,{LINE}")), [LINE]);
}

#[test]
fn a_damaged_line_is_refused_and_loses_no_other() {
    let short = &LINE[1..];
    for (bad, cause) in [
        (format!("{short} 1"), "80 cells, where a puzzle has 81"),
        (format!("{short},{FULL}"), "80 cells, where a puzzle has 81"),
        (format!("{LINE}1"), "82 cells, where a puzzle has 81"),
        (
            format!("x{short}"),
            "'x' stands among blanks of another kind",
        ),
        (
            LINE.replace('.', "o"),
            "cell 1 is 'o', not a digit from 1 to 9 or a blank",
        ),
        ("12..34..2.4....1".into(), "is it a puzzle for --box 2x2?"),
        ("12345678".into(), "8 cells, where a puzzle has 81"),
        ("1.23E+80".into(), "a spreadsheet has rounded"),
        ("hello".into(), "\"hello\" is neither a puzzle"),
        ("1".repeat(5 << 20), "longer than 4 MiB"),
    ] {
        let entries = read(&format!("{LINE}\n{bad}\n{bad}\n{LINE}"));
        assert_eq!(entries.len(), 4, "{entries:?}");
        assert_eq!([&entries[0], &entries[3]], [LINE, LINE]);
        assert!(
            entries[1].starts_with("line 2: ") && entries[1].contains(cause),
            "{}",
            entries[1]
        );
    }
}

#[test]
fn large_digits_are_letters_or_numbers() {
    let cells: Vec<u8> = (0..256).map(|cell| (cell % 17) as u8).collect();
    let line = Grid::from_cells(shape("4x4"), cells.clone())
        .unwrap()
        .to_string();
    let numbers = |separator| {
        cells
            .chunks(16)
            .map(|row| row.iter().join(separator))
            .join("\n")
    };
    for text in [line.to_lowercase(), numbers(" "), numbers(",")] {
        assert_eq!(read_as(shape("4x4"), &text), [line.as_str()]);
    }
    let hexadecimal = line.replace('G', "0");
    let apart = |separator| {
        let rows = hexadecimal.as_bytes().chunks(16);
        rows.map(|row| row.iter().map(|&b| char::from(b)).join(separator))
            .join("\n")
    };
    let sheet = apart(",").replace('.', "");
    for text in [apart(" "), apart(","), sheet, hexadecimal.clone()] {
        let entries = read_as(shape("4x4"), &text);
        let cause = "0 is used as a digit, but the digits run from 1 to G";
        assert!(
            matches!(&entries[..], [fault] if fault.ends_with(cause)),
            "{entries:?}"
        );
    }
}

#[test]
fn text_that_could_be_a_rule_is_used_or_refused() {
    let grid = rows(LINE, "", ".").join("\n");
    for (rule, layout) in ["anti-knight", "thermo r1c2 r1c3"]
        .into_iter()
        .cartesian_product([
            "LINE RULE",
            "7,LINE,RULE,hard",
            "RULE LINE",
            "LINE # RULE",
            "LINE\nRULE",
            "GRID\n\nRULE\n",
            "RULE\nGRID",
            "Puzzle 1\nGRID\nRULE # a note",
            "puzzle,kind,solution\nLINE,RULE,",
        ])
    {
        let text = layout
            .replace("LINE", LINE)
            .replace("GRID", &grid)
            .replace("RULE", rule);
        assert_eq!(read(&text), [format!("{LINE} {rule}")], "{text}");
    }
    for text in [
        "LINE nabner r1c1 r1c2",
        "LINE,fortress",
        "LINE anti-queen",
        "LINE (odd digits cannot touch)",
        "Sudoku X\nLINE\nLINE",
        "Knight's move Sudoku\nGRID",
        "GRID\nentropic line r1c1 r1c2 r1c3",
        "GRID\nno two kings agree\n\nPuzzle 2\n",
        "GRID\nMore:\nthermo r1c2 r1c3",
        "anti-king\nLINE\nLINE",
        "LINE\n\nanti-king\nLINE",
        "LINE thermo r1c1 r1c3",
        "https://www.sudokuwiki.org/SudokuX.aspx?bd=LINE",
    ] {
        let entries = read(&text.replace("LINE", LINE).replace("GRID", &grid));
        assert!(
            entries.iter().all(|it| !it.starts_with(LINE)),
            "{text}: {entries:?}"
        );
    }
    for text in [
        "LINE 3.2 hard (X-wing)",
        "Golden Nugget;LINE",
        "# thermo r1c1 r1c2\nLINE",
    ] {
        assert_eq!(read(&text.replace("LINE", LINE)), [LINE]);
    }
    let ignored = crate::run_on("count --ignore-notes", format!("King's puzzles\n{LINE}"));
    assert_eq!(ignored, ("1\n".into(), Some(0)));
}

#[test]
fn a_file_without_entries_is_an_error() {
    assert_eq!(read("\n# nothing\n"), ["in holds no puzzle"]);
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn any_damage_leaves_the_puzzle_after_it(
        layout in proptest::sample::select(layouts()),
        edits in proptest::collection::vec((any::<usize>(), 0..12usize, "[0-9a-zA-G.,;|\"\t\r\n é─-]{0,9}"), 1..5),
        boxes in proptest::sample::select(&["2x2", "2x3", "3x3", "4x4"]),
    ) {
        // A document that has lost its end takes in all that follows.
        prop_assume!(!layout.starts_with('<'));
        let mut text: Vec<char> = layout.chars().collect();
        for (at, length, inserted) in edits {
            let start = at % (text.len() + 1);
            text.splice(start..text.len().min(start + length), inserted.chars());
        }
        let last = "1".repeat(shape(boxes).cells());
        let entries = read_as(shape(boxes), &format!("{last}\n{}\n{last}", String::from_iter(text)));
        // Damage can spell a rule, and one that fits no grid ends the reading.
        prop_assume!(!entries.concat().contains("which grid this rule"));
        prop_assert_eq!(entries.last(), Some(&last));
    }
}
