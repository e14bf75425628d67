//! Every example in the README and the manual runs, in a copy of `fixtures`.
//!
//! A `sh` block must succeed. In a `console` block, each `$` line must print what follows it, and
//! must succeed unless its output ends in `[exit N]`; `UPDATE_DOCS=1` rewrites that. A block marked
//! `file=NAME` is saved under that name. A block marked `needs=PROGRAM` belongs to the extra test,
//! and so do those after it on its page. A `bash` block is not run.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Folder;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    manual
        .filter(|path| path.extension() == Some("md".as_ref()))
        .chain([root.join("README.md")])
        .collect()
}

fn copy_of_fixtures() -> Folder {
    let (folder, fixtures) =
        (Folder::with(&[]), Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures"));
    for entry in walkdir::WalkDir::new(&fixtures)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file())
    {
        folder.write(
            entry.path().strip_prefix(&fixtures).unwrap().to_str().unwrap(),
            fs::read(entry.path()).unwrap(),
        );
    }
    folder
}

/// The script's exit status, and all that it prints.
fn shell(script: &str, folder: &Folder) -> (i32, String) {
    let binaries = Path::new(env!("CARGO_BIN_EXE_sgfkit")).parent().unwrap();
    let mut command = Command::new("sh");
    command
        .args(["-ec", &format!("exec 2>&1\n{script}")])
        .current_dir(folder.0.path())
        .stdin(Stdio::null());
    command.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
    for (name, value) in [("NAME", "Test"), ("EMAIL", "test@example.org")] {
        command
            .env(format!("GIT_AUTHOR_{name}"), value)
            .env(format!("GIT_COMMITTER_{name}"), value);
    }
    let output = command
        .env("GIT_CONFIG_GLOBAL", "/dev/null")
        .env("NO_COLOR", "1")
        .env("SLURM_ARRAY_TASK_ID", "1")
        .output()
        .unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

/// The block as it should read.
fn run_block(language: &str, info: &str, body: &str, folder: &Folder) -> String {
    if let Some(name) = info.split(' ').find_map(|word| word.strip_prefix("file=")) {
        folder.write(name, body);
    } else if language == "console" {
        let commands = body.lines().filter_map(|line| line.strip_prefix("$ "));
        let transcript = |command| {
            let (status, printed) = shell(command, folder);
            let failure = if status == 0 { String::new() } else { format!("[exit {status}]\n") };
            format!(
                "$ {command}\n{}{failure}",
                printed.trim_end().lines().map(|line| format!("{line}\n")).collect::<String>()
            )
        };
        return commands.map(transcript).collect();
    } else if language == "sh" {
        let (status, printed) = shell(body, folder);
        assert_eq!(status, 0, "{body}{printed}");
    }
    body.to_owned()
}

fn run_page(path: &Path, has_programs: bool) {
    let (page, folder) = (fs::read_to_string(path).unwrap(), copy_of_fixtures());
    let mut parts: Vec<String> = page.split("```").map(str::to_owned).collect();
    for block in parts.iter_mut().skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap();
        if info.contains("needs=") && !has_programs {
            break;
        }
        *block =
            format!("{info}\n{}", run_block(info.split(' ').next().unwrap(), info, body, &folder));
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, parts.join("```")).unwrap();
    } else {
        assert_eq!(parts.join("```"), page, "{} is out of date", path.display());
    }
}

#[test]
fn the_examples_run() {
    pages().iter().for_each(|page| run_page(page, false));
}

#[test]
#[ignore = "needs git, pre-commit, GNU parallel, jq, DuckDB and GNU Go"]
fn the_examples_with_other_programs_run() {
    pages()
        .iter()
        .filter(|page| fs::read_to_string(page).unwrap().contains("needs="))
        .for_each(|page| run_page(page, true));
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let kept = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        kept.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        // A record's variations open in the same way as a link.
        for link in links.filter(|link| !link.starts_with("http") && !link.starts_with(';')) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = |text: String| {
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            let is_there = target.exists()
                && (heading.is_empty() || fs::read_to_string(&target).is_ok_and(has_heading));
            assert!(is_there, "{} links to {link}", page.display());
        }
    }
}
