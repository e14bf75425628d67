//! A range of values, as a flag gives it.

use std::fmt::Display;
use std::str::FromStr;

/// `A..B` with both ends included, `A..`, `..B`, or just `A`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range<T> {
    pub first: Option<T>,
    pub last: Option<T>,
}

impl<T: FromStr<Err: Display> + Ord + Copy> FromStr for Range<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Range<T>, String> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let end = |text: &str| {
            (!text.is_empty())
                .then(|| {
                    text.parse().map_err(|error| format!("{error}; a range is A..B, A.. or ..B"))
                })
                .transpose()
        };
        match (end(first)?, end(last)?) {
            // A year sorts before its own months, but as an end it includes them.
            (Some(from), Some(to)) if from > to && !first.starts_with(&format!("{last}-")) => {
                Err("its ends are the wrong way round".to_owned())
            }
            (first, last) => Ok(Range { first, last }),
        }
    }
}

impl<T: Ord + Copy> Range<T> {
    pub fn contains(&self, value: T) -> bool {
        self.first.is_none_or(|first| first <= value) && self.last.is_none_or(|last| value <= last)
    }
}
