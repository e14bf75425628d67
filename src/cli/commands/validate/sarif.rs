//! Findings as SARIF 2.1.0.

use std::collections::HashMap;

use serde_json::json;
use sgfkit::diagnostic::{Code, Diagnostic, Severity};

use crate::cli::input::item::Item;
use crate::cli::output::report;
use crate::cli::paths::portable;
use crate::cli::source::Source;

/// Each finding as a line of JSON.
pub fn results(item: &Item, wanted: impl Fn(&Diagnostic) -> bool) -> Vec<(Severity, String)> {
    let located = item.game.locate(&item.validation.diagnostics).filter(|(found, _)| wanted(found));
    let mut repeats: HashMap<String, u32> = HashMap::new();
    let result = |(found, location): (&Diagnostic, sgfkit::diagnostic::Location)| {
        // In SARIF's plain text, brackets make a link and braces a placeholder.
        let text = found.message.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
        // GitHub would tell findings apart by their line, and many records are a single line. Any edit
        // moves the columns, so findings with the same words are numbered instead.
        let words = format!("{} {} {}", item.number, found.code, found.message);
        let fingerprint = xxhash_rust::xxh3::xxh3_64(words.as_bytes());
        let repeat = *repeats.entry(words).and_modify(|count| *count += 1).or_insert(1);
        let line = json_line(&json!({ "ruleId": found.code,
            "ruleIndex": Code::ALL.iter().position(|&code| code == found.code),
            "level": found.severity,
            "partialFingerprints": {"primaryLocationLineHash": format!("{fingerprint:016x}:{repeat}")},
            "message": {"text": text.replace('{', "{{").replace('}', "}}")},
            "locations": [{"physicalLocation": {
                "artifactLocation": {"uri": uri(item.source)},
                "region": {"startLine": location.line, "startColumn": location.column},
            }}], }));
        (found.severity, line)
    };
    located.map(result).collect()
}

/// The most results that are written, since GitHub refuses a run with more.
const MOST_RESULTS: usize = 25_000;

#[derive(Default)]
pub struct Results {
    kept: Vec<(Severity, String)>,
    errors: usize,
    warnings: usize,
}

impl Results {
    pub fn extend(&mut self, results: Vec<(Severity, String)>) {
        for (severity, line) in results {
            let count =
                if severity == Severity::Error { &mut self.errors } else { &mut self.warnings };
            *count += 1;
            self.kept.extend((*count <= MOST_RESULTS).then_some((severity, line)));
        }
    }

    /// The results that fit within the limit. Errors get room before warnings do.
    fn shown(&self) -> Vec<&str> {
        let mut room = MOST_RESULTS.saturating_sub(self.errors);
        let fits = |(severity, _): &&(Severity, String)| {
            *severity == Severity::Error || room.checked_sub(1).map(|left| room = left).is_some()
        };
        self.kept.iter().filter(fits).map(|(_, line)| line.as_str()).collect()
    }

    pub fn omission(&self) -> Option<String> {
        let left_out =
            (self.errors + self.warnings).checked_sub(MOST_RESULTS).filter(|&count| count > 0)?;
        let errors = self.errors.saturating_sub(MOST_RESULTS);
        let [errors, warnings] = [(errors, "error"), (left_out - errors, "warning")]
            .map(|(count, noun)| report::counted(count as u64, noun));
        Some(format!(
            "GitHub takes 25,000 results, so {errors} and {warnings} are left out of the SARIF"
        ))
    }
}

pub fn log(results: &Results, is_complete: bool) -> String {
    let notices: Vec<_> = results
        .omission()
        .map(|text| json!({"level": "warning", "message": {"text": text}}))
        .into_iter()
        .collect();
    let invocation =
        json!({"executionSuccessful": is_complete, "toolExecutionNotifications": notices});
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
         \"tool\":{tool},\n\"invocations\":[{invocation}],\n\
         \"columnKind\":\"unicodeCodePoints\",\n\"results\":[\n{}\n]}}]}}\n",
        results.shown().join(",\n")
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
