//! Runs the real binary, as a user or a script would.

mod archives;
mod cases;
mod configuration;
mod convert;
mod counting;
mod diagrams;
mod dialects;
mod editing;
#[cfg(unix)]
mod engine;
mod facts;
mod filters;
mod formats;
mod inputs;
mod keeping;
mod league;
mod losses;
#[cfg(unix)]
mod manual;
mod normal_form;
mod pages;
mod problems;
mod questions;
mod repair;
mod reshape;
mod schemas;
mod score;
mod search;
mod shards;
mod summarize;
mod tables;
mod validate;
mod verdicts;
#[cfg(unix)]
mod writing;

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

const GAME: &str = "(;GM[1]FF[4]SZ[9]PB[Ada]PW[Ben];B[cc];W[gg])\n";
const ILLEGAL: &str = "(;GM[1]FF[4]SZ[9];B[cc];W[cc])\n";

/// Four moves on 19x19.
fn opening(header: &str) -> String {
    format!("(;FF[4]CA[UTF-8]SZ[19]{header};B[pd];W[dp];B[pp];W[dd])\n")
}

/// The moves with these numbers, from 0, of one long and legal game on 19x19.
fn long(moves: std::ops::Range<usize>) -> String {
    let letter = |line: usize| char::from(b'a' + line as u8);
    let node = |turn: usize| {
        format!(
            ";{}[{}{}]",
            ["B", "W"][turn % 2],
            letter(turn / 2 % 17 + 1),
            letter(turn / 34 * 2 + turn % 2 * 10)
        )
    };
    moves.map(node).collect()
}

struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn rows(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn column(&self, field: &str) -> Value {
        self.rows().iter().map(|row| row[field].clone()).collect()
    }

    /// Everything that a user would see, for a snapshot.
    fn transcript(&self) -> String {
        format!("{}--- stderr\n{}--- exit {}", self.stdout, self.stderr, self.code)
            .replace('\\', "/")
    }
}

fn run_in(directory: &Path, arguments: &str, stdin: impl Into<Vec<u8>>) -> Run {
    let mut command = cargo_bin_cmd!("sgfkit");
    command
        .current_dir(directory)
        .env_remove("CLICOLOR_FORCE")
        .args(shlex::split(arguments).unwrap());
    let output = command.write_stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// Runs in the project's root.
fn run(arguments: &str) -> Run {
    pipe(arguments, "")
}

fn pipe(arguments: &str, stdin: impl Into<Vec<u8>>) -> Run {
    run_in(Path::new(env!("CARGO_MANIFEST_DIR")), arguments, stdin)
}

/// The SGF that `convert` makes of `sgf`, on one line, and without what every root declares.
fn converted(flags: &str, sgf: impl Into<Vec<u8>>) -> String {
    pipe(&format!("convert {flags}"), sgf)
        .stdout
        .replace('\n', "")
        .replace("GM[1]FF[4]CA[UTF-8]", "")
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)).unwrap()
}

/// A temporary directory of files.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn run(&self, arguments: &str) -> Run {
        run_in(self.0.path(), arguments, "")
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn files(&self) -> Vec<String> {
        let entries = walkdir::WalkDir::new(self.0.path())
            .sort_by_file_name()
            .into_iter()
            .map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.map(|entry| entry.relative_path().to_string_lossy().replace('\\', "/")).collect()
    }
}
