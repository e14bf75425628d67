//! Each server's dialect is read to the values in `fixtures/cases/expected.jsonl`.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sgfkit::ReadOptions;
use sgfkit::go::Color;

use crate::{fixture, run};

const PLAY_CODES: [&str; 5] = ["occupied", "off-board", "suicide", "ko", "superko"];

fn first_illegal_move(game: &Value, main_line: bool) -> Value {
    let mut found = game["diagnostics"].as_array().unwrap().iter();
    let is_wanted = |found: &&Value| {
        PLAY_CODES.contains(&found["code"].as_str().unwrap()) && found["main_line"] == main_line
    };
    found.find(is_wanted).map_or(Value::Null, |found| json!([found["code"], found["move"]]))
}

#[test]
fn every_case_has_its_expected_values() {
    for line in include_str!("../../fixtures/cases/expected.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let rows = |command: &str| {
            run(&format!(
                "{command} --format jsonl fixtures/cases/{}",
                case["file"].as_str().unwrap()
            ))
            .rows()
        };
        let bytes = fixture(&format!("cases/{}", case["file"].as_str().unwrap()));
        let (judged, mut got) = (rows("validate"), rows("summarize --games").remove(0));
        got["fault"] = first_illegal_move(&judged[0], true);
        got["variation_fault"] = first_illegal_move(&judged[0], false);
        got["valid_games"] = judged
            .iter()
            .filter(|game| game["valid"] == true)
            .map(|game| game["game"].clone())
            .collect();
        if case.get("score").is_some() {
            got["score"] = rows("score")[0]["result"].clone();
        }
        let game = sgfkit::read(&bytes, &ReadOptions::default()).remove(0);
        got["comments"] = game.nodes().filter_map(|node| node.get("C")).collect();
        let start = game.record().unwrap().starting_board();
        let black = start.stones().filter(|&(_, color)| color == Color::Black);
        got["setup_black"] =
            json!(black.map(|(point, _)| point.to_string()).collect::<BTreeSet<_>>());
        let is_expectation =
            |(field, _): &(&String, _)| !["file", "note"].contains(&field.as_str());
        for (field, wanted) in case.as_object().unwrap().iter().filter(is_expectation) {
            assert_eq!(got.get(field), Some(wanted), "{field} of {}", case["file"]);
        }
    }
}
