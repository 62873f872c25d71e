//! What is asked of a puzzle, and the requests that can be refused without a search.

use std::ops::RangeInclusive;

use puzzle_core::{Error, Result};
use sudoku_board::rules::Kind;
use sudoku_board::{BoxShape, Variant};
use sudoku_rating::{Difficulty, Ladder, Rating, Reach, Technique};

use super::symmetry::can_total;
use super::{Pattern, Symmetry, cages};

/// Above this side, proving that no clue can go takes too long.
const LARGEST_MINIMAL_SIDE: usize = 20;
/// As many as newspapers give in an easy 9×9 puzzle.
const EASY_CLUES: RangeInclusive<usize> = 32..=38;

/// The kind of puzzle to make. It starts as a minimal puzzle of any pattern and rating.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// The shape of the boxes.
    pub shape: BoxShape,
    /// The symmetry of the clues' places.
    pub symmetry: Symmetry,
    /// The exact number of clues. Without it, clues go until no orbit of the symmetry can.
    pub clues: Option<usize>,
    /// Makes `clues` the least of a range that ends here.
    pub most_clues: Option<usize>,
    /// The cells that hold the clues. It takes the place of `symmetry` and `clues`.
    pub pattern: Option<Pattern>,
    /// No single clue can go, whatever the symmetry and the number of clues.
    pub strictly_minimal: bool,
    /// The ratings that will do.
    pub ratings: RangeInclusive<Rating>,
    /// The technique of the hardest step.
    pub technique: Option<Technique>,
    /// The further rules. A killer has no clues unless some are asked for.
    pub variants: Vec<Variant>,
    /// A letter for each cell's region, if every jigsaw is to have the same.
    pub regions: Option<String>,
}

impl Request {
    /// A minimal puzzle with these boxes.
    pub fn new(shape: BoxShape) -> Self {
        Self {
            shape,
            symmetry: Symmetry::None,
            clues: None,
            strictly_minimal: false,
            ratings: Rating::MIN..=Rating::MAX,
            most_clues: None,
            pattern: None,
            technique: None,
            variants: Vec::new(),
            regions: None,
        }
    }

    /// The numbers of clues that will do, if not all will.
    pub(super) fn clue_range(&self) -> Option<RangeInclusive<usize>> {
        let is_open = self.clues.is_none() && self.pattern.is_none() && !self.strictly_minimal;
        let is_easy = self.ratings == Difficulty::Easy.ratings() && self.technique.is_none();
        if is_open && is_easy && self.shape == BoxShape::CLASSIC && self.is_plain() {
            return Some(EASY_CLUES);
        }
        let least = self
            .clues
            .or((self.is_killer() || self.most_clues.is_some()).then_some(0));
        let least = least.filter(|_| self.pattern.is_none())?;
        Some(least..=self.most_clues.unwrap_or(least))
    }

    fn is_plain(&self) -> bool {
        self.variants.is_empty() && self.regions.is_none()
    }

    pub(super) fn is_killer(&self) -> bool {
        self.variants.contains(&Variant::Killer)
    }

    pub(super) fn ladder(&self) -> Ladder {
        if self.is_killer() {
            Ladder::Killer
        } else {
            Ladder::Plain
        }
    }

    pub(super) fn cage_sizes(&self) -> &'static [usize] {
        match (self.top().difficulty(), self.floor().difficulty()) {
            (Difficulty::Easy, _) => cages::SMALL,
            (_, Difficulty::Easy | Difficulty::Medium) => cages::USUAL,
            _ => cages::LARGE,
        }
    }

    /// The kinds of mark of which it keeps only those that it needs.
    pub(super) fn spare_marks(&self) -> Vec<Kind> {
        let is_fixed = |kind: &Kind| {
            let mut negatives = self.variants.iter().filter(|it| !it.kinds().is_empty());
            *kind == Kind::Cage || negatives.any(|it| it.marks().contains(kind))
        };
        let all = self.variants.iter().flat_map(|variant| variant.marks());
        all.copied().filter(|kind| !is_fixed(kind)).collect()
    }

    /// A variant of it that no technique knows, so that it has no rating.
    pub fn unrated_variant(&self) -> Option<Variant> {
        let is_rated = |kind: &Kind| kind.only_differs() || *kind == Kind::Cage;
        let mut variants = self.variants.iter().copied();
        variants.find(|it| !it.kinds().iter().chain(it.marks()).all(is_rated))
    }

    /// A variant of it whose marks go where the digits allow, and so have no symmetry.
    pub fn asymmetric_variant(&self) -> Option<Variant> {
        let mut variants = self.variants.iter().copied();
        variants.find(|it| !it.marks().is_empty() && *it != Variant::Killer)
    }

    /// The least rating that will do.
    pub(super) fn floor(&self) -> Rating {
        let of_technique = self
            .technique
            .map_or(Rating::MIN, |it| it.rating(self.ladder()));
        of_technique.max(*self.ratings.start())
    }

    /// The rating of the hardest technique that may be used.
    fn top(&self) -> Rating {
        let of_technique = self
            .technique
            .map_or(Rating::MAX, |it| it.top(self.ladder()));
        of_technique.min(*self.ratings.end())
    }

    /// The rating that no removal may take the puzzle past, unless the puzzle has to be minimal.
    /// Minimal variants, and puzzles larger than 9×9, are hardly ever easy, so those are excused.
    pub(super) fn ceiling(&self) -> Option<(Rating, Reach)> {
        let is_excused = self.clue_range().is_some()
            || self.clues.is_some()
            || self.shape.side() > 9
            || !self.variants.is_empty();
        let reach = || {
            Reach::new(
                self.ladder(),
                self.top(),
                *self.ratings.end(),
                self.technique,
            )
        };
        (is_excused && !self.strictly_minimal && self.top() < Rating::MAX)
            .then(|| (self.top(), reach()))
    }

    pub(super) fn check(&self) -> Result<()> {
        let side = self.shape.side();
        let refuse = |cause: String, help: &str| Err(Error::new(cause).with_help(help));
        if self.ratings.is_empty() {
            return refuse(
                "the range of ratings is empty".into(),
                "give the lower rating first",
            );
        }
        let (is_plain, ladder) = (self.is_plain(), self.ladder());
        let is_graded = self.technique.is_some() || self.ratings != (Rating::MIN..=Rating::MAX);
        if let Some(variant) = self.unrated_variant().filter(|_| is_graded) {
            let cause = format!("no technique here knows {variant}, so its puzzles have no rating");
            return refuse(cause, "ask for a number of clues instead");
        } else if let Some(variant) = self
            .asymmetric_variant()
            .filter(|_| self.symmetry != Symmetry::None)
        {
            let cause = format!("the marks of {variant} are not laid symmetrically");
            return refuse(cause, "leave out --symmetry");
        }
        if let Some(technique) = self.technique {
            let (name, rating) = (technique.name(), technique.rating(ladder));
            if !technique.is_on(ladder) {
                return match ladder {
                    Ladder::Plain => refuse(
                        format!("{name} is a technique for killers"),
                        "give --variant killer",
                    ),
                    Ladder::Killer => refuse(
                        format!("{name} is not used for killers"),
                        "ask for a rating instead",
                    ),
                };
            }
            if rating > *self.ratings.end() {
                return refuse(
                    format!("{name} is rated {rating} or more"),
                    "ask for the technique alone",
                );
            }
            if technique.highest(ladder) < *self.ratings.start() {
                let cause = format!("{name} is rated less than {}", self.ratings.start());
                return refuse(cause, "ask for the technique alone");
            }
            let forbids_swaps = [Variant::Killer, Variant::AntiKnight, Variant::AntiKing]
                .iter()
                .any(|it| self.variants.contains(it));
            if technique.rests_on_uniqueness() && forbids_swaps {
                let cause =
                    format!("{name} is not used for killer, anti-knight or anti-king puzzles");
                return refuse(cause, "ask for a rating instead");
            }
            if name == "common peer" && is_plain {
                return refuse(
                    format!("{name} is a technique for variants"),
                    "give --variant",
                );
            }
        }
        if side == 4 && is_plain && self.floor().difficulty() > Difficulty::Easy {
            return refuse(
                "every 4×4 puzzle is easy".into(),
                "ask for easy ones, or for larger boxes",
            );
        }
        let is_minimal = self.strictly_minimal
            || (self.clues.is_none() && self.pattern.is_none() && self.ceiling().is_none());
        if side > LARGEST_MINIMAL_SIDE && is_minimal {
            let help = format!(
                "give --clues {} or more, or --difficulty easy",
                side * side / 2 + side
            );
            return refuse(
                format!("a minimal {side}×{side} puzzle is out of reach"),
                &help,
            );
        }
        let range = match &self.pattern {
            Some(pattern) if pattern.shape != self.shape => {
                return refuse(
                    "the pattern is for other boxes".into(),
                    "read it with these",
                );
            }
            Some(pattern) => {
                if let Some(lines) = pattern.twin_lines().filter(|_| is_plain) {
                    let cause = format!(
                        "no puzzle with this pattern has one solution: {lines} could be swapped"
                    );
                    return refuse(cause, "put a clue in one of them");
                }
                Some(pattern.cells.len()..=pattern.cells.len())
            }
            None => self.clue_range(),
        };
        let Some((least, most)) = range.map(RangeInclusive::into_inner) else {
            return Ok(());
        };
        if least > most {
            return refuse(
                "the range of clues is empty".into(),
                "give the lower number first",
            );
        }
        let clues = if least == most {
            least.to_string()
        } else {
            format!("{least} to {most}")
        };
        let fewest = match (
            self.is_killer() || self.unrated_variant().is_some(),
            is_plain,
        ) {
            (true, _) => 0,
            (false, false) => side - 1,
            (false, true) => fewest_clues(self.shape),
        };
        let cells = self.shape.cells();
        if most < fewest || most > cells {
            let cause = format!("no {side}×{side} puzzle with {clues} clues has one solution");
            return refuse(
                cause,
                &format!("it takes at least {fewest}, and there are {cells} cells"),
            );
        }
        let orbits = self.symmetry.orbits(side);
        let fits = |&total: &usize| can_total(orbits.iter().map(Vec::len), total);
        let next = (least..=cells).find(fits).unwrap_or(cells);
        if next > most && self.pattern.is_none() {
            let cause = format!("no pattern of {clues} clues has this symmetry");
            return refuse(cause, &format!("the next number that does is {next}"));
        }
        Ok(())
    }
}

/// A lower bound on the clues of a puzzle with one solution: the proved least where there is one
/// (for 9×9, by McGuire, Tugemann and Civario), or else all the digits but one.
fn fewest_clues(shape: BoxShape) -> usize {
    match shape.side() {
        4 => 4,
        6 => 8,
        9 => 17,
        side => side - 1,
    }
}
