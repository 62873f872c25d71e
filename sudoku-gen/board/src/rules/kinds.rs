//! The table of rules. To add one, give it an entry here and a line in the checker.

use super::statement::Statement as S;
use super::{Layout, geometry};
use crate::BoxShape;

/// All that reading, encoding and drawing know about a kind of rule.
pub struct Spec {
    /// The kind itself.
    pub kind: Kind,
    /// Its names in the text form. The first is written.
    pub names: &'static [&'static str],
    /// Its key in f-puzzles JSON, or its name under `negative`.
    pub key: &'static str,
    /// What a puzzle with it is called.
    pub family: &'static str,
    /// The cells that it takes.
    pub layout: Layout,
    /// The number that it takes.
    pub number: Number,
    /// How it is drawn.
    pub look: Look,
    /// The rule for a reader. `{side}` is the greatest digit, and `{usual}` its usual number.
    pub wording: &'static str,
    /// The groups of cells that must differ.
    pub(super) groups: fn(BoxShape, &super::Rules, &[usize]) -> Vec<Vec<usize>>,
    /// What else it demands.
    pub(super) demands: Option<fn(&mut S)>,
}

/// Whether a rule has a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Number {
    /// It has none.
    None,
    /// It must have a sum.
    Sum,
    /// It may have a sum.
    OptionalSum,
    /// It has this, unless it says otherwise.
    Usually(u32),
    /// It has half the side, rounded up, unless it says otherwise.
    UsuallyHalf,
    /// It has one to four digits.
    Digits,
}

impl Number {
    /// The number of a rule that gives none.
    pub fn usual(self, shape: BoxShape) -> u32 {
        match self {
            Self::Usually(number) => number,
            Self::UsuallyHalf => shape.side().div_ceil(2) as u32,
            _ => 0,
        }
    }
}

/// How a rule is drawn. Widths are in hundredths of a cell, and greys from 0 for black.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    /// Only its wording shows it.
    Unseen,
    /// A line from corner to corner.
    Diagonal,
    /// Its groups are shaded.
    Tint,
    /// Its two halves are shaded, and have one letter.
    Twins,
    /// A dashed outline, with the number in a corner.
    Cage,
    /// A line of this width and grey.
    Line(u8, u8),
    /// A line with a bulb at its start.
    Thermometer,
    /// A circle or a pill, with an arrow.
    Arrow,
    /// A line with a circle at each end.
    Between,
    /// A dot of this grey between its cells.
    Dot(u8),
    /// A letter between its cells.
    Letter(char),
    /// Its digits, in a circle between its cells.
    Circle,
    /// A shaded circle, or with `true` a square.
    Badge(bool),
    /// Arrowheads at its sides, which with `true` point out.
    Chevrons(bool),
    /// Its number stands outside the grid.
    Outside,
}

const BASE: Spec = Spec {
    kind: Kind::Falling,
    names: &[],
    key: "",
    family: "",
    layout: Layout::Whole,
    number: Number::None,
    look: Look::Unseen,
    wording: "",
    groups: |_, _, _| Vec::new(),
    demands: None,
};

fn own(_: BoxShape, _: &super::Rules, cells: &[usize]) -> Vec<Vec<usize>> {
    vec![geometry::distinct(cells)]
}

macro_rules! kinds {
    ($($kind:ident $names:tt $key:literal $family:literal $wording:literal { $($field:tt)* })*) => {
        /// A kind of rule.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Kind {
            $(#[doc = $wording] $kind),*
        }

        #[allow(clippy::needless_update)]
        static SPECS: &[Spec] = &[$(Spec {
            kind: Kind::$kind, names: &$names, key: $key, family: $family, wording: $wording,
            $($field)*, ..BASE
        }),*];
    };
}

// Each entry: the kind, its names, its key in f-puzzles, its family, its wording, and the rest.
kinds! {
    Falling ["falling-diagonal"] "diagonal-" "x"
    "The diagonal from the top left holds every digit." {
        look: Look::Diagonal, groups: |shape, _, _| vec![geometry::diagonal(shape, false)]
    }
    Rising ["rising-diagonal"] "diagonal+" "x"
    "The diagonal from the bottom left holds every digit." {
        look: Look::Diagonal, groups: |shape, _, _| vec![geometry::diagonal(shape, true)]
    }
    Windoku ["windoku", "hyper"] "" "windoku"
    "Each shaded window holds every digit." {
        look: Look::Tint, groups: |shape, _, _| geometry::windows(shape)
    }
    Disjoint ["disjoint-groups", "disjoint"] "disjointgroups" "disjoint"
    "Cells with the same place in their boxes differ." {
        groups: |shape, rules, _| geometry::like_places(shape, rules)
    }
    Region ["extra-region", "region"] "extraregion" "extra regions"
    "No digit repeats in a shaded region." {
        layout: Layout::Area, look: Look::Tint, groups: own
    }
    AntiKnight ["anti-knight"] "antiknight" "anti-knight"
    "Cells a knight's move apart differ." {
        groups: |shape, _, _| geometry::leaps(shape, &[(1, -2), (1, 2), (2, -1), (2, 1)])
    }
    AntiKing ["anti-king"] "antiking" "anti-king"
    "Cells that touch, even at a corner, differ." {
        groups: |shape, _, _| geometry::leaps(shape, &[(1, -1), (1, 1)])
    }
    Clone ["clone"] "clone" "clone"
    "Clones, shaded areas of one shape, hold the same digits in the same places." {
        layout: Layout::Twins, look: Look::Twins,
        demands: Some(|s| s.pairs(geometry::halves(s.cells), |a, b| a == b))
    }
    Odd ["odd"] "odd" "odd-even"
    "A grey circle holds an odd digit." {
        layout: Layout::Cell, look: Look::Badge(false), demands: Some(|s| s.each(|a| a % 2 == 1))
    }
    Even ["even"] "even" "odd-even"
    "A grey square holds an even digit." {
        layout: Layout::Cell, look: Look::Badge(true), demands: Some(|s| s.each(|a| a % 2 == 0))
    }
    Minimum ["minimum", "min"] "minimum" "min-max"
    "A cell whose arrowheads point in is less than each neighbour that they come from." {
        layout: Layout::Cell, look: Look::Chevrons(false),
        demands: Some(|s| s.pairs(s.unlike_neighbours(), |own, other| own < other))
    }
    Maximum ["maximum", "max"] "maximum" "min-max"
    "A cell whose arrowheads point out is greater than each neighbour that they point to." {
        layout: Layout::Cell, look: Look::Chevrons(true),
        demands: Some(|s| s.pairs(s.unlike_neighbours(), |own, other| own > other))
    }
    Renban ["renban"] "renban" "renban"
    "A renban, a wide pale line, holds consecutive digits in any order." {
        layout: Layout::Line, look: Look::Line(48, 220), demands: Some(|s| s.consecutive())
    }
    Thermo ["thermo", "thermometer"] "thermometer" "thermo"
    "Digits rise along a thermometer, from its bulb." {
        layout: Layout::Line, look: Look::Thermometer, groups: own,
        demands: Some(|s| s.pairs(geometry::steps(s.cells), |a, b| a < b))
    }
    Palindrome ["palindrome"] "palindrome" "palindrome"
    "A palindrome, a grey line of middle width, reads the same from either end." {
        layout: Layout::Line, look: Look::Line(22, 185),
        demands: Some(|s| s.pairs(geometry::mirrored(s.cells), |a, b| a == b))
    }
    Whisper ["whisper", "whispers", "german-whisper", "german-whispers"] "whispers" "whispers"
    "Neighbours on a whisper, a thin dark line, differ by at least {usual}." {
        layout: Layout::Line, number: Number::UsuallyHalf, look: Look::Line(9, 130),
        demands: Some(|s| s.pairs_by(geometry::steps(s.cells), |a, b, n| (a - b).abs() >= n))
    }
    Between ["between", "between-line"] "betweenline" "between"
    "The digits on a line that joins two circles lie strictly between the digits in those." {
        layout: Layout::Line, look: Look::Between, demands: Some(|s| s.between())
    }
    Arrow ["arrow"] "arrow" "arrow"
    "The digits along an arrow add up to the number in its circle or pill." {
        layout: Layout::Arrow, number: Number::Usually(1), look: Look::Arrow,
        demands: Some(|s| s.arrow())
    }
    Cage ["cage", "killer-cage"] "killercage" "killer"
    "The digits in a dashed cage differ, and add up to the number in its corner if it has one." {
        layout: Layout::Area, number: Number::OptionalSum, look: Look::Cage, groups: own,
        demands: Some(|s| s.sum())
    }
    LittleKiller ["little-killer"] "littlekillersum" "little killer"
    "A number with an arrow is the sum of the diagonal that it points along; digits may repeat." {
        layout: Layout::Diagonal, number: Number::Sum, look: Look::Outside,
        demands: Some(|s| s.sum())
    }
    Sandwich ["sandwich"] "sandwichsum" "sandwich"
    "A number beside a row or column is the sum of the digits between its 1 and its {side}." {
        layout: Layout::Lane, number: Number::Sum, look: Look::Outside,
        demands: Some(|s| s.sandwich())
    }
    Quadruple ["quadruple", "quad"] "quadruple" "quadruple"
    "The digits in a circle on a corner all appear in the four cells around it." {
        layout: Layout::Corner, number: Number::Digits, look: Look::Circle,
        demands: Some(|s| s.holds_digits())
    }
    White ["white", "white-dot", "difference"] "difference" "kropki"
    "Digits with a white dot between them differ by 1." {
        layout: Layout::Pair, number: Number::Usually(1), look: Look::Dot(255),
        demands: Some(|s| s.pairs_by(geometry::steps(s.cells), |a, b, n| (a - b).abs() == n))
    }
    Black ["black", "black-dot", "ratio"] "ratio" "kropki"
    "Of two digits with a black dot between them, one is twice the other." {
        layout: Layout::Pair, number: Number::Usually(2), look: Look::Dot(0),
        demands: Some(|s| s.pairs_by(geometry::steps(s.cells), |a, b, n| a == n * b || b == n * a))
    }
    Ten ["ten", "x"] "xv" "xv"
    "Digits with an X between them add up to 10." {
        layout: Layout::Pair, look: Look::Letter('X'),
        demands: Some(|s| s.pairs(geometry::steps(s.cells), |a, b| a + b == 10))
    }
    Five ["five", "v"] "xv" "xv"
    "Digits with a V between them add up to 5." {
        layout: Layout::Pair, look: Look::Letter('V'),
        demands: Some(|s| s.pairs(geometry::steps(s.cells), |a, b| a + b == 5))
    }
    NonConsecutive ["non-consecutive"] "nonconsecutive" "non-consecutive"
    "Digits side by side are not consecutive, unless a dot joins them." {
        demands: Some(|s| s.pairs(s.unmarked([Kind::White, Kind::Black]), |a, b| (a - b).abs() != 1))
    }
    NoRatio ["negative-ratio"] "ratio" "negative ratio"
    "Of two digits side by side neither is twice the other, unless a dot joins them." {
        demands: Some(|s| s.pairs(s.unmarked([Kind::White, Kind::Black]), |a, b| a != 2 * b && b != 2 * a))
    }
    NoXv ["negative-xv"] "xv" "negative xv"
    "Digits side by side add up to neither 5 nor 10, unless a V or an X joins them." {
        demands: Some(|s| s.pairs(s.unmarked([Kind::Ten, Kind::Five]), |a, b| a + b != 5 && a + b != 10))
    }
}

impl Kind {
    /// Every kind, in the order in which they are drawn.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        SPECS.iter().map(|spec| spec.kind)
    }

    /// Its entry in the table.
    pub fn spec(self) -> &'static Spec {
        &SPECS[self as usize]
    }

    /// Its name in the text form.
    pub fn name(self) -> &'static str {
        self.spec().names[0]
    }

    /// Whether it demands no more than that some cells differ.
    pub fn only_differs(self) -> bool {
        self.spec().demands.is_none()
    }
}
