//! The simplified tiling of a listing, against the plain one.

use polycube::Solver;
use polycube::assemblies::Survey;
use puzzle_core::search::Runner;

#[test]
fn simplifying_changes_no_assembly() {
    let burr = include_bytes!("../../puzzles/sliding/burr.xmpuzzle");
    let mut puzzles = vec![polycube::xmpuzzle::parse("", burr, None).unwrap()];
    puzzles.extend(
        ["diabolical", "slothouber-graatsma"].map(|it| polycube::builtin::load(it).unwrap()),
    );
    let holes = ["", "holes 0", "holes 1", "holes 4"];
    let ring =
        "target\n##+#+\n#...+\n+++##\npiece 3x1 copies 1-2\npiece 2x1 copies 0-3\npiece L\n##\n#.";
    puzzles.extend(holes.map(|holes| crate::puzzle(&format!("{holes}\n{ring}"))));
    // The cross can lie in just one way, which rules out most ways of the others.
    puzzles.push(crate::puzzle(
        "target 3x3\npiece X\n.#.\n###\n.#.\npiece 1x1 copies 4\npiece 2x1 copies 0-2",
    ));
    for puzzle in &puzzles {
        let runner = Runner::alone();
        let [plain, merged] =
            [Solver::new(puzzle), Solver::for_listing(puzzle, &runner)].map(|solver| {
                let mut all = std::collections::BTreeSet::new();
                let visit = |packing| {
                    all.insert(packing);
                    std::ops::ControlFlow::Continue(())
                };
                solver.unwrap().list(&runner, None, visit).unwrap();
                all
            });
        assert!(plain == merged && !plain.is_empty());
    }
}

#[test]
fn two_pieces_that_need_the_same_cells_have_no_assembly() {
    let tee = ".#...\n.#...\n.#...\n#####";
    let puzzle = format!(
        "target\n.###.\n#####\n#####\n#####\npiece A one-sided\n{tee}\n\
         piece B one-sided\n{tee}\npiece M copies 0-10\n#"
    );
    let found = Survey::new(&crate::puzzle(&puzzle)).run(&Runner::new());
    assert_eq!(found.unwrap().value.assemblies(), 0);
}
