//! What can be read from the search: solutions, counts per option, and a guess at its size.

use rand::RngExt;

use super::{lanes::LANES, pass::Wanted, stack::Sliced, usage::Usage};
use crate::{exact_cover::engine::size::Size, random::Generator};

impl Sliced {
    /// Makes the solutions of the last step ready for [`next_solution`](Self::next_solution).
    pub fn list_solutions(&mut self) {
        for (first, lanes) in self.solved_lanes.drain(..) {
            self.solved
                .extend(lanes.lanes().map(|lane| (first + lane) as u32));
        }
        if let Some(budget) = &self.budget {
            self.solved.retain(|&node| budget.allows(node as usize));
        }
        self.solved.sort_unstable();
    }

    /// Passes over up to `skip` listed solutions, and moves on to the next, if there is one.
    pub fn next_solution(&mut self, skip: &mut u64) -> bool {
        let skipped = (*skip).min((self.solved.len() - self.reported) as u64);
        *skip -= skipped;
        self.reported += skipped as usize;
        let more = self.reported < self.solved.len();
        self.reported += usize::from(more);
        more
    }

    /// Starts to count the solutions that use each option of the subproblem just loaded.
    pub fn count_uses(&mut self) {
        self.usage = Some(Usage::new(self.layout.options.len()));
    }

    /// Ends that count, adds it to `uses`, and returns the number of solutions.
    pub fn add_uses(&mut self, uses: &mut [u64]) -> u64 {
        let mut usage = self.usage.take().expect("uses were counted");
        usage.retire(&self.tree, 1);
        for (&option, count) in self.layout.options.iter().zip(&usage.uses) {
            uses[option as usize] += count;
        }
        usage.total()
    }

    /// The options that this engine chose for the current solution.
    pub fn solution(&self) -> impl Iterator<Item = usize> + '_ {
        let leaf = self.solved[self.reported - 1] as usize;
        let path = std::iter::successors(Some(leaf), |&node| Some(self.tree[node].parent()));
        path.take_while(|&node| node != 0)
            .map(|node| self.layout.options[self.tree[node].option()] as usize)
    }

    /// Guesses the size of the tree. This is Knuth's estimator with 512 paths at once: each level
    /// is thinned at random to one pass, whose nodes then stand for the whole level.
    pub fn sample(&mut self, rng: &mut Generator) -> Size {
        let (mut size, mut weight) = (Size::default(), 1.0);
        loop {
            let (nodes, ticks, depth) = (self.nodes, self.ticks, self.levels.len());
            let level = self.levels[depth - 1];
            let solutions = self.step(Wanted::Order).unwrap_or(0) as f64;
            let (nodes, ticks) = ((self.nodes - nodes) as f64, (self.ticks - ticks) as f64);
            weight *= (level.end - level.start) as f64 / nodes;
            size.add(
                weight,
                Size {
                    nodes,
                    solutions,
                    ticks,
                },
            );
            let Some(below) = self.levels.get_mut(depth) else {
                return size;
            };
            let children = &mut self.tree[below.start..below.end];
            let kept = children.len().min(LANES);
            for place in 0..kept {
                children.swap(
                    place,
                    rng.random_range(place as u32..children.len() as u32) as usize,
                );
            }
            weight *= children.len() as f64 / kept as f64;
            below.end = below.start + kept;
        }
    }
}
