//! Turns against puzzles whose answer is evident, and against a slow reference that samples.

use std::cell::Cell as Counter;
use std::collections::{BTreeSet, HashSet, VecDeque};

use itertools::{Itertools, iproduct};
use polycube::disassembly::{Assembly, Disassembler, Plan, Play, Turn, Verdict, check};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

type Square = [i32; 2];

/// A flat room with a floor and a roof. The piece can leave only through the `hatch`.
#[derive(Clone, Debug)]
struct Room {
    walls: Vec<Square>,
    piece: Vec<Square>,
    hatch: Vec<Square>,
}

fn squares(drawing: &str, signs: &str) -> Vec<Square> {
    let rows = drawing.split_whitespace().zip(0..);
    let all = rows.flat_map(|(row, y)| row.chars().zip(0..).map(move |(sign, x)| (sign, [x, y])));
    all.filter(|it| signs.contains(it.0))
        .map(|it| it.1)
        .collect()
}

impl Room {
    /// `a` is the piece, `o` is under the hatch, and `b` is both.
    fn drawn(drawing: &str) -> Self {
        let [walls, piece, hatch] = ["#", "ab", "ob"].map(|signs| squares(drawing, signs));
        Self {
            walls,
            piece,
            hatch,
        }
    }

    fn assembly(&self) -> Assembly {
        let [width, depth] = [0, 1].map(|at| self.walls.iter().map(|it| it[at]).max().unwrap());
        let all = iproduct!(0..=width, 0..=depth).map(|(x, y)| [x, y]);
        let at = |z| move |[x, y]: Square| [x, y, z];
        let roof = all.clone().filter(|it| !self.hatch.contains(it));
        let walls = self.walls.iter().copied().map(at(1));
        let room = all.map(at(0)).chain(walls).chain(roof.map(at(2)));
        Assembly::new([
            room.collect_vec(),
            self.piece.iter().copied().map(at(1)).collect(),
        ])
    }

    fn plan(&self, play: f64) -> Option<Plan> {
        let mut disassembler = Disassembler::new().with_turns(Some(play.try_into().unwrap()));
        match disassembler.take_apart(&self.assembly(), &|| false) {
            Verdict::Apart(plan) => check(&self.assembly(), &plan).map(|()| Some(plan)).unwrap(),
            verdict => (verdict == Verdict::Stuck).then_some(None).unwrap(),
        }
    }
}

/// Whether a point is within the squares, once their outline is set back by half the play.
fn holds(squares: &[Square], [x, y]: [f64; 2], play: f64) -> bool {
    let back = play / 2.0 + 1e-5;
    let mut around = iproduct!([x - back, x + back], [y - back, y + back]);
    around.all(|(x, y)| squares.contains(&[x.round() as i32, y.round() as i32]))
}

/// Whether the piece, turned and shifted, has a corner in the walls or they one in it.
fn collides(
    sides: [&[Square]; 2],
    pivot: [f64; 2],
    (degrees, shift): (f64, [f64; 2]),
    play: f64,
) -> bool {
    let spin = |[x, y]: [f64; 2], degrees: f64| {
        let ((sin, cos), x, y) = (degrees.to_radians().sin_cos(), x - pivot[0], y - pivot[1]);
        [pivot[0] + x * cos - y * sin, pivot[1] + x * sin + y * cos]
    };
    let half = (1.0 - play) / 2.0 - 1e-5;
    let corners = |side: usize| {
        let all = iproduct!(sides[side], [-half, half], [-half, half]);
        all.map(|(&[x, y], dx, dy)| [f64::from(x) + dx, f64::from(y) + dy])
    };
    let forth = |at| [0, 1].map(|axis| spin(at, degrees)[axis] + shift[axis]);
    let back = |[x, y]: [f64; 2]| spin([x - shift[0], y - shift[1]], -degrees);
    corners(0).any(|at| holds(sides[1], forth(at), play))
        || corners(1).any(|at| holds(sides[0], back(at), play))
}

/// The fewest turns with no shift that bring the piece under the hatch, trying each half degree.
fn fewest_turns(room: &Room, play: f64) -> Option<usize> {
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([(room.piece.clone(), 0)]));
    let is_clear = |piece: &[Square]| piece.iter().all(|it| !room.walls.contains(it));
    while let Some((piece, turns)) = queue.pop_front() {
        if piece.iter().all(|square| room.hatch.contains(square)) {
            return Some(turns);
        } else if !seen.insert(BTreeSet::from_iter(piece.clone())) {
            continue;
        }
        for [dx, dy] in [[1, 0], [-1, 0], [0, 1], [0, -1]] {
            let next = piece.iter().map(|[x, y]| [x + dx, y + dy]).collect_vec();
            is_clear(&next).then(|| queue.push_front((next, turns)));
        }
        let [xs, ys] = [0, 1].map(|axis| {
            let (low, high) = piece
                .iter()
                .map(|it| it[axis])
                .minmax()
                .into_option()
                .unwrap();
            2 * low - 3..=2 * high + 3
        });
        for (u, v, sense) in iproduct!(xs, ys, [1, -1]).filter(|(u, v, _)| (u + v) % 2 == 0) {
            let end =
                |&[x, y]: &Square| [(u - sense * (2 * y - v)) / 2, (v + sense * (2 * x - u)) / 2];
            let (next, pivot) = (
                piece.iter().map(end).collect_vec(),
                [u, v].map(|it| f64::from(it) / 2.0),
            );
            // The samples go to and fro, so that most collisions are met early.
            let mut moments =
                (1..181).map(|step| (f64::from(sense * (step * 70 % 181)) / 2.0, [0.0; 2]));
            if is_clear(&next)
                && !moments.any(|at| collides([&piece, &room.walls], pivot, at, play))
            {
                queue.push_back((next, turns + 1));
            }
        }
    }
    None
}

/// Samples a turn about z along its own path.
fn assert_free(turn: &Turn, piece: &[Square], walls: &[Square]) {
    let path = turn
        .path
        .iter()
        .map(|it| [it.degrees.into(), it.shift[0], it.shift[1]]);
    let points = [[0.0; 3]].into_iter().chain(path).chain([[90.0, 0.0, 0.0]]);
    for ((from, to), step) in iproduct!(points.tuple_windows(), 0..=200) {
        let [degrees, x, y] =
            [0, 1, 2].map(|at| from[at] + (to[at] - from[at]) * f64::from(step) / 200.0);
        let (pivot, moment) = (
            [turn.pivot[0], turn.pivot[1]],
            (degrees * f64::from(turn.quarters), [x, y]),
        );
        assert!(
            !collides([piece, walls], pivot, moment, turn.play.into()),
            "{turn:?}"
        );
    }
}

/// Rooms of 4 × 4 with some pillars, where the hatch is the piece after a quarter turn.
fn rooms() -> impl Strategy<Value = Room> {
    let pieces = prop::sample::select(vec!["##", "###", "## #.", "### #..", "### .#.", "##. .##"]);
    let pillars = prop::collection::vec([1..5, 1..5], 0..6);
    (pieces, [1..4, 1..4], [1..4, 1..4], pillars).prop_filter_map(
        "inside",
        |(piece, at, to, pillars)| {
            let own = squares(piece, "#");
            let piece = own
                .iter()
                .map(|[x, y]| [at[0] + x, at[1] + y])
                .collect_vec();
            let hatch = own
                .iter()
                .map(|[x, y]| [to[0] + 1 - y, to[1] + x])
                .collect_vec();
            let is_used = |it: &Square| piece.contains(it) || hatch.contains(it);
            let is_rim = |it: &Square| it.iter().any(|along| along % 5 == 0);
            let all = iproduct!(0..6, 0..6).map(|(x, y)| [x, y]);
            let walls = all.filter(|it| is_rim(it) || (pillars.contains(it) && !is_used(it)));
            let walls = walls.collect_vec();
            (!walls.iter().any(is_used)).then_some(Room {
                walls,
                piece,
                hatch,
            })
        },
    )
}

#[test]
fn every_turn_that_sampling_allows_is_found_and_every_one_found_is_free() {
    let [plain, shifted, stuck] = [0; 3].map(Counter::new);
    let plays = prop::sample::select(vec![0.0, 0.03, 0.1]);
    let run = TestRunner::new(crate::config(80)).run(&(rooms(), plays), |(room, play)| {
        // Sampling can miss a graze, so the search is given a little more play than the reference.
        let (plan, fewest) = (room.plan(play + 0.01), fewest_turns(&room, play));
        let Some(plan) = plan else {
            stuck.set(stuck.get() + 1);
            prop_assert_eq!(fewest, None);
            return Ok(());
        };
        prop_assert!(plan.turns().count() <= fewest.unwrap_or(usize::MAX));
        let is_plain = plan.turns().all(|turn| turn.path.is_empty());
        let kind = if is_plain { &plain } else { &shifted };
        kind.set(kind.get() + 1);
        let [mut walls, mut piece] = [room.walls.clone(), room.piece.clone()];
        for made in json!(plan.stages()[0].moves).as_array().unwrap() {
            let moving = if made["pieces"] == json!([0]) {
                &mut walls
            } else {
                &mut piece
            };
            if let Some(steps) = made["distance"].as_i64() {
                let [sign, axis] = made["direction"].as_str().unwrap().as_bytes()[..] else {
                    panic!()
                };
                let steps = if sign == b'+' { steps } else { -steps } as i32;
                moving
                    .iter_mut()
                    .for_each(|it| it[usize::from(axis - b'x')] += steps);
            } else if made["turn"]["axis"] == "z" {
                let turn: Turn = serde_json::from_value(made["turn"].clone()).unwrap();
                assert_free(&turn, &piece, &walls);
                let ([u, v, _], sense) = (turn.pivot, f64::from(turn.quarters));
                for [x, y] in &mut piece {
                    let end = [
                        u - sense * (f64::from(*y) - v),
                        v + sense * (f64::from(*x) - u),
                    ];
                    [*x, *y] = end.map(|along| along as i32);
                }
            } else {
                break;
            }
        }
        Ok(())
    });
    run.unwrap();
    let counts = [plain, shifted, stuck].map(Counter::into_inner);
    assert!(counts.iter().all(|&count| count > 2), "{counts:?}");
}

const TIGHT: &str = "#### #ba# #o.# ####";
const SPACIOUS: &str = "####### #.....# #.....# #.aa..# #...o.# #...o.# #######";

#[test]
fn a_domino_turns_only_where_its_diagonal_has_room() {
    assert_eq!(Room::drawn(TIGHT).plan(0.03), None);
    let (room, mut sliding) = (Room::drawn(SPACIOUS), Disassembler::new());
    assert_eq!(
        sliding.take_apart(&room.assembly(), &|| false),
        Verdict::Stuck
    );
    let plan = room.plan(0.0).unwrap();
    assert_eq!(
        (plan.turns().count(), plan.play()),
        (1, Some(Play::default()))
    );
    assert!(plan.level().ends_with("R1"));
}

/// With play p the domino's diagonal is √((2 − p)² + (1 − p)²) and the room's side is 2 + p. They
/// are equal at p = 5 − √24 = 0.101, and only if the domino is brought to the middle.
#[test]
fn a_shift_is_found_and_the_least_play_is_close_to_the_true_one() {
    let room = Room::drawn(TIGHT);
    let plan = room.plan(0.13).unwrap();
    assert!(plan.turns().all(|turn| !turn.path.is_empty()));
    let least = Disassembler::new().least_play(&room.assembly(), &plan, &|| false);
    let least = f64::from(least.unwrap());
    assert!((0.101..0.12).contains(&least), "{least}");
    assert!(room.plan(least).is_some() && room.plan(0.1).is_none());
}

#[test]
fn the_checker_rejects_spoilt_turns() {
    let room = Room::drawn(TIGHT);
    let plan = json!(room.plan(0.13).unwrap());
    let fault = |field: &str, value: Value| {
        let mut plan = plan.clone();
        plan[0]["moves"][0]["turn"][field] = value;
        let checked = check(&room.assembly(), &serde_json::from_value(plan).unwrap());
        checked.map_or_else(|error| error.to_string(), |()| "accepted".to_owned())
    };
    assert_eq!(fault("play", json!(0.2)), "accepted");
    assert!(fault("play", json!(0.09)).contains("runs into"));
    assert!(fault("path", json!([])).contains("runs into"));
    assert!(fault("pivot", json!([1.0, 1.5, 1.0])).contains("on the grid"));
}

/// A domino in a box with a hatch across it. The box is drawn once.
const BOXED: &str = "piece box fixed
##### | ##### | #####
##### | #...# | ##.##
##### | #...# | ##.##
##### | #...# | #####
##### | ##### | #####
piece bar 2x1
";

#[test]
fn turns_are_reported_with_their_model() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("boxed.txt");
    std::fs::write(&path, BOXED).unwrap();
    let run = |flags: &str| crate::json(crate::polycube(flags).arg(&path));
    let (slid, turned) = (run("disassemble"), run("disassemble --turns --moves"));
    // The mirror through the hatch leaves 4 of the 6 places along it, and 3 of those across.
    assert_eq!([&slid["assemblies"], &slid["solutions"]], [7, 4]);
    assert_eq!(
        [&turned["solutions"], &turned["solutions_with_turns"]],
        [7, 3]
    );
    assert_eq!([&turned["play"], &turned["least_play"]], [0.03, 0.0]);
    let sequences = turned["sequences"].as_array().unwrap();
    let moves = sequences
        .iter()
        .flat_map(|it| it["moves"].as_array().unwrap());
    let turns = moves
        .filter(|made| made["turn"]["axis"] == "z")
        .collect_vec();
    assert!(turns.len() == 3 && turns.iter().all(|made| made["pieces"] == json!([2])));
    let parts = [1, 2].map(|shard| {
        let part = folder.path().join(format!("{shard}.json"));
        let found = run(&format!("disassemble --turns --moves --shard {shard}/2"));
        std::fs::write(&part, found.to_string())
            .map(|()| part)
            .unwrap()
    });
    assert_eq!(crate::json(crate::polycube("merge").args(parts)), turned);
}

#[test]
fn a_target_is_put_inside_the_fixed_pieces() {
    let boxed = crate::puzzle(BOXED);
    assert_eq!((boxed.target().len(), boxed.optional_cells()), (73, 9));
    let written = polycube::text::write(&boxed);
    assert_eq!(crate::puzzle(&written), boxed, "{written}");
    assert_eq!(
        crate::puzzle(&format!("target 3x3 optional\n{BOXED}")),
        boxed
    );
    let cup = crate::puzzle("piece cup fixed\n### | ### | ###\n### | #.# | #.#\n### | ### | ###");
    assert_eq!(cup.optional_cells(), 2);
    for (line, reason) in [
        ("target 2x2", "several places"),
        ("target 4x3", "does not fit"),
        ("piece lid fixed\n#", "overlap"),
        ("piece lid fixed copies 2\n#", "one copy"),
    ] {
        let source = puzzle_core::input::Source::new("", format!("{line}\n{BOXED}"));
        let error = polycube::text::parse(&source).unwrap_err();
        assert!(error.message().contains(reason), "{error}");
    }
}
