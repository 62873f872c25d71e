//! The program's questions, asked in JSON.

use puzzle_core::{
    Result,
    hitting_set::{Builder, Model},
    input::Source,
    puzzle::{HittingSet, Puzzle, Read},
    question::{At, PuzzleFile, least, reply, sets::Request},
};
use serde_json::{Value, json};

fn ask(request: Value) -> Result<Value> {
    let reply = reply::<Request>(&request.to_string())?;
    Ok(serde_json::from_str(&reply.json).unwrap())
}

#[test]
fn a_problem_may_be_plain_data() {
    let path = json!([[1, 2], [2, 3]]);
    let cases = [
        (json!({"problem": {"sets": path}}), json!([2])),
        (
            json!({"problem": {"sets": path, "costs": [2, 7, 3]}}),
            json!([1, 3]),
        ),
        (
            json!({"problem": {"sets": path}, "without": [2]}),
            json!([1, 3]),
        ),
        (
            json!({"problem": {"sets": path, "names": ["a", "b", "c"]}}),
            json!(["b"]),
        ),
        (json!({"problem": {"sets": []}}), json!([])),
        (json!({"problem": {"sets": [[]]}}), json!(null)),
        (
            json!({"problem": {"edges": path, "elements": 4}, "question": "vertex-cover"}),
            json!([2]),
        ),
        (
            json!({"problem": {"edges": path, "elements": 4}, "question": "dominating-set"}),
            json!([2, 4]),
        ),
        (
            json!({"file": "0 1\n1 2", "question": "dominating-set"}),
            json!(["1"]),
        ),
    ];
    for (request, elements) in cases {
        let report = ask(json!({"solve": request})).unwrap();
        assert_eq!(
            (&report["elements"], &report["question"]),
            (&elements, &request["question"])
        );
    }
    let pair = json!({"sets": [[1, 2]]});
    assert_eq!(
        ask(json!({"count": {"problem": pair}})).unwrap()["count"],
        2
    );
    assert_eq!(
        ask(json!({"check": {"problem": pair, "elements": []}})).unwrap()["missed"]["set"],
        1
    );
    let proof = json!({"solve": {"problem": pair, "proof": "-"}}).to_string();
    assert!(
        reply::<Request>(&proof)
            .unwrap()
            .file
            .starts_with(b"pseudo-Boolean proof")
    );
}

#[test]
fn bad_requests_are_refused() {
    let cases = [
        (json!({}), "either a file"),
        (json!({"problem": {"sets": [[0, 1]]}}), "no element 0"),
        (
            json!({"problem": {"sets": [[3]], "costs": [1, 1]}}),
            "no element 3",
        ),
        (json!({"problem": {"sets": [[1]], "costs": [0]}}), "costs 0"),
        (json!({"problem": {"sets": [[u64::MAX]]}}), "limit"),
        (json!({"problem": {"edges": [[1, 2]]}}), "a question"),
        (json!({"problem": {"set": []}}), "unknown field"),
        (json!({"file": "a b", "order": 0}), "nonzero"),
        (
            json!({"file": "a b", "all": true, "output": "-"}),
            "one solution",
        ),
    ];
    for (request, cause) in cases {
        let error = ask(json!({"solve": request})).unwrap_err();
        assert!(error.message().contains(cause), "{request} gave {error}");
    }
}

/// Take a letter of each word. The checker will not have `z`, which the encoding forgets.
struct Letters(String);

impl Read for Letters {
    fn read(source: &Source) -> Result<Self> {
        Ok(Self(source.text().to_owned()))
    }
}

impl Puzzle for Letters {
    type Choice = char;
    type Answer = String;

    fn decode(&self, letters: &[&char]) -> String {
        letters.iter().copied().collect()
    }

    fn check(&self, letters: &String) -> bool {
        !letters.contains('z')
            && self
                .0
                .split(' ')
                .all(|word| word.contains(|c| letters.contains(c)))
    }

    fn draw(&self, letters: &String) -> String {
        format!("{letters}\n")
    }
}

impl HittingSet for Letters {
    fn encode(&self) -> Result<Model<char>> {
        let mut builder = Builder::new();
        ('a'..='z').for_each(|letter| _ = builder.element(letter));
        self.0
            .split(' ')
            .for_each(|word| _ = builder.set(word.chars()));
        builder.build()
    }
}

puzzle_core::questions! {
    enum Own {
        Solve(least::Solve<At<PuzzleFile<Letters>>>),
        Check(least::Check<At<PuzzleFile<Letters>>>),
    }
}

#[test]
fn any_puzzle_has_the_same_questions_behind_its_own_checker() {
    let text = |request: Value| reply::<Own>(&request.to_string()).map(|reply| reply.text);
    let solved = text(json!({"solve": {"text": "ab bc", "all": true}}));
    assert_eq!(
        solved.unwrap(),
        "b\nChoices: b\n\nSize: 1, proved least\nLeast solutions: 1\n"
    );
    let checked = text(json!({"check": {"text": "ab bc", "elements": ["a"]}}));
    assert_eq!(checked.unwrap(), "Set 2 is missed: b c\n");
    let refusal = text(json!({"solve": {"text": "az bz"}})).unwrap_err();
    assert_eq!(refusal.kind(), puzzle_core::ErrorKind::Internal);
}
