//! Cards on paper.

use std::path::Path;

use puzzle_core::print::{Family, Layout, MOST_SHEETS, Press, Sheet, Words};
use puzzle_core::question::Asker;
use puzzle_core::{Error, ErrorKind, Result};

use crate::render::{CardFace, Layers, Printable};
use crate::{Card, Puzzle};

const WORDS: [(&str, &str); 4] = [
    ("grade", "grade {n}"),
    (
        "packing-rules",
        "Put the pieces in place as shown, and fill the rest with those below. There is one way to do it.",
    ),
    (
        "layers-down",
        "Layers are seen from above, and each lies below the one before.",
    ),
    (
        "layers-up",
        "Layers are seen from above, and each lies on the one before.",
    ),
];
/// The shape of a puzzle's share of a page.
const FRAME: (f32, f32) = (85.0, 75.0);
/// What the margins and the caption take of a card, in millimetres.
const TAKEN: (f32, f32) = (6.5, 12.5);

/// A press that does nothing unless there is a file to write.
pub(super) struct CardPress<'a> {
    puzzle: &'a Puzzle,
    press: Option<Press>,
    frame: (f32, f32),
    takes_output: bool,
}

impl<'a> CardPress<'a> {
    pub fn open(
        layout: Layout,
        puzzle: &'a Puzzle,
        cards: usize,
        asker: &mut Asker,
    ) -> Result<Self> {
        let frame = layout
            .card
            .map_or(FRAME, |card| (card.0 - TAKEN.0, card.1 - TAKEN.1));
        let takes_output = layout.output.as_deref() == Some(Path::new("-"));
        let json = |layout: &Layout| serde_json::to_value(layout).ok();
        let title: String = Printable(puzzle.name())
            .to_string()
            .chars()
            .take(60)
            .collect();
        let family = Family::new(&title, Words::new(WORDS).and_plain(["top", "bottom"]));
        let press = match layout.output {
            Some(_) if cards > MOST_SHEETS => {
                let refusal = format!("at most {MOST_SHEETS} cards are printed at once");
                return Err(Error::new(refusal).with_kind(ErrorKind::Limit));
            }
            Some(_) => Some(Press::open(layout, family, asker)?),
            None if json(&layout) == json(&Layout::default()) => None,
            None => {
                return Err(
                    Error::new("the pages need a file").with_help("give --output cards.pdf")
                );
            }
        };
        Ok(Self {
            puzzle,
            press,
            frame,
            takes_output,
        })
    }

    /// Whether the cards can be listed too.
    pub fn leaves_room(&self) -> bool {
        !self.takes_output
    }

    /// Whether the card is in no earlier deck.
    pub fn admit(&mut self, card: &Card) -> bool {
        self.press
            .as_mut()
            .is_none_or(|press| press.admit(&text(self.puzzle, card)))
    }

    /// Writes the files, and gives their names.
    pub fn print(&self, cards: &[Card], asker: &mut Asker) -> Result<Vec<String>> {
        let Some(press) = &self.press else {
            return Ok(Vec::new());
        };
        let (puzzle, words) = (self.puzzle, &press.words);
        let face = CardFace {
            puzzle,
            frame: self.frame,
            ends: ["top", "bottom"].map(|it| words.get(it)),
        };
        let layers = if puzzle.is_base_first() {
            "layers-up"
        } else {
            "layers-down"
        };
        let rules = &["packing-rules", layers][..if puzzle.target().size().z > 1 { 2 } else { 1 }];
        let sheet = |card: &Card| Sheet {
            question: face.question(&card.position, &card.solution),
            answer: face.answer(&card.position, &card.solution),
            grade: words.filled("grade", &[("n", &card.grade())]),
            kind: Vec::from_iter(card.name(puzzle)),
            task: String::new(),
            rules: rules
                .iter()
                .map(|rule| words.get(rule).to_owned())
                .collect(),
            text: text(puzzle, card),
            ..Sheet::default()
        };
        // Each card is whole, even where a limit cut the deck short.
        let printed = press
            .print(&Vec::from_iter(cards.iter().map(sheet)), None.into(), asker)?
            .value;
        Ok(if printed.files.is_empty() {
            Vec::from_iter(printed.file)
        } else {
            printed.files
        })
    }
}

fn text(puzzle: &Puzzle, card: &Card) -> String {
    format!("{:#}", Layers::of_position(puzzle, &card.position))
}
