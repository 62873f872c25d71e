//! The questions as Python and the browser ask them.

use cryptarithm::questions::Request;
use puzzle_core::{Result, question::reply};
use serde_json::{Value, json};

pub fn ask(request: &Value) -> Result<Value> {
    Ok(serde_json::from_str(&reply::<Request>(&request.to_string())?.json).unwrap())
}

#[test]
fn requests_need_only_their_puzzle() {
    let money = "SEND + MORE = MONEY";
    for (request, field, expected) in [
        (
            json!({"solve": {"puzzle": money}}),
            "/solutions/0/M",
            json!(1),
        ),
        (
            json!({"solve": {"file": money, "answer": "MORE", "order": ["9-0"]}}),
            "/answers/0/value",
            json!(1085),
        ),
        (
            json!({"count": {"puzzle": ["A < B", "B < 3"], "method": "merge"}}),
            "/count",
            json!(3),
        ),
        (
            json!({"count": {"puzzle": money, "leading_zeros": true}}),
            "/count",
            json!(25),
        ),
        (
            json!({"count": {"puzzle": "A < 2\n# next\nA < 5", "per_line": true}}),
            "/puzzles/1/count",
            json!(5),
        ),
        (
            json!({"count": {"puzzle": "TO + GO = OUT\nI + BB = ILL"}}),
            "/separate_lines",
            json!(true),
        ),
        (
            json!({"explain": {"puzzle": money, "assign": "M=1", "hint": true}}),
            "/solutions",
            json!([]),
        ),
        (
            json!({"generate": {"list": "send,more,money", "addends": 2}}),
            "/count",
            json!(1),
        ),
        (
            json!({"generate": {"keyword": "planet", "seed": 1}}),
            "/keywords/0",
            json!("PLANET"),
        ),
    ] {
        assert_eq!(
            ask(&request).unwrap().pointer(field),
            Some(&expected),
            "{request}"
        );
    }
}

#[test]
fn what_the_command_line_would_refuse_is_refused() {
    for request in [
        json!({"solve": {}}),
        json!({"solve": {"puzzle": "A < B", "maximize": "A", "minimize": "B"}}),
        json!({"count": {"puzzle": "A < B", "per_line": true, "shard": "1/2"}}),
        json!({"generate": {}}),
        json!({"generate": {"words": "a,b", "keyword": "planet"}}),
        json!({"generate": {"words": "a,b", "addends": "many"}}),
        json!({"generate": {"words": "a,b", "limit": 1, "shard": "1/2"}}),
    ] {
        let error = ask(&request).unwrap_err();
        assert!(!error.message().starts_with("bad request"), "{error}");
    }
    let error = ask(&json!({"count": {"puzzle": "A < 2\n\nA + = 1", "per_line": true}}));
    assert_eq!(error.unwrap_err().position(), Some((3, 5)));
}
