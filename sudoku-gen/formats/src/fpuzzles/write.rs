//! From a puzzle to f-puzzles JSON.

use itertools::Itertools;
use puzzle_core::{Error, Result, bits};
use serde_json::{Value, json};
use sudoku_board::rules::{Kind, LARGEST_MARKED, Layout, Rule, Rules, approach};
use sudoku_board::{BoxShape, Grid, Puzzle};

use super::DIRECTIONS;

/// f-puzzles shows these rules only as lines of some colour and width.
const LINES: [(Kind, &str, f32); 2] = [
    (Kind::Renban, "#F5C8F5", 0.5),
    (Kind::Whisper, "#30A030", 0.15),
];

/// The puzzle with its rules in prose, and any solution by which a site can check a player's.
pub fn json(puzzle: &Puzzle, solution: Option<&Grid>) -> Result<Value> {
    let (shape, side) = (puzzle.grid.shape(), puzzle.grid.shape().side());
    if side > LARGEST_MARKED {
        return Err(Error::new("f-puzzles is written for grids of up to 9×9"));
    }
    let rules = in_their_terms(shape, puzzle.rules());
    let cell = |cell: usize| {
        let mut own = json!({});
        if let digit @ 1.. = puzzle.grid.cells()[cell] {
            (own["value"], own["given"]) = (digit.into(), true.into());
        } else if let Some(marks) = &puzzle.details().marks {
            own["givenPencilMarks"] = bits(marks.digits[cell]).map(|bit| bit + 1).collect();
        }
        rules
            .regions
            .get(cell)
            .into_iter()
            .for_each(|&it| own["region"] = it.into());
        own
    };
    let rows = (0..side).map(|row| (row * side..(row + 1) * side).map(cell).collect_vec());
    let mut json = json!({ "size": side, "grid": rows.collect_vec() });
    (puzzle.details().label.iter()).for_each(|title| json["title"] = title.as_str().into());
    json["ruleset"] = rules.english(shape).join("\n").into();
    for rule in &rules.list {
        let (key, entry) = (rule.kind.spec().key, entry(shape, rule));
        for (_, colour, width) in LINES.into_iter().filter(|line| line.0 == rule.kind) {
            let line = json!({ "lines": entry["lines"], "outlineC": colour, "width": width, "isNewConstraint": true });
            push(&mut json["line"], line);
        }
        match (rule.kind, rule.kind.spec().layout) {
            (Kind::NoRatio | Kind::NoXv, _) => push(&mut json["negative"], key.into()),
            (_, Layout::Whole) => json[key] = true.into(),
            _ => push(&mut json[key], entry),
        }
    }
    solution
        .into_iter()
        .for_each(|it| json["solution"] = it.cells().into());
    Ok(json)
}

fn push(list: &mut Value, entry: Value) {
    match list {
        Value::Array(entries) => entries.push(entry),
        _ => *list = json!([entry]),
    }
}

/// f-puzzles has no windows, and knows only the usual boxes.
fn in_their_terms(shape: BoxShape, own: &Rules) -> Rules {
    let mut rules = own.clone();
    if rules.regions.is_empty() && BoxShape::of_side(shape.side()) != Some(shape) {
        rules.regions = (0..shape.cells())
            .map(|it| shape.box_of(it) as u8)
            .collect();
    }
    rules.list.retain(|rule| rule.kind != Kind::Windoku);
    for window in own
        .of_kind(Kind::Windoku)
        .flat_map(|it| it.groups(shape, own))
    {
        rules.add(Rule::new(Kind::Region, window, None));
    }
    rules
}

fn entry(shape: BoxShape, rule: &Rule) -> Value {
    let side = shape.side();
    let name = |cell: usize, (down, across): (isize, isize)| {
        format!(
            "R{}C{}",
            (cell / side + 1) as isize - down,
            (cell % side + 1) as isize - across
        )
    };
    let names = |cells: &[usize]| cells.iter().map(|&it| name(it, (0, 0))).collect_vec();
    let (cells, way) = (
        names(&rule.cells),
        approach(shape, &rule.cells).unwrap_or_default(),
    );
    let mut entry = match rule.kind.spec().layout {
        Layout::Whole => return Value::Null,
        Layout::Cell => json!({ "cell": cells[0] }),
        Layout::Pair | Layout::Area => json!({ "cells": cells }),
        Layout::Corner => return json!({ "cells": cells, "values": rule.numbers }),
        Layout::Line => json!({ "lines": [cells] }),
        Layout::Arrow => {
            let (pill, shaft) = rule.cells.split_at(rule.number(shape) as usize);
            let distance = |it: &&usize| {
                (*it / side).abs_diff(shaft[0] / side) + (*it % side).abs_diff(shaft[0] % side)
            };
            let line = pill.iter().min_by_key(distance).into_iter().chain(shaft);
            return json!({ "lines": [names(&line.copied().collect_vec())], "cells": names(pill) });
        }
        Layout::Twins => {
            let (first, second) = cells.split_at(cells.len() / 2);
            json!({ "cells": first, "cloneCells": second })
        }
        Layout::Lane => json!({ "cell": name(rule.cells[0], way) }),
        Layout::Diagonal => {
            let direction = DIRECTIONS.iter().find(|it| it.1 == way).map(|it| it.0);
            json!({ "cell": name(rule.cells[0], way), "direction": direction, "cells": cells })
        }
    };
    match (rule.kind, rule.numbers.first()) {
        (Kind::Ten, _) => entry["value"] = "X".into(),
        (Kind::Five, _) => entry["value"] = "V".into(),
        (_, Some(number)) => entry["value"] = number.to_string().into(),
        _ => {}
    }
    entry
}
