//! One pass: from the states of up to 512 nodes to their children.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::{
    children::{Child, ChildMasks, append_by_parent, gather},
    forcing,
    lanes::{Lanes, any, transpose, union, untranspose},
    layout::Layout,
    lists::{Kind, Lists},
    number::{Number, ROUGH},
    rough,
    slate::Slate,
    tables::{by_length, grow},
};

/// Below this many options, keeping siblings together does not shorten the lists enough to pay.
const SORT_FROM: usize = 128;

/// What the caller needs to know. The less that is, the more shortcuts a pass may take.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Wanted {
    /// The solutions, in the order that listings and samples follow.
    #[default]
    Order,
    /// The solutions in any order.
    Solutions,
    /// Only how many there are.
    Number,
}

#[derive(Clone, Default)]
pub struct Pass {
    pub wanted: Wanted,
    /// By column: the nodes in which it beat the columns before it.
    leads: Vec<Lanes>,
    /// The options that lead to children, and for each the nodes that have one.
    taken: Vec<u16>,
    taking: Vec<Lanes>,
    /// Over the whole group: 1 for the options and the goals' bits that its children may need.
    options_kept: Vec<u8>,
    goals_kept: Vec<u8>,
    masks: ChildMasks,
    words: usize,
    filler: u16,
    has_large_counts: bool,
    met_large_counts: bool,
}

impl Pass {
    pub fn prepare(&mut self, layout: &Layout) {
        let (bits, options) = (64 * layout.words, layout.options.len() + 1);
        grow(&mut self.leads, bits);
        grow(&mut self.taken, options);
        grow(&mut self.taking, options);
        self.options_kept.resize(options, 0);
        self.goals_kept.resize(bits, 0);
        self.filler = layout.no_option();
    }

    pub fn begin_group(&mut self, has_large_counts: bool, words: usize) {
        self.words = words;
        Slate::with(|slate| {
            // Of these, a pass writes only the bits of goals, and never the filler.
            slate.picked[..64 * words].fill(Lanes::default());
            slate.live[usize::from(self.filler)] = Lanes::default();
        });
        self.options_kept.fill(0);
        self.goals_kept.fill(0);
        (self.has_large_counts, self.met_large_counts) = (has_large_counts, false);
    }

    /// Whether some node of the group had 8 options or more even for its best goal.
    pub fn met_large_counts(&self) -> bool {
        self.met_large_counts
    }

    /// Writes the lists for the group's children, if they are enough shorter to pay.
    pub fn narrow(&self, lists: &Lists, narrower: &mut Lists) -> bool {
        let kept: u32 = self.options_kept.iter().map(|&kept| u32::from(kept)).sum();
        let pays = 8 * kept as usize <= 7 * lists.options;
        if pays {
            narrower.narrow(lists, &self.options_kept, &self.goals_kept, self.filler);
        }
        pays
    }

    /// Appends the children of the nodes `batch` to `tree`, and returns the lanes that are
    /// solutions. The words of their states start `stride` apart.
    #[expect(
        clippy::too_many_arguments,
        reason = "they are disjoint borrows of one engine"
    )]
    pub fn run(
        &mut self,
        level: Level,
        layout: &Layout,
        lists: &Lists,
        states: &mut [u64],
        stride: usize,
        batch: Range<usize>,
        tree: &mut Vec<Child>,
    ) -> Lanes {
        let most_words = 8
            * (lists.options
                + if layout.has_loose {
                    lists.members_end()
                } else {
                    0
                });
        grow(&mut self.masks.words, most_words + 16);
        grow(&mut self.masks.tags, most_words + 16);
        let (solved, children) = Slate::with(|mut slate| {
            dispatch!(level, simd => {
                let slate = &mut slate;
                for (word, planes) in slate.planes.as_chunks_mut().0[..self.words].iter_mut().enumerate() {
                    let words = states[word * stride..].first_chunk().expect("the states have slack");
                    transpose(simd, words, planes);
                }
                let nodes = Lanes::first(batch.len()).load(simd);
                let may_force = self.wanted == Wanted::Number && forcing::pays(layout, lists);
                let (nodes, has_moved) = settle(slate, lists, nodes, may_force);
                for word in (0..self.words).filter(|_| has_moved) {
                    let planes = slate.planes[64 * word..].iter();
                    untranspose(level, planes, &mut states[word * stride..][..batch.len()]);
                }
                let may_be_rough = self.wanted != Wanted::Order && layout.need_digits == 0;
                let (branching, solved) = if layout.sweep && layout.need_digits == 0 {
                    self.choose::<_, 2>(slate, lists, nodes, true)
                } else if may_be_rough && rough::pays(lists, slate.live, nodes) {
                    self.choose::<_, ROUGH>(slate, lists, nodes, false)
                } else if layout.need_digits > 3 || (self.has_large_counts && lists.longest_column > 12) {
                    self.choose::<_, 8>(slate, lists, nodes, layout.sweep)
                } else {
                    self.choose::<_, 4>(slate, lists, nodes, layout.sweep)
                };
                let expanding = if layout.has_loose { branching | solved } else { branching };
                let mut words = 0;
                if any(expanding) {
                    words = self.gather_children(slate, lists, branching, expanding, batch.start);
                }
                (Lanes::of(solved), self.masks.expand(simd, words))
            })
        });
        let children = &self.masks.children[..children];
        if lists.options < SORT_FROM {
            tree.extend(children.iter().map(|&child| Child(child)));
        } else {
            append_by_parent(children, batch.start, tree);
        }
        solved
    }

    /// Finds each node's best goal. Returns the nodes that branch, and those that are solutions.
    #[inline(always)]
    fn choose<S: Simd, const DIGITS: usize>(
        &mut self,
        slate: &mut Slate,
        lists: &Lists,
        nodes: u64x8<S>,
        sweep: bool,
    ) -> (u64x8<S>, u64x8<S>) {
        let simd = nodes.simd;
        let none = u64x8::splat(simd, 0);
        let mut best = Number([!none; DIGITS]);
        let (mut alive, mut satisfied) = (nodes, nodes);
        let (planes, live) = (&*slate.planes, &*slate.live);
        for ((goal, members), lead) in lists.columns().zip(&mut self.leads) {
            let open = alive & !planes[usize::from(goal.bit)].load(simd);
            if matches!(goal.kind, Kind::Optional(_)) || !any(open) {
                *lead = Lanes::default();
                continue;
            }
            let mut score = Number::<S, DIGITS>::count(simd, live, members.as_chunks().0);
            if goal.digits > 0 {
                score.subtract_complement(
                    simd,
                    &planes[usize::from(goal.counter)..][..goal.digits.into()],
                );
            }
            alive &= !open | score.reaches(0);
            if goal.kind == Kind::Watched {
                *lead = Lanes::default();
                continue;
            }
            if sweep {
                let several = score.reaches(1);
                score.0 = [several; DIGITS];
            }
            let leading = open & (satisfied | score.below(&best));
            best.replace(leading, &score);
            satisfied &= !open;
            *lead = Lanes::of(leading);
        }
        let branching = alive & !satisfied;
        self.met_large_counts |= DIGITS > 3 && !sweep && any(branching & best.reaches(3));
        (branching, alive & satisfied)
    }

    /// Gathers the words of lanes that have children, and returns how many there are.
    #[inline(always)]
    fn gather_children<S: Simd>(
        &mut self,
        slate: &mut Slate,
        lists: &Lists,
        branching: u64x8<S>,
        expanding: u64x8<S>,
        first: usize,
    ) -> usize {
        let simd = branching.simd;
        let parents = u64x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + first as u64;
        let (mut undecided, mut words) = (branching, 0);
        for (index, column) in lists.columns.iter().enumerate().rev() {
            let (bit, mut picked) = (
                usize::from(column.goal.bit),
                undecided & self.leads[index].load(simd),
            );
            undecided &= !picked;
            self.goals_kept[bit] |= u8::from(any(expanding & !slate.planes[bit].load(simd)));
            let place = match column.goal.kind {
                Kind::Exact | Kind::Watched => {
                    slate.picked[bit] = Lanes::of(picked);
                    continue;
                }
                Kind::Loose(place) => place,
                Kind::Optional(place) => {
                    picked = expanding & !branching;
                    place
                }
            };
            if any(picked) {
                let start = index
                    .checked_sub(1)
                    .map_or(0, |before| lists.columns[before].end);
                for &option in &lists.members[start as usize..column.end as usize] {
                    let lanes = picked & slate.live[usize::from(option)].load(simd);
                    let tags = parents + Child::new(0, option, place).0;
                    words = gather(
                        &mut self.masks.words,
                        &mut self.masks.tags,
                        words,
                        lanes,
                        tags,
                    );
                }
            }
        }
        let mut found = 0;
        for (tests, rows) in lists.runs() {
            found = by_length!(
                tests,
                self.find_exact_children(slate, tests, rows, expanding, found)
            );
        }
        let (masks, tags) = (&mut self.masks.words[..], &mut self.masks.tags[..]);
        for (lanes, &option) in self.taking[..found].iter().zip(&self.taken) {
            let children = parents + Child::new(0, option, 0).0;
            words = gather(masks, tags, words, lanes.load(simd), children);
        }
        words
    }

    /// Adds the options that some node branches on to `taken`, from `end` on. Returns the new end.
    #[inline(always)]
    fn find_exact_children<S: Simd>(
        &mut self,
        slate: &Slate,
        tests: usize,
        rows: &[u16],
        expanding: u64x8<S>,
        mut end: usize,
    ) -> usize {
        let (picked, live, kept) = (&*slate.picked, &*slate.live, &mut self.options_kept[..]);
        let (taken, taking) = (
            &mut self.taken[..kept.len()],
            &mut self.taking[..kept.len()],
        );
        for row in rows.chunks_exact(tests + 1) {
            let live = expanding & live[usize::from(row[0])].load(expanding.simd);
            let picked = union(expanding.simd, picked, &row[1..]);
            kept[usize::from(row[0])] |= u8::from(any(live & !picked));
            (taken[end], taking[end]) = (row[0], Lanes::of(live & picked));
            end += usize::from(any(live & picked));
        }
        end
    }
}

/// Finds the live options. If it `may_force`, it first makes forced moves for as long as a quarter
/// of the nodes have any. Returns the nodes that may be alive, and whether any has moved.
#[inline(always)]
fn settle<S: Simd>(
    slate: &mut Slate,
    lists: &Lists,
    all: u64x8<S>,
    may_force: bool,
) -> (u64x8<S>, bool) {
    let (mut nodes, mut has_moved) = (all, false);
    loop {
        for (tests, rows) in lists.runs() {
            by_length!(tests, find_live(all.simd, slate, tests, rows));
        }
        if !may_force {
            return (nodes, false);
        }
        let moving;
        (nodes, moving) = forcing::find(lists, slate, nodes);
        if 4 * Lanes::of(moving).count() <= Lanes::of(all).count() {
            return (nodes, has_moved);
        }
        forcing::take(lists, slate, moving);
        has_moved = true;
    }
}

#[inline(always)]
fn find_live<S: Simd>(simd: S, slate: &mut Slate, tests: usize, rows: &[u16]) {
    let (planes, live) = (&*slate.planes, &mut *slate.live);
    for row in rows.chunks_exact(tests + 1) {
        live[usize::from(row[0])] = Lanes::of(!union(simd, planes, &row[1..]));
    }
}
