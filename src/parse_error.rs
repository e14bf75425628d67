//! The error of every `parse` in the library.

/// A text that is no board size, date, rank or whatever else it was parsed as. Displays as what
/// was expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}")]
pub struct ParseError {
    expected: &'static str,
}

impl ParseError {
    pub(crate) const fn expected(expected: &'static str) -> ParseError {
        ParseError { expected }
    }
}
