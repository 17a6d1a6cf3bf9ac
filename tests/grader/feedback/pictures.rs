use pegboard_grader::Picture;
use serde_json::json;

#[test]
fn every_picture_in_a_stored_report_is_read_and_written_again_unchanged() {
    let turns = json!([{ "kind": "text", "text": "Guess? " }, { "kind": "typed", "text": "5" }]);
    for (kind, data) in [
        ("tower", json!({ "disk": 1, "move": { "from": "A", "to": "C" }, "pegs": "CAA" })),
        ("tower", json!({ "disk": null, "move": null, "pegs": "BA" })),
        ("lines", json!({ "lines": [3, 2] })),
        ("lines", json!({ "lines": [0, 0], "file": "out.txt" })),
        ("script", json!({ "lines": [1, 1] })),
        ("script", json!({ "lines": null })),
        ("conversation", json!({ "turns": turns })),
        ("drawing", json!({ "right": "<svg/>", "overlay": "<svg></svg>" })),
    ] {
        let stored = json!({ "kind": kind, "caption": "A caption.", "data": data });
        let picture: Picture = serde_json::from_str(&stored.to_string()).unwrap();
        assert_eq!(json!(picture), stored);
    }
}
