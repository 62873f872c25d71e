//! The domains at one node of the search, and the work that their changes have caused.

use super::filters::Filter;

pub(super) struct Domains {
    words: Vec<u16>,
    /// Variables that have come down to one value, which their peers have yet to lose.
    fixed: Vec<u16>,
    /// The filters that must run again, a bit each.
    due: Vec<u64>,
    /// For each variable, its filters in the same form.
    watchers: Vec<u64>,
    filters: usize,
}

impl Domains {
    pub fn new(variables: usize, filters: &[Filter]) -> Self {
        let width = filters.len().div_ceil(64);
        let mut watchers = vec![0; variables * width];
        for (number, filter) in filters.iter().enumerate() {
            for &variable in filter.variables() {
                watchers[usize::from(variable) * width + number / 64] |= 1 << (number % 64);
            }
        }
        Self {
            words: vec![0; variables],
            fixed: Vec::new(),
            due: vec![0; width],
            watchers,
            filters: filters.len(),
        }
    }

    /// The number of a variable's filters.
    pub fn degree(&self, variable: usize) -> u32 {
        let watchers = &self.watchers[variable * self.due.len()..][..self.due.len()];
        watchers.iter().map(|word| word.count_ones()).sum()
    }

    /// Takes domains that no filter has seen.
    pub fn start(&mut self, words: &[u16]) {
        self.restore(words);
        (0..self.filters).for_each(|filter| self.due[filter / 64] |= 1 << (filter % 64));
        let fixed = (0..).zip(words).filter(|(_, word)| word.is_power_of_two());
        self.fixed.extend(fixed.map(|(variable, _)| variable));
    }

    /// Takes domains that every filter has passed.
    pub fn restore(&mut self, words: &[u16]) {
        self.words.copy_from_slice(words);
        self.fixed.clear();
        self.due.fill(0);
    }

    pub fn all(&self) -> &[u16] {
        &self.words
    }

    #[inline(always)]
    pub fn of(&self, variable: impl Into<usize>) -> u16 {
        self.words[variable.into()]
    }

    /// Strikes out all but these values, and tells whether any is left.
    #[inline(always)]
    pub fn keep(&mut self, variable: impl Into<usize>, values: u16) -> bool {
        let variable = variable.into();
        let word = &mut self.words[variable];
        let left = *word & values;
        if left == *word {
            return true;
        }
        *word = left;
        if left & left.wrapping_sub(1) == 0 {
            self.fixed.push(variable as u16);
        }
        let watchers = &self.watchers[variable * self.due.len()..];
        (self.due.iter_mut().zip(watchers)).for_each(|(due, watchers)| *due |= watchers);
        left != 0
    }

    /// Takes the value of each fixed variable from its peers.
    #[inline(always)]
    pub fn spread(&mut self, peers: &[Vec<u16>]) -> bool {
        while let Some(variable) = self.fixed.pop() {
            let value = self.of(variable);
            for peers in peers[usize::from(variable)].chunks(64) {
                // Finding those that have it first spares a branch that cannot be predicted.
                let has = |&peer: &u16| u64::from(self.of(peer) & value != 0);
                let holders = peers.iter().rfold(0, |set, peer| set << 1 | has(peer));
                if !crate::bits(holders).all(|index| self.keep(peers[index], !value)) {
                    return false;
                }
            }
        }
        true
    }

    /// Takes a filter off those that are due.
    #[inline(always)]
    pub fn excuse(&mut self, filter: usize) {
        self.due[filter / 64] &= !(1 << (filter % 64));
    }

    /// The cheapest filter that is due.
    #[inline(always)]
    pub fn next_filter(&mut self) -> Option<usize> {
        let (index, word) = self.due.iter_mut().enumerate().find(|(_, w)| **w != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(64 * index + bit)
    }
}
