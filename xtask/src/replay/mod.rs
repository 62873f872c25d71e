//! `replay`: command lines recorded with earlier releases, run on today's binaries.
//!
//! Each folder in `xtask/releases` has `commands.txt`, the files in `inputs/` that its lines read, and
//! in `outputs.jsonl` what that release answered.

mod drift;

use std::{
    env::consts::EXE_SUFFIX,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::workspace::{Workspace, existing_folder};

/// Check that the command lines of earlier releases still work, and mean the same
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask replay")]
pub struct Replay {
    /// Run the binaries in this folder [default: build them]
    #[arg(long, value_name = "DIR")]
    programs: Option<PathBuf>,

    /// Record the outputs for this folder of xtask/releases instead
    #[arg(long, value_name = "RELEASE")]
    record: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Answer {
    status: Option<i32>,
    /// The JSON that was printed, or the text if it is promised.
    output: Value,
}

struct Line<'a> {
    command: &'a str,
    /// The fields of which only the shape is promised.
    varying: Vec<&'a str>,
}

impl Replay {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let programs = match &self.programs {
            Some(folder) => existing_folder(folder)?,
            None => {
                workspace.build(&workspace.select(None)?, &[])?;
                workspace.programs()
            }
        };
        let releases = workspace.root.join("xtask/releases");
        if let Some(name) = &self.record {
            return record(&releases.join(name), &programs).map(|()| true);
        }
        let (mut passed, mut failed) = (0, 0);
        for release in fs::read_dir(&releases).context("there is no folder xtask/releases")? {
            for (command, fault) in replay(&release?.path(), &programs)? {
                match fault {
                    Some(fault) => {
                        println!("FAILED  {command}\n        {fault}");
                        failed += 1;
                    }
                    None => passed += 1,
                }
            }
        }
        println!("{passed} passed, {failed} failed");
        Ok(passed > 0 && failed == 0)
    }
}

fn record(release: &Path, programs: &Path) -> Result<()> {
    let commands = fs::read_to_string(release.join("commands.txt"))?;
    let mut outputs = String::new();
    for answer in answers(release, &lines(&commands), programs)? {
        outputs += &(serde_json::to_string(&answer)? + "\n");
    }
    Ok(fs::write(release.join("outputs.jsonl"), outputs)?)
}

/// Each command, and how its answer has changed.
fn replay(release: &Path, programs: &Path) -> Result<Vec<(String, Option<String>)>> {
    let commands = fs::read_to_string(release.join("commands.txt"))?;
    let lines = lines(&commands);
    let outputs = fs::read_to_string(release.join("outputs.jsonl"))?;
    let recorded: Vec<Answer> = outputs.lines().map(serde_json::from_str).try_collect()?;
    ensure!(
        recorded.len() == lines.len(),
        "{} has not one output for each command",
        release.display()
    );
    let today = answers(release, &lines, programs)?;
    let verdicts = itertools::izip!(lines, recorded, today).map(|(line, then, now)| {
        let fault = match then.status == now.status {
            true => drift::find(&then.output, &now.output, &line.varying),
            false => Some(format!(
                "the exit status was {:?}, and is {:?}",
                then.status, now.status
            )),
        };
        (line.command.to_owned(), fault)
    });
    Ok(verdicts.collect())
}

fn lines(commands: &str) -> Vec<Line<'_>> {
    let wanted = |line: &&str| !line.is_empty() && !line.starts_with('#');
    let lines = commands.lines().filter(wanted).map(|line| {
        let (command, varying) = line.split_once(" ~ ").unwrap_or((line, ""));
        let varying = varying.split_whitespace().collect();
        Line { command, varying }
    });
    lines.collect()
}

/// Runs the lines in order, in a scratch copy of the inputs.
fn answers(release: &Path, lines: &[Line], programs: &Path) -> Result<Vec<Answer>> {
    let (shell, scratch) = (Shell::new()?, tempfile::tempdir()?);
    for input in shell.read_dir(release.join("inputs"))? {
        shell.copy_file(input, &scratch)?;
    }
    shell.change_dir(&scratch);
    let answer = |line: &Line| {
        let words = shlex::split(line.command).context("a quote is not closed")?;
        let (words, saved) = match &words[..] {
            [words @ .., arrow, file] if arrow == ">" => (words, Some(file)),
            words => (words, None),
        };
        let (name, args) = words.split_first().context("a line has no command")?;
        let binary = programs.join(format!("{name}{EXE_SUFFIX}"));
        let run = cmd!(shell, "{binary} {args...}").ignore_status().output()?;
        if let Some(file) = saved {
            shell.write_file(file, &run.stdout)?;
        }
        let output = match line.varying.contains(&"text") {
            true => String::from_utf8(run.stdout)?.into(),
            false => serde_json::from_slice(&run.stdout).unwrap_or_default(),
        };
        let status = run.status.code();
        Ok(Answer { status, output })
    };
    lines.iter().map(answer).collect()
}
