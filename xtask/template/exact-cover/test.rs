//! Snapshots of the real binary.

use std::process::Command;

use insta_cmd::assert_cmd_snapshot;

#[test]
fn solve() {
    let mut binary = Command::new(env!("CARGO_BIN_EXE_puzzle-name"));
    assert_cmd_snapshot!(binary.args(["solve", "--text", "4", "--with", "r1c2", "--all"]), @"
    success: true
    exit_code: 0
    ----- stdout -----
    . Q . .
    . . . Q
    Q . . .
    . . Q .
    Choices: r1c2,r2c4,r3c1,r4c3

    Solutions: 1

    ----- stderr -----
    ");
}

#[test]
fn print() {
    let mut binary = Command::new(env!("CARGO_BIN_EXE_puzzle-name"));
    let output = binary.args(["print", "--text", "6"]).output().unwrap();
    assert!(output.status.success() && output.stdout.starts_with(b"%PDF"));
}
