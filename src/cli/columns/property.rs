//! The name of an SGF property, as a flag gives it.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PropertyName(ArrayString<16>);

impl PropertyName {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for PropertyName {
    type Err = String;

    fn from_str(text: &str) -> Result<PropertyName, String> {
        let is_capitals =
            !text.is_empty() && text.bytes().all(|letter| letter.is_ascii_uppercase());
        let name = if is_capitals { ArrayString::from(text).ok() } else { None };
        name.map(PropertyName).ok_or_else(|| {
            format!("`{text}` is no SGF property; those are in capitals, such as PC or RO")
        })
    }
}

impl fmt::Display for PropertyName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
