//! The plans that format 1 checkpoints depend on.

use crate::BINARY;

/// Each line of `plans.jsonl` has a puzzle, the checkpoint that 306b061 left of shard 1 of 5, and
/// its counts of shards 1 and 2. They match only while the planner's every choice is as it was.
#[test]
fn format_1_plans_are_found_again() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("saved.json");
    for line in include_str!("../stored/plans.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        std::fs::write(&saved, case["saved"].to_string()).unwrap();
        for (index, flag) in [(1, "--cut-from"), (0, "--checkpoint")] {
            let args = case["args"].as_array().unwrap().iter();
            let output = std::process::Command::new(BINARY)
                .args([
                    "count",
                    "--json",
                    "--threads=1",
                    &format!("--shard={}/5", index + 1),
                    flag,
                ])
                .arg(&saved)
                .args(args.map(|arg| arg.as_str().unwrap()))
                .output()
                .unwrap();
            let report: serde_json::Value =
                serde_json::from_slice(&output.stdout).unwrap_or_default();
            assert_eq!(
                report["count"], case["counts"][index],
                "{}: {output:?}",
                case["args"]
            );
        }
    }
}
