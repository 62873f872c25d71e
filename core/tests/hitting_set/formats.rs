//! The readers on files as people save them, and the writers against the readers.

use itertools::Itertools;
use proptest::{collection::vec, prelude::*, sample::Index};
use puzzle_core::{
    Result,
    hitting_set::{Export, Format, Problem},
    input::Source,
};

use crate::{
    graphs::{MARKET, METIS, NETWORKX, SNAP},
    other_formats::{COLUMNS, DIMACS, DOMINATION, WCNF},
    seeded,
};

const HGR: &str = "c a path\np hs 5 4\n1 2\n2 3\n3 4\n1 3 5\n";
const OR_LIBRARY: &str = "4 5\n1 1 1 1 1\n2 1 2\n2 2 3\n2 3 4\n3 1 3 5\n";
const LIST: &str = "# a path\n1, 2\n{2; \"3\"}\n3\t4 # the end\n1,3,5,,\n";

fn read(text: &str) -> Result<Problem> {
    Problem::read(&Source::new("f", text), None)
}

fn named_sets(problem: &Problem) -> Vec<Vec<String>> {
    let names = |set: &[usize]| {
        set.iter()
            .map(|&e| problem.name(e).into_owned())
            .sorted()
            .collect()
    };
    problem.sets().map(names).collect()
}

fn written(problem: &Problem, format: Export) -> String {
    let mut bytes = Vec::new();
    problem.write(format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn untidy_files_read_as_the_clean_one() {
    let clean =
        named_sets(&Problem::new(5, [vec![0, 1], vec![1, 2], vec![2, 3], vec![0, 2, 4]]).unwrap());
    let mut texts = vec![
        LIST.to_owned(),
        format!("sep=,\n{LIST}"),
        format!("```csv\n{LIST}```"),
        HGR.to_uppercase(),
        OR_LIBRARY.replace('\n', " "),
    ];
    for text in [HGR, OR_LIBRARY] {
        texts.extend(["\t", ",", " ; ", "\u{a0}"].map(|gap| text.replace(' ', gap)));
        texts.extend(["\r\n", "  \n\n", ",,\n,,\n"].map(|end| text.replace('\n', end)));
        texts.extend([text.trim_end().to_owned(), format!("My problem\n{text}")]);
    }
    for text in texts {
        assert_eq!(named_sets(&read(&text).unwrap()), clean, "{text:?}");
    }
}

#[test]
fn names_may_hold_spaces_where_something_else_parts_them() {
    let sets = |text| named_sets(&read(text).unwrap());
    assert_eq!(
        sets("New York, Rome\nRome"),
        [vec!["New York", "Rome"], vec!["Rome"]]
    );
    assert_eq!(
        sets("“New York” Rome\t\nC# Rome"),
        [["New York", "Rome"], ["C#", "Rome"]]
    );
    assert_eq!(sets("p q r\n{}"), [vec!["p", "q", "r"], vec![]]);
}

#[test]
fn faults_are_named_with_their_place() {
    let cases = [
        ("p hs 2 1\n1 3", "f:2:3: expected an element from 1 to 2"),
        ("p hs 2 1\n1 0", "f:2:3: expected an element from 1 to 2"),
        ("p hs 2 1\n−1", "f:2:1: expected an element from 1 to 2"),
        (
            "p hs 2 2\n1 2",
            "f:1:8: the header promises 2 sets, but the file has 1",
        ),
        (
            "p hs 2 1\n1\n2",
            "f:1:8: the header promises 1 sets, but the file has 2",
        ),
        ("p hs 2\n1", "f:1:7: expected the number of sets"),
        ("1 2\np hs 2 1", "f:1:1: expected the header"),
        ("p cnf 2 1\n1 2 0", "f:1:3: this is a CNF formula"),
        ("p tw 2 1\n1 2", "f:1:3: this is another kind of problem"),
        (
            "p hs 99999999999999999999 1",
            "f:1:6: the number of elements is past the limit",
        ),
        ("a \"b c", "f:1:3: this quote is not closed"),
        ("{a b} {c}", "f:1:7: expected one set a line"),
        ("# nothing", "f has no sets"),
    ];
    for (text, message) in cases {
        let error = read(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?} gave {error}");
    }
}

#[test]
fn a_quoted_empty_cell_is_no_element() {
    let quoted = read("\"a\",\"b\",\"\"\n\"\",\"\",\"\"\n\"c\",\"d\",\"\"\n");
    assert_eq!(quoted.unwrap(), read("a b\nc d").unwrap());
}

#[test]
fn a_list_of_the_numbers_from_1_keeps_them() {
    let problem = read("3 4 2\n2 1").unwrap();
    assert_eq!(written(&problem, Export::Hgr).lines().last(), Some("1 2"));
    let chosen = problem.read_solution(&Source::new("s", "1\n3")).unwrap();
    assert_eq!(problem.name(chosen[0]), "3");
}

#[test]
fn names_stay_inside_comments() {
    let names = vec!["a\nEnd".to_owned(), "</script> \\".to_owned()];
    let problem = Problem::new(2, [[0, 1]]).unwrap();
    let named = problem.clone().with_names(names).unwrap();
    for format in [Export::Lp, Export::Wcnf, Export::Hgr] {
        let text = written(&named, format);
        let (comments, rest): (Vec<_>, Vec<_>) =
            text.lines().partition(|l| l.starts_with(['c', '\\']));
        assert_eq!(
            (comments.len(), rest.join("\n") + "\n"),
            (2, written(&problem, format))
        );
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn what_is_written_reads_back(
        names in proptest::collection::btree_set("[ab1 ,;#{}\"“é]{1,4}", 6),
        sets in vec(vec(0..6usize, 1..5), 1..8),
    ) {
        let numbered = Problem::new(6, sets).unwrap();
        let named = numbered.clone().with_names(names.into_iter().collect()).unwrap();
        prop_assert_eq!(&read(&written(&named, Export::Hgr)).unwrap(), &numbered);
        for problem in [numbered, named] {
            let again = read(&written(&problem, Export::List)).unwrap();
            prop_assert_eq!(named_sets(&again), named_sets(&problem));
        }
    }

    #[test]
    fn damaged_files_give_an_error_or_a_sound_problem(
        sample in 0..12usize,
        edits in vec((any::<Index>(), 0..4usize, "[0-9 \n\t,;\"“”{}()#%:cdephnsv−.é-]|\\[|0{0,3}|9{7,22}"), 1..5),
    ) {
        let mut text = [HGR, OR_LIBRARY, LIST, COLUMNS, WCNF, DIMACS, DOMINATION, METIS, MARKET, SNAP, NETWORKX, "a,b\n0,1\n1,0\n"][sample].chars().collect_vec();
        for (at, length, new) in edits {
            let at = at.index(text.len());
            text.splice(at..(at + length).min(text.len()), new.chars());
        }
        let source = Source::new("f", String::from_iter(text));
        let formats = [
            Format::Hgr, Format::OrLibrary, Format::List, Format::OrColumns, Format::Steiner,
            Format::DominatingSet, Format::VertexCover, Format::Wcnf, Format::Matrix, Format::Dimacs,
            Format::Metis, Format::MatrixMarket, Format::EdgeList, Format::CountedEdges, Format::AdjacencyList,
        ];
        for format in formats.map(Some).into_iter().chain([None]) {
            if let Ok(problem) = Problem::read(&source, format) {
                prop_assert!(problem.sets().flatten().all(|&e| e < problem.element_count()));
                let chosen = problem.read_solution(&source).unwrap_or_default();
                prop_assert!(chosen.iter().all(|&e| e < problem.element_count()));
            }
        }
    }
}
