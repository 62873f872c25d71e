//! The patterns that a chain may use once singles give out. Both are one argument: n groups whose
//! marks all lie in n other groups leave no room for the rest of those. With n = 1 it is a locked
//! candidate, and with n = 2 a naked pair, a hidden pair or an X-wing.

use itertools::Itertools;

use super::trace::{Cause, Literal, Trace};
use super::{Graph, Lists};

/// The groups that a pattern starts from, and those that cover them.
type Cover = ([u16; 2], [u16; 2]);

/// Adds what the simplest patterns that the trace has opened rule out, and gives `None` at a
/// contradiction. `left` starts with the number of marks that each group has left.
pub(super) fn extend(graph: &Graph, left: &[(u16, u16)], trace: &mut Trace) -> Option<()> {
    let view = View { graph, left, trace };
    let mut found = view.narrowed().flat_map(|g| view.locks(g)).collect_vec();
    if found.is_empty() {
        view.narrowed().for_each(|g| view.pairs(g, &mut found));
    }
    let findings = found.iter().map(|cover| {
        let bases = cover.0.iter().dedup().flat_map(|&base| &graph.groups[base]);
        let premises = bases.copied().filter(|&mark| !view.is_live(mark));
        (premises.collect_vec(), view.victims(*cover).collect_vec())
    });
    for (premises, mut victims) in findings.collect_vec() {
        victims.retain(|&victim| !trace.has(Literal::new(victim, false)));
        if victims.is_empty() {
            continue;
        }
        let lists = trace.premises.get_or_insert_with(Lists::new);
        let cause = Cause::Pattern(lists.len());
        lists.push(premises);
        for victim in victims {
            trace.add(Literal::new(victim, false), cause)?;
        }
    }
    Some(())
}

struct View<'a> {
    graph: &'a Graph,
    left: &'a [(u16, u16)],
    trace: &'a Trace,
}

impl View<'_> {
    fn count(&self, group: u16) -> u16 {
        self.left[usize::from(group)].0
    }

    fn is_live(&self, mark: u16) -> bool {
        !self.trace.has(Literal::new(mark, false))
    }

    fn live(&self, group: u16) -> impl Iterator<Item = u16> + Clone {
        let marks = self.graph.groups[group].iter().copied();
        marks.filter(|&mark| self.is_live(mark))
    }

    /// The groups that have lost marks, and are not yet settled.
    fn narrowed(&self) -> impl Iterator<Item = u16> {
        let groups = &self.graph.groups;
        (0..groups.len())
            .filter(|&group| (2..groups[group].len()).contains(&self.count(group).into()))
    }

    fn groups_of(&self, mark: u16, but: u16) -> impl Iterator<Item = u16> {
        let groups = self.graph.groups_of[mark].iter().copied();
        groups.filter(move |&group| group != but)
    }

    fn is_in(&self, mark: u16, group: u16) -> bool {
        self.graph.groups_of[mark].contains(&group)
    }

    fn victims(&self, (bases, covers): Cover) -> impl Iterator<Item = u16> {
        let covered = covers
            .into_iter()
            .dedup()
            .flat_map(|cover| self.live(cover));
        covered.filter(move |&mark| !self.is_in(mark, bases[0]) && !self.is_in(mark, bases[1]))
    }

    fn locks(&self, base: u16) -> impl Iterator<Item = Cover> {
        let first = self.live(base).take(1);
        first
            .flat_map(move |mark| self.groups_of(mark, base))
            .filter(move |&cover| self.count(cover) > self.count(base))
            .filter(move |&cover| self.live(base).all(|mark| self.is_in(mark, cover)))
            .map(move |cover| ([base; 2], [cover; 2]))
    }

    /// Finds a second group of two, `c` and `d`, each of which shares a group with one of `a` and `b`.
    fn pairs(&self, base: u16, found: &mut Vec<Cover>) {
        let Some([a, b]) = self.live(base).collect_array() else {
            return;
        };
        for cover in self.groups_of(a, base) {
            for c in self.live(cover).filter(|&c| c != a && c != b) {
                for second in self.groups_of(c, cover).filter(|&g| self.count(g) == 2) {
                    let d = self.left[usize::from(second)].1 ^ c;
                    let others = self.groups_of(b, base);
                    let others = others.filter(|&other| d != a && d != b && self.is_in(d, other));
                    let covers = others.map(|other| ([base, second], [cover, other]));
                    found.extend(covers.filter(|&cover| self.victims(cover).next().is_some()));
                }
            }
        }
    }
}
