//! The one rule for a property that a node gives more than once.

use crate::sgf::Form;

/// What becomes of the values, which are known by their places.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Repeats {
    /// A list or a text takes them all.
    Joined,
    /// The first that is not blank counts. `others` are those that say something else.
    One { kept: usize, others: Vec<usize> },
}

/// `values` are plain text, with no escapes.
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
