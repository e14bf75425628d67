//! The one rule for a property that a node gives more than once.

use crate::sgf::Form;

/// The way to resolve the values of a repeated property. A value is known by its index.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Repeats {
    /// The property is a list or a text, and takes all the values.
    Joined,
    /// The first value that is not blank is `kept`. `others` are the values that differ from it.
    One { kept: usize, others: Vec<usize> },
}

/// Decides which of the `values` count. They are plain text, with no escapes.
pub(crate) fn resolve(form: Form, values: &[impl AsRef<str>]) -> Repeats {
    if form.is_list() || form == Form::Text {
        return Repeats::Joined;
    }
    let value = |place: usize| values[place].as_ref().trim();
    let mut filled = (0..values.len()).filter(|&place| !value(place).is_empty());
    let kept = filled.next().unwrap_or(0);
    Repeats::One { kept, others: filled.filter(|&place| value(place) != value(kept)).collect() }
}

#[test]
fn a_blank_value_never_counts() {
    assert_eq!(
        resolve(Form::Real, &["", "6.5", " 6.5", "0"]),
        Repeats::One { kept: 1, others: vec![3] }
    );
    assert_eq!(resolve(Form::Text, &["a", "b"]), Repeats::Joined);
}
