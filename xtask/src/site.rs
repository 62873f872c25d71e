//! `site`: a folder of static pages on which the toolkit can be tried with nothing installed.

use std::path::{Path, PathBuf};
use std::{collections::HashMap, fs};

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use serde::Deserialize;
use xshell::cmd;

use crate::module::{self, WEB};
use crate::workspace::{Workspace, existing_folder, read_toml};

/// Where a page that a program writes has room for a link to the index.
const HOME: &str = "<!-- home -->";

/// Write a static site to target/site, whose pages also work straight from the folder
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask site")]
pub struct Site {
    /// Use the binaries in this folder, and build none
    #[arg(long, value_name = "DIR")]
    binaries: Option<PathBuf>,

    /// Use the WebAssembly modules in this folder, and build none
    #[arg(long, value_name = "DIR")]
    modules: Option<PathBuf>,
}

/// web/site/site.toml, which explains its keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Recipe {
    templates: Vec<String>,
    solvers: Vec<String>,
    pages: HashMap<String, Vec<String>>,
    gallery: Gallery,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Gallery {
    folder: String,
    list: Vec<String>,
    page: Vec<String>,
    picture: Vec<String>,
}

#[derive(Deserialize)]
struct List {
    puzzles: Vec<Listed>,
}

#[derive(Deserialize)]
struct Listed {
    name: String,
    title: String,
    note: String,
    pieces: u32,
    size: [u32; 3],
}

impl Listed {
    /// Its entry in the index. `stem` names its page and its picture.
    fn card(&self, stem: &str) -> String {
        let escaped = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;");
        let size = self.size.iter().filter(|&&side| side > 1).join("×");
        let note = self.note.split_inclusive(". ").next().unwrap_or_default();
        format!(
            "<li><a href=\"{stem}.html\"><img src=\"{stem}.svg\" alt=\"\" loading=\"lazy\">\
             <b>{}</b> <span>{} pieces within {size}. {}</span></a></li>",
            escaped(&self.title),
            self.pieces,
            escaped(note.trim()),
        )
    }
}

impl Site {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let binaries = match &self.binaries {
            Some(folder) => existing_folder(folder)?,
            None => {
                (workspace.build(&workspace.select(None)?, &[])).map(|()| workspace.programs())?
            }
        };
        let modules = self.modules.as_deref().map(existing_folder).transpose()?;
        let index = write(workspace, &binaries, modules)?.join("index.html");
        println!("Wrote the site. Open {}", index.display());
        Ok(true)
    }
}

/// Writes the site afresh, and returns its folder.
pub fn write(workspace: &Workspace, binaries: &Path, modules: Option<PathBuf>) -> Result<PathBuf> {
    let (source, site) = (
        workspace.root.join(WEB).join("site"),
        workspace.target.join("site"),
    );
    let (shell, recipe) = (
        workspace.shell()?,
        read_toml::<Recipe>(&source.join("site.toml"))?,
    );
    let modules = modules.map_or_else(|| module::build(workspace, &recipe.solvers), Ok)?;
    shell.remove_path(&site)?;
    shell.create_dir(site.join(&recipe.gallery.folder))?;
    shell.change_dir(&site);
    let run = |command: &[String], more: &[&str]| {
        let (binary, args) = command.split_first().context("a command is empty")?;
        anyhow::Ok(
            cmd!(shell, "{binaries}/{binary} {args...} {more...}")
                .quiet()
                .read()?,
        )
    };
    let link_home = |file: &str| {
        let up = "../".repeat(file.matches('/').count());
        let link = format!("<a id=\"home\" href=\"{up}index.html\">All puzzles</a>");
        shell.write_file(file, shell.read_file(file)?.replacen(HOME, &link, 1))
    };
    for (file, command) in &recipe.pages {
        run(command, &["--output", file])?;
        link_home(file)?;
    }
    let (gallery, mut cards) = (&recipe.gallery, Vec::new());
    for puzzle in serde_json::from_str::<List>(&run(&gallery.list, &[])?)?.puzzles {
        let stem = format!("{}/{}", gallery.folder, puzzle.name);
        let (page, picture) = (format!("{stem}.html"), format!("{stem}.svg"));
        run(&gallery.page, &[&puzzle.name, "--output", &page])?;
        run(&gallery.picture, &[&puzzle.name, "--output", &picture])?;
        link_home(&page)?;
        cards.push(puzzle.card(&stem));
    }
    // A page opened from a folder cannot fetch, but it can run a script.
    for name in &recipe.solvers {
        let built = shell.read_binary_file(modules.join(name).with_extension("wasm"))?;
        let packed = BASE64_STANDARD.encode(module::packed(&built)?);
        let script = format!("document.currentScript.dataset.module = \"{packed}\";\n");
        shell.write_file(format!("solvers/{name}.js"), script)?;
    }
    for file in &recipe.templates {
        let template = shell.read_file(source.join(file))?;
        let lines = template
            .lines()
            .map(|line| match line.trim().strip_prefix("#include ") {
                Some("gallery") => Ok(cards.join("\n")),
                Some(part) => included(&source.join(part)).with_context(|| part.to_owned()),
                None => Ok(line.to_owned()),
            });
        shell.write_file(file, lines.collect::<Result<Vec<_>>>()?.join("\n"))?;
    }
    Ok(site)
}

/// A file as a part of a page. A page opened from a folder cannot import.
fn included(path: &Path) -> Result<String> {
    let text = fs::read_to_string(path)?;
    Ok(text
        .lines()
        .filter(|line| !line.starts_with("import "))
        .join("\n"))
}
