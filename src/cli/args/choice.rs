//! A flag that takes one of a few words.

use clap::builder::{PossibleValuesParser, TypedValueParser};

/// The parser of a flag that names one of these `values`.
pub fn one_of<T: Copy + Send + Sync>(
    values: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|&(name, _)| name)).try_map(move |name| {
        values
            .iter()
            .find(|(known, _)| *known == name)
            .map(|&(_, value)| value)
            .ok_or("it is not offered")
    })
}
