//! Tests the proof by mutation: whatever is taken out of a record, the proof must notice it or name the
//! rule that excuses it. The plain twin says which of the two is right.

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use sgfkit::Game;
use sgfkit::merge::{Merging, Proof, Rule};

use super::twin::{self, Node};
use crate::Folder;

/// Makes records in which no point is used twice and no text is said twice.
struct Generator {
    random: TestRng,
    count: usize,
}

impl Generator {
    fn new(seed: u8) -> Generator {
        Generator { random: TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]), count: 0 }
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.random.random_ratio(1, chances)
    }

    /// The points lie far apart, so nothing is captured.
    fn point(&mut self) -> String {
        self.count += 1;
        let place = (self.count * 47 + 25) % 361;
        [place % 19, place / 19].map(|line| char::from(b'a' + line as u8)).iter().collect()
    }

    /// Some of the `patterns`, with a new point for each `@` and a new number for each `#`.
    fn some(&mut self, patterns: &[&str], one_in: u32) -> String {
        let mut text = String::new();
        for pattern in patterns {
            for character in if self.one_in(one_in) { pattern } else { "" }.chars() {
                self.count += usize::from(character == '#');
                match character {
                    '@' => text += &self.point(),
                    '#' => text += &self.count.to_string(),
                    _ => text.push(character),
                }
            }
        }
        text
    }

    fn notes(&mut self) -> String {
        self.some(&["C[Remark # 1.]", "N[Name #]", "TR[@][@]", "LB[@:#]", "YY[#][#]"], 7)
    }

    fn line(&mut self, mut turn: usize, length: usize, depth: usize) -> String {
        let mut text = String::new();
        for left in (0..length).rev() {
            let color = ["B", "W"][turn % 2];
            let play = match self.random.random_range(0..16) {
                0 | 1 if turn > 3 => format!("{color}[]"),
                2 if turn > 3 => self.some(&["AW[@]"], 1),
                3 if turn > 3 => String::new(),
                4 if turn > 3 => self.some(&[&format!("{color}[@][@]")], 1),
                _ => self.some(&[&format!("{color}[@]")], 1),
            };
            let clock = if play.starts_with(color) {
                self.some(&[&format!("{color}L[#]")], 5)
            } else {
                String::new()
            };
            turn += usize::from(play.starts_with(color));
            text += &format!(";{play}{clock}{}", self.notes());
            if left > 0 && depth < 2 && turn > 3 && self.one_in(6) {
                for length in [left, 2] {
                    let heading = self.some(&[";C[Right #.]", ";N[Wrong #]"], 3);
                    text += &format!("({heading}{})", self.line(turn, length, depth + 1));
                }
                break;
            }
        }
        text
    }

    fn game(&mut self) -> Node {
        self.count %= 100;
        let facts = [
            "PB[Ann #]",
            "PW[Bo #]",
            "RO[1 #]",
            "KM[6.5]",
            "RE[B+R]",
            "DT[2020-01-02]",
            "GC[On #.]",
            "ZZ[#][#]",
            "AP[Editor:#]",
            "C[Start #.]",
        ];
        let root = self.some(&facts, 2);
        let opening = match self.random.random_range(0..4) {
            0 => self.some(&["AB[@][@]AW[@]PL[B]"], 1),
            1 => "AB[aa]AW[ba];AE[aa][ba]AB[sa]AW[ra]C[Second.];AE[sa]AB[as]".to_owned(),
            _ => String::new(),
        };
        twin::parse(&format!("(;{root}{opening}{})", self.line(0, 14, 0))).remove(0)
    }
}

/// Every tree that lacks one value or one node of this one, each with what it lacks.
fn mutants(node: &Node) -> Vec<(Node, Node)> {
    let mut all = Vec::new();
    for (place, (name, values)) in node.properties.iter().enumerate() {
        for index in 0..values.len() {
            let mut mutant = node.clone();
            let properties = vec![(name.clone(), vec![mutant.properties[place].1.remove(index)])];
            all.push((mutant, Node { properties, children: Vec::new() }));
        }
    }
    for (place, child) in node.children.iter().enumerate() {
        let with = |children: Vec<Node>| {
            let mut mutant = node.clone();
            mutant.children.splice(place..=place, children);
            mutant
        };
        all.push((with(child.children.clone()), Node { children: Vec::new(), ..child.clone() }));
        all.extend(mutants(child).into_iter().map(|(child, lack)| (with(vec![child]), lack)));
    }
    all
}

fn read(root: &Node) -> Game<'static> {
    sgfkit::read(root.sgf().as_bytes(), &Default::default()).remove(0).into_owned()
}

#[test]
fn the_proof_notices_any_value_or_node_that_is_taken_out_or_names_the_rule() {
    let (mut generator, mut noticed, mut excused) = (Generator::new(1), 0, 0);
    for _ in 0..60 {
        let root = generator.game();
        let old = read(&root);
        for (mutant, lack) in mutants(&root) {
            let Proof { gaps, rules, .. } = old.proof_in(&read(&mutant));
            let lost = twin::lost(std::slice::from_ref(&root), std::slice::from_ref(&mutant));
            let case = format!("{} without {}: {gaps:?} {lost:?}", root.sgf(), lack.sgf());
            assert_eq!(gaps.is_empty(), lost.is_empty(), "{case}");
            if !gaps.is_empty() {
                noticed += 1;
            } else if !lack.properties.is_empty() {
                let rule = if lack.properties[0].0 == "AP" { Rule::Program } else { Rule::Pass };
                assert!(rules.contains(&rule), "{rules:?} {case}");
                excused += 1;
            }
        }
    }
    assert!(noticed > 3000 && excused > 30, "{noticed} noticed, {excused} excused");
}

/// The tree without some of its notes and facts, and without some of its variations.
fn thinned(node: &Node, generator: &mut Generator) -> Node {
    let mut thin = Node::default();
    for property in &node.properties {
        if ["B", "W", "AB", "AW", "AE"].contains(&&*property.0) || generator.one_in(2) {
            thin.properties.push(property.clone());
        }
    }
    for (place, child) in node.children.iter().enumerate() {
        if place == 0 || generator.one_in(2) {
            thin.children.push(thinned(child, generator));
        }
    }
    thin
}

#[test]
fn the_twin_finds_both_copies_in_their_merge() {
    let mut generator = Generator::new(2);
    for round in 0..300 {
        let whole = generator.game();
        let copies = [(); 2].map(|()| thinned(&whole, &mut generator));
        let how = Merging { pools_information: round % 2 == 0, ..Merging::default() };
        let merged = read(&copies[0]).merged_from(&read(&copies[1]), "b.sgf", &how).unwrap();
        let sgf = merged.document.to_sgf();
        let lost = twin::lost(&copies, &twin::parse(&sgf));
        assert!(
            lost.is_empty(),
            "{} and {} make {sgf}: {lost:?}",
            copies[0].sgf(),
            copies[1].sgf()
        );
    }
}

#[test]
fn the_proof_notices_any_game_or_file_that_is_taken_out() {
    let mut generator = Generator::new(3);
    let names = ["a.sgf", "b/c.SGF", "d.txt", "e", "f.sgf.bak"];
    let files = names.map(|name| (name, [(); 3].map(|()| generator.game().sgf())));
    let folder = Folder::with(&[]);
    let write = |side: &str, left_out: &dyn Fn(usize, usize) -> bool| {
        for (file, (name, games)) in files.iter().enumerate() {
            let kept = games.iter().enumerate().filter(|&(game, _)| !left_out(file, game));
            let text: String = kept.map(|(_, sgf)| &**sgf).collect();
            if !text.is_empty() {
                folder.write(&format!("{side}/{name}"), text);
            }
        }
        let run = folder.run(&format!("diff --lost old {side}"));
        (run.code, run.stdout.replace('\\', "/"))
    };
    assert_eq!(write("old", &|_, _| false).0, 2, "no folder is a proof of itself");
    assert_eq!(write("all", &|_, _| false), (0, String::new()));
    for (file, name) in names.into_iter().enumerate() {
        let lost = |game: usize| format!("old/{name}#{}: the whole game is lost\n", game + 1);
        let without_file = write(&format!("{file}"), &|own, _| own == file);
        assert_eq!(without_file, (1, [0, 1, 2].map(lost).concat()));
        for game in 0..3 {
            let without_game = write(&format!("{file}-{game}"), &|a, b| (a, b) == (file, game));
            assert_eq!(without_game, (1, lost(game)));
        }
    }
}

#[test]
fn the_manual_names_every_rule_and_no_other() {
    let manual = include_str!("../../../docs/keeping.md");
    let table = manual.split("| Rule |").nth(1).unwrap().split("\n\n").next().unwrap();
    let named: Vec<&str> =
        table.lines().skip(2).map(|row| row.split('`').nth(1).unwrap()).collect();
    assert_eq!(named, Rule::ALL.map(Rule::name));
}
