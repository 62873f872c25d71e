//! Races: our binary and other programs on the same problem, one after the other. They are
//! described in each crate's `benches/*.toml`.

mod standings;
mod track;

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result};
use serde::Deserialize;
use toml::Value;

use crate::workspace::{Crate, Workspace, read_toml};
use track::Track;

/// The races of one file.
pub struct Field<'a> {
    krate: &'a Crate,
    file: RacesFile,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RacesFile {
    #[serde(default)]
    prepare: Vec<Preparation>,
    race: Vec<Race>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Preparation {
    command: Vec<String>,
    stdout: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Race {
    name: String,
    suite: Option<String>,
    bin: Option<String>,
    #[serde(default)]
    args: Vec<String>,
    /// Our side, stated as a peer is, where it is not a binary of the crate.
    ours: Option<Peer>,
    /// A path into our JSON output.
    answer: Option<String>,
    #[serde(default)]
    peer: Vec<Peer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Peer {
    name: String,
    command: Vec<String>,
    stdin: Option<String>,
    /// Patterns whose first group finds, in the peer's output, its answer and its own timing.
    answer: Option<String>,
    seconds: Option<String>,
    timeout: Option<f64>,
}

/// The races of `krate` with `part` in their name, their suite's or their file's.
pub fn read<'a>(krate: &'a Crate, part: &str) -> Result<Vec<Field<'a>>> {
    let mut fields = Vec::new();
    for path in krate.files("benches", ".toml") {
        let mut tables: BTreeMap<String, Vec<Value>> = read_toml(&path)?;
        for list in tables.values_mut() {
            *list = list.drain(..).flat_map(expand).collect();
        }
        let mut file: RacesFile =
            (Value::from(tables).try_into()).with_context(|| path.display().to_string())?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        file.race.retain(|race| {
            let suite = race.suite.as_deref().unwrap_or_default();
            [&stem, suite, &race.name]
                .iter()
                .any(|name| name.contains(part))
        });
        if !file.race.is_empty() {
            fields.push(Field { krate, file });
        }
    }
    Ok(fields)
}

/// A table with a list `each` stands for a copy for each word, which takes the place of `{each}`.
fn expand(mut table: Value) -> Vec<Value> {
    fn fill(value: &mut Value, word: &str) {
        match value {
            Value::String(text) => *text = text.replace("{each}", word),
            Value::Array(values) => values.iter_mut().for_each(|it| fill(it, word)),
            Value::Table(values) => values.iter_mut().for_each(|(_, it)| fill(it, word)),
            _ => {}
        }
    }
    let words = table
        .get("each")
        .cloned()
        .map(Value::try_into::<Vec<String>>);
    let (Some(Ok(words)), Some(fields)) = (words, table.as_table_mut()) else {
        return vec![table];
    };
    fields.remove("each");
    let copy = |word: String| {
        let mut copy = table.clone();
        fill(&mut copy, &word);
        copy
    };
    words.into_iter().map(copy).collect()
}

impl Field<'_> {
    /// Prints a line a race, and tells whether all the answers agreed.
    pub fn run(&self, workspace: &Workspace, inputs: Option<&Path>) -> Result<bool> {
        let crates: Vec<_> = workspace.tools.iter().chain([self.krate]).collect();
        workspace.build(&crates, &[])?;
        let mut track = Track::new(workspace, self.krate, inputs)?;
        for step in &self.file.prepare {
            match (track.prepare(step), &step.stdout) {
                (Ok(()), _) => {}
                (Err(reason), Some(file)) => track.go_without(file, format!("{reason:#}")),
                (Err(reason), None) => {
                    println!("{}: races skipped: {reason:#}", self.krate.name);
                    return Ok(true);
                }
            }
        }
        let mut agreed = true;
        let mut suites: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
        for race in &self.file.race {
            let result = track.race(race)?;
            println!("{}: {}: {result}", self.krate.name, race.name);
            agreed &= result.agrees();
            if let Some((suite, ratio)) = race.suite.as_deref().zip(result.ratio()) {
                suites.entry(suite).or_default().push(ratio);
            }
        }
        for (suite, ratios) in suites {
            let mean =
                (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
            let least = ratios.iter().copied().fold(f64::INFINITY, f64::min);
            println!(
                "{suite}: geometric mean {mean:.2}× over {} races, least {least:.2}×",
                ratios.len()
            );
        }
        Ok(agreed)
    }
}
