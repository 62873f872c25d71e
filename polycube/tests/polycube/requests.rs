//! Requests in JSON, as Python and a page send them, and what no command may destroy.

use polycube::questions::Request;
use polycube::{builtin, xmpuzzle};
use puzzle_core::question::reply;
use serde_json::json;

use crate::{ask, polycube};

#[test]
fn a_puzzle_comes_as_a_name_a_text_or_bytes() {
    let cube = builtin::load("diabolical").unwrap();
    let bytes = xmpuzzle::gzip(&xmpuzzle::to_xml(&cube, None).unwrap());
    let text = ask(json!({"export": {"puzzle": "diabolical"}})).unwrap()["text"].clone();
    for puzzle in [
        json!("diabolical"),
        text,
        json!({"name": "cube.xmpuzzle", "bytes": bytes}),
    ] {
        assert_eq!(
            ask(json!({"count": {"puzzle": puzzle}})).unwrap()["distinct"],
            13
        );
        let raw = ask(json!({"count": {"puzzle": puzzle, "raw": true}})).unwrap();
        assert_eq!(raw, json!({"raw": 624, "complete": true}));
        let page = reply::<Request>(&json!({"view": {"puzzle": puzzle}}).to_string()).unwrap();
        assert!(page.file.starts_with(b"<!doctype html>"));
    }
}

#[test]
fn what_the_command_line_would_catch_is_refused_too() {
    for request in [
        json!({"cards": {"puzzle": "soma", "number": 0}}),
        json!({"solve": {"puzzle": "soma", "most": "cells", "random": true}}),
        json!({"count": {"puzzle": "calendar", "groups": []}}),
        json!({"design": {"sizes": [4], "box": "2x2", "solutions": 0}}),
        json!({"design": {"sizes": [4], "box": "2x2", "output": "-"}}),
        json!({"disassemble": {"puzzle": "soma", "limit": 0}}),
        json!({"view": {"puzzle": "target 2x2 torus\npiece 2x1 x2"}}),
        json!({"design": {"sizes": [2], "target": "target 2x2 optional\nholes 1"}}),
    ] {
        assert!(ask(request.clone()).is_err(), "{request}");
    }
}

#[test]
fn a_chosen_name_replaces_only_what_the_program_wrote() {
    let folder = tempfile::tempdir().unwrap();
    for (args, name) in [
        ("view half-hour", "half-hour.html"),
        ("export half-hour --format stl -o .", "06-F.stl"),
    ] {
        let status = || {
            polycube(args)
                .current_dir(&folder)
                .output()
                .unwrap()
                .status
                .code()
        };
        assert_eq!([status(), status()], [Some(0); 2]);
        let path = folder.path().join(name);
        let edited = [std::fs::read(&path).unwrap(), b"mine".to_vec()].concat();
        std::fs::write(&path, &edited).unwrap();
        assert_eq!((status(), std::fs::read(&path).unwrap()), (Some(2), edited));
    }
}

#[test]
fn raw_shards_merge_into_a_raw_count() {
    let shard = |shard: &str| {
        let request = json!({"count": {"puzzle": "diabolical", "raw": true, "shard": shard}});
        ask(request).unwrap().to_string()
    };
    let merged = ask(json!({"merge": {"files": [shard("1/2"), shard("2/2")]}}));
    assert_eq!(merged.unwrap(), json!({"raw": 624, "complete": true}));
}
