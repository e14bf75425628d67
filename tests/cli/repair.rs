//! `validate --fix` and `--diff`.

use encoding_rs::GBK;

use crate::{Folder, GAME, pipe};

fn fixed(flags: &str, bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let folder = Folder::with(&[]);
    folder.write("a.sgf", bytes);
    folder.run(&format!("validate --fix {flags} a.sgf"));
    assert_eq!(
        folder.run(&format!("validate --diff {flags} a.sgf")).code,
        0,
        "a second run has more to fix"
    );
    std::fs::read(folder.0.path().join("a.sgf")).unwrap()
}

#[test]
fn what_has_one_right_answer_is_mended_and_the_rest_is_left() {
    for (before, after) in [
        (";GM[1] ;B[aa]W[bb]()\r\n(;B[cc;W[dd])", "(;GM[1] ;B[aa];W[bb]\r\n(;B[cc];W[dd]))"),
        ("(;C[ada [2k]: hi [1]: ho];B[aa])", r"(;C[ada [2k\]: hi [1\]: ho];B[aa])"),
        (r"(;PB[x]\r\nPW[y])", "(;PB[x]PW[y])"),
        (
            "(;AB[aa]C[a]AB[bb]C[b]KM[6.5]KM[0]EV[]EV[e]EV[e])",
            "(;AB[aa][bb]C[a\nb]KM[6.5]KMX[0]EV[e])",
        ),
        ("(TE[Cup]RD[2019-05-02]AddBlack[aa])", "(;EV[Cup]DT[2019-05-02]AB[aa])"),
        (
            "(;FF[4]KM[375]RE[黑中盘胜]BR[3段]WR[9p, Kisei])",
            "(;FF[4]CA[UTF-8]KM[7.5]RE[B+R]BR[3d]WR[9p, Kisei])",
        ),
        ("(;DT[2018.5.2 20:46]RE[Jigo])", "(;DT[2018-05-02]DTX[2018.5.2 20:46]RE[0])"),
        ("(;FF[4];B[tt];W[pass];B[p d])", "(;FF[4];B[];W[];B[pd])"),
        ("(;DT[Published 2020-01-02])", "(;DT[2020-01-02]DTX[Published 2020-01-02])"),
        ("(;RE[W+3.75])", "(;RE[W+7.5]REX[W+3.75])"),
        ("(;RE[B+Illegal])", "(;RE[B+F]REX[B+Illegal])"),
        ("(;RE[w+forfeit])", "(;RE[W+F])"),
        ("(;DT[1777-11-20+])", "(;DT[1777-11-20]DTX[1777-11-20+])"),
        ("(;CA[UTF-8][UTF-8]GN[] []PW[a][b])", "(;CA[UTF-8]GN[]PW[a][b])"),
        ("(;FF[3];B[tt])", "(;FF[3];B[tt])"),
        ("(;HA[3];W[dd])", "(;HA[3]AB[pd][dp][pp];W[dd])"),
        ("\u{FEFF}(;KM[6,5])\nmail\n(;KM[0,5])", "\u{FEFF}(;KM[6.5])\nmail\n(;KM[0.5])"),
    ] {
        assert_eq!(String::from_utf8(fixed("", before)).unwrap(), after);
    }
}

#[test]
fn a_guess_waits_for_unsafe_fixes() {
    for (before, after) in [
        ("mail\n(;B[aa])", "\n(;B[aa])"),
        ("(;B[aa];W[bb]", "(;B[aa];W[bb])"),
        ("(;HA[3];W[jj])", "(;HA[3]AB[pd][dp][pp];W[jj])"),
        ("(;FF[4]SZ[9];B[jj])", "(;FF[4]SZ[9];B[])"),
        ("(;DT[ca. 1665]RE[W+2?])", "(;DT[1665]DTX[ca. 1665]RE[W+2]REX[W+2?])"),
        ("(;DT[2020/1/2-5]KM[5 or 6])", "(;DT[2020-01-02,05]DTX[2020/1/2-5]KM[5]KMX[5 or 6])"),
        ("(;KM[325])", "(;KM[6.5]RU[Chinese])"),
    ] {
        assert_eq!(fixed("", before), before.as_bytes());
        assert_eq!(String::from_utf8(fixed("--unsafe-fixes", before)).unwrap(), after);
    }
}

#[test]
fn bytes_that_are_guessed_at_or_damaged_stay_as_they_are() {
    let gbk = |text: &str| GBK.encode(text).0.into_owned();
    assert_eq!(fixed("", gbk("(;PB[林小川]KM[750])")), gbk("(;PB[林小川]KM[7.5])"));
    for flags in ["--unsafe-fixes", "--encoding gbk"] {
        let folder = Folder::with(&[]);
        folder.write("a.sgf", gbk("(;PB[林小川])"));
        for _ in 0..2 {
            folder.run(&format!("validate --fix {flags} a.sgf"));
            assert_eq!(folder.read("a.sgf"), "(;PB[林小川]CA[UTF-8])", "{flags}");
        }
    }
    let declared = encoding_rs::SHIFT_JIS.encode("(;CA[Shift_JIS]PB[入江])").0;
    assert_eq!(fixed("--encoding gbk", &declared), *declared);
    let damaged = |komi: &str| {
        [&b"(;CA[UTF-8]PB[\xe6\x9e\x97\xe5?\x8f]KM["[..], komi.as_bytes(), b"])"].concat()
    };
    assert_eq!(fixed("", damaged("750")), damaged("7.5"));
    let utf16: Vec<u8> = "\u{FEFF}(;PB[Zoë])".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(fixed("", utf16), "(;PB[Zoë]CA[UTF-8])".as_bytes());
}

#[test]
fn a_diff_writes_nothing_and_a_fix_reports_what_remains() {
    let before = "(;SZ[9]\nKM[6,5]\n;B[aa];W[aa])\n";
    let folder = Folder::with(&[("a.sgf", before), ("b.sgf", GAME)]);
    let diff = folder.run("validate --diff a.sgf b.sgf");
    assert_eq!((diff.code, folder.read("a.sgf")), (1, before.to_owned()));
    assert_eq!(diff.stdout, "--- a.sgf\n+++ a.sgf\n@@ -2 +2 @@\n-KM[6,5]\n+KM[6.5]\n");
    let fix = folder.run("validate --fix --format concise a.sgf");
    assert!(fix.stderr.starts_with("a.sgf:2: rewrote KM \"6,5\" as 6.5\n"));
    assert!(fix.stdout.starts_with("a.sgf:3:8: error[occupied]") && fix.code == 1);
    assert_eq!(pipe("validate --fix", before).stdout, folder.read("a.sgf"));
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file_and_no_other() {
    let before = format!("(;KM[6,5]C[{}])", "x".repeat(10_000));
    let folder = Folder::with(&[("a.sgf", &before)]);
    let script = format!(
        "trap '' XFSZ; ulimit -f 1; exec '{}' validate --fix a.sgf",
        env!("CARGO_BIN_EXE_sgfkit")
    );
    let output = std::process::Command::new("sh")
        .args(["-c", &script])
        .current_dir(folder.0.path())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!((folder.files(), folder.read("a.sgf")), (vec!["a.sgf".to_owned()], before));
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_temporary_file() {
    use std::process::{Command, Stdio};
    let folder = Folder::with(&[]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_sgfkit"));
    let mut child = command
        .args(["convert", "--merge", "all.sgf"])
        .current_dir(folder.0.path())
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    let _open_input = child.stdin.take();
    while folder.files().is_empty() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
    assert_eq!((child.wait().unwrap().code(), folder.files()), (Some(130), vec![]));
}
