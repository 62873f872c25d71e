//! The drawing of a target or a piece.

use puzzle_core::Result;
use puzzle_core::input::Source;

use super::colours::Colours;
use super::heading::unknown_keyword;
use crate::Shape;

/// Reads the lines of one drawing, which neither start nor end with an empty one. It gives the
/// symbol at each place too.
pub(super) fn read(
    source: &Source,
    lines: &[&str],
    colours: &Colours,
    is_target: bool,
) -> Result<(Shape, Vec<char>)> {
    let stray = |symbol: char, here: &str| {
        let is_here = |line: &&&str| line.as_bytes().as_ptr_range().contains(&here.as_ptr());
        let row = lines.iter().find(is_here).map_or("", |line| line.trim());
        if row.chars().take(3).filter(|c| c.is_alphabetic()).count() == 3 && row.contains(' ') {
            return unknown_keyword(source, row);
        }
        let help = match symbol {
            '^' => "for triangles, add the line `grid triangles`",
            _ => {
                "draw a cell as `#`, a gap as `.` and an optional cell as `+`; a letter needs a `colour` line"
            }
        };
        source
            .error_at(here, format!("{symbol:?} is not a cell"))
            .with_help(help)
    };
    let mut symbols = Vec::new();
    let mark = |symbol, here| match colours.cell(symbol) {
        None => Err(stray(symbol, here)),
        Some(mark) if mark.optional && !is_target => {
            Err(source.error_at(here, "only the target can have optional cells"))
        }
        Some(mark) => {
            symbols.push(symbol);
            Ok(mark)
        }
    };
    let shape = Shape::read(colours.grid, source, lines, mark)?;
    Ok((shape, symbols))
}
