//! Alternating chains. Suppose that a mark is false: a strong link makes the next true, a weak link
//! makes the one after it false, and so on. So the first mark or any true one holds, and a mark that
//! conflicts with both can go. A breadth-first search from each mark finds the shortest such chain.
//!
//! If its ends are rivals it is a *loop*, and the same holds of each of its weak links.

use itertools::Itertools;

use super::{Deduction, Pattern, Technique};
use crate::implications::{Graph, Lists, length_tenths};
use crate::pencil::Pencil;

/// The tenths by which an open chain is harder than a loop. Explainer rates an open chain of
/// bivalue cells as it does one of any links.
const OPEN_ON_ONE_DIGIT: usize = 1;
const OPEN_ON_BIVALUE_CELLS: usize = 5;

pub(super) fn of_one_digit(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    let graph = Graph::new(pencil, false);
    Links::new(&graph, false).easiest(technique, OPEN_ON_ONE_DIGIT)
}

/// It gives way to an easier chain of any links.
pub(super) fn of_bivalue_cells(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    let graph = Graph::new(pencil, true);
    let found = Links::new(&graph, true).easiest(technique, OPEN_ON_BIVALUE_CELLS)?;
    let any = Links::new(&graph, false).easiest(technique.harder_by(OPEN_ON_BIVALUE_CELLS), 0);
    any.is_none_or(|any| found.tenths <= any.tenths)
        .then_some(found)
}

pub(super) fn of_any_links(pencil: &Pencil, technique: Technique) -> Option<Deduction> {
    Links::new(&Graph::new(pencil, true), false).easiest(technique, 0)
}

/// For each mark, the marks that are true if it is false, and false if it is true.
struct Links<'a> {
    graph: &'a Graph,
    strong: Lists,
    weak: Lists,
}

/// The easiest chain so far, and the tenths that its length and form add.
struct Best {
    chain: Vec<u16>,
    tenths: usize,
}

impl<'a> Links<'a> {
    /// With `is_bivalue`, strong links lie within cells and weak links between them.
    fn new(graph: &'a Graph, is_bivalue: bool) -> Self {
        let (mut strong, mut weak) = (Lists::new(), Lists::new());
        for mark in 0..graph.len() {
            let is_within = |other: u16| graph.mark(other).cell == graph.mark(mark).cell;
            let groups = graph.groups_of[mark].iter();
            let others = groups.filter_map(|&group| match graph.groups[group] {
                [a, b] => Some(a ^ b ^ mark),
                _ => None,
            });
            strong.push(others.filter(|&other| !is_bivalue || is_within(other)));
            let rivals = graph.rivals[mark].iter().copied();
            weak.push(rivals.filter(|&rival| !is_bivalue || !is_within(rival)));
        }
        Self {
            graph,
            strong,
            weak,
        }
    }

    fn easiest(&self, technique: Technique, if_open: usize) -> Option<Deduction> {
        let mut best = None;
        for start in (0..self.graph.len()).filter(|&start| !self.strong[start].is_empty()) {
            self.search(start, if_open, &mut best);
        }
        let Best { chain, tenths } = best?;
        let ends = (chain[0], chain[chain.len() - 1]);
        let is_loop = self.weak[ends.0].contains(&ends.1);
        let inner = chain[1..].iter().copied().tuples().filter(|_| is_loop);
        let victims = inner.chain([ends]).flat_map(|(a, b)| {
            let rivals = self.weak[a].iter();
            rivals.filter(move |victim| self.weak[b].contains(victim))
        });
        let removed = victims.map(|&victim| self.graph.mark(victim));
        let groups = chain.iter().map(|&mark| vec![self.graph.mark(mark)]);
        let technique = technique.because(if is_loop { WHY_LOOP } else { WHY });
        (technique.harder_by(tenths)).removes(removed.sorted().dedup().collect(), || {
            Pattern::Chain(groups.collect())
        })
    }

    /// Improves on `best` with a chain from `start` that has a victim, if it can.
    fn search(&self, start: u16, if_open: usize, best: &mut Option<Best>) {
        let marks = usize::from(self.graph.len());
        let mut is_end = vec![false; marks];
        for &victim in &self.weak[start] {
            for &end in &self.weak[victim] {
                is_end[usize::from(end)] = true;
            }
        }
        // What made each mark false, and what made it true.
        let mut causes = vec![[None; 2]; marks];
        causes[usize::from(start)][0] = Some(start);
        let beats = |best: &Option<Best>, tenths, length| {
            let score = |best: &Best| (best.tenths, best.chain.len());
            best.as_ref()
                .is_none_or(|best| (tenths, length) < score(best))
        };
        let (mut queue, mut next, mut length) = (vec![start], 0, 1);
        while next < queue.len() && beats(best, length_tenths(length - 1), length + 1) {
            let truth = length % 2;
            let links = [&self.weak, &self.strong][truth];
            length += 1;
            for index in std::mem::replace(&mut next, queue.len())..queue.len() {
                for &mark in &links[queue[index]] {
                    let cause = &mut causes[usize::from(mark)][truth];
                    if cause.is_some() {
                        continue;
                    }
                    *cause = Some(queue[index]);
                    queue.push(mark);
                    if truth == 0 || !is_end[usize::from(mark)] {
                        continue;
                    }
                    let tenths = match self.weak[start].contains(&mark) {
                        true => length_tenths(length - 2),
                        false => length_tenths(length) + if_open,
                    };
                    if beats(best, tenths, length) {
                        let mut chain = vec![mark; length];
                        for place in (1..length).rev() {
                            let cause = causes[usize::from(chain[place])][place % 2];
                            chain[place - 1] = cause.expect("each mark in the queue has a cause");
                        }
                        *best = Some(Best { chain, tenths });
                    }
                }
            }
        }
    }
}

pub(super) const WHY: &str = "in the chain {chain}, one side of each = is true and one side of \
    each - is false, so {ends}, and what conflicts with both is false";
const WHY_LOOP: &str = "in the chain {chain}, one side of each = is true and one side of each - is \
    false, so {ends}; as those conflict, the chain is a loop, and one side of each - is true too";
