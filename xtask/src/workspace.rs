//! The crates of the workspace, and the building of their programs.

use std::{
    env::consts::EXE_SUFFIX,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{MetadataCommand, Package, TargetKind};
use itertools::Itertools;
use xshell::{Shell, cmd};

pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
    pub crates: Vec<Crate>,
    /// The crates inside this one, whose programs serve the benchmarks.
    pub tools: Vec<Crate>,
}

pub struct Crate {
    pub name: String,
    pub folder: PathBuf,
    pub binaries: Vec<String>,
    pub examples: Vec<String>,
    pub benches: Vec<String>,
}

impl Workspace {
    /// The workspace around the current folder.
    pub fn find() -> Result<Self> {
        let metadata = MetadataCommand::new().no_deps().exec()?;
        let others = metadata
            .packages
            .iter()
            .filter(|package| package.name != env!("CARGO_PKG_NAME"));
        let own = metadata.workspace_root.join(env!("CARGO_PKG_NAME"));
        let (tools, crates) = (others.map(Crate::from)).partition(|it| it.folder.starts_with(&own));
        Ok(Self {
            crates,
            tools,
            root: metadata.workspace_root.into(),
            target: metadata.target_directory.into(),
        })
    }

    /// The outermost crate in whose folder `krate` lies. It has the binaries of the family.
    pub fn outer<'a>(&'a self, krate: &'a Crate) -> &'a Crate {
        let around = (self.crates.iter()).filter(|other| krate.folder.starts_with(&other.folder));
        around.min_by_key(|other| &other.folder).unwrap_or(krate)
    }

    /// Whether `name` is that of `krate` or of its family.
    pub fn answers_to(&self, krate: &Crate, name: &str) -> bool {
        krate.is_called(name) || self.outer(krate).is_called(name)
    }

    /// All the crates, or the one that `filter` names and those inside it.
    pub fn select(&self, filter: Option<&str>) -> Result<Vec<&Crate>> {
        let wanted = |krate: &&Crate| filter.is_none_or(|name| self.answers_to(krate, name));
        let chosen = self.crates.iter().filter(wanted).collect_vec();
        ensure!(
            !chosen.is_empty(),
            "no crate is called `{}`; there are {}",
            filter.unwrap_or_default(),
            self.crates.iter().map(|krate| &krate.name).join(", ")
        );
        Ok(chosen)
    }

    /// A shell in the root folder.
    pub fn shell(&self) -> Result<Shell> {
        let shell = Shell::new()?;
        shell.change_dir(&self.root);
        Ok(shell)
    }

    /// Builds the binaries of `crates` in release, and any of their `examples`.
    pub fn build(&self, crates: &[&Crate], examples: &[&str]) -> Result<()> {
        let shell = self.shell()?;
        // Naming every package keeps the features of the dependencies the same, whichever
        // binaries are wanted, so that nothing is built twice.
        let packages =
            (self.crates.iter().chain(&self.tools)).flat_map(|krate| ["--package", &krate.name]);
        let binaries = crates.iter().flat_map(|krate| &self.outer(krate).binaries);
        let binaries = binaries.unique().flat_map(|name| ["--bin", name]);
        let examples = examples.iter().flat_map(|name| ["--example", name]);
        let build = cmd!(
            shell,
            "cargo build --release {packages...} {binaries...} {examples...}"
        );
        build.quiet().run().context("the build failed")
    }

    /// Where [`build`](Self::build) puts the binaries.
    pub fn programs(&self) -> PathBuf {
        self.target.join("release")
    }

    /// The built binary `name` of `krate`'s family, or its only one.
    pub fn binary(&self, krate: &Crate, name: Option<&str>) -> Result<PathBuf> {
        let krate = self.outer(krate);
        let named = krate
            .binaries
            .iter()
            .filter(|bin| name.is_none_or(|name| name == *bin));
        let Ok(binary) = named.exactly_one() else {
            bail!(
                "`bin` must name a binary of {}: {}",
                krate.name,
                krate.binaries.join(", ")
            );
        };
        Ok(self.programs().join(format!("{binary}{EXE_SUFFIX}")))
    }

    /// The built example `name`.
    pub fn example(&self, name: &str) -> PathBuf {
        self.programs().join(format!("examples/{name}{EXE_SUFFIX}"))
    }
}

impl Crate {
    /// Whether `name` is that of the package or of its folder.
    fn is_called(&self, name: &str) -> bool {
        self.name == name || self.folder.ends_with(name)
    }

    /// The files in the crate's `subfolder` whose names end in `suffix`, sorted.
    pub fn files(&self, subfolder: &str, suffix: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.folder.join(subfolder))
            .into_iter()
            .flatten();
        let paths = entries.flatten().map(|entry| entry.path());
        paths
            .filter(|path| path.to_string_lossy().ends_with(suffix))
            .sorted()
            .collect()
    }
}

impl From<&Package> for Crate {
    fn from(package: &Package) -> Self {
        let targets = |kind: TargetKind| {
            let of_kind = package
                .targets
                .iter()
                .filter(|target| target.kind.contains(&kind));
            of_kind.map(|target| target.name.clone()).collect()
        };
        Self {
            name: package.name.to_string(),
            folder: package.manifest_path.with_file_name("").into(),
            binaries: targets(TargetKind::Bin),
            examples: targets(TargetKind::Example),
            benches: targets(TargetKind::Bench),
        }
    }
}

/// Reads a TOML file; an error names the file and the place.
pub fn read_toml<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    let parse = || anyhow::Ok(toml::from_str(&fs::read_to_string(path)?)?);
    parse().with_context(|| path.display().to_string())
}

/// The absolute path of a folder that the user named.
pub fn existing_folder(path: &Path) -> Result<PathBuf> {
    ensure!(path.is_dir(), "{} is not a folder", path.display());
    Ok(std::path::absolute(path)?)
}
