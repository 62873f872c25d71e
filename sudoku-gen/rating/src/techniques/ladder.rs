//! The techniques, easiest first. Their ratings follow the scale of Nicolas Juillerat's Sudoku
//! Explainer, in tenths. It has no killers, which have a ladder of their own.

use std::sync::LazyLock;

use super::{
    Deduction, Pattern, Technique, aligned, cages, chains, dynamic, innies, links, locked,
    multiple, nishio, singles, subsets, uniqueness, wings,
};
use crate::implications::Strength;
use crate::pencil::{Mark, Pencil};

type Finder = fn(&Pencil, Technique) -> Option<Deduction>;

/// A rating, a name, a reason and a finder, which may rate a use higher for its length or form.
type Rung = (u8, &'static str, &'static str, Finder);

#[rustfmt::skip]
const PLAIN: &[Rung] = &[
    (10, "last digit", singles::WHY_LAST, singles::last_digit),
    (12, "hidden single", singles::WHY_HIDDEN, singles::hidden_in_box),
    (15, "hidden single", singles::WHY_HIDDEN, singles::hidden_in_line),
    (17, "direct pointing", locked::WHY_DIRECT, locked::direct_pointing),
    (19, "direct claiming", locked::WHY_DIRECT, locked::direct_claiming),
    (20, "direct hidden pair", subsets::WHY_DIRECT, |p, t| subsets::direct_hidden(p, t, 2)),
    (23, "naked single", singles::WHY_NAKED, singles::naked),
    (25, "direct hidden triple", subsets::WHY_DIRECT, |p, t| subsets::direct_hidden(p, t, 3)),
    (26, "pointing", locked::WHY, locked::pointing),
    (28, "claiming", locked::WHY, locked::claiming),
    (29, "common peer", locked::WHY_COMMON_PEER, locked::common_peer),
    (30, "naked pair", subsets::WHY_NAKED, |p, t| subsets::naked(p, t, 2)),
    (32, "X-wing", subsets::WHY_FISH, |p, t| subsets::fish(p, t, 2)),
    (34, "hidden pair", subsets::WHY_HIDDEN, |p, t| subsets::hidden(p, t, 2)),
    (36, "naked triple", subsets::WHY_NAKED, |p, t| subsets::naked(p, t, 3)),
    (38, "swordfish", subsets::WHY_FISH, |p, t| subsets::fish(p, t, 3)),
    (40, "hidden triple", subsets::WHY_HIDDEN, |p, t| subsets::hidden(p, t, 3)),
    (40, "skyscraper", links::WHY, links::skyscraper),
    (41, "turbot fish", links::WHY, |p, t| links::plain(p, t, 2)),
    (42, "XY-wing", wings::WHY, |p, t| wings::wing(p, t, 2, 2)),
    (43, "grouped turbot fish", links::WHY, |p, t| links::grouped(p, t, 2)),
    (44, "XYZ-wing", wings::WHY, |p, t| wings::wing(p, t, 2, 3)),
    (45, "unique rectangle", uniqueness::WHY_LOOP, |p, t| uniqueness::unique_loop(p, t, 4)),
    (46, "unique loop", uniqueness::WHY_LOOP, |p, t| uniqueness::unique_loop(p, t, 6)),
    (47, "unique loop", uniqueness::WHY_LOOP, |p, t| uniqueness::unique_loop(p, t, 8)),
    (50, "naked quad", subsets::WHY_NAKED, |p, t| subsets::naked(p, t, 4)),
    (50, "unique loop", uniqueness::WHY_LOOP, |p, t| uniqueness::unique_loop(p, t, 10)),
    (52, "jellyfish", subsets::WHY_FISH, |p, t| subsets::fish(p, t, 4)),
    (54, "hidden quad", subsets::WHY_HIDDEN, |p, t| subsets::hidden(p, t, 4)),
    (54, "three strong links", links::WHY, |p, t| links::plain(p, t, 3)),
    (55, "WXYZ-wing", wings::WHY, |p, t| wings::wing(p, t, 3, 4)),
    (56, "bivalue universal grave", uniqueness::WHY_GRAVE, uniqueness::grave),
    (57, "three grouped links", links::WHY, |p, t| links::grouped(p, t, 3)),
    (59, "four strong links", links::WHY, |p, t| links::plain(p, t, 4)),
    (61, "four grouped links", links::WHY, |p, t| links::grouped(p, t, 4)),
    (62, "aligned pair exclusion", aligned::WHY, |p, t| aligned::exclusion(p, t, 2)),
    (63, "VWXYZ-wing", wings::WHY, |p, t| wings::wing(p, t, 4, 5)),
    (65, "X-chain", chains::WHY, chains::of_one_digit),
    (65, "XY-chain", chains::WHY, chains::of_bivalue_cells),
    (66, "UVWXYZ-wing", wings::WHY, |p, t| wings::wing(p, t, 5, 6)),
    (70, "alternating chain", chains::WHY, chains::of_any_links),
    (75, "TUVWXYZ-wing", wings::WHY, |p, t| wings::wing(p, t, 6, 7)),
    (75, "aligned triplet exclusion", aligned::WHY, |p, t| aligned::exclusion(p, t, 3)),
    (75, "nishio", nishio::WHY, nishio::find),
    (80, "multiple forcing chains", multiple::WHY, multiple::find),
    (85, "dynamic forcing chains", dynamic::WHY, |p, t| dynamic::find(p, t, Strength::Dynamic)),
    (90, "dynamic forcing chains plus", dynamic::WHY, |p, t| dynamic::find(p, t, Strength::Plus)),
];

/// A killer is pencilled in from the start, so what needs pencil marks is no harder for that. Its
/// ladder goes on with the plain one's rungs from [`SHARED`].
#[rustfmt::skip]
const KILLER: &[Rung] = &[
    (10, "last digit", singles::WHY_LAST, singles::last_digit),
    (11, "cage remainder", cages::WHY_LAST, cages::last_cell),
    (12, "hidden single", singles::WHY_HIDDEN, singles::hidden_in_box),
    (13, "hidden single", singles::WHY_HIDDEN, singles::hidden_in_line),
    (13, "naked single", singles::WHY_NAKED, singles::naked),
    (13, "sole combination", cages::WHY_SOLE, cages::sole),
    (14, "locked cage", cages::WHY_LOCKED, cages::locked),
    (14, "rule of 45", innies::WHY, |p, t| innies::single(p, t, 1)),
    (15, "cage combinations", cages::WHY_COMBINATIONS, |p, t| cages::combinations(p, t, 3)),
    (17, "rule of 45", innies::WHY, |p, t| innies::single(p, t, 3)),
    (18, "naked pair", subsets::WHY_NAKED, |p, t| subsets::naked(p, t, 2)),
    (19, "pointing", locked::WHY, locked::pointing),
    (20, "claiming", locked::WHY, locked::claiming),
    (21, "cage combinations", cages::WHY_COMBINATIONS, |p, t| cages::combinations(p, t, 9)),
    (22, "cage pointing", cages::WHY_POINTING, cages::pointing),
    (23, "innies and outies", innies::WHY, |p, t| innies::several(p, t, 2)),
    (24, "hidden pair", subsets::WHY_HIDDEN, |p, t| subsets::hidden(p, t, 2)),
    (25, "rule of 45", innies::WHY, |p, t| innies::single(p, t, usize::MAX)),
    (26, "naked triple", subsets::WHY_NAKED, |p, t| subsets::naked(p, t, 3)),
    (28, "cage claiming", cages::WHY_CLAIMING, cages::claiming),
    (29, "common peer", locked::WHY_COMMON_PEER, locked::common_peer),
    (30, "conflicting combination", cages::WHY_CONFLICT, cages::conflict),
    (32, "X-wing", subsets::WHY_FISH, |p, t| subsets::fish(p, t, 2)),
    (35, "innies and outies", innies::WHY, |p, t| innies::several(p, t, 3)),
    (45, "innies and outies", innies::WHY, |p, t| innies::several(p, t, 4)),
];
const SHARED: u8 = 38;

/// The techniques for one kind of puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ladder {
    /// For any puzzle without cages.
    Plain,
    /// For killers.
    Killer,
}

/// The least rating of Explainer's nested chains, which come after the last rung.
pub(crate) const BEYOND: u8 = 95;
/// What stands for the technique of a puzzle that the ladder cannot finish.
pub(crate) const TRIAL: &str = "trial and error";

impl Ladder {
    fn all(self) -> &'static [Rung] {
        static WHOLE: LazyLock<Vec<Rung>> = LazyLock::new(|| {
            let mut rungs = KILLER.to_vec();
            rungs.extend(PLAIN.iter().filter(|rung| rung.0 >= SHARED));
            rungs.sort_by_key(|rung| rung.0);
            rungs
        });
        match self {
            Self::Plain => PLAIN,
            Self::Killer => &WHOLE,
        }
    }

    /// Each rung's rating and name.
    pub(crate) fn rungs(
        self,
    ) -> impl DoubleEndedIterator<Item = (u8, &'static str)> + ExactSizeIterator {
        self.all().iter().map(|&(tenths, name, ..)| (tenths, name))
    }

    /// The rating of a naked single, which is the hardest single.
    pub(crate) fn singles(self) -> u8 {
        match self {
            Self::Plain => 23,
            Self::Killer => 13,
        }
    }
}

/// A use of the lowest rung that has one, among the first `height`. It adds up the work: a rung
/// costs about twice as much for each point of its rating.
pub(crate) fn easiest(pencil: &Pencil, height: usize, work: &mut u64) -> Option<Deduction> {
    let mut rungs = pencil.houses.ladder.all().iter().take(height);
    rungs.find_map(|&(tenths, name, why, find)| {
        *work += (pencil.values.len() as u64) << (tenths / 10) >> 8;
        find(pencil, Technique(tenths, name, why))
    })
}

/// Fills the open cell with the fewest candidates from the solution.
pub(crate) fn trial(pencil: &Pencil, solution: &[u8]) -> Deduction {
    let open = pencil.cells_with(|count| count > 0);
    let cell = open.min_by_key(|&cell| pencil.digits(cell).count_ones());
    let cell = cell.expect("an open cell keeps the solution's digit");
    let digit = usize::from(solution[cell]) - 1;
    let why = "no technique applies, so the digit for {cells} is taken from the solution";
    let pattern = Pattern::set(pencil.digits(cell), [cell], []);
    Technique(BEYOND, TRIAL, why).deduces(Some(Mark { cell, digit }), Vec::new(), pattern)
}
