//! Follows one supposition, breadth first, and keeps the cause of all that it reaches.

use super::{Graph, Lists};

/// A mark, and whether it is true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Literal(u16);

impl Literal {
    pub fn new(mark: u16, is_true: bool) -> Self {
        Self(2 * mark + u16::from(is_true))
    }

    pub fn mark(self) -> u16 {
        self.0 / 2
    }

    pub fn is_true(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Unreached,
    Supposed,
    /// This rival is true.
    Rival(u16),
    /// The rest of this group is false.
    LastOf(u16),
    /// This list of the trace's `premises` is false, which leaves a pattern.
    Pattern(u16),
}

/// How much a chain may build on what it has found.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Strength {
    /// Only a group of two forces a mark.
    Static,
    /// So does a group that the chain has brought down to one.
    Dynamic,
    /// The chain also uses the locked candidates, pairs and X-wings that it leaves.
    Plus,
}

/// All that follows from one literal, up to the first contradiction.
pub(crate) struct Trace {
    /// In the order found.
    pub reached: Vec<Literal>,
    /// A mark that came out both true and false.
    pub contradiction: Option<u16>,
    pub(super) causes: Vec<Cause>,
    pub(super) premises: Option<Lists>,
}

impl Trace {
    pub fn has(&self, literal: Literal) -> bool {
        self.causes[literal.index()] != Cause::Unreached
    }

    /// Notes a literal unless it is known, and gives `None` if its opposite is.
    pub(super) fn add(&mut self, literal: Literal, cause: Cause) -> Option<()> {
        if !self.has(literal) {
            self.causes[literal.index()] = cause;
            if self.has(literal.opposite()) {
                self.contradiction = Some(literal.mark());
                return None;
            }
            self.reached.push(literal);
        }
        Some(())
    }
}

/// The working memory for the traces of one graph.
pub(crate) struct Tracer<'a> {
    graph: &'a Graph,
    strength: Strength,
    /// For each group, how many marks it has and the XOR of their numbers, which is the last one.
    whole: Vec<(u16, u16)>,
    left: Vec<(u16, u16)>,
}

impl<'a> Tracer<'a> {
    pub fn new(graph: &'a Graph, strength: Strength) -> Self {
        let summary = |marks: &[u16]| (marks.len() as u16, marks.iter().fold(0, |a, b| a ^ b));
        let groups = 0..graph.groups.len();
        let whole = Vec::from_iter(groups.map(|group| summary(&graph.groups[group])));
        Self {
            graph,
            strength,
            left: whole.clone(),
            whole,
        }
    }

    pub fn trace(&mut self, supposed: Literal) -> Trace {
        let marks = usize::from(self.graph.len());
        let mut trace = Trace {
            reached: Vec::with_capacity(marks),
            contradiction: None,
            causes: vec![Cause::Unreached; 2 * marks],
            premises: None,
        };
        if self.strength > Strength::Static {
            self.left.copy_from_slice(&self.whole);
        }
        self.follow(&mut trace, supposed);
        trace
    }

    /// A true mark is followed up at once, and the false ones in turn.
    fn follow(&mut self, trace: &mut Trace, supposed: Literal) -> Option<()> {
        let graph = self.graph;
        let exclude_rivals = |trace: &mut Trace, mark: u16| {
            let mut rivals = graph.rivals[mark].iter();
            rivals.try_for_each(|&rival| trace.add(Literal::new(rival, false), Cause::Rival(mark)))
        };
        trace.add(supposed, Cause::Supposed)?;
        if supposed.is_true() {
            exclude_rivals(trace, supposed.mark())?;
        }
        for next in 0.. {
            if next == trace.reached.len() && self.strength == Strength::Plus {
                super::patterns::extend(graph, &self.left, trace)?;
            }
            let &literal = trace.reached.get(next)?;
            if literal.is_true() {
                continue;
            }
            let (mark, known) = (literal.mark(), trace.reached.len());
            for &group in &graph.groups_of[mark] {
                let left = &mut self.left[usize::from(group)];
                let (count, others) = (left.0 - 1, left.1 ^ mark);
                if self.strength > Strength::Static {
                    *left = (count, others);
                }
                if count == 1 {
                    trace.add(Literal::new(others, true), Cause::LastOf(group))?;
                }
            }
            for forced in known..trace.reached.len() {
                exclude_rivals(trace, trace.reached[forced].mark())?;
            }
        }
        None
    }
}
