//! From f-puzzles JSON to a puzzle. Every key must be understood, be empty, or be harmless.

use itertools::Itertools;
use serde_json::Value;
use sudoku_board::rules::{
    Kind, LARGEST_MARKED, Layout, Look, MOST_RULES, Rule, Rules, regions_of,
};
use sudoku_board::{BoxShape, Grid, Puzzle};

use super::DIRECTIONS;
use crate::{Fault, rules};

/// The keys that say nothing of the rules, or that are read with the grid.
const HARMLESS: [&str; 8] = [
    "size",
    "grid",
    "title",
    "author",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
];
const DRAWINGS: [&str; 5] = ["line", "rectangle", "circle", "text", "cage"];

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(entries) => entries.is_empty(),
        _ => false,
    }
}

/// A number, which is often written as a string, unless it is left empty.
fn number(value: &Value) -> Result<Option<u32>, Fault> {
    let text = value
        .as_str()
        .map_or_else(|| value.to_string(), String::from);
    let number = text
        .trim()
        .trim_end_matches(".0")
        .parse()
        .map_err(|_| format!("{value} is not a number"));
    (!is_empty(value)).then_some(number).transpose()
}

pub(crate) fn read(json: &Value, ignores_notes: bool) -> Result<Puzzle, Fault> {
    let keys = json.as_object().filter(|_| json["grid"].is_array());
    let keys = keys.ok_or("this JSON is not that of f-puzzles, which has a grid of cells")?;
    let mut puzzle = grid(json)?;
    let shape = puzzle.grid.shape();
    let rules = &mut puzzle.details_mut().rules;
    for (key, value) in keys.iter().filter(|(_, value)| !is_empty(value)) {
        if !HARMLESS.contains(&&**key) && !DRAWINGS.contains(&&**key) && key != "ruleset" {
            add(rules, shape, key, value)?;
        }
    }
    if rules.has(Kind::NoRatio)
        && rules
            .of_kind(Kind::Black)
            .any(|dot| !dot.numbers.is_empty())
    {
        return Err("a negative ratio is not known beside ratios other than 2".into());
    }
    if let Some(note) = note(json, shape, rules).filter(|_| !ignores_notes) {
        return Err(format!(
            "this puzzle has {note}, which may carry a rule: give --ignore-notes if it does not"
        ));
    }
    let title = json["title"].as_str().filter(|it| !it.trim().is_empty());
    puzzle.details_mut().label = title.map(|it| it.split_whitespace().join(" "));
    Ok(puzzle)
}

/// The givens, the regions, and a solver's entries.
fn grid(json: &Value) -> Result<Puzzle, Fault> {
    let (rows, side) = (list(&json["grid"]), list(&json["grid"]).len());
    let shape = BoxShape::of_side(side).filter(|_| side <= LARGEST_MARKED);
    let shape = shape
        .ok_or_else(|| format!("a grid of {side} rows is not read: the sizes are 4×4 to 9×9"))?;
    let has_size = number(&json["size"])?.is_none_or(|size| size as usize == side);
    let is_row = |row: &Value| list(row).len() == side && list(row).iter().all(Value::is_object);
    if !has_size || !rows.iter().all(is_row) {
        return Err("the grid is not a square of cells of the size that is given".into());
    }
    let digit = |value: &Value| match number(value)? {
        Some(digit) if digit as usize > side => {
            Err(format!("{digit} is no digit of a {side}×{side} grid"))
        }
        digit => Ok(digit.unwrap_or(0) as u8),
    };
    let (mut puzzle, mut progress) = (Puzzle::from(Grid::blank(shape)), Grid::blank(shape));
    let mut regions = Vec::new();
    for (cell, own) in rows.iter().flat_map(list).enumerate() {
        progress.cells_mut()[cell] = digit(&own["value"])?;
        puzzle.grid.cells_mut()[cell] = progress.cells()[cell] * u8::from(!is_empty(&own["given"]));
        let marks: Vec<u8> = list(&own["givenPencilMarks"])
            .iter()
            .map(digit)
            .try_collect()?;
        if !marks.is_empty() {
            puzzle.restrict(
                cell,
                marks.iter().fold(0, |all, mark| all | (1 << mark) >> 1),
            );
        }
        regions.push(match own.get("region") {
            Some(region) => number(region)?.ok_or("a cell is in no region")? as usize,
            None => shape.box_of(cell),
        });
    }
    let details = puzzle.details_mut();
    if regions
        .iter()
        .enumerate()
        .any(|(cell, &it)| it != shape.box_of(cell))
    {
        details.rules.regions = regions_of(shape, &regions)?;
    }
    details.progress = Some(progress);
    Ok(puzzle)
}

fn add(rules: &mut Rules, shape: BoxShape, key: &str, value: &Value) -> Result<(), Fault> {
    let is_negative = |kind: &Kind| matches!(kind, Kind::NoRatio | Kind::NoXv);
    let find = |key: &str, negative: bool| {
        let found = Kind::all().find(|it| it.spec().key == key && is_negative(it) == negative);
        let prefix = if negative { "negative " } else { "" };
        (found.filter(|_| !key.is_empty()))
            .ok_or_else(|| format!("the rule {prefix}{key:?} is not known"))
    };
    if key == "negative" && value.is_array() {
        for name in list(value) {
            rules.add(Rule::new(
                find(name.as_str().unwrap_or("?"), true)?,
                [],
                None,
            ));
        }
        return Ok(());
    }
    let kind = find(key, false)?;
    match (kind.spec().layout, value) {
        (Layout::Whole, Value::Bool(true)) => rules.add(Rule::new(kind, [], None)),
        (layout, Value::Array(entries)) if layout != Layout::Whole => {
            for entry in entries {
                for rule in
                    entry_rules(shape, kind, entry).map_err(|it| format!("in {key}: {it}"))?
                {
                    rules.add(rule);
                    if rules.list.len() > MOST_RULES {
                        return Err(format!("a puzzle has at most {MOST_RULES} rules"));
                    }
                }
            }
        }
        _ => return Err(format!("{key} is not in the form that f-puzzles writes")),
    }
    Ok(())
}

/// The row and the column of a name, from 0, which may be just outside the grid.
fn place(name: &Value) -> Result<(isize, isize), Fault> {
    match name.as_str().and_then(rules::places).as_deref() {
        Some(&[(row @ ..99, column @ ..99)]) => Ok((row as isize - 1, column as isize - 1)),
        _ => Err(format!("{name} is not a cell")),
    }
}

fn inside(shape: BoxShape, (row, column): (isize, isize)) -> Option<usize> {
    let line = |line| {
        usize::try_from(line)
            .ok()
            .filter(|&line| line < shape.side())
    };
    Some(line(row)? * shape.side() + line(column)?)
}

fn cells(shape: BoxShape, names: &[Value]) -> Result<Vec<usize>, Fault> {
    let cell = |name| inside(shape, place(name)?).ok_or(format!("{name} is outside the grid"));
    names.iter().map(cell).collect()
}

fn entry_rules(shape: BoxShape, kind: Kind, entry: &Value) -> Result<Vec<Rule>, Fault> {
    let (layout, value) = (kind.spec().layout, &entry["value"]);
    let own = |key: &str| cells(shape, list(&entry[key]));
    let rule = |cells, numbers| Rule::checked(shape, kind, cells, numbers);
    let numbers = || number(value).map(Vec::from_iter);
    let lines = entry["lines"].as_array().ok_or("an entry has no lines");
    let lines = lines.map(|all| all.iter().map(|line| cells(shape, list(line))));
    Ok(vec![match layout {
        // A mark that its setter has not filled in yet says nothing.
        Layout::Lane | Layout::Diagonal if is_empty(value) => return Ok(Vec::new()),
        Layout::Pair if kind == Kind::Ten => match value.as_str().map(str::trim) {
            Some("X" | "x") => rule(own("cells")?, Vec::new())?,
            Some("V" | "v") => Rule::checked(shape, Kind::Five, own("cells")?, Vec::new())?,
            _ if is_empty(value) => return Ok(Vec::new()),
            _ => return Err(format!("{value} is neither X nor V")),
        },
        Layout::Corner if is_empty(&entry["values"]) => return Ok(Vec::new()),
        Layout::Corner => {
            let digits = list(&entry["values"]).iter().map(number).flatten_ok();
            rule(own("cells")?, digits.try_collect()?)?
        }
        Layout::Whole | Layout::Pair | Layout::Area => rule(own("cells")?, numbers()?)?,
        Layout::Cell => rule(cells(shape, &[entry["cell"].clone()])?, Vec::new())?,
        Layout::Twins if own("cells")?.len() != own("cloneCells")?.len() => {
            return Err("the two areas differ in size".into());
        }
        Layout::Twins => rule([own("cells")?, own("cloneCells")?].concat(), Vec::new())?,
        Layout::Line => return lines?.map(|line| rule(line?, numbers()?)).collect(),
        Layout::Arrow => {
            let pill = own("cells")?;
            let arrow = |line: Vec<usize>| match line.split_first() {
                Some((start, shaft)) if pill.contains(start) => {
                    rule([&pill, shaft].concat(), vec![pill.len() as u32])
                }
                _ => Err("a line does not start in its circle".into()),
            };
            return lines?.map(|line| arrow(line?)).collect();
        }
        Layout::Lane | Layout::Diagonal => {
            let (row, column) = place(&entry["cell"])?;
            let inward =
                |line: isize| isize::from(line < 0) - isize::from(line >= shape.side() as isize);
            let named = DIRECTIONS.iter().find(|it| entry["direction"] == it.0);
            let (down, across) = match layout {
                Layout::Lane => (inward(row), inward(column)),
                _ => named.ok_or("an entry has no direction")?.1,
            };
            let ray = (1..=2).map_while(|n| inside(shape, (row + n * down, column + n * across)));
            rule(ray.collect(), numbers()?)?
        }
    }])
}

/// What the puzzle shows or says that is not among its rules.
fn note(json: &Value, shape: BoxShape, rules: &Rules) -> Option<String> {
    // f-puzzles cannot draw some rules itself, so files repeat those as lines.
    let is_rule = |line: &Value| {
        let mut drawn = rules
            .list
            .iter()
            .filter(|it| matches!(it.kind.spec().look, Look::Line(..)));
        cells(shape, list(line)).is_ok_and(|cells| drawn.any(|rule| rule.cells == cells))
    };
    let is_drawing = |key: &&str| match *key {
        "line" => !list(&json[key])
            .iter()
            .flat_map(|it| list(&it["lines"]))
            .all(is_rule),
        _ => !is_empty(&json[key]),
    };
    if let Some(key) = DRAWINGS.into_iter().find(is_drawing) {
        return Some(format!("a drawing ({key})"));
    }
    let mut cells = list(&json["grid"]).iter().flat_map(list);
    if cells
        .any(|cell| !is_empty(&cell["cArray"]) || !(is_empty(&cell["c"]) || cell["c"] == "#FFFFFF"))
    {
        return Some("coloured cells".into());
    }
    let mut prose = json["ruleset"].as_str().unwrap_or_default().to_lowercase();
    let normal = ["normal sudoku rules apply", "standard sudoku rules apply"].map(String::from);
    for sentence in rules.english(shape).into_iter().chain(normal) {
        prose = prose.replace(&sentence.to_lowercase(), "");
    }
    prose
        .contains(char::is_alphanumeric)
        .then(|| "rules in prose".into())
}
