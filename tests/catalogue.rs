//! The catalogue of checks is true of the product, and the manual's page is made from it.

use sgfkit::{Code, ReadOptions};

#[test]
fn each_example_has_its_fault_and_no_other() {
    let mut options = ReadOptions::default();
    options.limits.setup_stones = 1000;
    for &code in Code::ALL {
        let found = sgfkit::read(code.example(), &options)[0].validate().diagnostics;
        let found: Vec<_> = found.iter().map(|found| (found.code, found.severity)).collect();
        assert_eq!(found, [(code, code.severity())]);
    }
}

#[test]
fn the_manual_lists_the_catalogue() {
    let mut page = String::from(
        "# Checks\n\n\
         An **error** means that the moves cannot be trusted: illegal play, or data lost to broken syntax.\n\
         A **warning** means readable, but not standard or not plausible.\n\n\
         This page is made from `src/diagnostic/code.rs` by `UPDATE_DOCS=1 cargo test --test catalogue`.\n",
    );
    for &code in Code::ALL {
        let example = code.example().escape_ascii().to_string().replace("\\\"", "\"");
        page += &format!(
            "\n## `{code}` ({})\n\n{}\n\n    {example}\n\n{}\n",
            code.severity(),
            code.explanation(),
            code.remedy()
        );
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/checks.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap().replace("\r\n", "\n"), page);
}
