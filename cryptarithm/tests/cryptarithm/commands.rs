//! Snapshots of the real binary.

use std::{fs, process::Command};

use insta_cmd::assert_cmd_snapshot;

const SQUARES: &str = "--file=puzzles/one-two-three-four.txt";

fn cryptarithm(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cryptarithm"));
    command.args(args).current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}

#[test]
fn output() {
    let cases: &[(&str, &[&str])] = &[
        ("solve", &["solve", "SEND + MORE = MONEY"]),
        ("solve_json", &["solve", SQUARES, "--json"]),
        ("merge_method", &["solve", SQUARES, "--method=merge"]),
        (
            "division",
            &["solve", "--file=puzzles/feynman.txt", "--hidden-differ"],
        ),
        (
            "base",
            &[
                "solve",
                "SEND + MORE = MONEY",
                "--base=16",
                "--limit=2",
                "--assign=D=C",
            ],
        ),
        (
            "best",
            &[
                "solve",
                "SEND + MOST = MONEY",
                "--maximize=MONEY",
                "--answer=S / T",
            ],
        ),
        ("too_many_letters", &["count", "ABCDE + FGHIJ = KABCD"]),
        (
            "time_limit",
            &["count", "prime(ABCDEFGHI)", "--time-limit=0", "--json"],
        ),
        ("syntax_error", &["count", "A < B", "square(ONE + (TWO)"]),
        ("unknown_letter", &["solve", "A < B", "--answer=A + Z"]),
        ("explain", &["explain", "SEND + MORE = MONEY"]),
        (
            "explain_search",
            &["explain", "AB + BA = CC", "--digits=1-6"],
        ),
        ("explain_subtraction", &["explain", "ABC - CB = CA"]),
        ("explain_branches", &["explain", "ODD + ODD = EVEN"]),
        ("separate_lines", &["solve", "TO + GO = OUT\nI + BB = ILL"]),
        (
            "per_line",
            &[
                "solve",
                "TO + GO = OUT\nI + BB = ILL\nA + B = A + C",
                "--per-line",
            ],
        ),
        ("explain_product", &["explain", "AB * C = DE"]),
        (
            "explain_division",
            &["explain", "DADDY/AKA=KM-DYNA=ARMY-ARKA=RA"],
        ),
        (
            "hint",
            &[
                "explain",
                "SEND + MORE = MONEY",
                "--assign=M=1,O=0,S=9",
                "--hint",
            ],
        ),
        (
            "wrong_hint",
            &["explain", "SEND + MORE = MONEY", "--assign=M=2", "--hint"],
        ),
        (
            "keyword",
            &["solve", "SLEEP*BED=RLPOVD+RBDBRR+OPLCS=COVERED"],
        ),
        ("chain", &["count", "AB*CD = EF+GH = IJK", "--no-distinct"]),
        (
            "generate_keyword",
            &[
                "generate",
                "--keyword=black horse,pathfinder",
                "-n3",
                "--seed=1",
                "--order=0-1",
            ],
        ),
        (
            "answer_in_base",
            &[
                "solve",
                "SEND + MORE = MONEY",
                "--base=12",
                "--answer=MONEY",
            ],
        ),
        (
            "answers",
            &[
                "solve",
                "SEND + MOST = MONEY",
                "--maximize=MONEY",
                "--answer=(SEND, MOST)",
                "--answer=gcd(S, Y)",
            ],
        ),
        (
            "answers_json",
            &[
                "solve",
                "A + B = 2",
                "--answer=A",
                "--answer=1 / B",
                "--json",
            ],
        ),
        ("generate", &["generate", "puzzles/planets.txt"]),
        ("export", &["export", "square(AB) or cube(AB)", "--base=5"]),
    ];
    for (name, args) in cases {
        assert_cmd_snapshot!(*name, cryptarithm(args));
    }
}

#[test]
fn a_limit_on_generate_is_reported_and_has_no_shards() {
    let args = ["generate", "puzzles/planets.txt", "--limit=2", "--json"];
    let output = cryptarithm(&args).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(
        (&report["count"], &report["complete"]),
        (&2.into(), &false.into())
    );
    let sharded = cryptarithm(&args).arg("--shard=1/2").output().unwrap();
    assert_eq!(sharded.status.code(), Some(2));
}

#[test]
fn shards_and_checkpoints_give_the_whole_result() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let stdout = |args: &[&str], more: &[&str]| {
        cryptarithm(args)
            .args(more)
            .arg("--json")
            .output()
            .unwrap()
            .stdout
    };
    for job in [
        &["generate", "puzzles/planets.txt", "--addends=2-3"][..],
        &["count", "prime(ABCDEFG)"],
    ] {
        let whole = stdout(job, &[]);
        assert!(whole.ends_with(b"\"complete\":true}\n"));
        for index in ["1", "2"] {
            fs::write(
                path(index),
                stdout(job, &["--shard", &format!("{index}/2")]),
            )
            .unwrap();
        }
        assert_eq!(stdout(&["merge"], &[&path("1"), &path("2")]), whole);
        let checkpoint = path(job[0]);
        assert_ne!(
            stdout(job, &["--checkpoint", &checkpoint, "--time-limit=0"]),
            whole
        );
        assert_eq!(stdout(job, &["--checkpoint", &checkpoint]), whole);
    }
}
