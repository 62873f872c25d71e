//! How much of the machine a pass may take.

use std::{fs, sync::OnceLock};

/// The memory of a machine that does not tell.
const SMALL_MACHINE: u64 = 8 << 30;

/// A quarter of the machine's memory, or of what its container allows.
pub fn fair_share() -> usize {
    static BYTES: OnceLock<usize> = OnceLock::new();
    let number = |path: &str| {
        let text = fs::read_to_string(path).ok()?;
        text.split_whitespace()
            .find_map(|it| it.parse::<u64>().ok())
    };
    *BYTES.get_or_init(|| {
        let limits = [
            number("/proc/meminfo").map(|kilobytes| kilobytes << 10),
            number("/sys/fs/cgroup/memory.max"),
            number("/sys/fs/cgroup/memory/memory.limit_in_bytes"),
        ];
        let all = limits.into_iter().flatten().min().unwrap_or(SMALL_MACHINE);
        (all.min(usize::MAX as u64) / 4) as usize
    })
}

/// The most bytes in temporary files, for a pass that has this much `memory`. They may lie in
/// memory themselves, so a hopeless count must not fill the disk.
pub fn disk(memory: usize) -> u64 {
    (memory.max(fair_share()) as u64).saturating_mul(2)
}
