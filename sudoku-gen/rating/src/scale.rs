//! Ratings, the names of the techniques, and the five difficulties.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize, Serializer};

use super::techniques::ladder::{self, Ladder};

/// How hard a step is, from 1.0 to 11.9. A puzzle is as hard as its hardest step.
///
/// ```
/// use sudoku_rating::{Difficulty, Rating};
///
/// assert_eq!("3.2".parse::<Rating>().unwrap().difficulty(), Difficulty::Hard);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(super) u8);

impl Rating {
    /// Filling the last cell of a house.
    pub const MIN: Self = Self(10);
    /// The techniques up to this are all quick to try.
    pub const WITHOUT_CHAINS: Self = Self(54);
    /// The top of the scale. A range that ends here includes the puzzles that no technique finishes.
    pub const MAX: Self = Self(119);

    /// The rating as a number.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    /// How many tenths it lies outside a range.
    pub fn distance(self, range: &RangeInclusive<Self>) -> usize {
        let (low, high) = (range.start().0, range.end().0);
        (low.saturating_sub(self.0) + self.0.saturating_sub(high)).into()
    }

    /// The rating a tenth lower, if there is one.
    pub fn just_below(self) -> Option<Self> {
        (self > Self::MIN).then(|| Self(self.0 - 1))
    }

    /// Whether the techniques up to this rating hold even of a puzzle with several solutions.
    pub fn assumes_nothing(self) -> bool {
        self.difficulty() < Difficulty::Expert
    }

    /// The difficulty that this rating falls in.
    pub fn difficulty(self) -> Difficulty {
        use Difficulty::{Easy, Expert, Extreme, Hard, Medium};
        let mut below_extreme = [Easy, Medium, Hard, Expert].into_iter();
        below_extreme
            .find(|level| level.ratings().contains(&self))
            .unwrap_or(Extreme)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

impl FromStr for Rating {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let tenths = text
            .trim()
            .parse()
            .map(|rating: f64| (rating * 10.0).round());
        let rating = tenths.ok().map(|tenths| Self(tenths as u8));
        rating
            .filter(|rating| (Self::MIN..=Self::MAX).contains(rating))
            .ok_or_else(|| format!("a rating is a number from {} to {}", Self::MIN, Self::MAX))
    }
}

impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.to_f64())
    }
}

/// A technique, by the name that [`Rated`](super::Rated) gives it. Case, spaces and hyphens don't
/// matter in reading one.
///
/// ```
/// let technique: sudoku_rating::Technique = "x wing".parse().unwrap();
/// assert_eq!(technique.name(), "X-wing");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Technique(&'static str);

impl Technique {
    /// Its name.
    pub fn name(self) -> &'static str {
        self.0
    }

    /// Whether it is one of a ladder's.
    pub fn is_on(self, ladder: Ladder) -> bool {
        self.0 == ladder::TRIAL || ladder.rungs().any(|(_, name)| name == self.0)
    }

    /// The least rating of a use of it.
    pub fn rating(self, ladder: Ladder) -> Rating {
        let rung = ladder.rungs().find(|&(_, name)| name == self.0);
        Rating(rung.map_or(ladder::BEYOND, |(tenths, _)| tenths))
    }

    /// The rating of the last rung that has its name.
    pub fn top(self, ladder: Ladder) -> Rating {
        let rung = ladder.rungs().rfind(|&(_, name)| name == self.0);
        rung.map_or(Rating::MAX, |(tenths, _)| Rating(tenths))
    }

    /// The highest rating of a use of it, or a little more. Only harder ones rise with their form.
    pub fn highest(self, ladder: Ladder) -> Rating {
        match self.top(ladder) {
            top @ Rating(..40) => top,
            Rating(..45) => Rating(44),
            _ => Rating::MAX,
        }
    }

    /// Whether it holds only of a puzzle with one solution.
    pub fn rests_on_uniqueness(self) -> bool {
        self.0.starts_with("unique") || self.0.ends_with("grave")
    }
}

impl FromStr for Technique {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let letters = |name: &str| name.replace([' ', '-', '_'], "").to_lowercase();
        let names = || {
            let rungs = Ladder::Plain.rungs().chain(Ladder::Killer.rungs());
            rungs.map(|(_, name)| name).chain([ladder::TRIAL])
        };
        let found = names().find(|name| letters(name) == letters(text));
        found
            .map(Self)
            .ok_or_else(|| format!("the techniques are: {}", names().unique().join(", ")))
    }
}

/// A named range of ratings.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    /// Up to 1.5: hidden singles.
    Easy,
    /// 1.6 to 2.5: naked singles, and what else needs no pencil marks.
    Medium,
    /// 2.6 to 4.4: locked candidates, subsets, fish and small wings.
    Hard,
    /// 4.5 to 8.4: uniqueness, large wings, chains and multiple forcing chains.
    Expert,
    /// 8.5 and above: the longest of those, dynamic forcing chains, and what is beyond them.
    Extreme,
}

impl Difficulty {
    /// The ratings that have this difficulty.
    pub fn ratings(self) -> RangeInclusive<Rating> {
        match self {
            Self::Easy => Rating::MIN..=Rating(15),
            Self::Medium => Rating(16)..=Rating(25),
            Self::Hard => Rating(26)..=Rating(44),
            Self::Expert => Rating(45)..=Rating(84),
            Self::Extreme => Rating(85)..=Rating::MAX,
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Extreme => "extreme",
        })
    }
}
