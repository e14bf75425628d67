//! Findings as JUnit XML, in which each game is a test case.

use sgfkit::diagnostic::Diagnostic;

use crate::cli::input::item::Item;
use crate::cli::output::report::{self, markup_escaped};
use crate::cli::source::{Kind, Source};

pub fn case(item: &Item, is_valid: bool, wanted: impl Fn(&Diagnostic) -> bool) -> String {
    let mut findings = String::new();
    report::write_concise(&mut findings, item, wanted);
    let text: Vec<String> = findings.lines().map(markup_escaped).collect();
    let worst = item.validation.diagnostics.iter().min_by_key(|found| found.severity);
    let body = match worst {
        Some(Diagnostic { code, message, .. }) if !is_valid => {
            format!(
                r#"<failure type="{code}" message="{}">{}</failure>"#,
                markup_escaped(message),
                text.join("\n")
            )
        }
        _ if text.is_empty() => String::new(),
        _ => format!("<system-out>{}</system-out>", text.join("\n")),
    };
    test_case(item.source, &format!("game {}", item.number), &body)
}

pub fn unread(source: &Source) -> String {
    test_case(source, "reading", r#"<error type="io" message="the file cannot be read"/>"#)
}

fn test_case(source: &Source, name: &str, body: &str) -> String {
    let file = markup_escaped(&source.name());
    // Jenkins takes what follows the last dot for the class, and all before it for a package.
    let class = file.replace('.', "_");
    format!(
        "    <testcase classname=\"{class}\" file=\"{file}\" name=\"{name}\">{body}</testcase>\n"
    )
}

pub fn suite(mut cases: Vec<String>, is_complete: bool) -> String {
    // A path that is missing, or cannot be listed, has no case of its own.
    if !is_complete && !cases.iter().any(|case| case.contains("<error")) {
        cases.push(unread(&Source::new("the input".into(), Kind::Named)));
    }
    // A `<` in a record's text is escaped, so it cannot be taken for an element.
    let with = |element: &str| cases.iter().filter(|case| case.contains(element)).count();
    let counts = format!(
        r#"tests="{}" failures="{}" errors="{}""#,
        cases.len(),
        with("<failure"),
        with("<error")
    );
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"sgfkit\" {counts}>\n  \
         <testsuite name=\"sgfkit validate\" {counts}>\n{}  </testsuite>\n</testsuites>\n",
        cases.concat()
    )
}
