//! Counts and ratios as people write them.

use indicatif::HumanCount;

/// A count with thousands separators, such as `12,345`.
pub fn number(count: u64) -> String {
    HumanCount(count).to_string()
}

/// Such as `1 game` or `12,345 games`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}

/// `part / whole`, or `None` if the whole is 0.
pub fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

pub fn percent(ratio: Option<f64>) -> String {
    ratio.map_or("-".to_owned(), |ratio| format!("{:.1}%", 100.0 * ratio))
}
