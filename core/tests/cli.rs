//! What the shared command line does for every binary, tried on two of them.

use std::{
    fs,
    process::{Command, Output, Stdio},
};

fn hitting_set(args: &[&str]) -> Output {
    let mut binary = Command::new(env!("CARGO_BIN_EXE_hitting-set"));
    binary.args(args).output().unwrap()
}

#[test]
fn the_time_limit_covers_reading() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_exact-cover"))
        .args(["count", "-", "--time-limit", "0.01", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let _never_closed = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(printed, "{\"complete\":false,\"stopped\":\"time_limit\"}\n");
}

#[test]
fn a_file_that_cannot_be_written_is_refused_before_the_input_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let locked = folder.path().join("locked");
    fs::write(&locked, "kept").unwrap();
    let mut permissions = fs::metadata(&locked).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();

    for path in [locked.clone(), locked.join("out"), folder.path().into()] {
        let output = hitting_set(&["solve", "missing.txt", "-o", path.to_str().unwrap()]);
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(error.contains("cannot write"), "{error}");
        assert_eq!(output.status.code(), Some(2));
    }
    assert_eq!(fs::read_to_string(locked).unwrap(), "kept");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn an_input_is_never_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("sets"), "a b\nb c\n").unwrap();
    fs::hard_link(path("sets"), path("hard")).unwrap();
    std::os::unix::fs::symlink("sets", path("soft")).unwrap();
    std::os::unix::fs::symlink(".", path("here")).unwrap();
    let run = |arguments| {
        let mut shell = Command::new("sh");
        shell.args([
            "-c",
            &format!("\"$0\" {arguments}"),
            env!("CARGO_BIN_EXE_hitting-set"),
        ]);
        shell.current_dir(&folder).output().unwrap()
    };
    for (arguments, cause) in [
        ("solve sets -o ./sets", "already"),
        ("solve sets -o hard", "already"),
        ("solve soft -o sets", "already"),
        ("solve sets --proof soft", "already"),
        ("solve sets -o new --proof here/new", "already"),
        ("solve - -o sets < sets", "already"),
        ("export - --format hgr -o hard < soft", "already"),
        ("solve sets >> hard", "goes to the input"),
    ] {
        let output = run(arguments);
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(error.contains(cause), "{arguments}: {error}");
        assert_eq!(output.status.code(), Some(2));
        assert_eq!(fs::read_to_string(path("sets")).unwrap(), "a b\nb c\n");
    }
    assert!(run("solve - -o new < sets > report").status.success());
}
