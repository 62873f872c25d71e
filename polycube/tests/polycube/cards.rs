//! Cards have one completion, can be built, and spread over the grades.

use itertools::Itertools;
use polycube::{PartialPacking, builtin};
use puzzle_core::input::Source;
use serde_json::{Value, json};

use crate::{ask, polycube, positions::PUZZLES};

fn cards(puzzle: &str, number: usize) -> Vec<Value> {
    let deck = ask(json!({"cards": {"puzzle": puzzle, "number": number, "seed": 1, "threads": 1}}));
    deck.unwrap()["cards"].as_array().unwrap().clone()
}

#[test]
fn a_card_has_one_completion() {
    for puzzle in PUZZLES.into_iter().chain(["diabolical"]) {
        let cards = cards(puzzle, 4);
        assert_eq!(
            cards.iter().map(|card| &card["position"]).unique().count(),
            4,
            "{puzzle}"
        );
        assert!(cards.is_sorted_by_key(|card| card["nodes"].as_u64()));
        for card in cards {
            let request = json!({"puzzle": puzzle, "position": card["position"], "all": true});
            assert_eq!(
                ask(json!({"solve": request})).unwrap()["solutions"],
                json!([card["solution"]])
            );
        }
    }
}

#[test]
fn nothing_is_put_into_a_closed_shell() {
    let shell = |lid: &str| {
        format!(
            "target 5x3x3\npiece 1x1\npiece 1x2\npiece shell\n#####|#####|#####\n{lid}|#...#|#####\n#####|#####|#####"
        )
    };
    assert_eq!(
        ask(json!({"count": {"puzzle": shell("#####")}})).unwrap()["raw"],
        2
    );
    assert_eq!(cards(&shell("#####"), 1), [Value::Null; 0]);
    assert_eq!(cards(&(shell("#...#") + "\npiece lid 3x1"), 1).len(), 1);
}

#[test]
fn no_given_piece_of_a_pyramid_floats() {
    let pyramid = builtin::load("kanoodle-pyramid").unwrap();
    let cards = cards("kanoodle-pyramid", 3);
    assert_eq!(cards.len(), 3);
    for card in cards {
        let source = Source::new("card", card["position"].as_str().unwrap());
        let position = PartialPacking::parse(&pyramid, &source).unwrap();
        let given = position.placed().placements();
        for piece in given {
            let others = given
                .iter()
                .filter(|other| *other != piece)
                .flat_map(|it| &it.cells);
            let is_borne = |&cell| {
                let mut below = pyramid
                    .grid()
                    .neighbours(cell)
                    .filter(|next| next.z < cell.z);
                cell.z == 0 || below.all(|next| others.clone().contains(&next))
            };
            assert!(piece.cells.iter().any(is_borne), "{}", source.text());
        }
    }
}

#[test]
fn grades_spread() {
    let cards = cards("kanoodle", 12);
    let grades = cards
        .iter()
        .map(|card| card["grade"].as_u64().unwrap())
        .counts();
    assert!(
        grades.len() >= 4 && grades.values().all(|&cards| cards <= 4),
        "{grades:?}"
    );
}

#[test]
fn a_calendar_names_a_real_date() {
    let puzzle =
        "cells m month Jan Feb\ncells d day\nskip Feb 2\ntarget\nmm\ndd\npiece A 1x1\npiece B 1x1";
    let names = cards(puzzle, 100)
        .into_iter()
        .map(|card| card["name"].as_str().unwrap().to_owned());
    assert_eq!(
        names.sorted().dedup().collect_vec(),
        ["Feb 1", "Jan 1", "Jan 2"]
    );
}

#[test]
fn a_page_shows_the_pieces_to_lay_and_which_way_is_up() {
    let folder = tempfile::tempdir().unwrap();
    let page = |args: &str| {
        let card = crate::json(
            polycube(args)
                .args(["-o", "cards.html"])
                .current_dir(&folder),
        );
        (
            card,
            std::fs::read_to_string(folder.path().join("cards.html")).unwrap(),
        )
    };
    let (_, pyramid) = page("cards kanoodle-pyramid --open 2 --seed 1");
    assert!(pyramid.contains("1 (bottom)") && pyramid.contains("lies on the one before"));
    let (deck, calendar) = page("cards calendar --open 3 --seed 1 --card 63x88 --no-solutions");
    let card = &deck["cards"][0];
    assert!(calendar.contains(card["name"].as_str().unwrap()));
    for piece in card["solution"].as_array().unwrap() {
        let name = piece["name"].as_str().unwrap();
        let is_given = card["position"].as_str().unwrap().contains(name);
        let labels = if is_given {
            piece["cells"].as_array().unwrap().len()
        } else {
            1
        };
        assert_eq!(calendar.matches(&format!(">{name}</text>")).count(), labels);
    }
}
