use std::fs;

use crate::scratch::Scratch;

fn state(scratch: &Scratch) -> (String, usize) {
    let manifest = fs::read_to_string(scratch.0.path().join("Cargo.toml"));
    (manifest.unwrap(), fs::read_dir(&scratch.0).unwrap().count())
}

#[test]
fn a_bad_or_taken_name_changes_nothing() {
    let scratch = Scratch::new();
    scratch.write("notes/a.txt", "");
    scratch.write(
        "Cargo.lock",
        "version = 4\n[[package]]\nname = \"serde_json\"\nversion = \"1.0.0\"\n",
    );
    let before = state(&scratch);
    for (names, fault) in [
        (
            &["", "Queens", "8-queens", "../up", "a b", "a--b"][..],
            "is not a crate name",
        ),
        (&["match", "core", "proc-macro"], "is reserved"),
        (&["adder", "notes", "serde-json"], "is taken"),
    ] {
        for name in names {
            let (status, _, error) = scratch.xtask(&["new", name]);
            assert_eq!(status, 2);
            assert!(error.contains(fault), "{error}");
            assert_eq!(state(&scratch), before);
        }
    }
}

#[test]
fn a_new_crate_joins_the_workspace_under_its_name() {
    let scratch = Scratch::new();
    let (_, entries) = state(&scratch);
    assert_eq!(scratch.xtask(&["new", "word-squares"]).0, 0);
    let (manifest, now) = state(&scratch);
    assert!(manifest.contains("\"word-squares\"") && now == entries + 1);
    let main = fs::read_to_string(scratch.0.path().join("word-squares/src/main.rs")).unwrap();
    assert!(main.contains("word_squares::questions"));
}
