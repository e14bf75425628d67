//! Findings as SARIF 2.1.0.

use serde_json::json;
use sgfkit::{Code, Diagnostic};

use crate::cli::input::Source;
use crate::cli::input::item::Item;
use crate::cli::output::report;
use crate::cli::paths::portable;

/// Each finding as a line of JSON.
pub fn results(item: &Item, wanted: impl Fn(&Diagnostic) -> bool) -> Vec<String> {
    let located = item.game.locate(&item.validation.diagnostics).filter(|(found, _)| wanted(found));
    let result = |(found, location): (&Diagnostic, sgfkit::Location)| {
        // In SARIF's plain text, brackets make a link and braces a placeholder.
        let text = found.message.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
        json_line(&json!({
            "ruleId": found.code,
            "ruleIndex": Code::ALL.iter().position(|&code| code == found.code),
            "level": found.severity,
            "message": {"text": text.replace('{', "{{").replace('}', "}}")},
            "locations": [{"physicalLocation": {
                "artifactLocation": {"uri": uri(item.source)},
                "region": {"startLine": location.line, "startColumn": location.column},
            }}],
        }))
    };
    located.map(result).collect()
}

pub fn log(results: &[String], is_complete: bool) -> String {
    let rule = |code: &Code| {
        json!({
            "id": code,
            "shortDescription": {"text": code.explanation()},
            "help": {"text": code.remedy()},
            "defaultConfiguration": {"level": code.severity()},
        })
    };
    let rules: Vec<_> = Code::ALL.iter().map(rule).collect();
    let tool = json_line(
        &json!({"driver": {"name": "sgfkit", "version": env!("CARGO_PKG_VERSION"), "rules": rules}}),
    );
    format!(
        "{{\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\",\"version\":\"2.1.0\",\"runs\":[{{\n\
         \"tool\":{tool},\n\"invocations\":[{{\"executionSuccessful\":{is_complete}}}],\n\
         \"columnKind\":\"unicodeCodePoints\",\n\"results\":[\n{}\n]}}]}}\n",
        results.join(",\n")
    )
}

fn json_line(value: &serde_json::Value) -> String {
    report::json_line(value).trim_end().to_owned()
}

fn uri(source: &Source) -> String {
    let path = portable(std::path::Path::new(&*source.name()));
    let scheme = match (source.path.is_absolute(), path.starts_with('/')) {
        (false, _) => "",
        (true, true) => "file://",
        (true, false) => "file:///",
    };
    let encoded = |byte: u8| match byte {
        b':' if !scheme.is_empty() => ":".to_owned(),
        _ if byte.is_ascii_alphanumeric() || b"-._~/!".contains(&byte) => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    scheme.to_owned() + &path.trim_start_matches("./").bytes().map(encoded).collect::<String>()
}
