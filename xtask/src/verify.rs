//! `verify`: every crate's `claims.toml`, recomputed by the real binaries.

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::{
    claims::{Checker, Claim, Flags},
    workspace::{Crate, Workspace, read_toml},
};

/// Recompute the published results in every crate's claims.toml
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask verify --full")]
pub struct Verify {
    /// Only this crate
    #[arg(value_name = "CRATE")]
    filter: Option<String>,

    #[command(flatten)]
    flags: Flags,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ClaimsFile {
    claim: Vec<Claim>,
}

impl Verify {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let path = |krate: &Crate| krate.folder.join("claims.toml");
        let mut crates = workspace.select(self.filter.as_deref())?;
        // Only a crate with a program must have claims.
        crates.retain(|krate| !krate.binaries.is_empty() || path(krate).exists());
        ensure!(!crates.is_empty(), "that crate has no claims.toml");
        let files = crates.iter().map(|krate| read_toml(&path(krate)));
        let files: Vec<ClaimsFile> = files.collect::<Result<_>>()?;
        workspace.build(&crates, &[])?;
        let mut checker = Checker::new(workspace, &self.flags);
        for (krate, file) in crates.into_iter().zip(files) {
            for claim in file.claim {
                checker.check(krate, claim)?;
            }
        }
        checker.finish()
    }
}
