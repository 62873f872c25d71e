//! `browser`: the pages that the binaries write, driven in headless Chromium and Firefox.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use xshell::cmd;

use crate::module::WEB;
use crate::site;
use crate::workspace::{Crate, Workspace, existing_folder};

const BROWSERS: [&str; 2] = ["chromium", "firefox"];

/// Test the HTML pages in headless browsers (needs node, chromium and firefox on PATH)
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask browser --only firefox --screenshots target")]
pub struct Browser {
    /// Only this crate, or `web` for the site
    #[arg(value_name = "CRATE")]
    filter: Option<String>,

    /// Only this browser
    #[arg(long, value_name = "BROWSER", value_parser = BROWSERS)]
    only: Option<String>,

    /// Only the tests whose names match this regular expression
    #[arg(long, value_name = "PATTERN")]
    test: Option<String>,

    /// Use the binaries in this folder, and build none
    #[arg(long, value_name = "DIR")]
    binaries: Option<PathBuf>,

    /// Use the site in this folder, and write none
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,

    /// Keep the tests' screenshots in this folder
    #[arg(long, value_name = "DIR")]
    screenshots: Option<PathBuf>,
}

impl Browser {
    pub fn run(&self, workspace: &Workspace) -> Result<bool> {
        let shell = workspace.shell()?;
        let tests_of = |krate: &Crate| krate.files("tests/browser", ".test.js");
        // The site has no crate of its own, and is made of the others' pages.
        let has_site = self.filter.as_deref().is_none_or(|name| name == WEB);
        let crates = workspace.select(self.filter.as_deref().filter(|_| !has_site))?;
        let tested = crates
            .iter()
            .filter(|_| self.filter.as_deref() != Some(WEB));
        let mut tests = tested.flat_map(|krate| tests_of(krate)).collect_vec();
        if has_site {
            let files = shell.read_dir(workspace.root.join(WEB).join("tests/browser"))?;
            let is_test = |file: &PathBuf| file.to_string_lossy().ends_with(".test.js");
            tests.extend(files.into_iter().filter(is_test));
        }
        ensure!(!tests.is_empty(), "there are no tests in tests/browser");
        if !shell.path_exists("xtask/browser/node_modules/puppeteer-core") {
            cmd!(shell, "npm ci --prefix xtask/browser")
                .run()
                .context("the browser tests need Node.js and npm")?;
        }
        let binaries = match &self.binaries {
            Some(folder) => existing_folder(folder)?,
            None => workspace
                .build(&crates, &[])
                .map(|()| workspace.programs())?,
        };
        if has_site {
            let site = match &self.site {
                Some(folder) => existing_folder(folder)?,
                None => site::write(workspace, &binaries, None)?,
            };
            shell.set_var("PUZZLE_SITE", site);
        }
        shell.set_var("PUZZLE_BINARIES", binaries);
        if let Some(folder) = &self.screenshots {
            shell.set_var("PUZZLE_SCREENSHOTS", existing_folder(folder)?);
        }
        let tests = &tests;
        let pattern = &(self.test.as_ref()).map(|name| format!("--test-name-pattern={name}"));
        let mut passed = true;
        for browser in self
            .only
            .as_deref()
            .map_or(BROWSERS.into(), |one| vec![one])
        {
            println!("== {browser}");
            let run = cmd!(
                shell,
                "node --experimental-detect-module --test --test-concurrency=1 --test-reporter=spec {pattern...} {tests...}"
            );
            passed &= run.env("PUZZLE_BROWSER", browser).quiet().run().is_ok();
        }
        Ok(passed)
    }
}
