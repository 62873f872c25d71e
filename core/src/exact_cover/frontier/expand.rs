//! From the states of a step to their children.

use fearless_simd::{Level, dispatch};

use super::{
    horizon::{Horizon, MOST_PASSED},
    planes::{Planes, for_lanes},
    program::Program,
    screen::{Screen, places},
    store::width,
};
use crate::exact_cover::engine::{LANES, Lanes};

/// Children are passed on once there are this many.
const BATCH: usize = 2 * LANES;

/// In place of the tag of a child that leaves a needed item behind.
const DEAD: u64 = u64::MAX;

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

    /// Gives `sink` the children of the states at hand, for as long as it wants them. The states
    /// are then spent.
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
        let (mut used, size, all) = (0, LANES * (words + 1), self.states.len());
        // The last states get slack too, so that no lane is out of bounds.
        self.states.resize(all.next_multiple_of(size), 0);
        for (lanes, first) in self.states.chunks(size).zip((0..).step_by(size)) {
            let states = &lanes[..size.min(all - first)];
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
                    lanes,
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
    covered: &[u64; LANES],
    children: &mut [u64],
) -> usize {
    let (program, words) = (stage.program, width::<WORDS>(stage.program.words));
    let [_, set, add] = program.action(program.steps[stage.step].moves.start + by);
    let (exits, own) = (&stage.horizon.exits[..], stage.horizon.covered[by]);
    let (used, lacking) = dispatch!(stage.simd, _ => {
        let (words, mut lacking) = (width::<WORDS>(words), 0);
        let (set, add, states) = (&set[..words], &add[..words], &states[..LANES * (words + 1)]);
        let exits = if WORDS == 0 { exits } else { &exits[..3 * WORDS * (MOST_PASSED + 1)] };
        let (first, by) = ((set[0], add[0]), (by as u64) << 28);
        let mut slots = children.chunks_exact_mut(words + 1);
        for_lanes(
            fits,
            #[inline(always)]
            |lane| {
                let words = width::<WORDS>(words);
                let passed = (!(covered[lane] | own) | 1 << MOST_PASSED).trailing_zeros() as usize;
                let exit = &exits[3 * words * passed..][..3 * words];
                let state = &states[lane * (words + 1)..][..words + 1];
                let (child, mut lacks) = (slots.next().expect("there is room for a lane"), 0);
                for it in 0..words {
                    let (set, add) = if it == 0 { first } else { (set[it], add[it]) };
                    let bits = (state[it] | set) + add;
                    lacks |= exit[words + it] & !(bits + exit[it]);
                    child[it] = bits & !exit[2 * words + it];
                }
                let tag = state[words] | by | (passed as u64) << 58;
                child[words] = if lacks == 0 { tag } else { DEAD };
                lacking |= lacks;
            },
        );
        (fits.count() as usize * (words + 1), lacking)
    });
    if lacking == 0 {
        return used;
    }
    // The screen leaves few such, and dropping them at once would make each child wait for the last.
    let mut kept = 0;
    for at in (0..used).step_by(words + 1) {
        (0..words + 1).for_each(|word| children[kept + word] = children[at + word]);
        kept += (words + 1) * usize::from(children[at + words] != DEAD);
    }
    kept
}
