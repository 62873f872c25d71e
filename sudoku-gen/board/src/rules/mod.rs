//! What a puzzle adds to the rules of Sudoku, as data. Each [`Kind`] of rule is one entry of a
//! table, from which its reading, its encoding and its drawing follow.

mod geometry;
mod kinds;
mod layout;
mod statement;
mod text;
mod variant;

use itertools::Itertools;

use crate::BoxShape;

pub use geometry::{approach, neighbours, regions_of};
pub use kinds::{Kind, Look, Number, Spec};
pub use layout::Layout;
pub(crate) use statement::Statement;
pub use variant::Variant;

/// The side of the largest grid with a rule that does more than make cells differ.
pub const LARGEST_MARKED: usize = 9;
/// The most rules of one puzzle. Every dot of a 9×9 grid would be 144.
pub const MOST_RULES: usize = 1000;

/// One rule: a mark on some cells, or a rule of the whole grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// What it demands.
    pub kind: Kind,
    /// As its [`Layout`] has them.
    pub cells: Vec<usize>,
    /// A sum or the like, or a quadruple's digits.
    pub numbers: Vec<u32>,
}

impl Rule {
    /// A rule that is known to fit its kind. [`Rule::checked`] takes what a user wrote.
    pub fn new(kind: Kind, cells: impl Into<Vec<usize>>, number: Option<u32>) -> Self {
        Self {
            kind,
            cells: cells.into(),
            numbers: Vec::from_iter(number),
        }
    }

    /// The number that it has, or else that its kind usually has in such a grid.
    pub fn number(&self, shape: BoxShape) -> u32 {
        let usual = || self.kind.spec().number.usual(shape);
        self.numbers.first().copied().unwrap_or_else(usual)
    }
}

/// The rules of one puzzle. The default adds nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    /// Each cell's region, from 0. It is empty if the regions are the boxes.
    pub regions: Vec<u8>,
    /// In the order in which they were given.
    pub list: Vec<Rule>,
    /// The variants that every command is told of, so that a puzzle's line need not name them.
    pub assumed: Vec<Variant>,
}

impl Rules {
    /// Those of plain Sudoku.
    pub const NONE: Self = Self {
        regions: Vec::new(),
        list: Vec::new(),
        assumed: Vec::new(),
    };

    /// Adds the rules of the whole grid that these variants have.
    pub fn assume(&mut self, variants: &[Variant]) {
        for &kind in variants.iter().sorted().flat_map(|variant| variant.kinds()) {
            self.add(Rule::new(kind, [], None));
        }
        self.assumed = variants.to_vec();
    }

    /// Adds a rule, unless it is there.
    pub fn add(&mut self, rule: Rule) {
        if !self.list.contains(&rule) {
            self.list.push(rule);
        }
    }

    /// Whether it adds nothing.
    pub fn is_plain(&self) -> bool {
        self.regions.is_empty() && self.list.is_empty()
    }

    /// The rules of one kind.
    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Rule> + Clone {
        self.list.iter().filter(move |rule| rule.kind == kind)
    }

    /// Whether it has a rule of this kind.
    pub fn has(&self, kind: Kind) -> bool {
        self.of_kind(kind).next().is_some()
    }

    /// Its kinds of rule, each once.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        Kind::all().filter(|&kind| self.has(kind))
    }

    /// Whether it only makes cells differ, so that relabelling the digits keeps it.
    pub fn only_differ(&self) -> bool {
        self.list.iter().all(|rule| rule.kind.only_differs())
    }

    /// What such a puzzle is called: `jigsaw`, `killer`, `thermo` and so on.
    pub fn families(&self) -> Vec<&'static str> {
        let jigsaw = (!self.regions.is_empty()).then_some("jigsaw");
        let others = self.kinds().map(|kind| kind.spec().family);
        jigsaw.into_iter().chain(others).unique().collect()
    }
}
