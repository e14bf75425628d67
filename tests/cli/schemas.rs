//! Output for programs is true to its schema or its specification.

use serde_json::{Value, json};

use crate::{Folder, run};

/// A name and a message that hold what each format gives a meaning to.
const NAME: &str = "a,%b &{c}.sgf";
const HOSTILE: &str = "(;KM[<x> & \"%0A\" {0}\u{1B}]\n;B[aa];W[aa])";
const EVERYTHING: &str =
    "fixtures/cases fixtures/faults fixtures/formats fixtures/scoring fixtures/README.md";

pub fn assert_fits(schema: Value, instances: &[Value]) {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:schema", schema).unwrap();
    let index = compiler.compile("urn:schema", &mut schemas).unwrap();
    assert!(!instances.is_empty());
    for instance in instances {
        schemas
            .validate(instance, index)
            .unwrap_or_else(|error| panic!("{error:#}\nin {instance}"));
    }
}

/// The published schemas allow for new fields. This one does not, so that none goes undocumented.
pub fn closed_schema(name: &str) -> Value {
    fn close(schema: &mut Value) {
        if schema.get("required").is_some() {
            schema["additionalProperties"] = false.into();
        }
        schema.as_object_mut().into_iter().flat_map(|object| object.values_mut()).for_each(close);
    }
    let path = format!("{}/docs/schemas/{name}.json", env!("CARGO_MANIFEST_DIR"));
    let mut schema = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    close(&mut schema);
    schema
}

fn values(text: &str) -> Vec<Value> {
    serde_json::Deserializer::from_str(text).into_iter().map(Result::unwrap).collect()
}

#[test]
fn our_json_fits_our_schemas() {
    for (schema, command) in [
        ("validate", "validate --format jsonl"),
        ("score", "score --format jsonl fixtures/games"),
        ("games", "summarize --games --format jsonl"),
        ("games", "find --pattern fixtures/queries/corner.sgf --either-color --format jsonl"),
        (
            "next-moves",
            "find --pattern fixtures/queries/corner.sgf --either-color --next --format jsonl",
        ),
        ("summary", "summarize --format json"),
        ("summary", "summarize --format json --shard 1/2"),
        ("summary", "summarize --format json --for Ada"),
        ("standings", "summarize --standings --format jsonl"),
        ("groups", "summarize --by rank --format json"),
        ("dedupe", "dedupe --merge-info --format jsonl fixtures/games fixtures/archives"),
        ("game", "convert --to json"),
    ] {
        assert_fits(
            closed_schema(schema),
            &values(&run(&format!("{command} {EVERYTHING}")).stdout),
        );
    }
    let folder = Folder::with(&[(NAME, HOSTILE)]);
    folder.run("validate --baseline known.json --update-baseline .");
    assert_fits(closed_schema("baseline"), &values(&folder.read("known.json")));
}

fn hostile(format: &str) -> String {
    Folder::with(&[(NAME, HOSTILE), ("ok.sgf", crate::GAME)])
        .run(&format!("validate --format {format} '{NAME}' ok.sgf"))
        .stdout
}

#[test]
fn github_and_junit_escape_the_record() {
    insta::assert_snapshot!(hostile("github") + &hostile("junit"));
}

#[test]
fn sarif_points_at_the_rule_and_the_place() {
    let run = &values(&hostile("sarif"))[0]["runs"][0];
    let result = &run["results"][1];
    assert_eq!(
        run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"],
        "occupied"
    );
    assert_eq!(
        result["locations"][0]["physicalLocation"],
        json!({"artifactLocation": {"uri": "a%2C%25b%20%26%7Bc%7D.sgf"}, "region": {"startLine": 2, "startColumn": 8}})
    );
    assert!(run["results"][0]["message"]["text"].as_str().unwrap().contains("{{0}}"));
}

#[test]
#[ignore = "needs the SARIF 2.1.0 schema, in the file that SARIF_SCHEMA names"]
fn sarif_fits_its_schema() {
    let schema = std::fs::read_to_string(std::env::var("SARIF_SCHEMA").unwrap()).unwrap();
    let logs = [
        hostile("sarif"),
        run(&format!("validate --format sarif {EVERYTHING}")).stdout,
        run("validate --format sarif fixtures/scoring").stdout,
    ];
    assert_fits(values(&schema).remove(0), &values(&logs.concat()));
}
