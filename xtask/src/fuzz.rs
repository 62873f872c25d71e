//! `fuzz`: cargo-fuzz on each reader in `xtask/fuzz`, seeded with the example files.

use std::{collections::BTreeMap, fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use xshell::cmd;

use crate::workspace::{Workspace, read_toml};

const FOLDER: &str = "xtask/fuzz";

/// A reader that takes longer on an input of this length is a fault.
const LIMITS: [&str; 3] = ["-max_len=4096", "-timeout=20", "-print_final_stats=1"];

/// Fuzz the readers. Needs `cargo install cargo-fuzz` and a C++ compiler.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask fuzz --minutes 30")]
pub struct Fuzz {
    /// Only this target
    target: Option<String>,

    /// How long to run each target
    #[arg(long, default_value_t = 10)]
    minutes: u32,
}

impl Fuzz {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let mut targets: BTreeMap<String, Vec<PathBuf>> =
            read_toml(&workspace.root.join(FOLDER).join("seeds.toml"))?;
        let known = targets.keys().join(", ");
        targets.retain(|name, _| self.target.as_ref().is_none_or(|wanted| wanted == name));
        ensure!(!targets.is_empty(), "the targets are {known}");
        let shell = workspace.shell()?;
        let installed = cmd!(shell, "cargo fuzz --version").quiet().output();
        installed.context("run `cargo install cargo-fuzz` first")?;

        let time = format!("-max_total_time={}", u64::from(self.minutes.max(1)) * 60);
        let mut failed = Vec::new();
        for (name, seeds) in &targets {
            // libFuzzer adds to the first folder, and only reads the others.
            let corpus = workspace.root.join(FOLDER).join("corpus").join(name);
            fs::create_dir_all(&corpus)?;
            // The readers hold no unsafe code, and a sanitizer would need a nightly compiler.
            let fuzz = cmd!(
                shell,
                "cargo fuzz run --fuzz-dir {FOLDER} --sanitizer none {name} {corpus} {seeds...} -- {time} {LIMITS...}"
            );
            if fuzz.run().is_err() {
                failed.push(name);
            }
        }
        for name in &failed {
            println!("FAILED  {name}: see {FOLDER}/artifacts/{name}");
        }
        println!(
            "{} passed, {} failed",
            targets.len() - failed.len(),
            failed.len()
        );
        Ok(failed.is_empty())
    }
}
