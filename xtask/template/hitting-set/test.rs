//! Snapshots of the real binary.

use std::process::Command;

use insta_cmd::assert_cmd_snapshot;

#[test]
fn solve() {
    let mut binary = Command::new(env!("CARGO_BIN_EXE_puzzle-name"));
    assert_cmd_snapshot!(binary.args(["solve", "--text", "5"]), @"
    success: true
    exit_code: 0
    ----- stdout -----
    1 2 . 4 5
    Choices: 3

    Size: 1, proved least

    ----- stderr -----
    ");
}

#[test]
fn print() {
    let mut binary = Command::new(env!("CARGO_BIN_EXE_puzzle-name"));
    let output = binary.args(["print", "--text", "5"]).output().unwrap();
    assert!(output.status.success() && output.stdout.starts_with(b"%PDF"));
}
