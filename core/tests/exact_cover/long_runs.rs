//! Shards, checkpoints and limits, with the real binary.

use std::{
    fs,
    process::{Child, Command, Output, Stdio},
    thread,
    time::Duration,
};

use itertools::Itertools;
use serde_json::Value;
use tempfile::TempDir;

use crate::{dominoes, exact_cover};

struct Folder(TempDir);

impl Folder {
    /// Holds `small.dlx`, with 167,089 solutions; `long.dlx`, with 12,988,816; and `endless.dlx`.
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, rows, columns) in [
            ("small.dlx", 6, 8),
            ("long.dlx", 8, 8),
            ("endless.dlx", 12, 12),
        ] {
            folder.write(name, dominoes(rows, columns));
        }
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = exact_cover(arguments);
        command.current_dir(self.0.path());
        command
    }

    fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    fn json(&self, arguments: &str, status: i32) -> Value {
        let output = self.run(&format!("{arguments} --json"));
        assert_eq!(output.status.code(), Some(status), "{output:?}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Waits until the checkpoint `saved` changes.
    fn await_save(&self, child: &mut Child) {
        let before = self.read("saved");
        while self.read("saved") == before {
            assert!(child.try_wait().unwrap().is_none(), "the count has ended");
            thread::sleep(Duration::from_millis(2));
        }
    }

    #[track_caller]
    fn assert_refuses(&self, arguments: &str, cause: &str) {
        let output = self.run(arguments);
        assert_eq!(
            (output.status.code(), output.stdout.len()),
            (Some(2), 0),
            "{output:?}"
        );
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}

#[test]
fn a_killed_count_resumes_to_the_exact_total() {
    let folder = Folder::new();
    let arguments = "count long.dlx --no-memo --engine sparse --threads 2 --checkpoint saved";
    for _ in 0..3 {
        let mut child = folder
            .command(arguments)
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        // The first save only claims the file, and a later one holds new work.
        folder.await_save(&mut child);
        folder.await_save(&mut child);
        child.kill().unwrap();
        assert!(!child.wait().unwrap().success());
    }
    let so_far = folder.json(&format!("{arguments} --time-limit 0"), 3)["count"]
        .as_u64()
        .unwrap();
    assert!((1..12_988_816).contains(&so_far));
    assert_eq!(folder.json(arguments, 0)["count"], 12_988_816);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 4);
}

/// Starts a count that saves often and will not end, under a program such as `nohup`.
#[cfg(unix)]
fn start_under(wrapper: &str, folder: &Folder) -> Child {
    let count = exact_cover(
        "count wide.dlx --no-memo --engine sparse --threads 1 --checkpoint saved --time-limit 60 --json",
    );
    folder.write("wide.dlx", dominoes(8, 10));
    let mut command = Command::new(wrapper);
    command.arg(count.get_program()).args(count.get_args());
    command.current_dir(&folder.0).stdin(Stdio::null());
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    while folder.read("saved").is_empty() {
        assert!(child.try_wait().unwrap().is_none(), "the count has ended");
        thread::sleep(Duration::from_millis(2));
    }
    child
}

#[cfg(unix)]
fn send(signal: &str, child: &Child) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
}

#[cfg(unix)]
#[track_caller]
fn assert_stops_at(signal: &str, child: Child) {
    send(signal, &child);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["stopped"], "interrupted");
}

#[cfg(unix)]
#[test]
fn every_request_to_stop_gives_what_is_known() {
    // If the tests themselves run under `nohup`, only GNU `env` could undo that.
    let hangs_up = Command::new("sh").args(["-c", "kill -HUP $$"]).status();
    let hangup = (!hangs_up.unwrap().success()).then_some("HUP");
    for signal in ["INT", "TERM"].into_iter().chain(hangup) {
        let folder = Folder::new();
        assert_stops_at(signal, start_under("env", &folder));
    }
}

#[cfg(unix)]
#[test]
fn a_run_under_nohup_outlives_a_hangup() {
    let folder = Folder::new();
    let mut child = start_under("nohup", &folder);
    send("HUP", &child);
    folder.await_save(&mut child);
    folder.await_save(&mut child);
    assert_stops_at("TERM", child);
}

#[cfg(unix)]
#[test]
fn a_checkpoint_has_one_writer_however_often_it_is_replaced() {
    let folder = Folder::new();
    let mut child = start_under("env", &folder);
    folder.await_save(&mut child);
    std::os::unix::fs::symlink("saved", folder.0.path().join("link")).unwrap();
    let second = "count wide.dlx --no-memo --engine sparse --time-limit 0 --checkpoint";
    folder.assert_refuses(&format!("{second} saved"), "in use by another run");
    folder.assert_refuses(
        &format!("{second} link --shard 2/2"),
        "in use by another run",
    );
    assert_stops_at("TERM", child);
    assert_eq!(folder.json(&format!("{second} link"), 3)["complete"], false);
}

#[test]
fn a_foreign_or_damaged_checkpoint_is_refused_and_left_alone() {
    let folder = Folder::new();
    assert_eq!(
        folder.json("count small.dlx --no-memo --checkpoint saved", 0)["count"],
        167_089
    );
    let saved = folder.read("saved");
    folder.write("other.dlx", dominoes(8, 6));
    folder.assert_refuses(
        "count other.dlx --no-memo --checkpoint saved",
        "another problem",
    );
    assert_eq!(folder.read("saved"), saved);
    for damaged in [
        saved.replace("167089", "167088"),
        saved[..saved.len() / 2].to_owned(),
    ] {
        folder.write("saved", &damaged);
        folder.assert_refuses("count small.dlx --no-memo --checkpoint saved", "damaged");
        assert_eq!(folder.read("saved"), damaged);
    }
}

#[test]
fn shards_are_even_and_the_same_on_any_thread_count_and_merge_checks_them() {
    let folder = Folder::new();
    for shard in 1..=3 {
        let [alone, together] = [1, 3].map(|threads| {
            folder.json(
                &format!("count small.dlx --no-memo --shard {shard}/3 --threads {threads}"),
                0,
            )
        });
        assert_eq!(alone, together);
        assert!(
            (alone["count"].as_f64().unwrap() * 3.0 / 167_089.0 - 1.0).abs() < 0.15,
            "{alone}"
        );
        folder.write(&shard.to_string(), alone.to_string());
    }
    assert_eq!(folder.json("merge 3 1 2", 0)["count"], 167_089);

    folder.write("other.dlx", dominoes(8, 6));
    folder.write(
        "foreign",
        folder
            .json("count other.dlx --no-memo --shard 3/3", 0)
            .to_string(),
    );
    folder.write(
        "cut",
        folder
            .json("count small.dlx --no-memo --shard 3/3 --time-limit 0", 3)
            .to_string(),
    );
    folder.assert_refuses("merge 1 2", "missing");
    folder.assert_refuses("merge 1 2 3 2", "2/3");
    folder.assert_refuses("merge 1 2 foreign", "another problem");
    folder.assert_refuses("merge 1 2 cut", "unfinished");
}

#[test]
fn shards_add_up_with_a_memo_and_with_a_symmetry() {
    let folder = Folder::new();
    let puzzles = concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles/");
    for name in ["five-queens.dlx", "chessboard.sym"] {
        folder.write(name, fs::read(format!("{puzzles}{name}")).unwrap());
    }
    let merged = |arguments: &str| {
        for shard in 1..=2 {
            folder.write(
                &shard.to_string(),
                folder
                    .json(&format!("count {arguments} --shard {shard}/2"), 0)
                    .to_string(),
            );
        }
        folder.json("merge 1 2", 0)
    };
    assert_eq!(merged("endless.dlx")["count"], 53_060_477_521_960_000_u64);
    let symmetric = merged("five-queens.dlx --symmetry chessboard.sym");
    assert_eq!([&symmetric["count"], &symmetric["classes"]], [4860, 638]);
}

#[test]
fn a_time_limit_gives_what_is_known_and_says_so() {
    let folder = Folder::new();
    assert_eq!(
        folder.json("count endless.dlx --no-memo --time-limit 0.05", 3)["complete"],
        false
    );
    let text = folder
        .run("count endless.dlx --no-memo --time-limit 0.05")
        .stdout;
    assert!(String::from_utf8_lossy(&text).contains("Incomplete"));
}

#[test]
fn a_time_limit_stops_a_long_plan_and_saves_no_part_of_its_cut() {
    let folder = Folder::new();
    folder.write("vast.dlx", dominoes(30, 30));
    let stopped = folder.json("count vast.dlx --checkpoint saved --time-limit 0", 3);
    assert_eq!(stopped["stopped"], "time_limit");
    folder.assert_refuses("merge saved", "cannot read");

    let shard = folder.json("count vast.dlx --shard 1/1 --time-limit 0", 3);
    folder.write("cut", shard.to_string());
    folder.assert_refuses("merge cut", "cut is");
}

#[test]
fn a_long_listing_has_no_repeats_and_one_order_on_any_thread_count() {
    let folder = Folder::new();
    let [alone, together] = [1, 3].map(|threads| {
        folder
            .run(&format!("solve small.dlx --all --json --threads {threads}"))
            .stdout
    });
    assert!(alone == together);
    assert_eq!(
        alone.split(|&byte| byte == b'[').skip(2).unique().count(),
        167_089
    );
}
