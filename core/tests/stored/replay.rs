//! Replays stored work with today's binary. Every crate that has long jobs includes this file.
//!
//! A case is a folder `tests/stored/format-N/NAME`. Its files stand for users' own, so they are
//! never written again: if a test here fails, it is the code that must change.
//!
//! | File | What it holds |
//! |---|---|
//! | `case.json` | The arguments, the fields of each result, and `program` if it is not the crate's usual one |
//! | `checkpoint.json` | A run that was stopped about halfway, or at its end if it is too short for that |
//! | `marked-checkpoint.json` | The same with a surplus in its tally, and a checksum to match |
//! | `shard-I.json` | Three finished shards |
//! | `shard-3-checkpoint.json` | The third of them, stopped about halfway |

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::{from_str, value::RawValue};
use tempfile::TempDir;

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored");

struct Case {
    folder: PathBuf,
    about: BTreeMap<String, Box<RawValue>>,
    scratch: TempDir,
}

/// The cases that have this file.
fn cases(file: &str) -> Vec<Case> {
    let inside = |folder: &Path| fs::read_dir(folder).into_iter().flatten();
    let cases: Vec<_> = inside(STORED.as_ref())
        .flat_map(|format| inside(&format.unwrap().path()))
        .map(|case| case.unwrap().path())
        .filter(|folder| folder.join(file).exists())
        .map(|folder| Case {
            about: serde_json::from_slice(&fs::read(folder.join("case.json")).unwrap()).unwrap(),
            folder,
            scratch: TempDir::new().unwrap(),
        })
        .collect();
    assert!(!cases.is_empty(), "no case has {file}");
    cases
}

impl Case {
    fn output(&self, command: &mut Command) -> String {
        let output = command.arg("--json").current_dir(STORED).output().unwrap();
        let answered = matches!(output.status.code(), Some(0 | 1));
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(answered, "{}: {errors}", self.folder.display());
        String::from_utf8(output.stdout).unwrap()
    }

    fn program(&self) -> Command {
        let usual = Path::new(crate::BINARY);
        let name = self.about.get("program");
        let name = name.map(|name| from_str::<&str>(name.get()).unwrap());
        Command::new(name.map_or(usual.into(), |name| usual.with_file_name(name)))
    }

    fn command(&self) -> Command {
        let arguments: Vec<String> = from_str(self.about["arguments"].get()).unwrap();
        let mut command = self.program();
        command.args(arguments).args(["--threads", "1"]);
        command
    }

    /// Goes on from a copy of a checkpoint.
    fn resume(&self, file: &str, more: &[&str]) -> String {
        let copy = self.scratch.path().join(file);
        if !copy.exists() {
            fs::copy(self.folder.join(file), &copy).unwrap();
        }
        self.output(self.command().args(more).arg("--checkpoint").arg(copy))
    }

    fn assert_merges_with(&self, third: &Path) {
        let mut command = self.program();
        command.arg("merge").arg(third);
        command.args(["shard-1.json", "shard-2.json"].map(|file| self.folder.join(file)));
        let expected = self.about.get("merged").unwrap_or(&self.about["result"]);
        self.assert_holds(&self.output(&mut command), expected);
    }

    fn assert_holds(&self, output: &str, expected: &RawValue) {
        let found: &RawValue = from_str(output).unwrap();
        let name = self.folder.display();
        assert!(holds(found, expected), "{name}: {found}\nlacks {expected}");
    }
}

/// Whether `found` is `expected` to the last digit, but for fields that later releases have added.
fn holds(found: &RawValue, expected: &RawValue) -> bool {
    let fields = |json| from_str::<BTreeMap<String, &RawValue>>(json);
    let values = |json| from_str::<Vec<&RawValue>>(json);
    if let (Ok(found), Ok(all)) = (fields(found.get()), fields(expected.get())) {
        (all.iter()).all(|(key, value)| found.get(key).is_some_and(|it| holds(it, value)))
    } else if let (Ok(found), Ok(all)) = (values(found.get()), values(expected.get())) {
        found.len() == all.len() && found.iter().zip(all).all(|(a, b)| holds(a, b))
    } else {
        found.get() == expected.get()
    }
}

#[test]
fn checkpoints_resume_to_the_exact_result() {
    for case in cases("checkpoint.json") {
        case.assert_holds(&case.resume("checkpoint.json", &[]), &case.about["result"]);
    }
}

/// A run that started again would lose the surplus, and one that kept the tally but did a
/// finished unit again would count that unit twice.
#[test]
fn progress_is_kept_and_saved_again() {
    for case in cases("marked-checkpoint.json") {
        for _ in 0..2 {
            let output = case.resume("marked-checkpoint.json", &[]);
            case.assert_holds(&output, &case.about["marked"]);
        }
    }
}

#[test]
fn shards_merge_to_the_exact_result() {
    for case in cases("shard-3.json") {
        case.assert_merges_with(&case.folder.join("shard-3.json"));
    }
}

#[test]
fn a_resumed_shard_merges_with_the_finished_ones() {
    for case in cases("shard-3-checkpoint.json") {
        let third = case.scratch.path().join("third.json");
        let output = case.resume("shard-3-checkpoint.json", &["--shard", "3/3"]);
        fs::write(&third, output).unwrap();
        case.assert_merges_with(&third);
    }
}

#[test]
fn a_new_shard_that_takes_the_stored_cut_merges_with_the_finished_ones() {
    for case in cases("shard-3-checkpoint.json") {
        let (third, mut command) = (case.scratch.path().join("third.json"), case.command());
        command.args(["--shard", "3/3", "--cut-from"]);
        let output = case.output(command.arg(case.folder.join("shard-1.json")));
        fs::write(&third, output).unwrap();
        case.assert_merges_with(&third);
    }
}
