use std::fs;

use proptest::prelude::*;
use puzzle_core::search::{Runner, Shard, Stop};

use crate::job::Roll;

proptest! {
    #![proptest_config(crate::seeded(16))]

    #[test]
    fn resuming_counts_every_unit_once(stops in prop::collection::vec(0..30_usize, 1..4), threads in 1..4_usize) {
        let folder = tempfile::tempdir().unwrap();
        let runner = Runner::new().with_threads(threads).with_checkpoint(folder.path().join("saved"));
        for (attempt, unit) in stops.into_iter().enumerate() {
            let cut = runner.tally(&Roll { interrupt_at: Some(unit), ..Roll::of(30) }).unwrap();
            prop_assert!(attempt > 0 || cut.ending.stop() == Some(Stop::Interrupted));
        }
        let resumed = runner.tally(&Roll::of(30)).unwrap();
        prop_assert!(resumed.ending.is_complete());
        prop_assert_eq!(resumed.value, Roll::of(30).whole());
    }
}

#[test]
fn finished_units_are_not_run_again() {
    let folder = tempfile::tempdir().unwrap();
    let runner = Runner::new()
        .with_threads(1)
        .with_checkpoint(folder.path().join("saved"));
    let stopping_at = |unit| Roll {
        interrupt_at: Some(unit),
        ..Roll::of(10)
    };
    assert!(!runner.tally(&stopping_at(5)).unwrap().ending.is_complete());
    assert!(runner.tally(&stopping_at(4)).unwrap().ending.is_complete());
}

#[test]
fn a_foreign_or_damaged_checkpoint_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let runner = Runner::new().with_checkpoint(&path);
    runner.tally(&Roll::of(5)).unwrap();
    let good = fs::read_to_string(&path).unwrap();
    let sharded = runner.clone().with_shard(Shard::new(1, 2).unwrap());
    for (runner, name, text, fault) in [
        (&runner, "other", good.clone(), "belongs to another problem"),
        (&sharded, "", good.clone(), "belongs to shard 1/1"),
        (&runner, "", good.replace("3,4", "3,3"), "checksum is wrong"),
        (&runner, "", good[..40].to_owned(), "is damaged"),
        (&runner, "", String::new(), "is damaged"),
        (&runner, "", "[1]".to_owned(), "some other kind of file"),
    ] {
        fs::write(&path, &text).unwrap();
        let error = runner
            .tally(&Roll {
                name,
                ..Roll::of(5)
            })
            .unwrap_err();
        assert!(error.message().contains(fault), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn resuming_removes_the_drafts_of_a_killed_run_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let kept = [".other.x7Kq2b.tmp", ".saved.2.x7Kq2b.tmp", "saved.tmp"];
    for name in kept.iter().chain(&[".saved.x7Kq2b.tmp", ".saved.lock"]) {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let runner = Runner::new().with_checkpoint(folder.path().join("saved"));
    runner.tally(&Roll::of(3)).unwrap();
    assert!(kept.iter().all(|name| folder.path().join(name).exists()));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), kept.len() + 1);
}

#[test]
fn a_checkpoint_may_have_the_longest_name() {
    let folder = tempfile::tempdir().unwrap();
    let runner = Runner::new().with_checkpoint(folder.path().join("x".repeat(255)));
    assert!(runner.tally(&Roll::of(3)).unwrap().ending.is_complete());
}
