//! Counting in clauses: a tree of unary adders that grows as higher counts are asked for.

use super::sat::Sat;

pub struct Totalizer {
    inputs: usize,
    /// `outputs[k]` is true if more than `k` inputs are.
    outputs: Vec<i32>,
    halves: Option<Box<[Self; 2]>>,
}

impl Totalizer {
    pub fn new(inputs: &[i32]) -> Self {
        let (low, high) = inputs.split_at(inputs.len() / 2);
        let is_leaf = low.is_empty();
        Self {
            inputs: inputs.len(),
            outputs: if is_leaf { high.to_vec() } else { Vec::new() },
            halves: (!is_leaf).then(|| Box::new([low, high].map(Self::new))),
        }
    }

    /// A literal that is true if more than `count` inputs are, unless there are too few.
    pub fn more_than(&mut self, count: usize, sat: &mut Sat) -> Option<i32> {
        while self.outputs.len() < self.inputs.min(count + 1) {
            let [low, high] = &mut **self.halves.as_mut().expect("a leaf has its output");
            let (level, output) = (self.outputs.len(), sat.variable());
            for half in [&mut *low, &mut *high] {
                if let Some(enough) = half.more_than(level, sat) {
                    sat.add([-enough, output]);
                }
            }
            for (at, &some) in low.outputs.iter().enumerate().take(level) {
                if let Some(&rest) = high.outputs.get(level - 1 - at) {
                    sat.add([-some, -rest, output]);
                }
            }
            self.outputs.push(output);
        }
        self.outputs.get(count).copied()
    }
}
