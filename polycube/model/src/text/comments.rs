//! Comments. `//` always starts one. `#` draws a cell too, so it starts one only before words.

use itertools::Itertools;
use puzzle_core::Result;
use puzzle_core::grid::Grid;
use puzzle_core::input::Source;

use super::colours::Colours;

fn split(line: &str) -> (&str, &str) {
    line.split_at(line.find("//").unwrap_or(line.len()))
}

/// What follows `# ` on a line that is no row of a drawing.
fn after_hash<'a>(line: &'a str, colours: &Colours) -> Option<&'a str> {
    let rest = split(line).0.trim_start().strip_prefix("# ")?.trim();
    (rest.starts_with(|c: char| !"#+._|".contains(c)) && !colours.could_be_row(rest))
        .then_some(rest)
}

/// A line without its comment, unless it is all comment.
pub(super) fn strip<'a>(line: &'a str, colours: &Colours) -> Option<&'a str> {
    let (kept, comment) = split(line);
    let is_remark = !comment.is_empty() && kept.trim().is_empty();
    (!is_remark && after_hash(line, colours).is_none()).then_some(kept)
}

/// Refuses a line among drawings, such as `# X`, that may be a mistyped row: to drop it as a
/// comment would change the shape.
pub(super) fn refuse_doubtful(source: &Source, line: &str, colours: &Colours) -> Result<()> {
    let is_prose = |text: &str| {
        let is_syllable = |(a, b): (char, char)| a != b && a.is_alphabetic() && b.is_alphabetic();
        text.chars().tuple_windows().any(is_syllable)
            || ["---", "===", "***"]
                .iter()
                .any(|rule| text.starts_with(rule))
    };
    match after_hash(line, colours) {
        Some(rest) if !is_prose(rest) => Err(source
            .error_at(
                line.trim(),
                "this could be a comment or a row of the drawing",
            )
            .with_help("start a comment with `//`; in a row, draw a cell as `#` and a gap as `.`")),
        _ => Ok(()),
    }
}

/// Refuses a comment line between two rows, such as `// layer 2`: it may be meant to part layers.
pub(super) fn refuse_between_rows(
    source: &Source,
    lines: &[&str],
    colours: &Colours,
) -> Result<()> {
    let (mut follows_row, mut comment) = (false, None);
    for line in lines {
        let Some(kept) = strip(line, colours) else {
            comment = comment.or(follows_row.then_some(line.trim()));
            continue;
        };
        follows_row = !Grid::is_rule(kept) && colours.could_be_row(kept);
        if let Some(comment) = comment.take().filter(|_| follows_row) {
            let error = source.error_at(comment, "a comment splits this drawing");
            return Err(error.with_help(
"draw layers side by side with `|` between them, or put a line of `---` between them"));
        }
    }
    Ok(())
}
