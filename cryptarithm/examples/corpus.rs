//! Prints a claim for each row of `corpus.jsonl` and `generation.jsonl` under a folder, for
//! `cargo xtask corpus`.

use std::{env, error::Error, fs, path::Path};

use itertools::Itertools;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

#[derive(Deserialize)]
struct Entry {
    id: String,
    constraints: Vec<String>,
    base: u32,
    distinct: bool,
    leading_zeros: bool,
    count: u64,
    first: Option<Map<String, Value>>,
    source: String,
}

#[derive(Deserialize)]
struct WordList {
    id: String,
    words: Vec<String>,
    addends: usize,
    count: usize,
    puzzles: Vec<String>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::args_os().nth(1).ok_or("expected a folder")?;
    for folder in [Path::new(&folder), &Path::new(&folder).join("cryptarithm")] {
        for entry in rows::<Entry>(&folder.join("corpus.jsonl"))? {
            entry.print_claims();
        }
        for list in rows::<WordList>(&folder.join("generation.jsonl"))? {
            list.print_claim();
        }
    }
    Ok(())
}

/// The rows of a table, or none if there is no such file.
fn rows<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>, Box<dyn Error>> {
    if !path.is_file() {
        return Ok(Vec::new());
    }
    let text = fs::read_to_string(path)?;
    Ok(serde_json::Deserializer::from_str(&text)
        .into_iter()
        .try_collect()?)
}

impl Entry {
    fn print_claims(&self) {
        let first = match &self.first {
            Some(first) => json!({ "solutions.0": first }),
            None => json!({ "solutions.#": 0 }),
        };
        let count = json!({ "count": self.count });
        for (command, what, expect) in [
            ("count", "count", count),
            ("solve", "first solution", first),
        ] {
            let mut args = vec![command.to_owned(), format!("--base={}", self.base)];
            args.push("--numbers=decimal".to_owned());
            args.extend((!self.distinct).then(|| "--no-distinct".to_owned()));
            args.extend(self.leading_zeros.then(|| "--leading-zeros".to_owned()));
            args.extend(self.constraints.iter().cloned());
            let claim = json!({
                "statement": format!("{}: {what}", self.id),
                "source": self.source,
                "args": args,
                "expect": expect,
                "status": u8::from(self.count == 0),
            });
            println!("{claim}");
        }
    }
}

impl WordList {
    fn print_claim(&self) {
        let claim = json!({
            "statement": format!("{}: the sums with one solution", self.id),
            "source": "Cryptator, collection",
            "args": ["generate", "-", format!("--addends={}", self.addends)],
            "stdin": self.words.join("\n"),
            "expect": { "count": self.count, "puzzles": self.puzzles },
        });
        println!("{claim}");
    }
}
