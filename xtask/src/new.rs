//! `new`: a working puzzle crate from the template, added to the workspace.

use std::{fs, io::Write, path::Path};

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use toml_edit::{DocumentMut, Value};

use crate::workspace::Workspace;

/// Where each file goes, and its text, for the template in this folder.
macro_rules! template {
    ($folder:literal) => {
        [
            ("Cargo.toml", include_str!("../template/manifest.toml")),
            ("src/main.rs", include_str!("../template/main.rs")),
            ("src/lib.rs", template!($folder, "lib.rs")),
            ("src/check.rs", template!($folder, "check.rs")),
            ("src/questions.rs", template!($folder, "questions.rs")),
            ("claims.toml", template!($folder, "claims.toml")),
            ("puzzles/example.txt", template!($folder, "example.txt")),
            ("tests/commands.rs", template!($folder, "test.rs")),
            ("benches/puzzle-name.rs", template!($folder, "bench.rs")),
        ]
    };
    ($folder:literal, $file:literal) => {
        include_str!(concat!("../template/", $folder, "/", $file))
    };
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// How many solutions are there, and is it unique?
    ExactCover,
    /// What is the least?
    HittingSet,
}

/// Rust's keywords, built-in crates and tools, the folders of Cargo and npm, and names that the
/// template uses.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield alloc core proc_macro std test clippy rustfmt build deps examples \
    incremental target node_modules check cli fmt search questions";

/// Make a working puzzle crate, and add it to the workspace
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  cargo xtask new queens\n  cargo xtask new guards --kind hitting-set"
)]
pub struct New {
    /// The name of the crate, its folder and its binary
    name: String,

    /// The core problem that the puzzle is stated as
    #[arg(long, default_value = "exact-cover")]
    kind: Kind,
}

impl New {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let name = self.name.as_str();
        vet(name, workspace)?;
        let manifest_path = workspace.root.join("Cargo.toml");
        let manifest = with_member(&fs::read_to_string(&manifest_path)?, name)?;

        // All is written aside first, so that a failure changes nothing.
        let aside = tempfile::tempdir_in(&workspace.root)?;
        let (staged, folder) = (aside.path().join(name), workspace.root.join(name));
        write_crate(&staged, name, self.kind)?;
        let mut new_manifest = tempfile::NamedTempFile::new_in(&aside)?;
        new_manifest.write_all(manifest.as_bytes())?;
        fs::set_permissions(&new_manifest, fs::metadata(&manifest_path)?.permissions())?;
        fs::rename(&staged, &folder)?;
        if let Err(failure) = new_manifest.persist(&manifest_path) {
            fs::rename(&folder, &staged)?;
            return Err(failure.into());
        }

        // The length of the name decides where some lines break. Without rustfmt they still build.
        let shell = workspace.shell()?;
        let _ = shell.cmd("cargo").args(["fmt", "--package", name]).output();
        println!("Made {name}/. It solves an example until you give it your own puzzle:");
        println!("  cargo run --package {name} -- solve {name}/puzzles/example.txt");
        println!("  cargo xtask verify {name}");
        println!("docs/adding-a-puzzle.md shows the next steps.");
        Ok(true)
    }
}

fn vet(name: &str, workspace: &Workspace) -> Result<()> {
    ensure!(
        name.len() <= 40 && Regex::new("^[a-z][a-z0-9]*(-[a-z0-9]+)*$")?.is_match(name),
        "`{name}` is not a crate name: use up to 40 lower-case letters, digits and single \
         hyphens, starting with a letter"
    );
    let same = |other: &str| other.replace('-', "_") == name.replace('-', "_");
    ensure!(
        !RESERVED.split_whitespace().any(same),
        "`{name}` is reserved"
    );
    let lock = fs::read_to_string(workspace.root.join("Cargo.lock")).unwrap_or_default();
    let packages = lock
        .lines()
        .filter_map(|line| line.strip_prefix("name = \"")?.strip_suffix('"'));
    let targets = workspace
        .crates
        .iter()
        .flat_map(|krate| krate.binaries.iter().chain(&krate.benches));
    ensure!(
        !packages.chain(targets.map(String::as_str)).any(same)
            && fs::symlink_metadata(workspace.root.join(name)).is_err(),
        "`{name}` is taken, by a folder, a crate, a binary or a dependency"
    );
    Ok(())
}

fn with_member(manifest: &str, name: &str) -> Result<String> {
    let mut manifest: DocumentMut = manifest.parse()?;
    let members = manifest["workspace"]["members"]
        .as_array_mut()
        .context("the workspace lists no members")?;
    let mut member = Value::from(name);
    if let Some(first) = members.get(0) {
        *member.decor_mut() = first.decor().clone();
    }
    let place = members
        .iter()
        .take_while(|other| other.as_str() < Some(name))
        .count();
    members.insert_formatted(place, member);
    Ok(manifest.to_string())
}

fn write_crate(folder: &Path, name: &str, kind: Kind) -> Result<()> {
    let (files, description) = match kind {
        Kind::ExactCover => (template!("exact-cover"), "The n queens"),
        Kind::HittingSet => (
            template!("hitting-set"),
            "Numbers with no three equally spaced",
        ),
    };
    let named = |text: &str| {
        text.replace("puzzle-name", name)
            .replace("puzzle_name", &name.replace('-', "_"))
            .replace("puzzle description", description)
    };
    for (path, text) in files {
        let path = folder.join(named(path));
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, named(text))?;
    }
    Ok(())
}
