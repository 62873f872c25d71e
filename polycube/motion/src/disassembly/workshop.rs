//! Splits an assembly part by part, and keeps what serves the next assembly too.

use itertools::Itertools;
use puzzle_core::grid::Grid;

use super::knots::Knots;
use super::{Assembly, Direction, Limit, Motion, Move, Plan, Play, Stage, Verdict, groups};
use crate::sliding::{Body, Budget, Ended, Search, Shapes, Slide, Splitter, Wide};
use crate::turning::{Step, Turner};

/// A search with more positions than this for each pair of pieces first tries the pairs alone.
const POSITIONS_PER_PAIR: usize = 64;

pub(super) struct Workshop {
    shapes: Shapes,
    /// For up to 16 pieces, up to 32, and more. Each is made when it is first needed.
    searches: [Option<Box<dyn Splitter>>; 3],
    turner: Option<Box<Turner>>,
    knots: Knots,
    /// The assembly in hand: the number of each placed piece, and where it has come to.
    numbers: Vec<u32>,
    bodies: Vec<Body>,
}

impl Workshop {
    pub fn new(grid: Grid) -> Self {
        Self {
            shapes: Shapes::new(grid),
            searches: Default::default(),
            turner: None,
            knots: Knots::default(),
            numbers: Vec::new(),
            bodies: Vec::new(),
        }
    }

    /// Takes an assembly in hand, unless it is too large.
    pub fn take_up(&mut self, assembly: &Assembly) -> bool {
        if self.shapes.is_full() || self.shapes.grid() != assembly.grid() {
            *self = Self::new(assembly.grid());
        }
        let met = (self.shapes).meet(assembly, &mut self.numbers, &mut self.bodies);
        met.is_some()
    }

    pub fn interlocks(&mut self) -> bool {
        let (search, shapes, bodies) = self.search();
        search.interlocks(shapes, bodies)
    }

    fn search(&mut self) -> (&mut dyn Splitter, &Shapes, &[Body]) {
        let (shapes, width) = (&self.shapes, ((self.bodies.len() - 1) / 16).min(2));
        let search = self.searches[width].get_or_insert_with(|| match width {
            0 => Box::new(Search::<u16>::new(shapes)),
            1 => Box::new(Search::<u32>::new(shapes)),
            _ => Box::new(Search::<Wide>::new(shapes)),
        });
        (&mut **search, shapes, &self.bodies)
    }

    pub fn take_apart(
        &mut self,
        assembly: &Assembly,
        turns: Option<Play>,
        budget: Budget<'_>,
    ) -> Verdict {
        if turns.is_none() && self.holds_a_knot(assembly, budget) {
            return Verdict::Stuck;
        }
        let (mut stages, mut stuck_parts, mut cut_short) = (Vec::new(), Vec::new(), None);
        let mut parts = vec![(0, Vec::from_iter(0..assembly.len()))];
        while let Some((depth, pieces)) = parts.pop() {
            if depth > 0 && groups::is_one_unit(assembly, &pieces) {
                continue;
            }
            match self.split(assembly, &pieces, turns, budget) {
                Ok(Ended::Split(moves)) => {
                    let removed = &moves[moves.len() - 1].pieces;
                    if removed.len() > 1 {
                        parts.push((depth + 1, removed.clone()));
                    }
                    if pieces.len() - removed.len() > 1 {
                        let mut left = pieces.clone();
                        left.retain(|piece| !removed.contains(piece));
                        parts.push((depth + 1, left));
                    }
                    stages.push(Stage {
                        depth,
                        pieces,
                        moves,
                    });
                }
                Ok(Ended::Stuck(knot)) => {
                    if turns.is_none() && (budget.is_fatal)(&knot) {
                        if knot.len() < assembly.len() {
                            let numbers = knot.iter().map(|&piece| self.numbers[piece]);
                            self.knots.add(numbers.collect());
                        }
                        return Verdict::Stuck;
                    }
                    stuck_parts.push(knot);
                    if depth == 0 || !groups::can_hold(assembly, &stuck_parts) {
                        return Verdict::Stuck;
                    }
                }
                // Another part may yet prove to be stuck, which would settle the matter.
                Err(Limit::Memory) => cut_short = Some(Limit::Memory),
                Err(limit) => return Verdict::Unknown(limit),
            }
        }
        cut_short.map_or(Verdict::Apart(Plan::new(stages)), Verdict::Unknown)
    }

    /// Splits a part, and leaves its bodies as they stand before the last move.
    fn split(
        &mut self,
        assembly: &Assembly,
        part: &[usize],
        turns: Option<Play>,
        budget: Budget<'_>,
    ) -> Result<Ended<Move>, Limit> {
        let steps = match (self.pairs_first(part, budget, Self::slide_apart)?, turns) {
            (Ended::Split(slides), _) => {
                let moves = slides.into_iter().with_position();
                let made = moves.map(|(at, slide)| self.slide(assembly, part, slide, at.is_last));
                return Ok(Ended::Split(made.collect()));
            }
            (Ended::Stuck(knot), None) => return Ok(Ended::Stuck(knot)),
            (Ended::Stuck(_), Some(play)) => {
                let turn_apart = |this: &mut Self, part: &[usize], budget: Budget<'_>| {
                    let shapes = &mut this.shapes;
                    let turner = (this.turner).get_or_insert_with(|| Box::new(Turner::new(shapes)));
                    let bulk =
                        |&piece: &usize| (assembly.weight(piece), assembly.pieces()[piece].len());
                    let anchor = part.iter().copied().rev().max_by_key(bulk).unwrap_or(0);
                    turner.split(shapes, (part, anchor), &this.bodies, play, budget)
                };
                match self.pairs_first(part, budget, turn_apart)? {
                    Ended::Split(steps) => steps,
                    Ended::Stuck(knot) => return Ok(Ended::Stuck(knot)),
                }
            }
        };
        let made = steps
            .into_iter()
            .with_position()
            .map(|(at, step)| match step {
                Step::Slide(slide) => self.slide(assembly, part, slide, at.is_last),
                Step::Turn(swing) => {
                    let turner = self.turner.as_mut().expect("it found the turn");
                    turner.make(&mut self.shapes, part, &mut self.bodies, swing)
                }
            });
        Ok(Ended::Split(made.collect()))
    }

    fn slide_apart(
        &mut self,
        part: &[usize],
        budget: Budget<'_>,
    ) -> Result<Ended<Slide<Vec<usize>>>, Limit> {
        let (search, shapes, bodies) = self.search();
        search.split(shapes, part, bodies, budget)
    }

    /// Runs a search. If that is long, one piece that can never leave another settles it sooner.
    fn pairs_first<M>(
        &mut self,
        part: &[usize],
        budget: Budget<'_>,
        mut search: impl FnMut(&mut Self, &[usize], Budget<'_>) -> Result<Ended<M>, Limit>,
    ) -> Result<Ended<M>, Limit> {
        let within = |positions: usize| Budget {
            positions: positions.min(budget.positions),
            ..budget
        };
        let brief = within(POSITIONS_PER_PAIR * part.len() * part.len() / 2);
        match search(self, part, brief) {
            Err(Limit::Effort) if brief.positions < budget.positions => {}
            ended => return ended,
        }
        for [&a, &b] in part.iter().array_combinations() {
            if part.len() > 2
                && (budget.is_fatal)(&[a, b])
                && let Ok(stuck @ Ended::Stuck(_)) = search(self, &[a, b], within(1 << 14))
            {
                return Ok(stuck);
            }
        }
        search(self, part, budget)
    }

    /// Makes a slide from the side that a person would move: the lighter, or else the smaller.
    fn slide(
        &mut self,
        assembly: &Assembly,
        part: &[usize],
        mut slide: Slide<Vec<usize>>,
        is_removal: bool,
    ) -> Move {
        let rest = part.iter().filter(|piece| !slide.pieces.contains(piece));
        let weight = |&piece: &usize| assembly.weight(piece);
        let own = (slide.pieces.iter().map(weight).max(), slide.pieces.len());
        if (rest.clone().map(weight).max(), part.len() - own.1) < own {
            (slide.pieces, slide.steps) = (rest.copied().collect(), -slide.steps);
        }
        let step = self.shapes.step(slide.axis.into());
        for &piece in slide.pieces.iter().filter(|_| !is_removal) {
            self.bodies[piece].place += Body::pack(step) * i64::from(slide.steps);
        }
        Move {
            pieces: slide.pieces,
            motion: Motion::Slide {
                direction: Direction::of(step.map(|along| along * slide.steps)),
                distance: (!is_removal).then_some(slide.steps.unsigned_abs()),
            },
        }
    }

    fn holds_a_knot(&mut self, assembly: &Assembly, budget: Budget<'_>) -> bool {
        let numbers = &self.numbers;
        self.knots.find(numbers, |knot| {
            let pieces = numbers.iter().positions(|number| knot.contains(number));
            assembly.quotas().is_empty() || (budget.is_fatal)(&pieces.collect_vec())
        })
    }
}
