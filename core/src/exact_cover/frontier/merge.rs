//! Making one record of all those that have the same state.

use std::io;

use super::store::{Bucket, Layout, Pile, hash, width, with_widths};

/// Two counts whose top digits are below this can be added.
pub const ROOMY: u64 = 1 << 62;
/// A waiting bucket is merged once it has this many bytes, and three times what it was merged to.
const MERGE_BYTES: usize = 8 << 20;

#[derive(Default)]
pub struct Merger {
    /// Only the first `used` words count, so that no push has to look for room.
    records: Vec<u64>,
    used: usize,
    /// Open addressing: where a record ends, or 0.
    table: Vec<u32>,
}

impl Merger {
    pub fn records(&self) -> &[u64] {
        &self.records[..self.used]
    }

    /// Adds the counts of equal states, or keeps the least cost `of_costs`.
    pub fn merge(&mut self, piles: Vec<Pile>, layout: Layout, of_costs: bool) -> io::Result<()> {
        let words: usize = piles.iter().map(Pile::words).sum();
        if words >= 1 << 28 {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.records.resize(words.max(self.records.len()), 0);
        self.used = 0;
        self.table.clear();
        (self.table).resize((3 * words / layout.stride() + 2).next_power_of_two(), 0);
        piles.into_iter().try_for_each(|pile| {
            pile.read(&mut |records| with_widths!(layout, self.add(records, layout, of_costs)))
        })
    }

    fn add<const WORDS: usize, const DIGITS: usize>(
        &mut self,
        new: &[u64],
        layout: Layout,
        of_costs: bool,
    ) {
        let (words, digits) = (width::<WORDS>(layout.words), width::<DIGITS>(layout.digits));
        let (records, table, stride) = (&mut self.records[..], &mut self.table[..], words + digits);
        let (shift, mut used) = (64 - table.len().ilog2(), self.used);
        for record in new.chunks_exact(stride) {
            let (state, value) = record.split_at(words);
            let mut slot = (hash(state) << layout.pile_bits >> shift) as usize;
            loop {
                let end = table[slot] as usize;
                if end == 0 {
                    records[used..used + stride].copy_from_slice(&record[..stride]);
                    used += stride;
                    table[slot] = used as u32;
                    break;
                }
                let (known, total) = records[end - stride..end].split_at_mut(words);
                if known.iter().zip(state).all(|(a, b)| a == b) {
                    if of_costs {
                        total[0] = (total[0] as i64).min(value[0] as i64) as u64;
                        break;
                    }
                    // Only a waiting bucket can fail this. Its counts are widened before its turn.
                    if total[digits - 1] | value[digits - 1] < ROOMY {
                        let mut carry = false;
                        for (total, &digit) in total.iter_mut().zip(value) {
                            (*total, carry) = total.carrying_add(digit, carry);
                        }
                        break;
                    }
                }
                slot = (slot + 1) & (table.len() - 1);
            }
        }
        self.used = used;
    }

    /// Merges the piles of a waiting bucket if it has grown much, for as long as that halves them.
    pub fn tidy(&mut self, bucket: &mut Bucket, layout: Layout, of_costs: bool) -> io::Result<()> {
        if bucket.bytes / 3 < bucket.merged_bytes || bucket.bytes < MERGE_BYTES {
            return Ok(());
        }
        for pile in 0..bucket.piles.len() {
            let Some(pile) = bucket.take(pile) else { break };
            let before = pile.words();
            self.merge(vec![pile], layout, of_costs)?;
            bucket.extend(self.records(), layout.digits, layout);
            if 2 * self.used > before {
                break;
            }
        }
        bucket.merged_bytes = bucket.bytes;
        Ok(())
    }
}
