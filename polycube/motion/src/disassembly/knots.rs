//! Work shared between assemblies that agree.
//!
//! A *knot* is a set of placed pieces that never comes apart. Other pieces can only be in its way,
//! so every assembly that holds it is stuck. Only the knots that a search meets anyway are kept:
//! making them smaller costs more than it saves.

/// How many knots one placed piece watches. The one that was of use longest ago is dropped.
const WATCHED: usize = 48;

#[derive(Default)]
pub(super) struct Knots {
    /// For each placed piece, by number: knots that hold it, the last used first.
    watched: Vec<Vec<Knot>>,
    /// The last assembly that held it, and how many did.
    last_seen: Vec<u64>,
    times_seen: Vec<u32>,
    assemblies: u64,
}

struct Knot {
    /// A bit for each piece, by a hash. It rules out most knots with one test.
    signature: u64,
    pieces: Box<[u32]>,
}

fn signature(numbers: &[u32]) -> u64 {
    let bit = |number: &u32| 1 << (number.wrapping_mul(0x9e37_79b9) >> 26);
    numbers.iter().map(bit).fold(0, |all, bit: u64| all | bit)
}

impl Knots {
    /// Whether the next assembly, of the placed pieces `numbers`, holds a knot that `is_fatal`.
    pub fn find(&mut self, numbers: &[u32], is_fatal: impl Fn(&[u32]) -> bool) -> bool {
        self.assemblies += 1;
        for number in numbers.iter().map(|&number| number as usize) {
            if number >= self.watched.len() {
                self.watched.resize_with(number + 1, Vec::new);
                self.last_seen.resize(number + 1, 0);
                self.times_seen.resize(number + 1, 0);
            }
            self.last_seen[number] = self.assemblies;
            self.times_seen[number] = self.times_seen[number].saturating_add(1);
        }
        let absent = !signature(numbers);
        let is_here = |&number: &u32| self.last_seen[number as usize] == self.assemblies;
        for &number in numbers {
            let knots = &mut self.watched[number as usize];
            let found = knots.iter().position(|knot| {
                knot.signature & absent == 0
                    && knot.pieces.iter().all(is_here)
                    && is_fatal(&knot.pieces)
            });
            if let Some(found) = found {
                knots[..=found].rotate_right(1);
                return true;
            }
        }
        false
    }

    /// Its rarest piece watches it, so that few assemblies have to look at it.
    pub fn add(&mut self, pieces: Box<[u32]>) {
        let numbers = pieces.iter().map(|&number| number as usize);
        let rarest = numbers.min_by_key(|&number| self.times_seen[number]);
        let knots = &mut self.watched[rarest.expect("a knot has pieces")];
        knots.truncate(WATCHED - 1);
        let signature = signature(&pieces);
        knots.insert(0, Knot { signature, pieces });
    }
}
