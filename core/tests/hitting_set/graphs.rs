//! Graphs in the formats that they come in. Here ` / ` is a line break.

use puzzle_core::{
    Result,
    hitting_set::{
        Format,
        GraphQuestion::{self, *},
        Loops, Options, Reading,
    },
    input::Source,
};

use crate::solve;

pub const METIS: &str = "% a star\n4 3\n2 3 4\n1\n1\n1\n";
pub const MARKET: &str =
    "%%MatrixMarket matrix coordinate pattern symmetric\n4 4 3\n2 1\n3 1\n4 1\n";
pub const SNAP: &str =
    "# A star\n# Nodes: 4 Edges: 3\n# FromNodeId\tToNodeId\n0\t10\n0\t20\n0\t35\n";
pub const NETWORKX: &str = "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {'weight': 2, 'a': 'b c'}\n";

/// The least cost, and the question that it answers.
fn least(name: &str, text: &str, reading: Reading) -> Result<(u64, Option<GraphQuestion>)> {
    let (problem, question) = reading.read(&Source::new(name, text.replace(" / ", "\n")))?;
    Ok((solve(&problem, &Options::default()).cost(), question))
}

fn asking(question: GraphQuestion) -> Reading {
    Reading {
        question: Some(question),
        ..Reading::default()
    }
}

#[test]
fn a_header_or_an_ending_announces_a_graph() {
    // Its least vertex cover, and its least dominating set.
    let cases = [
        ("star.graph", METIS, 1, 1),
        ("F.GRAPH.GZ", "4 1 /  / 3 / 2", 1, 3),
        ("f.metis", "3 2 11 / 2 2 9 / 7 1 9 3 1 / 3 2 1", 5, 5),
        ("f", MARKET, 1, 1),
        (
            "f",
            "%%MatrixMarket matrix coordinate real general / % x / 3 3 3 / 1 2 .5 / 2 1 -1e3 / 3 1 0",
            1,
            2,
        ),
        ("f", SNAP, 1, 1),
        ("f", "#-c / # GMT Mon Jan 1 / # / 0 1 2 / 1 2 / 2", 2, 1),
        ("f.edgelist", NETWORKX, 1, 1),
        ("f.edges", "% sym / 1,2,5,1999 / 3,4,5,2001", 2, 2),
        ("f.adjlist", "# networkx / 0 1 2 / 1 2 / 2 / 3", 2, 2),
        ("f.clq", "p edge 3 4 / e 1 2 / e 2 3", 1, 1),
        ("f", "p col 3 2 / e 1 2 / e 2 1 / e 2 3 / e 3 2", 1, 1),
        ("f", "p edges 3 2 2 / e 1 2 / e 2 3", 1, 1),
        (
            "f",
            "p edge 2 1 / d 2 L2 / x MINLENGTH 1 / v 1 5 / v 2 3 / e 1 2",
            1,
            1,
        ),
        ("f", "p edge 2 1 / v 1 5 / v 2 3 / e 1 2 9", 3, 3),
    ];
    for (name, text, cover, dominating) in cases {
        assert_eq!(
            least(name, text, Reading::default()),
            Ok((cover, Some(VertexCover))),
            "{text:?}"
        );
        assert_eq!(
            least(name, text, asking(DominatingSet)),
            Ok((dominating, Some(DominatingSet))),
            "{text:?}"
        );
    }
    assert_eq!(
        least("f", "p ds 3 1 / 1 2", Reading::default()),
        Ok((2, Some(DominatingSet)))
    );
}

#[test]
fn with_a_question_the_one_grammar_that_fits_reads_it() {
    let cases = [
        ("4 6 / 1 2 / 1 3 / 1 4 / 2 3 / 2 4 / 3 4", 3, 1),
        ("4 4 / 0 1 / 1 2 / 2 3 / 3 0", 2, 2),
        ("5 2 / 1 2 / 2 3", 1, 3),
        ("hub 3 / hub 4 / 1 2", 2, 2),
        ("0 1 / 1 2", 1, 1),
        ("ann bob {} / cy dee {} / dee eve {}", 2, 2),
        ("0 1 {} / 1 2 {}", 1, 1),
        ("ann bob / bob dee", 1, 1),
        ("cy dee / cal dee / e f", 2, 2),
        ("ann bob 1 / cy dee 1 / eve fay 1", 3, 3),
        ("New York,Rome / Rome,Oslo", 1, 1),
        ("10 20 / 20 30", 1, 1),
        ("1 1 / 2 3 / 3 4", 2, 2),
        ("Source,Target,Type / a,b,Undirected / b,c,Undirected", 1, 1),
        ("My own graph / 1 2 / 2 3", 1, 1),
        ("e 1 2 / e 3 4", 2, 2),
        ("0 1 1 / 1 0 1 / 1 1 0", 2, 1),
        ("a: b c / b: a / c: a", 1, 1),
        (METIS, 1, 1),
        (NETWORKX, 1, 1),
    ];
    for (text, cover, dominating) in cases {
        for (format, question, cost) in [
            (Format::VertexCover, VertexCover, cover),
            (Format::DominatingSet, DominatingSet, dominating),
        ] {
            let reading = Reading {
                format: Some(format),
                ..Reading::default()
            };
            assert_eq!(
                least("f", text, reading),
                Ok((cost, Some(question))),
                "{text:?}"
            );
        }
    }
}

#[test]
fn a_graph_with_two_readings_or_none_is_refused() {
    let cases = [
        ("f", "4 3 / 1 2 / 2 3 / 1 4", "counted-edges and edge-list"),
        (
            "f",
            "6 4 / 1 2 / 1 3 / 1 4 / 2 3 / 2 4 / 3 4",
            "a header of counts",
        ),
        (
            "f",
            "4 7 / 1 2 / 1 3 / 1 4 / 2 3 / 2 4 / 3 4",
            "a header of counts",
        ),
        (
            "f",
            "1 2 4 / 2 1 3 / 3 2 4 / 4 3 1",
            "adjacency-list and edge-list",
        ),
        ("f", "0 5 2 / 5 0 7 / 2 7 0", "a row of a matrix"),
        ("f", "ann bob / 1 2", "column headings"),
        (
            "f",
            "Person 1,Person 2 / ann,bob / bob,cy",
            "column headings",
        ),
        (
            "f",
            "source,target,weight / a,b,1 / Total,,1",
            "expected an edge",
        ),
        ("f", "Ann Lee Bob Ray / Bob Ray Cy Doe", "expected an edge"),
        ("f.adjlist", "0 1 / 1 {} / 1 0", "each vertex"),
        ("f", "1 2 / 2 3 / 5 6", "skipped numbers"),
        ("f", "a b / b c d", "expected an edge"),
        ("f", "a b c / a b", "expected an edge"),
        ("f", "# Nodes: 3 Edges: 5 / 0 1 / 1 2", "promises 5 edges"),
        (
            "f",
            "# Nodes: 4 Edges: 2 / 0 1 / 1 2",
            "promises 4 vertices",
        ),
        ("f", "p td 3 4 / 1 2 / 2 3", "promises 4 edges"),
        ("f.graph", "3 2 / 2 / 1 3", "vertex 2 lists 3"),
        ("f.graph", "3 3 / 2 / 1 3 / 2", "promises 3 edges"),
        ("f.mtx", "2 2 1 / 1 2", "expected the banner"),
        (
            "f",
            "%%MatrixMarket matrix coordinate pattern general / 2 3 1 / 1 2",
            "square",
        ),
        (
            "f",
            "%%MatrixMarket matrix array real general / 1 1 / 1",
            "coordinate",
        ),
        ("f.g6", "IheA@GUAo", "graph6"),
        ("f", "graph [ / node [", "GML"),
    ];
    for (name, text, cause) in cases {
        let error = least(name, text, asking(DominatingSet))
            .expect_err(text)
            .to_string();
        assert!(error.contains(cause), "{text:?} gave {error}");
    }
    let one_way = "%%MatrixMarket matrix coordinate pattern general / 2 2 1 / 1 2";
    assert!(
        least("f", one_way, Reading::default())
            .unwrap_err()
            .message()
            .contains("not symmetric")
    );
}

#[test]
fn a_diagonal_needs_a_word_on_loops() {
    let text = "%%MatrixMarket matrix coordinate pattern symmetric / 3 3 3 / 1 1 / 2 1 / 3 3";
    let cost = |loops| {
        least(
            "f",
            text,
            Reading {
                loops,
                ..Reading::default()
            },
        )
        .map(|it| it.0)
    };
    assert!(cost(None).unwrap_err().message().contains("diagonal"));
    assert_eq!(
        [Loops::Keep, Loops::Drop].map(|loops| cost(Some(loops))),
        [Ok(2), Ok(1)]
    );
}

#[test]
fn a_cover_keeps_the_numbers_of_its_vertices() {
    let (problem, _) = asking(VertexCover)
        .read(&Source::new("f", "5 2\n2 9\n9 1\n2 7"))
        .unwrap();
    assert_eq!(
        (problem.names(), problem.sets().next()),
        (None, Some(&[1, 4][..]))
    );
}
