//! `disassemble` and `view`, through the real binary.

use std::fs;
use std::path::Path;

use insta_cmd::assert_cmd_snapshot;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{json, polycube};

const BURR: &str = "puzzles/sliding/burr.xmpuzzle";

const SEALED: &str = "target 3x3x3
piece box
### | ### | ###
### | #.# | ###
### | ### | ###
piece bead
#
";

/// Eight beads loose in a box, with billions of positions. As they may stay with it, it does not
/// settle the matter that none of them can leave.
const RATTLE: &str = "target
##### | ##### | ##### | ##### | #####
##### | ##.## | #...# | ##.## | #####
##### | #...# | #...# | #...# | #####
##### | ##.## | #...# | ##.## | #####
##### | ##### | ##### | ##### | #####
piece box group 1
##### | ##### | ##### | ##### | #####
##### | #...# | #...# | #...# | #####
##### | #...# | #...# | #...# | #####
##### | #...# | #...# | #...# | #####
##### | ##### | ##### | ##### | #####
piece bead copies 8 group 1
#
";

fn scratch(name: &str) -> (TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    (folder, path)
}

#[test]
fn levels_and_moves_are_listed() {
    // A stored assembly keeps its orientation, whichever one the solver would report.
    let args = "disassemble tests/polycube/solved-burr.xmpuzzle --saved --moves";
    assert_cmd_snapshot!(polycube(args));
    assert_cmd_snapshot!(polycube(args).arg("--json"));
}

#[test]
fn threads_do_not_change_the_result() {
    for extra in ["", "--limit 5"] {
        let [one, four] = [1, 4].map(|threads| {
            json(&mut polycube(&format!(
                "disassemble {BURR} --moves --threads {threads} {extra}"
            )))
        });
        assert_eq!(one, four);
        assert_eq!(one["solutions"], if extra.is_empty() { 14 } else { 5 });
        assert_eq!(one["complete"], extra.is_empty());
    }
}

#[test]
fn shards_and_checkpoints_add_up_to_the_whole() {
    let (folder, checkpoint) = scratch("progress");
    let command = |extra: &str| polycube(&format!("disassemble {BURR} --moves {extra}"));
    let whole = json(&mut command(""));
    let parts = [1, 2, 3].map(|shard| {
        let path = folder.path().join(format!("{shard}.json"));
        fs::write(
            &path,
            json(&mut command(&format!("--shard {shard}/3"))).to_string(),
        )
        .unwrap();
        path
    });
    assert_eq!(json(polycube("merge").args(parts)), whole);
    for _ in 0..2 {
        assert_eq!(json(command("--checkpoint").arg(&checkpoint)), whole);
    }
}

#[test]
fn a_sealed_box_is_no_solution() {
    let (_folder, path) = scratch("sealed.txt");
    fs::write(&path, SEALED).unwrap();
    let found = json(polycube("disassemble").arg(&path));
    assert_eq!(
        [
            &found["assemblies"],
            &found["solutions"],
            &found["complete"]
        ],
        [&json!(1), &json!(0), &json!(true)]
    );
    assert_eq!(
        polycube("disassemble")
            .arg(&path)
            .output()
            .unwrap()
            .status
            .code(),
        Some(1)
    );
}

#[test]
fn limits_leave_an_assembly_unknown() {
    let (_folder, path) = scratch("rattle.txt");
    fs::write(&path, RATTLE).unwrap();
    for (limit, stopped) in [
        ("--memory 1", "memory_limit"),
        ("--time-limit 0.3", "time_limit"),
    ] {
        let output = polycube(&format!("disassemble --json {limit}"))
            .arg(&path)
            .output()
            .unwrap();
        let found: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(
            (&found["complete"], &found["stopped"]),
            (&json!(false), &json!(stopped))
        );
        assert_eq!(
            (&found["unknown"], output.status.code()),
            (&found["assemblies"], Some(3))
        );
    }
}

#[test]
fn one_piece_that_cannot_leave_settles_an_endless_search() {
    let (_folder, path) = scratch("rattle.txt");
    fs::write(&path, RATTLE.replace(" group 1", "")).unwrap();
    let found = json(polycube("disassemble --memory 1").arg(&path));
    assert_eq!([&found["solutions"], &found["unknown"]], [0, 0]);
}

#[test]
fn saved_solutions_are_read_back() {
    let (_folder, path) = scratch("solved burr.xmpuzzle");
    let found = json(polycube(&format!("disassemble {BURR} --output")).arg(&path));
    let again = json(polycube("disassemble --saved").arg(&path));
    assert_eq!(
        (&again["assemblies"], &again["levels"]),
        (&found["solutions"], &found["levels"])
    );
    assert_eq!(json(polycube("disassemble").arg(&path)), found);
    let onto_itself = polycube("disassemble --output")
        .args([&path, &path])
        .output()
        .unwrap();
    assert_eq!(onto_itself.status.code(), Some(2));
    assert_cmd_snapshot!(polycube(&format!("disassemble {BURR} --saved")));
}

fn page_entries(path: &Path) -> Vec<Value> {
    let page = fs::read_to_string(path).unwrap();
    let (_, data) = page.split_once(r#"type="application/json">"#).unwrap();
    let data: Value = serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap();
    data["entries"].as_array().unwrap().clone()
}

#[test]
fn a_page_shows_solutions_first_and_says_what_it_leaves_out() {
    let (_folder, path) = scratch("page.html");
    let report = json(polycube(&format!("view {BURR} --output")).arg(&path));
    assert_eq!(
        (&report["shown"], &report["with_moves"]),
        (&json!(48), &json!(14))
    );
    let entries = page_entries(&path);
    assert!(
        entries[0]["verdict"]
            .as_str()
            .unwrap()
            .starts_with("Level 8")
    );
    assert_eq!(entries[14]["verdict"], "Does not slide apart");
    assert!(!fs::read_to_string(&path).unwrap().contains("Incomplete"));

    json(polycube("view soma --no-moves --limit 2 --output").arg(&path));
    assert_eq!(page_entries(&path).len(), 2);
    assert!(fs::read_to_string(&path).unwrap().contains("Incomplete"));
}

#[test]
fn a_plain_reason_for_no_packing_is_given() {
    let (folder, path) = scratch("short.txt");
    fs::write(&path, "target 3x3\npiece 2x2").unwrap();
    for command in ["disassemble", "view"] {
        let report = json(polycube(command).arg(&path).current_dir(folder.path()));
        assert_eq!(
            report["reason"],
            "the pieces have 4 cells, but the target takes 9"
        );
    }
}
