//! Exact cover text in every format, which must survive being written as DLX, and symmetry files.

#![no_main]

use puzzle_core::{exact_cover::Problem, input::Source, symmetry::Group};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::new("fuzz", text);
    _ = Group::read(&source, &["a", "b", "c", "1", "2", "3"], |_| Ok(()));
    let Ok(problem) = Problem::read(&source, None).or_else(|_| Problem::from_dlx(&source)) else {
        return;
    };
    _ = problem.remarks(&source);
    let mut written = Vec::new();
    problem
        .write_dlx(&mut written, ToString::to_string)
        .unwrap();
    let written = Source::new("written", String::from_utf8(written).unwrap());
    let again = Problem::from_dlx(&written).unwrap();
    let usable = |it: &Problem<_, _>| (0..it.options().len()).filter(|&o| it.is_usable(o)).count();
    assert_eq!(usable(&problem), usable(&again));
});
