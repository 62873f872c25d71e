//! `module`: the solvers as WebAssembly, built so that any checkout gives the same bytes.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use cargo_metadata::MetadataCommand;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use itertools::Itertools;
use xshell::cmd;

use crate::workspace::{Workspace, read_toml};

/// The folder of the modules' package and of the site.
pub const WEB: &str = "web";
const TARGET: &str = "wasm32-unknown-unknown";

/// Rebuild the WebAssembly module that the Latin board carries (needs micromamba on x86-64 Linux)
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask module --check")]
pub struct Module {
    /// Change nothing, and fail unless the stored module matches the source
    #[arg(long)]
    check: bool,
}

/// `package.metadata.module` of the modules' package.
#[derive(serde::Deserialize)]
struct Settings {
    /// The module that is kept in the repository, and where.
    stored: String,
    file: PathBuf,
    /// The compiler's version.
    rust: String,
    /// Changes to the workspace's manifest.
    dependencies: toml::Table,
    patch: toml::Value,
}

impl Settings {
    fn read(workspace: &Workspace) -> Result<Self> {
        let manifest: toml::Value = read_toml(&workspace.root.join(WEB).join("Cargo.toml"))?;
        let settings = manifest["package"]["metadata"]["module"].clone();
        Ok(settings.try_into()?)
    }
}

impl Module {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let settings = Settings::read(workspace)?;
        let folder = compile(workspace, &settings, &["--bin", &settings.stored])?;
        let built = fs::read(folder.join(&settings.stored).with_extension("wasm"))?;
        let (file, name) = (workspace.root.join(&settings.file), settings.file.display());
        if unpacked(&file).is_ok_and(|stored| stored == built) {
            println!("{name} matches the source");
        } else if self.check {
            println!("{name} does not match the source: run `cargo xtask module`, and commit it");
            return Ok(false);
        } else {
            let packed = packed(&built)?;
            fs::write(&file, &packed)?;
            println!("wrote {name}: {} bytes, from {}", packed.len(), built.len());
        }
        Ok(true)
    }
}

/// Builds these modules, and returns the folder in which each is `NAME.wasm`.
pub fn build(workspace: &Workspace, names: &[String]) -> Result<PathBuf> {
    let targets = names.iter().flat_map(|name| ["--bin", name]).collect_vec();
    compile(workspace, &Settings::read(workspace)?, &targets)
}

/// A module as the pages carry it.
pub fn packed(module: &[u8]) -> Result<Vec<u8>> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(module)?;
    Ok(packer.finish()?)
}

fn unpacked(file: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    GzDecoder::new(fs::File::open(file)?).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The folder of the pinned compiler's programs. It is installed on first use.
fn toolchain(workspace: &Workspace, version: &str) -> Result<PathBuf> {
    let (shell, folder) = (workspace.shell()?, workspace.target.join("wasm-toolchain"));
    let found = cmd!(shell, "{folder}/bin/rustc --version").quiet().read();
    if !found.is_ok_and(|line| line.starts_with(&format!("rustc {version} "))) {
        let install = cmd!(
            shell,
            "micromamba create --quiet --yes --prefix {folder} --override-channels --channel conda-forge
             rust={version} rust-std-{TARGET}={version}"
        );
        (install.run()).context("the module's compiler comes from conda-forge, by micromamba")?;
    }
    Ok(folder.join("bin"))
}

/// A workspace of links, which has the real one's versions and the modules as its member.
///
/// Cargo puts a package's path into its symbols, and only for a member is that path relative.
fn stage(workspace: &Workspace, settings: &Settings) -> Result<PathBuf> {
    let (shell, stage) = (workspace.shell()?, workspace.target.join("module"));
    shell.create_dir(&stage)?;
    let mut manifest: toml::Table = read_toml(&workspace.root.join("Cargo.toml"))?;
    manifest["workspace"]["members"] = vec![WEB].into();
    manifest["workspace"]["exclude"] = Vec::<&str>::new().into();
    // This one names packages that are not staged.
    manifest["profile"]["dev"] = toml::Table::new().into();
    for (name, dependency) in &settings.dependencies {
        if let Some(usual) = manifest["workspace"]["dependencies"].get_mut(name) {
            *usual = dependency.clone();
        }
    }
    manifest.insert("patch".into(), settings.patch.clone());
    shell.write_file(stage.join("Cargo.toml"), toml::to_string(&manifest)?)?;
    shell.copy_file("Cargo.lock", &stage)?;
    let folders = (workspace.crates.iter()).map(|krate| workspace.outer(krate).folder.clone());
    let folders = folders.chain([workspace.root.join(WEB)]).unique();
    cmd!(shell, "ln -sf {folders...} {stage}").quiet().run()?;
    Ok(stage)
}

/// The modules are programs of one package, so they share one build of every library.
fn compile(workspace: &Workspace, settings: &Settings, targets: &[&str]) -> Result<PathBuf> {
    let programs = toolchain(workspace, &settings.rust)?;
    let (shell, stage) = (workspace.shell()?, stage(workspace, settings)?);
    let mut query = MetadataCommand::new();
    query.other_options(["--filter-platform".into(), TARGET.into()]);
    let packages = query.current_dir(&stage).exec()?.packages;
    // The messages of panics name source files, and those of a registry by their whole path.
    let downloaded = packages.iter().filter(|package| package.source.is_some());
    let registries = downloaded.filter_map(|package| package.manifest_path.parent()?.parent());
    let remaps = (registries.unique()).map(|folder| format!("--remap-path-prefix={folder}="));
    // Every solver is seeded, so nothing asks the system for random numbers. The stack is as large
    // as a searching thread's.
    let flags = [
        "--cfg=getrandom_backend=\"unsupported\"",
        "-Ctarget-feature=+simd128",
        "-Clink-arg=-zstack-size=8388608",
    ];
    let flags = flags
        .map(String::from)
        .into_iter()
        .chain(remaps)
        .join("\x1f");
    shell.change_dir(&stage);
    let mut build = cmd!(
        shell,
        "{programs}/cargo build --package puzzle-web {targets...} --profile module --target {TARGET} --target-dir target"
    );
    for (name, _) in env::vars_os() {
        if name.to_string_lossy().starts_with("CARGO_PROFILE_") || name == "CARGO_INCREMENTAL" {
            build = build.env_remove(name);
        }
    }
    let build = build.env("RUSTC", programs.join("rustc"));
    build.env("CARGO_ENCODED_RUSTFLAGS", flags).quiet().run()?;
    Ok(stage.join(format!("target/{TARGET}/module")))
}
