//! Runs the commands in the `console` blocks of the README and the docs, and compares their
//! standard output. A line `...` stands for any lines.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use cargo_metadata::Message;
use xshell::{Shell, cmd};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn pages() -> Vec<PathBuf> {
    let folders = [".", "docs", "docs/developers"].iter();
    let entries = folders.flat_map(|folder| fs::read_dir(root().join(folder)).unwrap());
    let paths = entries.map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .collect()
}

/// The workspace's binaries by name. Under `cargo test --workspace` they are built already.
fn binaries(shell: &Shell) -> HashMap<String, PathBuf> {
    let built = cmd!(
        shell,
        "cargo test --workspace --no-run --tests --message-format json"
    );
    let built = built.quiet().output().unwrap().stdout;
    let binary = |message: std::io::Result<Message>| match message.unwrap() {
        Message::CompilerArtifact(built) if !built.profile.test => {
            Some((built.target.name, built.executable?.into()))
        }
        _ => None,
    };
    Message::parse_stream(&built[..])
        .filter_map(binary)
        .collect()
}

/// Each command of a page, with the lines shown after it.
fn examples(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut examples: Vec<(_, Vec<_>)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|&line| line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => examples.push((command, Vec::new())),
                None => examples
                    .last_mut()
                    .expect("a block starts with a command")
                    .1
                    .push(line),
            }
        }
    }
    examples
}

fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skip| fits(rest, &printed[skip..])),
        ([line, shown @ ..], [same, printed @ ..]) => {
            line.trim_end() == same.trim_end() && fits(shown, printed)
        }
        _ => shown.iter().chain(printed).all(|line| line.is_empty()),
    }
}

#[test]
fn the_commands_in_the_docs_print_what_is_shown() {
    let shell = Shell::new().unwrap();
    shell.change_dir(root());
    let binaries = binaries(&shell);
    let (mut checked, mut faults) = (0, Vec::new());
    for page in pages() {
        for (command, shown) in examples(&fs::read_to_string(&page).unwrap()) {
            let words = shlex::split(command).unwrap();
            let (binary, args) = (&binaries[&words[0]], &words[1..]);
            let output = cmd!(shell, "{binary} {args...}")
                .ignore_status()
                .output()
                .unwrap();
            let printed = String::from_utf8(output.stdout).unwrap();
            if printed.is_empty() || !fits(&shown, &printed.lines().collect::<Vec<_>>()) {
                faults.push(format!("{}: $ {command}\n{printed}", page.display()));
            }
            checked += 1;
        }
    }
    assert!(checked > 0 && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_links_in_the_docs_lead_to_files() {
    for page in pages() {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            let found =
                target.starts_with("https://") || page.parent().unwrap().join(target).exists();
            assert!(found, "{} links to {target}", page.display());
        }
    }
}

#[test]
fn other_output_does_not_fit() {
    assert!(fits(&["a", "...", "d"], &["a", "b", "c", "d"]));
    assert!(!fits(&["a", "...", "c"], &["a", "b", "c", "d"]));
    assert!(!fits(&["a", "b"], &["a"]));
}
