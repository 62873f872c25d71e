//! The states that wait for later steps.
//!
//! A *record* is a state and its value. It waits in the *bucket* of its next step, on the *pile*
//! that its hash picks. So equal states meet on one pile, which is small enough to be merged in
//! the cache, by any thread, and to wait in a file when memory is short.

use std::{
    cell::RefCell,
    fs::File,
    io::{self, BufWriter, Read, Seek, SeekFrom, Write},
    sync::{Arc, Mutex},
};

/// A pile grows by pages that double from the first size to the second, so nothing is copied.
const PAGE_WORDS: [usize; 2] = [32, 2048];
/// How many empty pages of each size a thread keeps: 2 MiB in all.
const SPARE_PAGES: usize = 64;

thread_local! {
    /// By the logarithm of their size. A page that has just been read is in this thread's cache,
    /// and freeing it would wait for the thread that made it.
    static SPARE: RefCell<[Vec<Vec<u64>>; PAGE_WORDS[1].ilog2() as usize + 1]> = RefCell::default();
}

fn new_page(words: usize) -> Vec<u64> {
    let spare = SPARE.with_borrow_mut(|all| all.get_mut(words.ilog2() as usize)?.pop());
    spare.unwrap_or_else(|| Vec::with_capacity(words))
}

fn recycle(mut page: Vec<u64>) {
    page.clear();
    SPARE.with_borrow_mut(|all| {
        let alike = (page.capacity().checked_ilog2()).and_then(|it| all.get_mut(it as usize));
        if let Some(alike) = alike.filter(|it| it.len() < SPARE_PAGES) {
            alike.push(page);
        }
    });
}

/// The form of the records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The words of a state, and of its value.
    pub words: usize,
    pub digits: usize,
    /// The binary logarithm of the piles in a bucket.
    pub pile_bits: u32,
}

impl Layout {
    pub fn stride(self) -> usize {
        self.words + self.digits
    }

    pub fn piles(self) -> u64 {
        1 << self.pile_bits
    }
}

/// Which of so many piles a state goes on.
#[inline(always)]
pub fn pile(state: &[u64], piles: u64) -> usize {
    (((hash(state) >> 32) * piles) >> 32) as usize
}

/// Its high bits are the good ones.
#[inline(always)]
pub fn hash(state: &[u64]) -> u64 {
    let mix =
        |sum: u64, &word: &u64| (sum.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    state.iter().fold(0, mix)
}

/// Calls a function with the widths of a layout as constants, where they are common ones. A
/// constant of 0 stands for any width.
macro_rules! with_widths {
    ($layout:expr, $($function:ident).+($($argument:expr),*)) => {
        match ($layout.words, $layout.digits) {
            (1, 1) => $($function).+::<1, 1>($($argument),*),
            (1, 2) => $($function).+::<1, 2>($($argument),*),
            (1, 3) => $($function).+::<1, 3>($($argument),*),
            (1, 4) => $($function).+::<1, 4>($($argument),*),
            (1, 5) => $($function).+::<1, 5>($($argument),*),
            (1, 6) => $($function).+::<1, 6>($($argument),*),
            (1, _) => $($function).+::<1, 0>($($argument),*),
            (2, 1) => $($function).+::<2, 1>($($argument),*),
            _ => $($function).+::<0, 0>($($argument),*),
        }
    };
}
pub(super) use with_widths;

#[inline(always)]
pub fn width<const KNOWN: usize>(otherwise: usize) -> usize {
    if KNOWN == 0 { otherwise } else { KNOWN }
}

type SharedFile = Arc<Mutex<File>>;

#[derive(Clone, Default)]
pub struct Pile {
    open: Vec<u64>,
    full: Vec<Vec<u64>>,
    /// A file, an offset in bytes and a length in words.
    filed: Vec<(SharedFile, u64, usize)>,
}

impl Pile {
    fn pages(&self) -> impl Iterator<Item = &Vec<u64>> {
        self.full.iter().chain([&self.open])
    }

    pub fn words(&self) -> usize {
        let filed = self.filed.iter().map(|part| part.2);
        self.pages().map(Vec::len).chain(filed).sum()
    }

    /// Shows `visit` all the records, a run at a time.
    pub fn read(self, visit: &mut dyn FnMut(&[u64])) -> io::Result<()> {
        for page in self.full.into_iter().chain([self.open]) {
            visit(&page);
            recycle(page);
        }
        for (file, offset, words) in self.filed {
            let mut bytes = vec![0; 8 * words];
            let mut file = file.lock().expect("no other thread panicked");
            file.seek(SeekFrom::Start(offset))?;
            file.read_exact(&mut bytes)?;
            drop(file);
            let words = bytes.as_chunks().0.iter().map(|&it| u64::from_ne_bytes(it));
            visit(&words.collect::<Vec<_>>());
        }
        Ok(())
    }
}

#[derive(Clone, Default)]
pub struct Bucket {
    /// It has none until a record comes.
    pub piles: Vec<Pile>,
    /// How many records have come, merged since or not. Threads play no part in their sum.
    pub arrivals: u64,
    /// The bytes in memory, now and after the piles were last merged.
    pub bytes: usize,
    pub merged_bytes: usize,
    filed_bytes: u64,
    file: Option<SharedFile>,
}

impl Bucket {
    /// Adds a record of `stride` words to the pile with this `number`.
    #[inline(always)]
    pub fn add(
        &mut self,
        number: usize,
        stride: usize,
        layout: &Layout,
        word: impl Fn(usize) -> u64,
    ) {
        loop {
            let page = self.piles.get_mut(number).map(|pile| &mut pile.open);
            if let Some(page) = page.filter(|it| it.capacity() - it.len() >= stride) {
                return page.extend((0..stride).map(word));
            }
            self.turn_page(number, layout);
        }
    }

    #[cold]
    #[inline(never)]
    fn turn_page(&mut self, number: usize, layout: &Layout) {
        self.piles.resize_with(1 << layout.pile_bits, Pile::default);
        let pile = &mut self.piles[number];
        let words = (2 * pile.open.capacity()).clamp(PAGE_WORDS[0], PAGE_WORDS[1]);
        let page = std::mem::replace(
            &mut pile.open,
            new_page(words.max(layout.stride().next_power_of_two())),
        );
        pile.full.extend((!page.is_empty()).then_some(page));
        self.bytes += 8 * pile.open.capacity();
    }

    /// Adds records with values of so many `digits`, which `layout` may widen.
    pub fn extend(&mut self, records: &[u64], digits: usize, layout: Layout) {
        for record in records.chunks_exact(layout.words + digits) {
            let word = |it: usize| record.get(it).copied().unwrap_or(0);
            self.add(
                pile(&record[..layout.words], layout.piles()),
                layout.stride(),
                &layout,
                word,
            );
        }
    }

    /// Takes a pile out, unless part of it is in a file.
    pub fn take(&mut self, pile: usize) -> Option<Pile> {
        let pile = &mut self.piles[pile];
        pile.filed.is_empty().then(|| {
            let bytes: usize = pile.pages().map(|page| 8 * page.capacity()).sum();
            self.bytes -= bytes;
            std::mem::take(pile)
        })
    }

    /// Moves the records to a file without a name, which the system removes once it is closed.
    fn file_away(&mut self) -> io::Result<()> {
        let shared = match &self.file {
            Some(file) => file,
            None => self.file.insert(Arc::new(tempfile::tempfile()?.into())),
        };
        let mut file = shared.lock().expect("no other thread panicked");
        let mut offset = file.seek(SeekFrom::End(0))?;
        let mut writer = BufWriter::with_capacity(1 << 16, &mut *file);
        for pile in &mut self.piles {
            let mut words = 0;
            let open = std::mem::take(&mut pile.open);
            for page in pile.full.drain(..).chain([open]) {
                (page.iter()).try_for_each(|word| writer.write_all(&word.to_ne_bytes()))?;
                words += page.len();
            }
            (pile.filed).extend((words > 0).then(|| (Arc::clone(shared), offset, words)));
            offset += 8 * words as u64;
            self.filed_bytes += 8 * words as u64;
        }
        (self.bytes, self.merged_bytes) = (0, 0);
        writer.flush()
    }
}

/// What one thread has put by, for each step.
#[derive(Clone, Default)]
pub struct Store {
    /// The step of the first bucket.
    start: usize,
    pub buckets: Vec<Bucket>,
}

impl Store {
    /// The buckets of so many steps from `step` on. No earlier one may have records.
    pub fn window(&mut self, step: usize, count: usize) -> &mut [Bucket] {
        self.drop_before(step);
        self.buckets
            .resize_with(count.max(self.buckets.len()), Bucket::default);
        &mut self.buckets
    }

    fn drop_before(&mut self, step: usize) {
        self.buckets
            .drain(..(step - self.start).min(self.buckets.len()));
        self.start = step;
    }

    /// The first step that has records.
    pub fn first(&self) -> Option<usize> {
        Some(self.start + self.buckets.iter().position(|it| it.arrivals > 0)?)
    }

    pub fn get(&self, step: usize) -> Option<&Bucket> {
        self.buckets.get(step.checked_sub(self.start)?)
    }

    /// Takes the bucket of a step that is not past the [`first`](Self::first).
    pub fn take(&mut self, step: usize) -> Bucket {
        self.drop_before(step);
        self.buckets
            .first_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }

    pub fn bytes(&self) -> usize {
        self.buckets.iter().map(|bucket| bucket.bytes).sum()
    }

    pub fn filed_bytes(&self) -> u64 {
        self.buckets.iter().map(|bucket| bucket.filed_bytes).sum()
    }

    /// Files the largest buckets away, until at most `bytes` are left in memory.
    pub fn shrink_to(&mut self, bytes: usize) -> io::Result<()> {
        while self.bytes() > bytes {
            let largest = self.buckets.iter_mut().max_by_key(|bucket| bucket.bytes);
            largest.map_or(Ok(()), Bucket::file_away)?;
        }
        Ok(())
    }

    /// Writes all the records anew, within about `memory` bytes.
    pub fn reshape(&mut self, old: Layout, new: Layout, memory: usize) -> io::Result<()> {
        for place in 0..self.buckets.len() {
            let bucket = std::mem::take(&mut self.buckets[place]);
            self.buckets[place].arrivals = bucket.arrivals;
            for pile in bucket.piles {
                let bucket = &mut self.buckets[place];
                pile.read(&mut |records| bucket.extend(records, old.digits, new))?;
                if self.bytes() > memory {
                    self.shrink_to(memory / 2)?;
                }
            }
        }
        Ok(())
    }
}
