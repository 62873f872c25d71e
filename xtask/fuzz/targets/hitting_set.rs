//! Hitting-set files in every format. What is written reads back the same, or is refused.

#![no_main]

use puzzle_core::hitting_set::{Export, Format, Problem};
use puzzle_core::input::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    use Format::*;
    let source = Source::new("fuzz", text);
    for format in [
        Hgr,
        OrLibrary,
        List,
        OrColumns,
        Steiner,
        DominatingSet,
        VertexCover,
        Wcnf,
        Matrix,
        Dimacs,
        Metis,
        MatrixMarket,
        EdgeList,
        CountedEdges,
        AdjacencyList,
    ] {
        _ = Problem::read(&source, Some(format));
    }
    let small = Problem::new(3, [[0, 1], [1, 2]]).unwrap();
    _ = small.read_solution(&source);
    _ = small.read_costs(&source);
    // A header can declare millions of elements, which are slow to write and show nothing new.
    let problem = Problem::read(&source, None);
    let Some(problem) = problem.ok().filter(|it| it.element_count() < 1000) else {
        return;
    };
    let sizes = |problem: &Problem| problem.sets().map(<[_]>::len).collect::<Vec<_>>();
    for export in [
        Export::Hgr,
        Export::List,
        Export::Wcnf,
        Export::Lp,
        Export::Opb,
    ] {
        let mut written = Vec::new();
        if problem.write(export, &mut written).is_ok() {
            let written = Source::new("written", String::from_utf8(written).unwrap());
            if let Ok(again) = Problem::read(&written, None) {
                assert_eq!(sizes(&again), sizes(&problem), "{export:?}");
            }
        }
    }
});
