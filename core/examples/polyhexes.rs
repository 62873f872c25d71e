//! A tiling on hexagons: fill a region with all the polyhexes of one size, each once.
//!
//! ```sh
//! cargo run --example polyhexes -- count core/examples/puzzles/parallelogram.txt
//! ```

use std::process::ExitCode;

use itertools::Itertools;
use puzzle_core::cli::questions::{ExactCoverQuestion, PuzzleFile};
use puzzle_core::exact_cover::{Problem, Symmetry};
use puzzle_core::grid::tiling::{Choice, Item, Tile, Tiling};
use puzzle_core::grid::{Freedom, Grid, Shape};
use puzzle_core::puzzle::{ExactCover, Puzzle, Read};
use puzzle_core::{Error, Result, cli, input::Source};

struct Polyhexes {
    region: Shape,
    pieces: Vec<Shape>,
    tiling: Tiling,
}

impl Read for Polyhexes {
    fn read(source: &Source) -> Result<Self> {
        let region = Shape::read_plain(Grid::Hexagons, source, source.text())?;
        // The 22 pentahexes are the last set that letters can name.
        let mut sets = (1..=5).map(|size| Grid::Hexagons.polyforms(size, Freedom::Rotations));
        let pieces = sets.find(|set| set.len() * set[0].len() == region.len());
        let pieces = pieces.ok_or_else(|| Error::new("a region has 1, 2, 9, 28 or 110 cells"))?;
        let tiles = pieces.iter().cloned().map(Tile::new).collect_vec();
        let tiling = Tiling::new(&region, &tiles)?;
        Ok(Self {
            region,
            pieces,
            tiling,
        })
    }
}

impl Puzzle for Polyhexes {
    type Choice = Choice;
    /// The piece at each place.
    type Answer = Vec<char>;

    fn decode(&self, choices: &[&Choice]) -> Vec<char> {
        let laid = || choices.iter().filter_map(|choice| choice.laid());
        let owner = |place| laid().find(|laid| laid.places.contains(&place));
        let letter = |place| owner(place).map_or('?', |laid| char::from(b'A' + laid.tile as u8));
        (0..self.region.len()).map(letter).collect()
    }

    fn check(&self, letters: &Vec<char>) -> bool {
        ('A'..).zip(&self.pieces).all(|(name, piece)| {
            let places = letters.iter().positions(|&letter| letter == name);
            let cells = places.map(|place| self.region.cells()[place]);
            let covered = Shape::new(Grid::Hexagons, cells);
            covered.canonical(Freedom::Rotations) == piece.canonical(Freedom::Rotations)
        })
    }

    fn draw(&self, letters: &Vec<char>) -> String {
        self.region.text(|place| letters[place])
    }
}

impl ExactCover for Polyhexes {
    type Item = Item;

    fn encode(&self) -> Result<Problem<Item, Choice>> {
        Ok(self.tiling.problem().clone())
    }

    fn symmetry(&self, _: &Problem<Item, Choice>) -> Result<Option<Symmetry>> {
        Ok(Some(self.tiling.symmetry().clone()))
    }
}

/// Fills a region of hexagons with all the polyhexes of one size
#[derive(clap::Parser)]
#[command(name = "polyhexes")]
struct Arguments {
    #[command(subcommand)]
    question: ExactCoverQuestion<PuzzleFile<Polyhexes>>,
}

fn main() -> ExitCode {
    cli::main(|arguments: Arguments| arguments.question.run())
}
