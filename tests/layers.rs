//! Each module uses only those above it in the tables of docs/architecture.md, and no two modules of
//! any directory import each other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// For each module of a directory, the others there that it names.
type Imports = BTreeMap<String, BTreeSet<String>>;

fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Such as `cli::run::batch` for `src/cli/run/batch/mod.rs`.
fn module_path(file: &Path) -> Vec<String> {
    let below = file.strip_prefix(project().join("src")).unwrap().with_extension("");
    let parts = below.iter().map(|part| part.to_string_lossy().into_owned());
    parts.filter(|part| !["mod", "lib", "main"].contains(&part.as_str())).collect()
}

/// The full paths of the modules that a file's code names from `crate` or `super`.
fn named_paths(file: &Path) -> Vec<Vec<String>> {
    let text = fs::read_to_string(file).unwrap();
    let code =
        text.split("#[cfg(test)]\nmod tests {").next().unwrap().split("\n#[test]").next().unwrap();
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let mut paths = Vec::new();
    for (at, _) in code.match_indices("crate::").chain(code.match_indices("super::")) {
        if code[..at].ends_with("::") {
            continue;
        }
        let is_in_path = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == ':';
        let (written, rest) =
            code[at..].split_at(code[at..].find(|c| !is_in_path(c)).unwrap_or(code.len() - at));
        let mut path = module_path(file);
        for part in written.split("::").filter(|part| !part.is_empty()) {
            match part {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                _ => path.push(part.to_owned()),
            }
        }
        let list = rest
            .strip_prefix('{')
            .filter(|_| written.ends_with("::"))
            .map_or("", |list| list.split('}').next().unwrap());
        paths.extend(list.split(',').map(|item| {
            [&path[..], &[item.trim().split("::").next().unwrap().to_owned()]].concat()
        }));
    }
    paths
}

fn imports(directory: &Path) -> Imports {
    let (own, mut graph) = (module_path(directory), Imports::new());
    let files = WalkDir::new(directory).into_iter().map(|entry| entry.unwrap().into_path());
    for file in
        files.filter(|file| file.extension() == Some("rs".as_ref()) && !file.ends_with("tests.rs"))
    {
        let Some(name) = module_path(&file).get(own.len()).cloned() else { continue };
        let siblings = named_paths(&file)
            .into_iter()
            .filter_map(|path| path.strip_prefix(&own[..])?.first().cloned());
        graph.entry(name.clone()).or_default().extend(siblings.filter(|other| *other != name));
    }
    let modules: BTreeSet<String> = graph.keys().cloned().collect();
    graph.values_mut().for_each(|used| used.retain(|name| modules.contains(name)));
    graph
}

/// The modules in the first column of the table under a heading, in order.
fn stated_order(heading: &str) -> Vec<String> {
    let manual = fs::read_to_string(project().join("docs/architecture.md")).unwrap();
    let rows = manual
        .split(heading)
        .nth(1)
        .unwrap()
        .lines()
        .skip_while(|line| !line.starts_with("|--"))
        .skip(1);
    let cells =
        rows.take_while(|line| line.starts_with('|')).map(|row| row.split('|').nth(1).unwrap());
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(str::to_owned).collect()
}

#[test]
fn each_module_uses_only_those_above_it_in_the_manual() {
    for (directory, heading) in
        [("src", "## The library"), ("src/score", "## The scorer"), ("src/cli", "## The binary")]
    {
        let (order, mut graph) = (stated_order(heading), imports(&project().join(directory)));
        graph.remove("cli");
        assert_eq!(
            BTreeSet::from_iter(&order),
            graph.keys().collect(),
            "the modules of {directory}"
        );
        assert!(graph.values().any(|used| used.len() > 3), "few imports were seen in {directory}");
        for (place, name) in order.iter().enumerate() {
            let later: Vec<&String> =
                graph[name].iter().filter(|used| !order[..place].contains(used)).collect();
            assert!(later.is_empty(), "in {directory}, {name} uses {later:?}");
        }
    }
}

#[test]
fn no_two_modules_import_each_other() {
    let entries =
        WalkDir::new(project().join("src")).into_iter().map(|entry| entry.unwrap().into_path());
    let mut tangles: Vec<(PathBuf, Imports)> = Vec::new();
    for directory in entries.filter(|path| path.is_dir()) {
        let mut graph = imports(&directory);
        // What imports none of the rest, or is imported by none, is in no circle.
        let is_outside = |graph: &Imports, name: &String| {
            !graph[name].iter().any(|used| graph.contains_key(used))
                || !graph.values().any(|used| used.contains(name))
        };
        while let Some(name) = graph.keys().find(|name| is_outside(&graph, name)).cloned() {
            graph.remove(&name);
        }
        if !graph.is_empty() {
            tangles.push((directory, graph));
        }
    }
    assert_eq!(tangles, []);
}
