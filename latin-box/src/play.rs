//! The page to play on: one file, with the box, the scripts and the solver inside it.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::{Itertools, iproduct, izip};
use puzzle_core::search::{Outcome, Runner};
use serde_json::{Value, json};

use crate::render::{BoxView, paints};
use crate::solve::first_briefly;
use crate::symmetry::{Renaming, Symmetries};
use crate::{BlockBox, Board};

/// More would crowd the page.
const MOST_SYMMETRY_BUTTONS: usize = 4;

#[derive(Template)]
#[template(path = "play/page.html")]
struct Page {
    data: Value,
    style: &'static str,
    script: String,
    module: String,
}

/// Each script is a module that imports only from those before it.
const SCRIPTS: [&str; 8] = [
    include_str!("../templates/solver.js"),
    include_str!("../templates/play/puzzle.js"),
    include_str!("../templates/play/questions.js"),
    include_str!("../templates/play/outlook.js"),
    include_str!("../templates/play/game.js"),
    include_str!("../templates/play/saved.js"),
    include_str!("../templates/play/view.js"),
    include_str!("../templates/play/main.js"),
];

/// The HTML of a page for playing with a box, in which the blocks of `start` are given. It carries
/// a solution if a short search finds one, and works without.
///
/// ```
/// use latin_box::{BlockBox, Board};
/// use puzzle_core::search::Runner;
///
/// let page = latin_box::play_page(&BlockBox::father(), &Board::empty(6), &Runner::new());
/// assert!(page.value.starts_with("<!doctype html>"));
/// ```
pub fn play_page(blocks: &BlockBox, start: &Board, runner: &Runner) -> Outcome<String> {
    let (order, finished) = (blocks.order(), first_briefly(blocks, start, runner));
    let colours = izip!(blocks.colours(), blocks.palette.labels(), paints(blocks));
    let colours = colours.map(|(name, label, paint)| {
        let [fill, ink] = paint.hex();
        json!({ "name": name, "label": label, "fill": fill, "ink": ink })
    });
    let symmetry = |renaming: &Renaming| {
        let images = blocks.all_kinds().map(|kind| renaming.apply(kind));
        json!({
            "description": renaming.describe(blocks),
            "isMirror": renaming.is_mirror(),
            "images": images.map(|kind| kind.index(order)).collect_vec(),
        })
    };
    let squares = |board: &Board| {
        let kind = |(r, c)| board.at(r, c).map_or(-1, |block| block.index(order) as i32);
        iproduct!(0..order, 0..order).map(kind).collect_vec()
    };
    let mut generators = Symmetries::of(blocks).generators();
    generators.retain(|renaming| start.map(|block| renaming.apply(block)) == *start);
    let data = json!({
        "order": order,
        "box": BoxView::list(blocks).to_string(),
        "colours": colours.collect_vec(),
        "counts": blocks.counts,
        "symmetries": generators.iter().take(MOST_SYMMETRY_BUTTONS).map(symmetry).collect_vec(),
        "start": squares(start),
        "finished": finished.value.as_ref().map(squares),
        "isDead": finished.value.is_none() && finished.ending.is_complete(),
    });
    // A page opened from a file cannot import, so the modules become one.
    let lines = SCRIPTS.iter().flat_map(|script| script.lines());
    let page = Page {
        data,
        style: include_str!("../templates/play/page.css"),
        script: lines.filter(|line| !line.starts_with("import ")).join("\n"),
        module: BASE64_STANDARD.encode(include_bytes!("../templates/solver.wasm.gz")),
    };
    let page = page.render().expect("the data is plain JSON");
    Outcome::new(page, runner.stopped())
}
