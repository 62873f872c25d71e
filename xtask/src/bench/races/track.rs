//! Runs the programs of a race: in the crate's folder, with our binaries on PATH, and with
//! `{inputs}`, `{peers}` and `{scratch}` filled in.

use std::{
    collections::HashMap,
    env,
    ffi::OsString,
    fs::File,
    io,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;
use tempfile::TempDir;

use super::{
    Peer, Preparation, Race,
    standings::{Finish, Standings},
};
use crate::{
    bench::stopwatch::{self, Output},
    claims::{look_up, plain},
    workspace::{Crate, Workspace},
};

const LONGEST_RUN: Duration = Duration::from_secs(3600);

pub struct Track<'a> {
    workspace: &'a Workspace,
    krate: &'a Crate,
    inputs: Option<&'a Path>,
    scratch: TempDir,
    search_path: OsString,
    /// The files that could not be prepared, and why.
    missing: HashMap<String, String>,
}

impl<'a> Track<'a> {
    pub fn new(
        workspace: &'a Workspace,
        krate: &'a Crate,
        inputs: Option<&'a Path>,
    ) -> Result<Self> {
        let mut folders = vec![workspace.programs()];
        folders.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        Ok(Self {
            workspace,
            krate,
            inputs,
            scratch: tempfile::tempdir()?,
            search_path: env::join_paths(folders)?,
            missing: HashMap::new(),
        })
    }

    pub fn prepare(&self, step: &Preparation) -> Result<()> {
        let mut command = self.command(&step.command)?;
        if let Some(path) = &step.stdout {
            command.stdout(File::create(self.path(path)?)?);
        }
        let output = command.output().with_context(|| step.command[0].clone())?;
        ensure!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(())
    }

    /// Skips whatever needs `file`.
    pub fn go_without(&mut self, file: &str, reason: String) {
        self.missing.insert(file.to_owned(), reason);
    }

    pub fn race(&self, race: &Race) -> Result<Standings> {
        let ours = match &race.ours {
            Some(ours) => self.peer(ours),
            None => self.binary(race)?,
        };
        let peers = race
            .peer
            .iter()
            .filter(|_| !matches!(ours, Finish::Absent(_)));
        let peers = peers
            .map(|peer| (peer.name.clone(), self.peer(peer)))
            .collect();
        Ok(Standings { ours, peers })
    }

    fn binary(&self, race: &Race) -> Result<Finish> {
        let binary = self.workspace.binary(self.krate, race.bin.as_deref())?;
        let mut words = vec![binary.to_string_lossy().into_owned()];
        words.extend(race.args.iter().cloned());
        words.extend(race.answer.as_ref().map(|_| "--json".to_owned()));
        Ok(self.time(&words, None, LONGEST_RUN, |output, seconds| {
            // Status 1 is an answer too: that there is no solution.
            ensure!(
                matches!(output.status, Some(0 | 1)),
                "{}",
                last_words(output)
            );
            let answer = race.answer.as_ref().map(|path| {
                let json = serde_json::from_str(&output.stdout)?;
                look_up(&json, path).with_context(|| format!("no field {path}"))
            });
            let answer = answer.transpose()?.as_ref().map(plain);
            Ok(Finish::Answered { seconds, answer })
        }))
    }

    fn peer(&self, peer: &Peer) -> Finish {
        let timeout = peer
            .timeout
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let timeout = timeout.unwrap_or(LONGEST_RUN);
        self.time(
            &peer.command,
            peer.stdin.as_deref(),
            timeout,
            |output, seconds| {
                ensure!(
                    output.status == Some(0) || peer.answer.is_some(),
                    "{}",
                    last_words(output)
                );
                let find = |pattern: &Option<String>| {
                    pattern
                        .as_ref()
                        .map(|pattern| capture(pattern, output))
                        .transpose()
                };
                Ok(Finish::Answered {
                    answer: find(&peer.answer)?,
                    seconds: find(&peer.seconds)?.map_or(Ok(seconds), |own| own.parse())?,
                })
            },
        )
    }

    fn time(
        &self,
        words: &[String],
        stdin: Option<&str>,
        timeout: Duration,
        read: impl Fn(&Output, f64) -> Result<Finish>,
    ) -> Finish {
        let stdin = stdin.map(|path| self.path(path)).transpose();
        let (mut command, stdin) = match (self.command(words), stdin) {
            (Ok(command), Ok(stdin)) => (command, stdin),
            (Err(reason), _) | (_, Err(reason)) => return Finish::Absent(reason.to_string()),
        };
        match stopwatch::best(&mut command, stdin.as_deref(), timeout) {
            Ok(stopwatch::Run {
                seconds,
                output: None,
            }) => Finish::TimedOut { seconds },
            Ok(stopwatch::Run {
                seconds,
                output: Some(output),
            }) => read(&output, seconds).unwrap_or_else(|fault| Finish::Failed(fault.to_string())),
            Err(fault) if fault.kind() == io::ErrorKind::NotFound => {
                Finish::Absent("not found".to_owned())
            }
            Err(fault) => Finish::Failed(fault.to_string()),
        }
    }

    fn command(&self, words: &[String]) -> Result<Command> {
        let words: Vec<_> = words
            .iter()
            .map(|word| self.fill(word))
            .collect::<Result<_>>()?;
        let (program, args) = words.split_first().context("the command is empty")?;
        let mut command = Command::new(program);
        command
            .args(args)
            .current_dir(&self.krate.folder)
            .env("PATH", &self.search_path);
        Ok(command)
    }

    fn path(&self, template: &str) -> Result<PathBuf> {
        Ok(self.krate.folder.join(self.fill(template)?))
    }

    fn fill(&self, template: &str) -> Result<String> {
        if let Some(reason) = self.missing.get(template) {
            bail!("{}", reason.trim_end());
        }
        let peers = self.workspace.root.join("xtask/peers");
        let text = template
            .replace("{scratch}", &self.scratch.path().to_string_lossy())
            .replace("{peers}", &peers.to_string_lossy());
        if !template.contains("{inputs}") {
            return Ok(text);
        }
        let inputs = self.inputs.context("needs --inputs DIR")?;
        Ok(text.replace("{inputs}", &inputs.to_string_lossy()))
    }
}

fn capture(pattern: &str, output: &Output) -> Result<String> {
    let pattern = Regex::new(&format!("(?m){pattern}"))?;
    let found = [&output.stdout, &output.stderr]
        .into_iter()
        .find_map(|text| pattern.captures(text)?.get(1));
    Ok(found
        .with_context(|| last_words(output))?
        .as_str()
        .to_owned())
}

fn last_words(output: &Output) -> String {
    let mut lines = output.stdout.lines().chain(output.stderr.lines());
    let last = lines.rfind(|line| !line.trim().is_empty());
    last.unwrap_or("no output").chars().take(200).collect()
}
