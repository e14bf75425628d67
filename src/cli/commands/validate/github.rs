//! Findings as the workflow commands that GitHub Actions turns into annotations.

use std::path::Path;

use sgfkit::diagnostic::{Diagnostic, Location};

use crate::cli::input::item::Item;
use crate::cli::output::report::printable;
use crate::cli::paths::portable;

pub fn write(out: &mut String, item: &Item, wanted: impl Fn(&Diagnostic) -> bool) {
    let name = portable(Path::new(&*item.source.name()));
    for (found, Location { line, column }) in item.game.locate(&item.validation.diagnostics) {
        if wanted(found) {
            let Diagnostic { severity, code, message, .. } = found;
            let file = property(name.strip_prefix("./").unwrap_or(&name));
            // The log shows only the message, so that names the place too.
            let message = data(&format!("{name}:{line}:{column}: {message}"));
            *out += &format!(
                "::{severity} file={file},line={line},col={column},title=sgfkit {code}::{message}\n"
            );
        }
    }
}

fn data(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
