//! Rows make grids only where there is one way to part them.

use itertools::Itertools;

use crate::reading::{LINE, TITLE_HINT, read, read_as, rows};
use crate::samples::shape;

#[test]
fn a_missing_or_extra_row_never_shifts_the_next_grid() {
    let all = rows(LINE, "", ".");
    let (whole, short) = (all.join("\n"), all[1..].join("\n"));
    let fault =
        |rows: usize| format!("line 1: {rows} rows from here to line {rows}, where a grid has 9");
    assert_eq!(
        read(&format!("{short}\n\n{whole}")),
        [fault(8), LINE.into()]
    );
    assert_eq!(read(&format!("{short}\n{whole}")), [fault(17)]);
    assert_eq!(read(&format!("{whole}\n{whole}")), [LINE, LINE]);
    let banded = all.chunks(3).map(|band| band.join("\n")).join("\n\n");
    let entries = read(&format!("{}\n{banded}\n\n{banded}", all[0]));
    assert_eq!(
        entries,
        [format!(
            "line 1: 19 rows from here to line 24, where a grid has 9{TITLE_HINT}"
        )]
    );
    assert_eq!(
        read(&format!("1 2 3 4 5 6 7 8 9\n{whole}")),
        [fault(10) + TITLE_HINT]
    );
    let entries = read(&format!("{}\n{whole}", whole.replacen("64", "6", 1)));
    assert_eq!(
        entries,
        [
            "line 3: 8 cells, where a puzzle has 81 and a row has 9",
            LINE
        ]
    );
}

#[test]
fn an_empty_spreadsheet_row_is_part_of_the_grid_unless_that_is_ambiguous() {
    let without = |row: usize| format!("{}.........{}", &LINE[..9 * row], &LINE[9 * row + 9..]);
    let sheet = |line: &str| rows(line, ",", "").join("\n");
    for row in [0, 4, 8] {
        assert_eq!(read(&sheet(&without(row))), [without(row)]);
    }
    assert_eq!(
        read(&format!("{0}\n,,,,,,,,\n{0}", sheet(LINE))),
        [LINE, LINE]
    );
    let entries = read(&format!("{}\n,,,,,,,,", sheet(&without(0))));
    assert!(
        matches!(&entries[..], [fault] if fault.starts_with("line 2: an empty row beside")),
        "{entries:?}"
    );
}

#[test]
fn a_missing_row_is_noticed_anywhere_in_a_long_file() {
    // Cells' separator, blank, what follows a band, and what follows a grid.
    for (separator, blank, band_gap, grid_gap) in [
        ("", ".", None, None),
        (" ", "0", Some(""), None),
        (",", "", None, None),
        (",", "", None, Some(",,,,,,,,")),
    ] {
        let file = |missing: Option<usize>| {
            let (grid, mut lines) = (rows(LINE, separator, blank), Vec::new());
            for at in 0..9 * 150 {
                lines.extend(grid_gap.filter(|_| at > 0 && at % 9 == 0));
                lines.extend(band_gap.filter(|_| at > 0 && at % 3 == 0));
                lines.extend((missing != Some(at)).then(|| grid[at % 9].as_str()));
            }
            read(&lines.join("\n"))
        };
        assert_eq!(file(None), [LINE; 150]);
        for missing in [0, 4, 8, 9, 600, 1340, 1345, 1349] {
            let entries = file(Some(missing));
            let faults = entries.iter().filter(|e| e.starts_with("line ")).count();
            let sound = entries.iter().filter(|e| *e == LINE).count();
            assert_eq!((faults, sound), (1, entries.len() - 1), "{entries:?}");
        }
    }
}

#[test]
fn a_run_of_rows_past_the_limit_is_refused() {
    let entries = read_as(shape("2x2"), &"1234\n".repeat(1_000_004));
    assert!(
        matches!(&entries[..], [fault] if fault.contains("in:1: these rows run on for over 1000000")),
    );
}

#[test]
fn a_row_of_dashes_is_blank_only_where_dashes_are() {
    let line = format!("{}.........{}", &LINE[..27], &LINE[36..]);
    assert_eq!(read(&rows(&line, "", "-").join("\n")), [line]);
    let bands = rows(LINE, "", ".")
        .chunks(3)
        .map(|it| it.join("\n"))
        .join("\n---------\n");
    assert_eq!(read(&bands), [LINE]);
}

#[test]
fn a_table_of_another_size_is_told_its_boxes() {
    for (text, boxes) in [
        ("12.4\n3.1.\n....\n.321", "2x2"),
        ("1,2,,4\n3,,1,\n,,,\n,3,2,1", "2x2"),
        ("1 2 . 4\n3 . 1 .\n. . . .\n. 3 2 1", "2x2"),
        (&"12.4.6\n".repeat(6), "2x3"),
        (&"12.4.6.8\n".repeat(8), "2x4"),
    ] {
        assert!(
            read(text)[0].contains(&format!("--box {boxes}")),
            "{:?}",
            read(text)
        );
    }
}
