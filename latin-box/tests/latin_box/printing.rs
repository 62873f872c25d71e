//! `print`, and through it the core's pages. `.ci/books` has Poppler read a PDF.

use std::{fs, path::Path};

use itertools::Itertools;
use serde_json::{Value, json};

use crate::commands::{json_of, latin_box};

fn print(folder: &Path, arguments: &str) -> (Value, i32) {
    let mut command = latin_box(&format!("print --euler 4 --seed 1 {arguments}"));
    json_of(command.current_dir(folder))
}

fn errors(folder: &Path, arguments: &str) -> String {
    let mut command = latin_box(&format!("print --euler 4 --seed 1 {arguments}"));
    String::from_utf8(command.current_dir(folder).output().unwrap().stderr).unwrap()
}

fn least(page: &str, attribute: &str) -> f32 {
    let values = page.split(attribute).skip(1);
    let values = values.map(|rest| rest.split('"').nth(1).unwrap().parse().unwrap());
    values.reduce(f32::min).unwrap()
}

#[test]
fn each_printed_puzzle_has_one_solution_and_no_later_volume_repeats_it() {
    let folder = tempfile::tempdir().unwrap();
    let puzzles = |arguments: &str| {
        print(folder.path(), &format!("-n 3 -o v.pdf {arguments}"));
        let list = fs::read_to_string(folder.path().join(arguments.split(' ').nth(1).unwrap()));
        list.unwrap()
            .split("\n\n")
            .skip(1)
            .map(|it| it.trim().to_owned())
            .collect_vec()
    };
    let both = [
        puzzles("--save-puzzles 1.txt"),
        puzzles("--save-puzzles 2.txt --exclude 1.txt"),
    ];
    assert_eq!(both.concat().iter().unique().count(), 6);
    for board in both.concat() {
        let request = json!({ "unique": { "euler": 4, "board": board } }).to_string();
        let reply = puzzle_core::question::reply::<latin_box::questions::Request>(&request);
        assert!(reply.unwrap().json.contains(r#""verdict":"one""#));
    }
}

#[test]
fn a_book_meets_the_printers_minimums_in_the_users_words() {
    let folder = tempfile::tempdir().unwrap();
    let words = "--word red=<rouge> --word solutions=réponses --word instructions=Posez.";
    let arguments = format!("-n 7 --book --paper 5x8 --first-number 41 {words} -o b.html");
    assert!(errors(folder.path(), &arguments).contains("no fewer than 24"));
    let book = fs::read_to_string(folder.path().join("b.html")).unwrap();
    assert!(least(&book, "font-size=") >= 7.0 && least(&book, "stroke-width=") >= 0.75);
    for text in ["&lt;rouge&gt;", ">Réponses<", ">Posez.<", ">41<", ">47<"] {
        assert!(book.contains(text), "{text}");
    }
    assert_eq!(book.matches("<svg").count() % 2, 0);
    let crowded = errors(folder.path(), "--per-page 12 --paper 5x8 -o c.pdf");
    assert!(crowded.contains("printers ask for 7"));
}

#[test]
fn a_file_for_each_half_replaces_only_its_own() {
    let folder = tempfile::tempdir().unwrap();
    for ending in ["svg", "pdf"] {
        let arguments =
            format!("-n 2 --each --first-number 8 --caption No.{{number}} -o d.{ending}");
        let names = ["8", "8-solution", "9", "9-solution"].map(|it| format!("d-{it}.{ending}"));
        for _ in 0..2 {
            assert_eq!(print(folder.path(), &arguments).0["files"], json!(names));
        }
        let last = folder.path().join(&names[3]);
        let sign: &[u8] = if ending == "svg" { b">No.9<" } else { b"%PDF" };
        assert!(fs::read(&last).unwrap().windows(sign.len()).contains(&sign));
        fs::write(&last, "mine").unwrap();
        assert_eq!(print(folder.path(), &arguments).1, 2);
        assert_eq!(fs::read(&last).unwrap(), b"mine");
    }
}

#[test]
fn what_cannot_be_printed_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("other.txt"), "R1 . . .").unwrap();
    for (arguments, cause) in [
        ("-o a.png", ".pdf, .svg or .html"),
        ("-o a.svg --book", "need pages"),
        ("-o a.pdf --caption {nr}", "nothing fills {nr}"),
        ("-o a.pdf --word rouge=red", "its words are"),
        ("-o a.pdf --title 数", "font has no '数'"),
        ("-o a.pdf --card 300x300", "does not fit"),
        (
            "-o a.pdf --exclude other.txt",
            "not a list of printed puzzles",
        ),
        ("--json", "needs a file"),
    ] {
        assert!(
            errors(folder.path(), arguments).contains(cause),
            "{arguments}"
        );
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
