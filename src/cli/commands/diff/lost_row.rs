//! One thing that is lost, for people and for programs.

use serde::Serialize;
use serde_json::json;
use sgfkit::merge::{Gap, GapKind};

use crate::cli::output::report::{self, Format, GameName, NameFields, counted, printable};

pub struct Row<'r> {
    pub name: &'r GameName,
    pub gap: &'r Gap,
    pub compared_with: Option<&'r GameName>,
}

#[derive(Serialize)]
struct JsonRow<'r> {
    #[serde(flatten)]
    name: NameFields<'r>,
    #[serde(flatten)]
    gap: &'r Gap,
    compared_with: Option<NameFields<'r>>,
}

pub const COLUMNS: [&str; 9] =
    ["path", "game", "kind", "move", "main_line", "property", "text", "count", "compared_with"];

impl Row<'_> {
    pub fn line(&self, format: Format) -> String {
        let Row { name, gap, compared_with } = *self;
        let row = JsonRow {
            name: name.fields(),
            gap,
            compared_with: compared_with.map(GameName::fields),
        };
        match format {
            Format::Text => format!("{}\n", printable(&describe(self))),
            Format::Csv | Format::Tsv => {
                let mut row = json!(row);
                row["compared_with"] = json!(compared_with.map(GameName::to_string));
                format.row_from(&COLUMNS, &row)
            }
            _ => report::json_line(&row),
        }
    }
}

fn describe(Row { name, gap, compared_with }: &Row) -> String {
    const LONGEST_QUOTE: usize = 60;
    let Some(holder) = compared_with else { return format!("{name}: the whole game is lost") };
    let text = gap.text.split_whitespace().collect::<Vec<_>>().join(" ");
    let start: String = text.chars().take(LONGEST_QUOTE).collect();
    let value = format!(
        "{}[{start}{}]",
        gap.property.as_deref().unwrap_or_default(),
        if start.len() < text.len() { "…" } else { "" }
    );
    let place =
        format!("move {}{}", gap.move_number, if gap.main_line { "" } else { " of a variation" });
    let moves = counted(gap.count as u64, "move");
    let what = match gap.kind {
        GapKind::Game | GapKind::Move => format!("{moves} of the main line, from {place}"),
        GapKind::Variation => format!("a variation of {moves}, from move {}", gap.move_number),
        GapKind::Comment => format!("a comment at {place}, {value}"),
        GapKind::Mark => format!("marks at {place}, {value}"),
        GapKind::Fact => format!("the fact {value}"),
        GapKind::Property if gap.count == 1 => format!("{value} at {place}"),
        GapKind::Property => format!("{value} at {place}, and {} more like it", gap.count - 1),
    };
    format!("{name}: {holder} lacks {what}")
}
