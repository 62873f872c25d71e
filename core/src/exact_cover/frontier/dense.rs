//! Counting in a plain array, where nearly every state occurs, as with small pieces on a board.
//!
//! The state is the index, so nothing is hashed or merged. A move acts on the high and the low half
//! of the bits apart: it adds rows of one layer to rows of the next, by one list of columns.

use libm::exp2;

use super::{cover::Kind, merge::ROOMY, program::Program, store::width};
use crate::{
    Count,
    search::{Runner, Stop, Team},
};

/// An index fits any machine's word.
const MOST_BITS: usize = 28;
/// An addition of a few digits, with its share of clearing the layer.
const TICKS_A_SUM: f64 = 8.0;
/// The words of a layer that repay a thread.
const THREAD_WORDS: usize = 1 << 14;
/// The logarithm of the counts that a thread widens at a time.
const PART_BITS: usize = 12;

/// What a count would take, if the program allows one: a counter would not split into halves.
pub fn ticks(program: &Program) -> Option<f64> {
    let counts = |kind: &Kind| matches!(kind, Kind::Counter { .. });
    if program.bits > MOST_BITS || program.cover.kinds.iter().any(counts) {
        return None;
    }
    let sums = |step: usize| {
        let open = open_bits(program, step);
        let moves = program.steps[step].moves.clone();
        let free = moves.map(move |it| (open & !program.action(it)[0][0]).count_ones());
        free.map(|bits| exp2(bits.into()))
    };
    Some(TICKS_A_SUM * (0..program.steps.len()).flat_map(sums).sum::<f64>())
}

fn open_bits(program: &Program, step: usize) -> u64 {
    let masks = program.open_items(step).map(|it| program.fields[it].mask());
    masks.fold(0, |all, mask| all | mask)
}

/// The count, unless two layers outgrow `memory`.
pub fn count(
    program: &Program,
    memory: usize,
    team: &mut Team,
    runner: &Runner,
) -> Result<Option<Count>, Stop> {
    let (low_bits, states) = (program.bits.div_ceil(2), 1_usize << program.bits);
    let low = (1 << low_bits) - 1;
    let (mut old, mut new, mut digits, mut top) = (vec![1], Vec::new(), 0, ROOMY);
    for step in 0..program.steps.len() {
        runner.stopped().map_or(Ok(()), Err)?;
        runner.progress(step as f64 / program.steps.len() as f64);
        let moves = program.steps[step].moves.clone();
        let most_terms = (moves.len() as u64) << program.exit(step)[2].count_ones();
        if (top + 1).saturating_mul(most_terms) >= ROOMY {
            if memory / 16 / (digits + 1) < states {
                return Ok(None);
            }
            drop(new);
            let mut wider = vec![0; states * (digits + 1)];
            let parts = (wider.chunks_mut((digits + 1) << PART_BITS))
                .zip(old.chunks(digits.max(1) << PART_BITS));
            let threads = (old.len() / THREAD_WORDS).clamp(1, runner.threads());
            team.share(
                &mut vec![(); threads],
                parts.collect(),
                &|(), (wider, old)| {
                    for (wider, count) in
                        wider.chunks_mut(digits + 1).zip(old.chunks(digits.max(1)))
                    {
                        wider[..count.len()].copy_from_slice(count);
                    }
                    Ok::<_, Stop>(())
                },
            )?;
            (old, digits) = (wider, digits + 1);
            new = vec![0; old.len()];
        }

        let (open, row_words) = (open_bits(program, step), digits << low_bits);
        let columns = moves
            .clone()
            .map(|by| edges(program, step, by, open, low).collect());
        let columns: Vec<Vec<(u32, u32)>> = columns.collect();
        let mut sources = vec![Vec::new(); states >> low_bits];
        for (by, columns) in moves.zip(&columns) {
            for (from, to) in edges(program, step, by, open, !low) {
                let row = &old[(from as usize >> low_bits) * row_words..][..row_words];
                sources[to as usize >> low_bits].push((row, &columns[..]));
            }
        }
        let closed = !open_bits(program, step + 1) >> low_bits;
        let rows = new.chunks_mut(row_words).zip(sources).zip(0..);
        let mut rows: Vec<_> = rows
            .filter(|it| it.1 & closed == 0)
            .map(|it| it.0)
            .collect();
        let threads = (rows.len() * row_words / THREAD_WORDS).clamp(1, runner.threads());
        let size = rows.len().div_ceil(8 * threads);
        let mut tops = vec![0; threads];
        team.share(&mut tops, rows.chunks_mut(size).collect(), &|top, rows| {
            for (row, sources) in rows {
                row.fill(0);
                for &(source, columns) in &*sources {
                    *top |= adder(digits)(row, source, columns, digits);
                }
            }
            Ok(())
        })?;
        top = tops.into_iter().fold(0, |all, top| all | top);
        std::mem::swap(&mut old, &mut new);
    }
    Ok(Some(Count::from_digits(&old[..digits.max(1)])))
}

/// What a move does to one `half` of the `open` bits: each state that it fits, and its child.
fn edges(
    program: &Program,
    step: usize,
    by: usize,
    open: u64,
    half: u64,
) -> impl Iterator<Item = (u32, u32)> {
    let [test, set, _] = program.action(by).map(|mask| mask[0] & half);
    let [need, cleared] = [1, 2].map(|mask| program.exit(step)[mask] & half);
    let free = open & half & !test;
    let next = move |&state: &u64| (state != free).then(|| state.wrapping_sub(free) & free);
    let states = std::iter::successors(Some(0), next);
    let states = states.filter(move |state| need & !(state | set) == 0);
    states.map(move |state| (state as u32, ((state | set) & !cleared) as u32))
}

type Adder = fn(&mut [u64], &[u64], &[(u32, u32)], usize) -> u64;

fn adder(digits: usize) -> Adder {
    let known = [add::<1>, add::<2>, add::<3>, add::<4>, add::<5>, add::<6>];
    known.get(digits - 1).copied().unwrap_or(add::<0>)
}

/// Adds counts of `source` to those of `row`, and returns all the bits of their top digits.
fn add<const DIGITS: usize>(
    row: &mut [u64],
    source: &[u64],
    columns: &[(u32, u32)],
    digits: usize,
) -> u64 {
    let (digits, mut top) = (width::<DIGITS>(digits), 0);
    for &(from, to) in columns {
        let (from, to, mut carry) = (from as usize * digits, to as usize * digits, false);
        let total = &mut row[to..to + digits];
        for (total, &digit) in total.iter_mut().zip(&source[from..from + digits]) {
            (*total, carry) = total.carrying_add(digit, carry);
        }
        top |= total[digits - 1];
    }
    top
}
