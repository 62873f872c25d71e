use serde_json::{Value, json};

use crate::scratch::Scratch;

fn with_claim(rest: &str) -> Scratch {
    let scratch = Scratch::new();
    let start = "[[claim]]\nstatement = 'Two and two'\nsource = 'School'\nargs = ['2', '2']";
    scratch.write("adder/claims.toml", &format!("{start}\n{rest}"));
    scratch
}

#[test]
fn an_erratum_shows_both_values() {
    let scratch =
        with_claim("expect = { sum = 4 }\nerratum = { published = '5', reason = 'a slip' }");
    let (status, out, _) = scratch.xtask(&["verify", "adder"]);
    assert_eq!(status, 0);
    let line =
        "erratum adder: Two and two | School | expected sum 4 | computed 4 | published 5: a slip";
    assert!(out.starts_with(line), "{out}");
}

#[test]
fn an_inner_crate_needs_no_claims_and_may_use_the_binary_of_its_family() {
    let scratch = with_claim("expect = { sum = 4 }");
    let members = "[workspace]\nresolver = '3'\nmembers = ['adder', 'adder/carry']";
    scratch.write("Cargo.toml", members);
    let manifest = "[package]\nname = 'adder-carry'\nedition = '2024'";
    scratch.write("adder/carry/Cargo.toml", manifest);
    scratch.write("adder/carry/src/lib.rs", "");
    assert!(scratch.xtask(&["verify", "adder"]).1.contains("1 passed"));
    assert_eq!(scratch.xtask(&["verify", "adder-carry"]).0, 2);
    let claim = "[[claim]]\nstatement = ''\nsource = ''\nargs = ['9', '1']\nexpect.sum = 10";
    scratch.write("adder/carry/claims.toml", claim);
    assert!(scratch.xtask(&["verify", "adder"]).1.contains("2 passed"));
}

#[test]
fn a_wrong_claim_fails() {
    for wrong in [
        "expect = { sum = 5 }",
        "expect = { total = 4 }",
        "expect = { sum = 4 }\nstatus = 1",
    ] {
        let (status, out, _) = with_claim(wrong).xtask(&["verify"]);
        assert_eq!(status, 1, "{wrong}");
        assert!(
            out.starts_with("FAILED") && out.contains("0 passed, 1 failed"),
            "{out}"
        );
    }
}

#[test]
fn a_slow_claim_runs_only_with_full() {
    let scratch = with_claim("expect = { sum = 5 }\nfull = true");
    let (status, out, _) = scratch.xtask(&["verify"]);
    assert_eq!(status, 0);
    assert!(out.contains("--full runs 1 more"), "{out}");
    let (status, out, _) = scratch.xtask(&["verify", "--full", "--json"]);
    let report: Value = serde_json::from_str(&out).unwrap();
    assert_eq!((status, &report["failed"]), (1, &json!(1)));
    assert_eq!(report["claims"][0]["computed"], json!({"sum": 4}));
}

#[test]
fn a_claim_that_cannot_fail_is_refused() {
    for (rest, filter, fault) in [
        ("", "adder", "expects nothing"),
        ("expects = { sum = 4 }", "adder", "unknown field `expects`"),
        (
            "expect = { sum = 4 }",
            "ladder",
            "no crate is called `ladder`",
        ),
    ] {
        let (status, _, error) = with_claim(rest).xtask(&["verify", filter]);
        assert_eq!(status, 2);
        assert!(error.contains(fault), "{error}");
    }
}
