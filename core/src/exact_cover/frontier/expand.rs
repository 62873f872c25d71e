//! From the states of a step to their children.

use fearless_simd::Level;

use super::{
    horizon::Horizon,
    planes::{Planes, for_lanes},
    program::Program,
    screen::{Screen, places},
    store::width,
};
use crate::exact_cover::engine::{LANES, Lanes};

/// Children are passed on once there are this many.
const BATCH: usize = 2 * LANES;

/// Takes children, each a state and then its [`Tag`], and says whether more are wanted.
pub type Sink<'a> = &'a mut dyn FnMut(&[u64]) -> bool;

/// Where a child comes from and goes to.
#[derive(Clone, Copy)]
pub struct Tag(pub u64);

impl Tag {
    /// The number of its parent's record.
    #[inline(always)]
    pub fn parent(self) -> usize {
        (self.0 & 0xFFF_FFFF) as usize
    }

    /// The number of its move, within the step.
    #[inline(always)]
    pub fn by(self) -> usize {
        (self.0 >> 28 & 0x3FFF_FFFF) as usize
    }

    /// How many steps it passes.
    #[inline(always)]
    pub fn passed(self) -> usize {
        (self.0 >> 58) as usize
    }
}

/// What it takes to do a step of a program.
pub struct Stage<'a> {
    pub program: &'a Program,
    pub step: usize,
    pub horizon: Horizon,
    pub screen: Screen,
    /// By move: the bits that it tests.
    tests: Vec<Vec<u16>>,
    simd: Level,
}

impl<'a> Stage<'a> {
    pub fn new(program: &'a Program, step: usize, is_screened: bool, simd: Level) -> Self {
        let moves = program.steps[step].moves.clone();
        let screen = is_screened.then(|| Screen::new(program, step));
        Self {
            program,
            step,
            horizon: Horizon::new(program, step),
            screen: screen.unwrap_or_default(),
            tests: moves
                .map(|it| places(program.action(it)[0]).collect())
                .collect(),
            simd,
        }
    }
}

#[derive(Default)]
pub struct Expander {
    /// The states at hand, each followed by the number of its record.
    pub states: Vec<u64>,
    planes: Planes,
    children: Vec<u64>,
}

impl Expander {
    /// Takes the states of records of this `stride`, and marks their stranded optional items.
    pub fn load(&mut self, stage: &Stage, records: &[u64], stride: usize) {
        let (screen, words) = (&stage.screen, stage.program.words);
        self.states.resize(records.len() / stride * (words + 1), 0);
        for word in 0..words {
            let pairs = self
                .states
                .chunks_exact_mut(words + 1)
                .zip(records.chunks_exact(stride));
            for ((state, record), number) in pairs.zip(0..) {
                (state[word], state[words]) = (record[word], number);
            }
        }
        if screen.optional.is_empty() {
            return;
        }
        let (bias, ways) = (
            stage.program.bias(stage.step),
            &screen.ways[..screen.optional_ways],
        );
        for states in self.states.chunks_mut(LANES * (words + 1)) {
            self.planes.load(stage.simd, states, bias, ways);
            for check in &screen.optional {
                for_lanes(self.planes.stranded(stage.simd, check), |lane| {
                    states[lane * (words + 1) + check.bit / 64] |= 1 << (check.bit % 64);
                });
            }
        }
    }

    /// Gives `sink` the children of the states at hand, for as long as it wants them.
    pub fn expand(&mut self, stage: &Stage, sink: Sink) {
        let Stage {
            program,
            step,
            simd,
            ..
        } = *stage;
        let (words, moves) = (program.words, program.steps[step].moves.clone());
        let needed = program.pivot(step).filter(|it| it.need().is_some());
        self.children.resize((BATCH + LANES) * (words + 1), 0);
        let mut used = 0;
        for states in self.states.chunks(LANES * (words + 1)) {
            (self.planes).load(simd, states, program.bias(step), &stage.screen.ways);
            self.planes.gather(simd, &stage.horizon.pivots);
            for (by, tests) in stage.tests.iter().enumerate() {
                let on = needed.filter(|_| by + 1 == moves.len()).map(|it| it.bit());
                let checks = stage.screen.needed.get(by).map_or(&[][..], |it| it);
                let fits = self.planes.fitting(simd, on, tests, checks);
                let make = match words {
                    1 => make::<1>,
                    2 => make::<2>,
                    _ => make::<0>,
                };
                used += make(
                    stage,
                    by,
                    fits,
                    states,
                    self.planes.gathered(),
                    &mut self.children[used..],
                );
                if used >= BATCH * (words + 1) && !sink(&self.children[..std::mem::take(&mut used)])
                {
                    return;
                }
            }
        }
        sink(&self.children[..used]);
    }
}

/// Writes the children of the states that a move `fits`, and returns their words. `covered` has
/// each state's bits of the horizon's pivots.
fn make<const WORDS: usize>(
    stage: &Stage,
    by: usize,
    fits: Lanes,
    states: &[u64],
    covered: &[Lanes; 64],
    children: &mut [u64],
) -> usize {
    let (program, words) = (stage.program, width::<WORDS>(stage.program.words));
    let [_, set, add] = program.action(program.steps[stage.step].moves.start + by);
    let (set, add, mut used) = (&set[..words], &add[..words], 0);
    let (exits, own) = (&stage.horizon.exits[..], stage.horizon.covered[by]);
    for_lanes(
        fits,
        #[inline(always)]
        |lane| {
            let words = width::<WORDS>(words);
            let passed = (covered[lane / 8].word(lane % 8) | own).trailing_ones() as usize;
            let exit = &exits[3 * words * passed..3 * words * (passed + 1)];
            let state = &states[lane * (words + 1)..(lane + 1) * (words + 1)];
            let (child, mut lacking) = (&mut children[used..used + words + 1], 0);
            for it in 0..words {
                let bits = (state[it] | set[it]) + add[it];
                lacking |= exit[words + it] & !(bits + exit[it]);
                child[it] = bits & !exit[2 * words + it];
            }
            child[words] = state[words] | (by as u64) << 28 | (passed as u64) << 58;
            if lacking != 0 {
                // A branch, so that the next child's place does not wait for this one.
                return std::hint::cold_path();
            }
            used += words + 1;
        },
    );
    used
}
