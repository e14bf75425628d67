//! Prints a problem's tree of answers, with the comments: `cargo run --example variations`.

use sgfkit::{Node, ReadOptions, Size};

fn print_tree(node: Node, size: Size, depth: usize) {
    let name = |mv: sgfkit::Move| mv.point.map_or("pass".into(), |point| size.name_of(point));
    let mv = node.mv().map_or("Start".into(), |mv| format!("{} {}", mv.color, name(mv)));
    println!("{}{mv}  {}", "  ".repeat(depth), node.get("C").unwrap_or_default());
    for child in node.children() {
        print_tree(child, size, depth + 1);
    }
}

fn main() {
    let bytes = include_bytes!("../fixtures/diagrams/problem.sgf");
    for game in sgfkit::read(bytes, &ReadOptions::default()) {
        if let (Some(root), Some(size)) = (game.root(), game.info().size) {
            print_tree(root, size, 0);
        }
    }
}
