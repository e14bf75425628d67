use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::pipe;

const LEAGUE: &str = "\
(;SZ[9]PB[Ada]BR[3段]PW[Ben]WR[2k]DT[2018-05-02]KM[6.5]RE[B+R]RU[Japanese];B[ba];W[aa];B[ab])
(;SZ[9]PB[Ben]BR[2k]PW[Ada]WR[3d]DT[2019]KM[375]RE[W+0.75]RU[Chinese];B[ee];W[cc])
(;PB[林小川]PW[Ada]WR[4d]DT[2019-03]KM[-5.5]RE[B+T]HA[2]AB[pd][dp];W[dd];B[pp])
(;PB[Ada]BR[4d]WT[Red team]RE[Jigo])";

#[test]
fn the_report_has_histograms_and_top_players() {
    assert_snapshot!(pipe("summarize", LEAGUE).transcript());
}

#[test]
fn the_report_as_json_has_the_same_numbers() {
    let report: Value =
        serde_json::from_str(&pipe("summarize --format json --top 1", LEAGUE).stdout).unwrap();
    assert_eq!(
        [&report["files"], &report["games"], &report["players"], &report["moves"]["total"]],
        [1, 4, 4, 7]
    );
    assert_eq!(report["wins"], json!({"black": 2, "white": 1}));
    assert_eq!(
        report["top_players"],
        json!([{"value": "Ada", "player": "Ada", "games": 4, "wins": 2, "losses": 1, "win_rate": 0.6667, "mean_moves": 1.75}])
    );
}

#[test]
fn groups_come_in_the_order_of_their_key() {
    let values =
        |key| pipe(&format!("summarize --format jsonl --by {key}"), LEAGUE).column("value");
    assert_eq!(values("rank"), json!(["2k", "3d", "4d", null]));
    assert_eq!(values("komi"), json!([-5.5, 6.5, 7.5, null]));
    assert_eq!(values("year"), json!([2018, 2019, null]));
    assert_eq!(values("size"), json!([[9, 9], [19, 19]]));
    assert_eq!(values("player"), json!(["Ada", "Ben", "Red team", "林小川"]));
}

#[test]
fn rows_come_in_every_format() {
    let outputs = [
        "--games",
        "--games --format csv",
        "--games --format jsonl",
        "--by handicap",
        "--by rules --format tsv",
    ];
    assert_snapshot!(
        outputs.map(|flags| pipe(&format!("summarize {flags}"), LEAGUE).stdout).join("\n")
    );
}

#[test]
fn text_from_a_record_stays_text() {
    let hostile = "(;PB[=cmd|' /C calc'!A0]PW[\x1B[31m\u{9B}\u{202E}]EV[@x, \"y\"])";
    let csv = pipe("summarize --games --format csv", hostile).stdout;
    assert!(csv.contains(",'=cmd|") && csv.contains(r#","'@x, ""y""","#));
    for flags in [
        "",
        "--games",
        "--games --format csv",
        "--games --format jsonl",
        "--by player",
        "--format json",
    ] {
        assert!(
            !pipe(&format!("summarize {flags}"), hostile)
                .stdout
                .contains(['\x1B', '\u{9B}', '\u{202E}']),
            "{flags}"
        );
    }
}
