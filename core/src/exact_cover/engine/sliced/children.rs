//! From vectors of lanes to a list of children, without a branch for each.

use fearless_simd::{prelude::*, u64x8};

use super::{lanes::LANES, tables::grow};

/// A node: its parent, the option that leads to it, and the loose goal that was branched on.
#[derive(Clone, Copy, Default)]
pub struct Child(pub u64);

impl Child {
    pub fn new(parent: usize, option: u16, loose_goal: u16) -> Self {
        Self(parent as u64 | u64::from(option) << 32 | u64::from(loose_goal) << 48)
    }

    pub fn parent(self) -> usize {
        self.0 as u32 as usize
    }

    pub fn option(self) -> usize {
        (self.0 >> 32) as u16 as usize
    }

    pub fn loose_goal(self) -> usize {
        (self.0 >> 48) as usize
    }
}

/// Children as words of lanes, each with the child that its lowest bit would be.
#[derive(Clone, Default)]
pub struct ChildMasks {
    pub words: Vec<u64>,
    pub tags: Vec<u64>,
    pub children: Vec<u64>,
}

/// Writes the words of `lanes` that are not 0, and their tags, from `end` on. Returns the new end.
#[inline(always)]
pub fn gather<S: Simd>(
    words: &mut [u64],
    tags: &mut [u64],
    end: usize,
    lanes: u64x8<S>,
    lane_tags: u64x8<S>,
) -> usize {
    if S::u64s::LEN < 4 {
        // With 128-bit vectors, compressing is slower than this.
        let (words, tags, mut kept) = (&mut words[end..end + 8], &mut tags[end..end + 8], 0);
        for (word, tag) in lanes.to_array().into_iter().zip(lane_tags.to_array()) {
            (words[kept % 8], tags[kept % 8]) = (word, tag);
            kept += usize::from(word != 0);
        }
        return end + kept;
    }
    if S::u64s::LEN < 8 {
        // Compressing two 256-bit vectors into one takes branches that cannot be predicted.
        let ((low, high), (low_tags, high_tags)) = (lanes.split(), lane_tags.split());
        let (words, tags, mut kept) = (&mut words[end..end + 8], &mut tags[end..end + 8], 0);
        for (half, half_tags) in [(low, low_tags), (high, high_tags)] {
            let wanted = !half.simd_eq(0);
            half.compress(wanted)
                .store_slice(&mut words[kept..kept + 4]);
            half_tags
                .compress(wanted)
                .store_slice(&mut tags[kept..kept + 4]);
            kept += (wanted.to_bitmask() & 0xF).count_ones() as usize;
        }
        return end + kept;
    }
    let wanted = !lanes.simd_eq(0);
    lanes.compress(wanted).store_slice(&mut words[end..end + 8]);
    lane_tags
        .compress(wanted)
        .store_slice(&mut tags[end..end + 8]);
    end + wanted.to_bitmask().count_ones() as usize
}

impl ChildMasks {
    /// Turns the first `count` words into children, the lowest bit of each in every round.
    #[inline(always)]
    pub fn expand<S: Simd>(&mut self, simd: S, mut count: usize) -> usize {
        let mut total = 0;
        while count > 0 {
            grow(&mut self.children, total + count + 8);
            self.words[count..count + 8].fill(0);
            let (words, tags) = (&mut self.words[..], &mut self.tags[..]);
            let (children, mut rest) = (&mut self.children[total..], 0);
            for at in (0..count.div_ceil(8)).map(|it| 8 * it) {
                let lanes = u64x8::from_slice(simd, &words[at..at + 8]);
                let lane_tags = u64x8::from_slice(simd, &tags[at..at + 8]);
                let lowest = (!lanes & (lanes - 1)).count_ones();
                (lane_tags + (lowest << 3)).store_slice(&mut children[at..at + 8]);
                rest = gather(words, tags, rest, lanes & (lanes - 1), lane_tags);
            }
            total += count;
            count = rest;
        }
        total
    }
}

/// Appends `children` to `tree` with siblings together, by a counting sort.
pub fn append_by_parent(children: &[u64], first: usize, tree: &mut Vec<Child>) {
    let lane = |child: u64| (Child(child).parent() - first) % LANES;
    let mut places = [0_u32; LANES];
    children.iter().for_each(|&child| places[lane(child)] += 1);
    let mut end = tree.len() as u32;
    for place in &mut places {
        (*place, end) = (end, end + *place);
    }
    tree.resize(end as usize, Child::default());
    for &child in children {
        tree[places[lane(child)] as usize] = Child(child);
        places[lane(child)] += 1;
    }
}
