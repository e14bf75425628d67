//! Shows only the first warnings of each code, so that they cannot bury the errors.

use std::sync::atomic::{AtomicU32, Ordering};

use sgfkit::diagnostic::{Code, Diagnostic, Severity};

const WARNINGS_OF_A_CODE: u32 = 20;

/// A finding as text, with its code if it is a warning.
pub type Rendered = (Option<Code>, String);

pub struct WarningLimit {
    /// For each code, the warnings that have been shown. Only the printing thread adds to it.
    shown: Vec<AtomicU32>,
    limit: u32,
}

impl WarningLimit {
    pub fn new(is_unlimited: bool) -> WarningLimit {
        let limit = if is_unlimited { u32::MAX } else { WARNINGS_OF_A_CODE };
        WarningLimit { shown: Code::ALL.iter().map(|_| AtomicU32::new(0)).collect(), limit }
    }

    pub fn limited_code(found: &Diagnostic) -> Option<Code> {
        (found.severity == Severity::Warning).then_some(found.code)
    }

    /// Whether no more warnings of this code will be shown, so that a worker need not render them.
    /// Asking too early only wastes some work.
    pub fn is_spent(&self, code: Option<Code>) -> bool {
        code.is_some_and(|code| self.shown[code as usize].load(Ordering::Relaxed) >= self.limit)
    }

    /// The text of the findings that are to be shown. The findings must come in order.
    pub fn admit(&self, findings: Vec<Rendered>) -> String {
        let mut out = String::new();
        for (code, text) in findings.into_iter().filter(|(code, _)| !self.is_spent(*code)) {
            if let Some(code) = code {
                self.shown[code as usize].fetch_add(1, Ordering::Relaxed);
            }
            out += &text;
        }
        out
    }

    /// A line to close the run with, if fewer than all its `warnings` were shown.
    pub fn closing(&self, warnings: u64) -> String {
        let shown: u64 =
            self.shown.iter().map(|shown| u64::from(shown.load(Ordering::Relaxed))).sum();
        let is_cut = (1..warnings).contains(&shown);
        let line = format!(
            "only the first {} warnings of each code are shown; --all-warnings shows the rest\n",
            self.limit
        );
        if is_cut { line } else { String::new() }
    }
}
