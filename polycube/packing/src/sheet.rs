//! Challenge cards as a page to print: the cards to cut out, and on a new sheet their solutions.

use itertools::Itertools;
use polycube_model::Puzzle;
use polycube_model::render::Printable;
use polycube_model::render::picture;

use crate::Card;

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Challenge cards</title>
<style>
body { font-family: sans-serif; margin: 1rem; }
section + section { break-before: page; }
figure { display: inline-block; margin: 0 4mm 4mm 0; border: 1px dashed #888; break-inside: avoid; }
svg { display: block; max-width: 85mm; height: auto; }
.wide svg { max-width: 175mm; }
</style>
"#;

/// A web page that needs no other file. Users' text stands only inside its pictures.
pub fn sheet(puzzle: &Puzzle, cards: &[Card]) -> String {
    let name = Printable(puzzle.name());
    let class = if puzzle.target().size().z > 3 {
        "wide"
    } else {
        "narrow"
    };
    let key = match puzzle.target().size().z {
        1 => "",
        _ if crate::is_base_first(puzzle) => {
            "<p>Layers are seen from above, and each lies on the one before.</p>\n"
        }
        _ => "<p>Layers are seen from above, and each lies below the one before.</p>\n",
    };
    let section = |heading: &str, draw: &dyn Fn(usize, &Card) -> String| {
        let pictures = (1..).zip(cards).map(|(number, card)| draw(number, card));
        let figures = pictures
            .map(|svg| format!("<figure>{svg}</figure>"))
            .join("\n");
        format!("<section class=\"{class}\">\n<h1>{heading}</h1>\n{key}{figures}\n</section>\n")
    };
    let challenges = section("Cards", &|number, card| {
        let title = format!("{name}: card {number}, grade {}", card.grade());
        picture(puzzle, &card.solution, card.position.placed(), &title)
    });
    let solutions = section("Solutions", &|number, card| {
        picture(
            puzzle,
            &card.solution,
            &card.solution,
            &format!("Solution {number}"),
        )
    });
    format!("{HEAD}{challenges}{solutions}</html>\n")
}
