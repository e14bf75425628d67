//! No two modules import each other, directly or by way of others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

fn sources(module: &Path) -> Vec<PathBuf> {
    match fs::read_dir(module) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if module.extension() == Some("rs".as_ref()) => vec![module.to_owned()],
        Err(_) => Vec::new(),
    }
}

/// The modules that each entry of `directory` names after `prefix`.
fn imports(directory: &str, prefix: &str) -> BTreeMap<String, BTreeSet<String>> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(directory)).unwrap();
    let mut graph = BTreeMap::new();
    for path in entries.map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let mut named = BTreeSet::new();
        for source in sources(&path) {
            let text = fs::read_to_string(&source).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
            let is_child = source.parent() == Some(&path) && !source.ends_with("mod.rs");
            let to_parent = if is_child { "super::super::" } else { "super::" };
            let is_near = source == path || source.parent() == Some(&path);
            for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
                let relative = line.split(to_parent).skip(1).filter(|_| is_near);
                for rest in line.split(prefix).skip(1).chain(relative) {
                    let word = rest.split(|c: char| !c.is_ascii_lowercase() && c != '_').next();
                    named.extend(word.filter(|word| *word != name).map(str::to_owned));
                }
            }
        }
        graph.insert(name, named);
    }
    graph
}

/// What is left after taking away, again and again, the modules that import none of the rest.
fn tangled(mut graph: BTreeMap<String, BTreeSet<String>>) -> BTreeMap<String, BTreeSet<String>> {
    assert!(graph.values().flatten().any(|name| graph.contains_key(name)), "no import was seen");
    loop {
        let is_leaf = |name: &&String| graph[*name].iter().all(|used| !graph.contains_key(used));
        match graph.keys().find(is_leaf).cloned() {
            Some(leaf) => graph.remove(&leaf),
            None => return graph,
        };
    }
}

#[test]
fn imports_run_one_way() {
    for (directory, prefix) in
        [("src", "crate::"), ("src/cli", "crate::cli::"), ("src/score", "crate::score::")]
    {
        assert_eq!(tangled(imports(directory, prefix)), BTreeMap::new(), "in {directory}");
    }
}
