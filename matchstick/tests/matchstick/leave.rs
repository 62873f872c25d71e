//! `leave` and `puzzles`, against brute force and against puzzles that people know.

use std::{collections::BTreeMap, fs, process::Stdio, thread, time::Duration};

use clap::ValueEnum;
use itertools::{Itertools, iproduct};
use matchstick::{Class, Figure, Match, check, render::Picture};
use proptest::{prelude::*, sample::subsequence};
use puzzle_core::input::Source;
use serde_json::{Value, json};

use crate::{
    ask,
    commands::{json, matchstick},
};

/// How many shapes are left, unless they break a rule.
fn shapes_left(
    grid: &Figure,
    class: Class,
    empty: &[Match],
    [equal, loose]: [bool; 2],
) -> Option<usize> {
    let shapes = check::shapes(grid, &[class], empty);
    let used = shapes.iter().flat_map(|it| it.matches()).unique().count();
    let are_equal = shapes.iter().map(check::Survivor::form).all_equal();
    ((are_equal || !equal) && (loose || used + empty.len() == grid.matches().len()))
        .then_some(shapes.len())
}

/// A small figure with a few matches missing, and a class of shapes that its lattice has.
fn figures() -> impl Strategy<Value = (Figure, Class)> {
    let grids = [
        Figure::triangle(2),
        Figure::triangle(3),
        Figure::rectangle(2, 2),
        Figure::rectangle(2, 3),
    ];
    let all = iproduct!(grids.map(Result::unwrap), Class::value_variants().to_vec());
    let all = all.filter(|(grid, class)| grid.count(&[*class]) > 0);
    prop::sample::select(all.collect_vec()).prop_flat_map(|(grid, class)| {
        subsequence(grid.matches().to_vec(), 0..=2).prop_map(move |missing| {
            let drawing = Picture::new(&grid, &missing).drawing();
            (Figure::read(&Source::new("f", drawing)).unwrap(), class)
        })
    })
}

/// The table of a report with every place filled, and the places that its figure leaves empty.
fn places(report: &Value, is_square: bool) -> (Figure, Vec<Match>) {
    let figure = report["figure"].as_str().unwrap();
    let mut page = figure
        .lines()
        .map(|line| format!("{line:80}").into_bytes())
        .collect_vec();
    let steps: &[_] = match is_square {
        true => &[(0, 1, 4, b'-'), (1, 0, 2, b'|')],
        false => &[(0, 1, 4, b'-'), (1, 1, 2, b'\\'), (1, -1, 2, b'/')],
    };
    for (y, x, &(down, across, length, stroke)) in iproduct!(0..page.len(), 0..70_usize, steps) {
        let at = |nth: usize| (y + down * nth, x.wrapping_add_signed(across * nth as isize));
        let is_point = |(y, x): (usize, usize)| {
            matches!(page.get(y).and_then(|it| it.get(x)), Some(b'*' | b'.'))
        };
        if is_point(at(0)) && is_point(at(length)) {
            (1..length).map(at).for_each(|(y, x)| page[y][x] = stroke);
        }
    }
    let full = Figure::read(&Source::new(
        "f",
        String::from_utf8(page.join(&b'\n')).unwrap(),
    ))
    .unwrap();
    let empty = full.read_removal(&Source::new("f", figure)).unwrap();
    (full, empty)
}

proptest! {
    #![proptest_config(crate::seeded(30))]

    #[test]
    fn the_ways_are_those_of_brute_force(
        (figure, class) in figures(),
        (change, removed, added) in prop::sample::select(vec![("remove", 2, 0), ("remove", 4, 0), ("move", 1, 1), ("add", 0, 2)]),
        rules: [bool; 2],
    ) {
        let drawing = Picture::new(&figure, &[]).drawing();
        let leave = |number: usize| ask("leave", json!({
            "number": number, "shapes": [class], "figure": drawing, change: usize::max(removed, added),
            "equal": rules[0], "loose": rules[1], "threads": 1,
        }));
        let is_square = figure.lattice() == matchstick::Lattice::Square;
        let (grid, empty) = if added == 0 { (figure, vec![]) } else { places(&leave(0), is_square) };
        let there = grid.matches().iter().filter(|it| !empty.contains(it));
        let ways = iproduct!(there.combinations(removed), empty.iter().combinations(added)).filter_map(|(taken, laid)| {
            let empty = empty.iter().filter(|it| !laid.contains(it)).chain(taken);
            shapes_left(&grid, class, &empty.copied().collect_vec(), rules)
        });
        let ways = ways.counts();
        for number in 0..=ways.keys().max().map_or(1, |most| most + 1) {
            prop_assert_eq!(&leave(number)["count"], ways.get(&number).unwrap_or(&0), "{} shapes", number);
        }
    }
}

/// The matches of a drawing on the square grid, as the least of its eight images.
fn least_image(drawing: &str) -> Vec<(i32, i32)> {
    let marks = (0..).zip(drawing.lines()).flat_map(|(y, line)| {
        let strokes = (0..)
            .zip(line.chars().step_by(2))
            .filter(|it| "-|".contains(it.1));
        strokes.map(move |(x, _)| (x, y))
    });
    let (marks, side) = (marks.collect_vec(), drawing.lines().count() as i32 - 1);
    let image = |motion: u8| {
        let flip = |at: i32, bit: u8| if motion & bit == 0 { at } else { side - at };
        let turned = marks
            .iter()
            .map(|&(x, y)| if motion & 4 == 0 { (x, y) } else { (y, x) });
        turned
            .map(|(x, y)| (flip(x, 1), flip(y, 2)))
            .sorted()
            .collect_vec()
    };
    (0..8).map(image).min().unwrap()
}

#[test]
fn the_puzzles_of_a_figure_are_those_with_one_class_by_brute_force() {
    let grid = Figure::rectangle(2, 2).unwrap();
    let mut classes = BTreeMap::<_, Vec<_>>::new();
    for empty in grid.matches().iter().copied().powerset().skip(1) {
        if let Some(shapes @ 1..) = shapes_left(&grid, Class::Rectangles, &empty, [false, true]) {
            let image = least_image(&Picture::new(&grid, &empty).drawing());
            classes
                .entry((empty.len(), shapes))
                .or_default()
                .push(image);
        }
    }
    let mut unique = Vec::new();
    for (&(k, n), images) in &classes {
        let fields = json!({ "number": n, "shapes": ["rectangles"], "size": 2, "remove": k, "distinct": true, "loose": true });
        let (report, classes) = (ask("leave", fields), images.iter().unique().count());
        assert_eq!(
            [&report["count"], &report["classes"]],
            [images.len(), classes]
        );
        assert_eq!(report["solutions"].as_array().unwrap().len(), classes);
        unique.extend((classes == 1).then(|| json!([k, n, images.len()])));
    }
    let made = ask(
        "puzzles",
        json!({ "shapes": ["rectangles"], "size": 2, "loose": true }),
    );
    let made = made["puzzles"].as_array().unwrap().iter();
    assert_eq!(
        made.map(|it| json!([it["matches"], it["shapes"], it["count"]]))
            .collect_vec(),
        unique
    );
    assert!(unique.len() < classes.len());
}

#[test]
fn ten_classics_have_their_known_answers() {
    let wheel = "  *---*\n / \\ / \\\n*---*---*\n \\ / \\ /\n  *---*";
    let five = "+-+-+\n| | |\n+-+-+\n| | |\n+-+-+\n| |\n+-+";
    let frame = "+-+-+\n|   |\n+ + +\n|   |\n+-+-+";
    let grid = |size: &str| {
        Picture::new(
            &Figure::rectangle(size[..1].parse().unwrap(), size[2..].parse().unwrap()).unwrap(),
            &[],
        )
        .drawing()
    };
    let triangle = Picture::new(&Figure::triangle(2).unwrap(), &[]).drawing();
    // The figure, what is done, what is left, whether it is equal, and the known answer.
    #[rustfmt::skip]
    let classics = [
        // A small square in a corner of the large one.
        (grid("2x2"), "remove", 2, 2, false, "*---*---*\n|   |   |\n*---*   *\n|       |\n*---*---*"),
        // Two squares that meet at a corner.
        (grid("2x2"), "remove", 4, 2, true, "*---*   .\n|   |\n*---*---*\n    |   |\n.   *---*"),
        // The corners and the centre.
        (grid("3x3"), "remove", 4, 5, true, "*---*   *---*\n|   |   |   |\n*---*---*---*\n    |   |\n*---*---*---*"),
        // One square inside another, not touching it.
        (grid("3x3"), "remove", 8, 2, false, "|           |\n*   *---*   *\n|   |   |   |\n*   *---*   *\n|           |"),
        // Two large squares that overlap in a third.
        (grid("3x3"), "remove", 8, 3, false, "*---*---*   .\n|       |\n*   *---*---*\n|   |   |   |\n*---*---*   *"),
        // Three squares in a zigzag, which meet only at corners.
        (grid("2x2"), "move", 3, 3, true, "*---*---*   .\n    |   |\n.   *---*---*   .\n        |   |"),
        // The fifth square goes, and so does one of the block of four.
        (five.into(), "remove", 3, 3, true, "*---*   .\n|   |\n*---*---*\n    |   |\n*---*---*\n|   |\n*---*"),
        // Two bars in a window frame.
        (frame.into(), "add", 4, 5, false, "|   |   |\n.   *---*---*   .\n    |   |   |"),
        // A small triangle at the top of the large one.
        (triangle, "remove", 2, 2, false, "    *\n   / \\\n  *---*\n /     \\\n*---*---*"),
        // Every other side of a wheel goes.
        (wheel.into(), "remove", 3, 3, true, "  *---*\n   \\ /\n*---*---*\n \\ / \\ /\n  *   *"),
    ];
    for (figure, change, k, n, equal, known) in classics {
        let report = ask(
            "leave",
            json!({ "figure": figure, change: k, "number": n, "equal": equal, "all": true }),
        );
        let mut ways = report["solutions"].as_array().unwrap().iter();
        assert!(
            ways.any(|way| way["drawing"].as_str().unwrap().contains(known)),
            "{}\n{figure}",
            report["task"]
        );
    }
}

#[test]
fn a_worksheet_has_each_puzzle_in_the_users_words() {
    let folder = tempfile::tempdir().unwrap();
    let print = |arguments: &str| {
        json(matchstick(&format!("print --size 2 {arguments}")).current_dir(&folder))
    };
    let (_, listed) = json(&mut matchstick("puzzles --size 2"));
    let (_, printed) = print(
        "--word remove={k}/{n}/{shapes} --word squares=carrés -o a.html --save-puzzles a.txt",
    );
    assert_eq!(printed["puzzles"], listed["count"]);
    assert!(
        fs::read_to_string(folder.path().join("a.html"))
            .unwrap()
            .contains(">2/2/carrés<")
    );
    assert_eq!(print("--exclude a.txt -o b.html").0, Some(1));
}

#[test]
fn what_cannot_be_meant_is_refused() {
    for (arguments, cause) in [
        ("2 squares", "give one of"),
        ("2 squares --remove 1 --add 1", "give one of"),
        (
            "2 squares --grid triangle --remove 1",
            "no squares can be laid",
        ),
        ("2 squares --size 2 --move 13", "only 12 matches"),
        ("2 squares --size 2 --add 3 --margin 0", "no room"),
        ("2 squares --add 9999999999999", "a margin has at most"),
        ("2 rectangles --size 30 --remove 1", "past the limit"),
    ] {
        let output = matchstick(&format!("leave {arguments}")).output().unwrap();
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(cause),
            "{arguments}"
        );
        assert_eq!(output.status.code(), Some(2));
    }
}

#[test]
fn a_list_that_was_stopped_says_so_though_its_count_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let mut command =
        matchstick("leave 6 --remove 6 --all --loose --time-limit 0.3 --json --svg a.svg");
    let child = command
        .current_dir(&folder)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    // The pipe fills, and holds up the list until its time is over.
    thread::sleep(Duration::from_millis(600));
    let output = child.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    let listed = report["solutions"].as_array().map_or(0, Vec::len);
    assert_eq!(report["complete"] == true, listed == 1552);
    assert!(listed == 0 || folder.path().join("a.svg").exists());
}
