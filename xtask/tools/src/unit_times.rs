//! Times each unit of a count on one thread, and simulates from those times how well many workers
//! would share them: `exact-cover-unit-times FILE [SYMMETRY]`.

use std::{env, sync::Mutex, time::Instant};

use itertools::Itertools;
use puzzle_core::exact_cover::{Problem, Symmetry};
use puzzle_core::search::{Runner, Shard};
use puzzle_core::{Result, input::Source, random, symmetry::Group};
use rand::RngExt;

fn main() -> Result<()> {
    let mut files = env::args().skip(1).map(Source::read);
    let source = files.next().expect("FILE [SYMMETRY]")?;
    let problem = Problem::from_dlx(&source)?;
    let symmetry = files.next().map(|file| {
        let group = Group::read(&file?, problem.items(), |_| Ok(()))?;
        Symmetry::on_items(&problem, group.generators())
    });
    let (symmetry, solver) = (symmetry.transpose()?, problem.solver().memo(false));
    let solver = symmetry
        .as_ref()
        .map_or(solver.clone(), |it| solver.up_to(it));

    // A tally is made once when the plan is ready, and then at the end of each unit.
    let moments = Mutex::new(vec![Instant::now()]);
    let runner = Runner::new().with_threads(1).with_shard(Shard::new(1, 1)?);
    solver.on(&runner).count_job("", |counts| {
        moments.lock().unwrap().push(Instant::now());
        counts
    })?;
    let moments = moments.into_inner().unwrap();
    let times = moments.windows(2).map(|it| (it[1] - it[0]).as_secs_f64());
    let times = times.collect_vec();
    let (plan, units) = (times[0], &times[1..]);
    let work: f64 = units.iter().sum();
    let (count, longest) = (units.len(), greatest(units));
    println!("plan {plan:.3} s; {count} units, {work:.1} s in all, {longest:.3} s the longest");

    for workers in [16, 256] {
        let (mut threads, mut shards) = (vec![0.0; workers], vec![0.0; workers]);
        for (unit, time) in units.iter().enumerate() {
            let free = threads.iter_mut().min_by(|a, b| f64::total_cmp(a, b));
            *free.expect("there are workers") += time;
            // Each round of units is dealt from a random shard on.
            let first = random::rng(0, (unit / workers) as u64).random_range(0..workers);
            shards[(first + unit) % workers] += time;
        }
        let percent = |span: f64| 100.0 * (plan + work) / (plan + span) / workers as f64;
        println!(
            "simulated efficiency of {workers}: shards {:.0}%, threads {:.0}%, threads with perfect splitting {:.0}%",
            percent(greatest(&shards)),
            percent(greatest(&threads)),
            percent(work / workers as f64),
        );
    }
    Ok(())
}

fn greatest(times: &[f64]) -> f64 {
    times.iter().copied().fold(0.0, f64::max)
}
