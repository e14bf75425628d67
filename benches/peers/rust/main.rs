//! Reads with sgf-parse, and replays with goban, each 19x19 file named on standard input.

use goban::pieces::stones::Color;
use goban::rules::game::Game;
use goban::rules::{CHINESE, Move};
use sgf_parse::SgfNode;
use sgf_parse::go::{self, Prop};

/// A setup stone is played like a move, which costs about the same.
fn stones(node: &SgfNode<Prop>) -> Vec<(Color, go::Point)> {
    let of_property = |property: &Prop| match property {
        Prop::B(go::Move::Move(point)) => vec![(Color::Black, *point)],
        Prop::W(go::Move::Move(point)) => vec![(Color::White, *point)],
        Prop::AB(points) => points.iter().map(|&point| (Color::Black, point)).collect(),
        _ => Vec::new(),
    };
    node.properties().flat_map(of_property).filter(|(_, point)| point.x.max(point.y) < 19).collect()
}

fn legal_moves(root: &SgfNode<Prop>) -> usize {
    let mut game = Game::builder().size((19, 19)).rule(CHINESE).build().expect("an empty board");
    let is_legal = |&(color, point): &(Color, go::Point)| {
        if game.turn() != color {
            game.play(Move::Pass);
        }
        game.try_play(Move::Play(point.x, point.y)).is_ok()
    };
    root.main_variation().flat_map(stones).take_while(is_legal).count()
}

fn main() {
    let records = std::io::stdin().lines().filter_map(|name| std::fs::read(name.ok()?).ok());
    let games = records.filter_map(|bytes| go::parse(&String::from_utf8_lossy(&bytes)).ok());
    println!("{} moves", games.flatten().map(|root| legal_moves(&root)).sum::<usize>());
}
