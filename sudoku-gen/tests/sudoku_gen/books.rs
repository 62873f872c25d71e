//! The PDF files of `print` and `book`. `.ci/books` has Poppler read them.

use std::fs;

use serde_json::Value;

use crate::sudoku_gen;

#[test]
fn a_booklet_has_its_pages_and_survives_a_bad_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("booklet.pdf");
    let print = |arguments: &str| sudoku_gen(arguments).arg("-o").arg(&path).output().unwrap();
    let report = print("print puzzles/six.txt --paper letter --per-page 4 --title a)b( --json");
    assert_eq!(
        serde_json::from_slice::<Value>(&report.stdout).unwrap()["pages"],
        3
    );
    let pdf = fs::read(&path).unwrap();
    let text = String::from_utf8_lossy(&pdf)
        .replace(" [", "[")
        .replace(" (", "(");
    assert_eq!(text.matches("/MediaBox[0 0 612 792]").count(), 3);
    assert!(text.contains(r"/Title(a\)b\()"));
    assert_eq!(text.matches("/FontFile2").count(), 2);

    for (arguments, cause) in [
        ("print puzzles/mixed.txt", "mixed.txt:4: 80 cells"),
        (
            "print puzzles/blank-4x4.txt --box 2x2",
            "4x4.txt:1: the puzzle has several solutions",
        ),
        ("print puzzles/six.txt --title 数独", "font has no '数'"),
        ("print puzzles/six.txt --per-page 0", "1 to 12"),
        (
            "print puzzles/six.txt --font Cargo.toml",
            "Cargo.toml: this is not a TrueType",
        ),
        ("print puzzles/six.txt --gutter 50", "0 to 30 mm"),
        (
            "print puzzles/six.txt --word simple=facile",
            "its words are",
        ),
        ("print puzzles/jigsaw.txt", "--variant jigsaw"),
    ] {
        let refusal = print(arguments);
        assert!(
            String::from_utf8_lossy(&refusal.stderr).contains(cause),
            "{arguments}"
        );
        assert_eq!(refusal.status.code(), Some(2));
        assert_eq!(fs::read(&path).unwrap(), pdf);
    }
}

#[test]
fn a_book_has_its_trim_size_and_depends_on_the_seed_alone() {
    let book = |threads: u8| {
        let arguments =
            "book -n 10 --grades medium,easy --paper 6x9 --title Судоку --seed 1 --threads";
        sudoku_gen(&format!("{arguments} {threads}"))
            .output()
            .unwrap()
            .stdout
    };
    let pdf = book(1);
    assert_eq!(pdf, book(3));
    // Three pages in front, three for each grade, two of solutions, and a blank.
    let text = String::from_utf8_lossy(&pdf).replace(" [", "[");
    assert_eq!(text.matches("/MediaBox[0 0 432 648]").count(), 12);
}

#[test]
fn a_book_that_cannot_be_filled_is_not_written() {
    let output = sudoku_gen("book -n 289 --box 2x2 --grades easy --clues 16")
        .output()
        .unwrap();
    assert_eq!(
        (output.stdout.starts_with(b"%PDF"), output.status.code()),
        (false, Some(3))
    );
}

#[test]
fn a_book_has_no_puzzle_twice() {
    let folder = tempfile::tempdir().unwrap();
    let mut book =
        sudoku_gen("book --box 2x2 --grades easy -n 100 --seed 1 -o b.html --save-puzzles b.txt");
    assert!(book.current_dir(&folder).output().unwrap().status.success());
    let saved = fs::read_to_string(folder.path().join("b.txt")).unwrap();
    assert_eq!(
        std::collections::BTreeSet::from_iter(saved.lines()).len(),
        100
    );
}

#[test]
fn each_variant_has_its_own_rules_under_its_grid() {
    let folder = tempfile::tempdir().unwrap();
    let (list, path) = (folder.path().join("two.txt"), folder.path().join("two.svg"));
    let made = |variant| {
        let command = format!("puzzle --box 2x3 --seed 1 --variant {variant}");
        sudoku_gen(&command).output().unwrap().stdout
    };
    fs::write(
        &list,
        [made("thermo"), made("thermo"), made("arrow")].concat(),
    )
    .unwrap();
    let rules = |flags: &str| {
        let mut command = sudoku_gen(&format!("print --box 2x3 {flags}"));
        let output = command.arg(&list).arg("-o").arg(&path).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        let svg = fs::read_to_string(&path).unwrap();
        ["thermometer", "circle"].map(|word| svg.matches(&format!(" {word}")).count())
    };
    assert_eq!(rules("--crop"), [2, 1]);
    assert_eq!(rules("--no-rules"), [0, 0]);
}

#[test]
fn a_picture_follows_its_ending_and_has_the_wording_of_every_rule() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("one.svg");
    let output = sudoku_gen("print puzzles/marks.txt -o")
        .arg(&path)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let svg = fs::read_to_string(path).unwrap();
    assert!(
        svg.contains("<svg")
            && ["thermometer", "renban", "black", "cage"]
                .iter()
                .all(|it| svg.contains(it))
    );
}
