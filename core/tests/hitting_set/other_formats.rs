//! Graphs, WCNF, costs, and files that could be taken for a list of sets.

use puzzle_core::{
    Result,
    hitting_set::{Export, Format, Options, Problem},
    input::Source,
};

use crate::{one_thread, solve};

pub const COLUMNS: &str = "4 3\n1 2 1 2\n5 2 3 4\n1 2 2 3\n";
pub const WCNF: &str = "c costs\nh 1 0\nh 1 3 0\nh 2 3 0\nh 2 0\n1 -1 0\n5 -2 0\n1 -3 0\n";
pub const DIMACS: &str = "c a path\np edge 3 2\nn 2 5\ne 1 2\ne 2 3\n";
pub const DOMINATION: &str = "c a path\np ds 4 2\n1 2\n2 3\n";

fn read(text: &str, format: Option<Format>) -> Result<Problem> {
    Problem::read(&Source::new("f", text), format)
}

fn problem(sets: &[&[usize]], costs: &[u64]) -> Problem {
    let problem = Problem::new(costs.len(), sets.iter().map(|set| set.to_vec()));
    problem.unwrap().with_costs(costs.to_vec()).unwrap()
}

#[test]
fn each_format_reads_the_same_however_it_was_saved() {
    let cover = problem(&[&[0], &[0, 2], &[1, 2], &[1]], &[1, 5, 1]);
    let fano = "7 7\n1 2 4\n2 3 5\n3 4 6\n4 5 7\n5 6 1\n6 7 2\n7 1 3\n";
    let cases = [
        (COLUMNS, cover.clone()),
        (WCNF, cover.clone()),
        ("4 3\n1 5 1\n1 1\n2 1 3\n2 2 3\n1 2\n", cover),
        (
            "p wcnf 2 3 9\n9 1 2 0\n2 -1 0\n3 -2 0\n",
            problem(&[&[0, 1]], &[2, 3]),
        ),
        (DIMACS, problem(&[&[0, 1], &[1, 2]], &[1, 5, 1])),
        ("p td 2 1\n1 2\n", problem(&[&[0, 1]], &[1, 1])),
        (
            DOMINATION,
            problem(&[&[0, 1], &[0, 1, 2], &[1, 2], &[3]], &[1; 4]),
        ),
        (
            fano,
            Problem::new(7, (0..7).map(|i| [i, (i + 1) % 7, (i + 3) % 7])).unwrap(),
        ),
    ];
    for (text, expected) in cases {
        let texts = [
            text.to_owned(),
            text.replace(' ', "\t").replace('\n', "\r\n\r\n"),
            text.replace(' ', ";").to_uppercase(),
            format!("My problem\n{text}"),
        ];
        for text in texts {
            assert_eq!(read(&text, None).as_ref(), Ok(&expected), "{text:?}");
        }
    }
}

#[test]
fn files_that_look_like_lists_have_their_own_minima() {
    let cases = [
        ("h 1 2 0\nh 3 4 0\n1 -1 0\n1 -2 0\n1 -3 0\n1 -4 0", None, 2),
        ("4 3\n1 2 1 2\n1 2 3 4\n1 2 2 3", None, 2),
        ("e 1 2\ne 3 4", Some(Format::VertexCover), 2),
        ("e 1 2\ne 3 4", Some(Format::List), 1),
        ("p edge 3 2\ne 1 2\ne 2 3", Some(Format::DominatingSet), 1),
        ("4 2\n1 2 3\n2 3 4", Some(Format::Steiner), 1),
        ("\"1,1\" \"1,2\"\n\"1,3\" \"1,4\"", None, 2),
        ("Rome,New York,Paris\nRome,Oslo", None, 1),
        ("Zo\u{eb} a\nZoe\u{308} b", None, 1),
    ];
    for (text, format, least) in cases {
        let solution = solve(&read(text, format).unwrap(), &Options::default());
        assert_eq!(solution.cost(), least, "{text:?}");
    }
}

#[test]
fn doubtful_and_damaged_files_are_refused_with_the_cause() {
    let cases = [
        ("1,1 1,2\n1,3 1,4", "names that commas part"),
        ("(1,1), (1,2)\n(1,3)", "names that commas part"),
        ("1,1\t1,2\n1,3;1,4", "names that commas part"),
        ("e 1 2\ne 3 4", "dimacs and list"),
        ("4 2\n1 2 3\n2 3 4", "steiner and list"),
        (
            "4 4\n1 2 1 2\n1 2 3 4\n1 2 2 3",
            "or-columns: f:4:8: expected a cost",
        ),
        (
            "p edge 3 3\ne 1 2\ne 2 3",
            "promises 3 edges, but the file has 2",
        ),
        ("p ds 3 1\n1 2 3", "expected the end of the line"),
        ("1 3\n1 1 0.5\n2 1 2", "or-library: f:2:5: expected a cost"),
        (
            "2 3\n1 1 1\n2 1 2\n2 1",
            "or-library: f:4:4: expected an element",
        ),
        (
            "1 3\n5 5 5\n1 2\n1 3",
            "f:4:1: expected the end of the file",
        ),
        ("1 2\n1 3\n1 2", "or-library and list"),
        ("p ds 3 1\n1 4", "from 1 to 3"),
        ("p edge 2 1\nn 1 2\nn 1 3\ne 1 2", "a cost already"),
        ("h 1 -2 0\n1 -1 0\n1 -2 0", "a negative literal"),
        ("h 1 2 0\n1 1 0\n1 -2 0", "one negative literal"),
        ("h 1 2 0\n1 -1 0", "variable 2 has no cost"),
        ("h 1 2 0\n1 -1 0\n1 -2", "expected a clause"),
        ("p wcnf 1 3 9\n9 1 0\n1 -1 0", "promises 3 clauses"),
    ];
    for (text, cause) in cases {
        let error = read(text, None).unwrap_err().to_string();
        assert!(error.contains(cause), "{text:?} gave {error}");
    }
}

#[test]
fn all_that_is_written_reads_back_or_is_refused_by_name() {
    let costly = read(COLUMNS, None).unwrap();
    let text = |write: &dyn Fn(&mut Vec<u8>)| {
        let mut bytes = Vec::new();
        write(&mut bytes);
        String::from_utf8(bytes).unwrap()
    };
    let export = |format| text(&|out| costly.write(format, out).unwrap());
    assert_eq!(read(&export(Export::Wcnf), None).unwrap(), costly);
    let (options, runner) = (Options::default(), one_thread());
    let refused = [
        (export(Export::Lp), "LP format"),
        (export(Export::Opb), "OPB format"),
        (
            text(&|out| {
                costly
                    .write_solution(&solve(&costly, &options), out)
                    .unwrap()
            }),
            "a solution",
        ),
        (
            text(&|out| drop(costly.solve_with_proof(&options, &runner, out).unwrap())),
            "a proof",
        ),
    ];
    for (text, name) in refused {
        let error = read(&text, None).unwrap_err();
        assert!(error.message().contains(name), "{text:?} gave {error}");
    }
    for format in [Export::Hgr, Export::List] {
        assert!(costly.write(format, &mut Vec::new()).is_err());
    }
}

#[test]
fn a_file_of_costs_names_elements_as_a_list_does() {
    let towns = read("New York, Rome\nRome, \"a,b\"", None).unwrap();
    let costs = |text| towns.clone().read_costs(&Source::new("f", text));
    for text in [
        "New York 3\n\"a,b\" 7",
        "# town,fee\n\"a,b\";7.00;\n\n\"New York\",\"3\"",
    ] {
        assert_eq!(
            costs(text).unwrap().costs(),
            Some(&[3, 1, 7][..]),
            "{text:?}"
        );
    }
    let faults = [
        ("Oslo 3", "f:1:1: the problem has no such element"),
        ("Rome", "f:1:1: expected an element and its cost"),
        ("Rome;1,5", "f:1:1: expected an element and its cost"),
        ("Rome 1.000", "f:1:6: expected a cost"),
        ("Rome 0", "f:1:6: expected a cost"),
        ("Rome 2\nRome 2", "f:2:1: this element has a cost already"),
        ("", "f has no costs"),
    ];
    for (text, message) in faults {
        let error = costs(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?} gave {error}");
    }
}

#[test]
fn an_exported_list_keeps_names_apart_or_is_refused() {
    let export = |text| {
        let mut written = Vec::new();
        read(text, None)
            .unwrap()
            .write(Export::List, &mut written)?;
        std::io::Result::Ok(String::from_utf8(written).unwrap())
    };
    let again = read(&export("\"a\tb\" \"a b\"").unwrap(), None).unwrap();
    assert_eq!(again.element_count(), 2);
    assert!(export("a\u{6} a\u{1f}").is_err());
}
