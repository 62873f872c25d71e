//! The kernel for one linear equation on distinct digits: the plain alphametic.
//!
//! Letters are tried largest coefficient first. The rest of the sum is greatest when the largest
//! coefficients take the largest free digits, and least the other way round, which leaves the
//! letter in hand only a narrow range. It allocates nothing, so `generate` can run it on every
//! candidate.

use std::ops::ControlFlow;

use cryptarithm_language::digits::{Digits, Falling};

/// There are no more distinct digits than this.
pub const MOST_LETTERS: usize = 36;
/// The sum of the magnitudes of the coefficients and the total must stay below this.
pub const LARGEST_WEIGHT: i128 = 1 << 56;

/// One letter of an equation.
#[derive(Clone, Copy, Default)]
pub struct Letter {
    /// Its number.
    pub unknown: usize,
    /// What each unit of its digit adds.
    pub coefficient: i64,
    /// The digits that it may take.
    pub domain: Digits,
}

#[derive(Clone, Copy, Default)]
struct Level {
    letter: Letter,
    reciprocal: f64,
    /// Where the later letters start among the positive and the negative coefficients.
    later: [u8; 2],
}

/// One linear equation on letters that are different digits.
#[derive(Clone)]
pub struct Sum {
    levels: [Level; MOST_LETTERS],
    len: usize,
    /// The positive coefficients and the negative ones, largest first, and how many of each.
    signed: [([i64; MOST_LETTERS], usize); 2],
}

/// Gets each solution's digits, indexed by unknown, or `None` now and then as a chance to stop.
pub type Visit<'a> = &'a mut dyn FnMut(Option<&[u8; MOST_LETTERS]>) -> ControlFlow<()>;

impl Default for Sum {
    fn default() -> Self {
        Self {
            levels: [Level::default(); MOST_LETTERS],
            len: 0,
            signed: [([0; MOST_LETTERS], 0); 2],
        }
    }
}

impl Sum {
    /// Takes up a new equation. The unknowns are numbered from 0.
    pub fn load(&mut self, letters: &mut [Letter]) {
        letters.sort_unstable_by_key(|letter| (-letter.coefficient.abs(), letter.unknown));
        (self.len, self.signed[0].1, self.signed[1].1) = (letters.len(), 0, 0);
        for (level, &letter) in self.levels.iter_mut().zip(&*letters) {
            let (coefficients, count) = &mut self.signed[usize::from(letter.coefficient < 0)];
            coefficients[*count] = letter.coefficient;
            *count += 1;
            let later = [self.signed[0].1 as u8, self.signed[1].1 as u8];
            *level = Level {
                letter,
                reciprocal: 1.0 / letter.coefficient as f64,
                later,
            };
        }
    }

    /// The unknowns, in the order in which they are tried.
    pub fn order(&self) -> impl ExactSizeIterator<Item = usize> {
        self.levels[..self.len]
            .iter()
            .map(|level| level.letter.unknown)
    }

    /// Narrows the letter that is tried at `depth` to one digit.
    pub(crate) fn pin(&mut self, depth: usize, digit: u8) {
        self.levels[depth].letter.domain &= Digits::only(digit);
    }

    /// Visits the ways to make `total` with digits from `pool`. There is at least one letter.
    pub fn solve(&self, total: i64, pool: Digits, visit: Visit<'_>) -> ControlFlow<()> {
        self.descend(
            0,
            total,
            (pool, Falling::of(pool)),
            &mut [0; MOST_LETTERS],
            visit,
        )
    }

    fn descend(
        &self,
        depth: usize,
        total: i64,
        (free, falling): (Digits, Falling),
        digits: &mut [u8; MOST_LETTERS],
        visit: Visit<'_>,
    ) -> ControlFlow<()> {
        let level = &self.levels[depth];
        let Letter {
            unknown,
            coefficient,
            domain,
        } = level.letter;
        let left = self.len - depth;
        if left > 7 {
            visit(None)?;
        }
        for digit in domain & free & self.in_range(level, total, free, falling) {
            let rest = total - coefficient * i64::from(digit);
            digits[unknown] = digit;
            if left > 1 {
                let free = (free - Digits::only(digit), falling.without(digit));
                self.descend(depth + 1, rest, free, digits, visit)?;
            } else if rest == 0 {
                visit(Some(digits))?;
            }
        }
        ControlFlow::Continue(())
    }

    /// What the later letters of one sign add with the least free digits, and with the greatest.
    #[inline(always)]
    fn extremes(
        &self,
        level: &Level,
        sign: usize,
        mut rising: Digits,
        mut falling: Falling,
    ) -> (i64, i64) {
        let (coefficients, count) = &self.signed[sign];
        let (mut small, mut large) = (0, 0);
        for c in &coefficients[level.later[sign].into()..*count] {
            small += c * i64::from(rising.take_least());
            large += c * i64::from(falling.take_greatest());
        }
        (small, large)
    }

    /// Digits that leave a total which the later letters may reach.
    #[inline]
    fn in_range(&self, level: &Level, total: i64, free: Digits, falling: Falling) -> Digits {
        let plus = self.extremes(level, 0, free, falling);
        let minus = self.extremes(level, 1, free, falling);
        if level.letter.coefficient == 0 {
            return if total == 0 { free } else { Digits::NONE };
        }
        // Rounding may let a digit too many through, but never one too few.
        let a = (total - plus.0 - minus.1) as f64 * level.reciprocal;
        let b = (total - plus.1 - minus.0) as f64 * level.reciprocal;
        let (low, high) = if level.reciprocal > 0.0 {
            (b, a)
        } else {
            (a, b)
        };
        let ceiling = |x: f64| (x as i64).clamp(0, 63) as u8;
        Digits::below(ceiling(high + 1.000_001)) - Digits::below(ceiling(low + 0.999_999))
    }
}
