//! Turns the tables of known polycube results under a folder into claims, one JSON object a line,
//! for `cargo xtask corpus`.
//!
//! - `expected.tsv` beside `.xmpuzzle` files: what BurrTools finds for each problem.
//! - `classics.json`: pieces and targets with their three counts.
//! - `unique-flat-2to7.json`: the sets of flat pieces that make a 3x3x3 cube in one way.

use std::collections::HashMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use itertools::Itertools;
use polycube::{Piece, Puzzle, Shape, text};
use puzzle_core::grid::{Cell, Grid};
use puzzle_core::input::Source;
use serde::Deserialize;
use serde_json::{Value, json};

type Claims = Result<Vec<Value>, Box<dyn Error>>;

/// A target with more cells than this is counted only with `--full`.
const QUICK_CELLS: usize = 60;

fn main() -> Result<(), Box<dyn Error>> {
    let mut folders = vec![PathBuf::from(
        env::args_os().nth(1).ok_or("usage: polycube-corpus DIR")?,
    )];
    while let Some(folder) = folders.pop() {
        let entries: Vec<_> = fs::read_dir(folder)?.try_collect()?;
        for entry in entries.iter().sorted_by_key(|entry| entry.file_name()) {
            let path = entry.path();
            let claims = match entry.file_name().to_str() {
                _ if entry.file_type()?.is_dir() => {
                    folders.push(path);
                    continue;
                }
                Some("expected.tsv") => burr_tools(&path),
                Some("classics.json") => classics(&path),
                Some("unique-flat-2to7.json") => flat_census(&path),
                _ => continue,
            };
            for claim in claims.map_err(|cause| format!("{}: {cause}", path.display()))? {
                println!("{claim}");
            }
        }
    }
    Ok(())
}

fn burr_tools(table: &Path) -> Claims {
    let source = Source::read(table)?;
    let mut lines = source.text().lines().filter(|line| !line.trim().is_empty());
    let header = lines
        .next()
        .unwrap_or_default()
        .split('\t')
        .map(str::trim)
        .collect_vec();
    let mut claims = Vec::new();
    // Other puzzles have tables of this name too.
    if !header.contains(&"assemblies") {
        return Ok(claims);
    }
    for line in lines {
        let row: HashMap<&str, &str> = header
            .iter()
            .copied()
            .zip(line.split('\t').map(str::trim))
            .collect();
        let number = |column: &str| match row.get(column) {
            None | Some(&("-" | "")) => Ok(None),
            Some(text) => text
                .parse::<u64>()
                .map(Some)
                .map_err(|_| source.error_at(text, "expected a number or -")),
        };
        let file = *row.get("file").ok_or("there is no column `file`")?;
        let problem = number("problem")?.unwrap_or(0) + 1;
        let claim = |command: &str, statement: &str, expect: Value, status: u8| {
            json!({
                "statement": format!("{file}, problem {problem}: {statement}"),
                "source": "BurrTools",
                "args": [command, table.with_file_name(file), "--problem", problem.to_string()],
                "expect": expect,
                "status": status,
            })
        };
        let assemblies =
            number("assemblies")?.ok_or_else(|| source.error_at(line, "no count of assemblies"))?;
        claims.push(claim(
            "count",
            "assemblies",
            json!({"distinct": assemblies}),
            u8::from(assemblies == 0),
        ));
        if number("grid_type")? == Some(2) {
            claims.push(claim("disassemble", "no sliding on its grid", json!({}), 2));
        } else if let Some(solutions) = number("solutions")? {
            let mut expect = json!({"assemblies": assemblies, "solutions": solutions, "levels.#": solutions, "complete": true});
            if let Some(level) = number("max_first_number")?.filter(|_| solutions > 0) {
                expect["max_level"] = level.into();
            }
            claims.push(claim(
                "disassemble",
                "solutions and level",
                expect,
                u8::from(solutions == 0),
            ));
        }
    }
    Ok(claims)
}

fn count_claim(
    statement: String,
    source: &str,
    target: Shape,
    pieces: Vec<Piece>,
    expect: Value,
) -> Value {
    json!({
        "statement": statement,
        "source": source,
        "full": target.len() > QUICK_CELLS,
        "args": ["count", "-"],
        "stdin": text::write(&Puzzle::new("", target, pieces)),
        "expect": expect,
    })
}

fn classics(path: &Path) -> Claims {
    #[derive(Deserialize)]
    struct Table {
        puzzles: Vec<Classic>,
    }
    #[derive(Deserialize)]
    struct Classic {
        name: String,
        pieces: Vec<Kind>,
        #[serde(rename = "box")]
        sides: Option<[i32; 3]>,
        #[serde(default)]
        target: Vec<[i32; 3]>,
        raw: u64,
        up_to_rotation: u64,
        distinct: u64,
    }
    #[derive(Deserialize)]
    struct Kind {
        name: String,
        count: u32,
        cells: Vec<[i32; 3]>,
    }
    let table: Table = serde_json::from_str(Source::read(path)?.text())?;
    let shape = |cells: Vec<[i32; 3]>| Shape::plain(Grid::Cubes, cells.into_iter().map(Cell::from));
    let claim = |classic: Classic| {
        let piece = |kind: Kind| {
            Piece::new(kind.name, shape(kind.cells)).with_copies(kind.count..=kind.count)
        };
        let target = classic
            .sides
            .map_or(shape(classic.target), |sides| Shape::cuboid(sides.into()));
        let expect = json!({"raw": classic.raw, "up_to_rotation": classic.up_to_rotation, "distinct": classic.distinct});
        let pieces = classic.pieces.into_iter().map(piece).collect();
        count_claim(
            format!("{}: packings", classic.name),
            "classics.json",
            target,
            pieces,
            expect,
        )
    };
    Ok(table.puzzles.into_iter().map(claim).collect())
}

/// If each listed set is unique and the totals agree, the census finds exactly those sets.
fn flat_census(path: &Path) -> Claims {
    #[derive(Deserialize)]
    struct Table {
        candidate_sets: u64,
        sets_that_pack: u64,
        sets_with_unique_packing: u64,
        sets: Vec<Set>,
    }
    #[derive(Deserialize)]
    struct Set {
        pieces: Vec<Vec<String>>,
        raw: u64,
    }
    let table: Table = serde_json::from_str(Source::read(path)?.text())?;
    let source = "unique-flat-2to7.json";
    let mut claims = vec![json!({
        "statement": "the census of flat pieces of sizes 2 to 7",
        "source": source,
        "args": ["design", "--sizes", "2,3,4,5,6,7", "--box", "3x3x3", "--flat"],
        "expect": {"sets": table.candidate_sets, "solvable": table.sets_that_pack, "unique": table.sets_with_unique_packing},
    })];
    let piece = |rows: &Vec<String>| {
        let cells = (0..).zip(rows).flat_map(|(y, row)| {
            row.match_indices('#')
                .map(move |(x, _)| Cell::new(x as i32, y, 0))
        });
        let shape = Shape::plain(Grid::Cubes, cells);
        Piece::new(shape.len().to_string(), shape)
    };
    for (number, set) in (1..).zip(&table.sets) {
        let (cube, pieces) = (
            Shape::cuboid(Cell::new(3, 3, 3)),
            set.pieces.iter().map(piece).collect(),
        );
        let statement = format!("flat set {number} packs in one way");
        claims.push(count_claim(
            statement,
            source,
            cube,
            pieces,
            json!({"raw": set.raw, "distinct": 1}),
        ));
    }
    Ok(claims)
}
