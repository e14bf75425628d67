//! The extra of a property: its name plus `X`, as in `KMX`. It keeps the text that the property
//! itself cannot hold, such as words in place of a number, or a second value.

use super::{PropId, Scope};

/// The name of the extra of the property called `name`.
pub(crate) fn name_for(name: &str) -> String {
    // GNU Go reads only two letters of a name, and would take `PLX` for `PL` and `ABX` for stones.
    let is_setup = PropId::from_name(name.as_bytes()).scope() == Scope::Setup;
    if is_setup { format!("X{name}") } else { format!("{name}X") }
}

/// The property whose extra is called `name`, if that is a standard one or has a name of two letters.
pub(crate) fn of(name: &str) -> Option<PropId> {
    match *name.as_bytes() {
        [letter, b'X'] => Some(PropId::from_name(&[letter])).filter(|id| id.name().is_some()),
        [first, second, b'X'] => Some(PropId::from_name(&[first, second])),
        [b'X', first, second] => {
            let id = PropId::from_name(&[first, second]);
            (id.scope() == Scope::Setup).then_some(id)
        }
        _ => None,
    }
}

#[test]
fn an_extra_leads_back_to_its_property() {
    assert_eq!([name_for("KM"), name_for("PL")], ["KMX", "XPL"]);
    assert_eq!(
        ["KMX", "XPL", "XKM", "PX", "NX"].map(of),
        [Some(PropId::KM), Some(PropId::PL), None, None, Some(PropId::N)]
    );
}
