//! Turns values into text for people and for programs.

mod changes;
mod diagram;
mod escape;
mod finding;
mod gaps;
mod json;
mod listing;
mod names;
mod numbers;
mod palette;
mod rows;
mod table;

pub use changes::{record_diff, text_diff};
pub use diagram::{Diagram, glyph_of};
pub use escape::{markup_escaped, printable};
pub use finding::{in_full, name_flags, write_concise};
pub use gaps::GapCounts;
pub use json::{json_line, pairs, pretty_json};
pub use listing::{GameRows, RowArguments, SortedRow};
pub use names::{GameName, NameFields, complaint, exact_name, item_name, listed_name};
pub use numbers::{counted, number, percent, ratio};
pub use palette::Palette;
pub use rows::{Format, text_cell};
pub use table::{Align, Table};
