//! The list of a volume's puzzles, by which a later volume leaves them out.

use itertools::Itertools;

use crate::{Result, input::Source, print::Sheet};

/// It opens the list of a family that has no reader, since any text would pass for that list.
const HEADER: &str = "# Printed puzzles";

/// A puzzle's text without its empty lines, which part one puzzle from the next.
fn tidy(text: &str) -> String {
    let lines = text.lines().map(str::trim_end);
    lines.filter(|line| !line.is_empty()).join("\n")
}

/// What two texts of one puzzle share, however they were spaced.
pub(super) fn key(text: &str) -> String {
    tidy(text)
        .lines()
        .map(|line| line.split_whitespace().join(" "))
        .join("\n")
}

pub(super) fn write(sheets: &[Sheet], has_reader: bool) -> String {
    let texts = sheets.iter().map(|sheet| tidy(&sheet.text)).collect_vec();
    match has_reader {
        true if texts.iter().all(|text| !text.contains('\n')) => texts.join("\n") + "\n",
        true => texts.join("\n\n") + "\n",
        false => format!("{HEADER}\n\n{}\n", texts.join("\n\n")),
    }
}

/// Reads the list of a family that has no reader. Several may stand in one file.
pub(super) fn read(source: &Source) -> Result<Vec<String>> {
    let first = source.text().trim_start().lines().next();
    let first = first.unwrap_or(source.text());
    if first.trim() != HEADER {
        let error = source.error_at(first, "this is not a list of printed puzzles");
        return Err(error.with_help("give a file that --save-puzzles wrote"));
    }
    let lines = source.text().lines().collect_vec();
    let puzzles = lines.split(|line| ["", HEADER].contains(&line.trim()));
    Ok(puzzles.map(|lines| lines.join("\n")).collect())
}
