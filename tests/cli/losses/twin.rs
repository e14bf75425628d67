//! A plain twin of `diff --lost`. It shares no code with sgfkit, not even the parser, so it can judge
//! both the proof and the commands that the proof approves. It is slow, and knows only the spellings
//! that the tests use.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub properties: Vec<(String, Vec<String>)>,
    pub children: Vec<Node>,
}

impl Node {
    fn values(&self) -> impl Iterator<Item = (&str, &str)> {
        let all = self.properties.iter();
        all.flat_map(|(name, values)| values.iter().map(move |value| (&**name, &**value)))
    }

    pub fn sgf(&self) -> String {
        format!("({})", self.sequence())
    }

    fn sequence(&self) -> String {
        let mut text = ";".to_owned();
        for (name, values) in self.properties.iter().filter(|(_, values)| !values.is_empty()) {
            text += &format!("{name}[{}]", values.join("]["));
        }
        match &self.children[..] {
            [only] => text + &only.sequence(),
            children => text + &children.iter().map(Node::sgf).collect::<String>(),
        }
    }
}

type Text<'t> = std::iter::Peekable<std::str::Chars<'t>>;

/// The root of each game in some sound SGF.
pub fn parse(sgf: &str) -> Vec<Node> {
    children(&mut sgf.chars().peekable())
}

fn next_is(text: &mut Text, wanted: char) -> bool {
    while text.next_if(|character| character.is_whitespace()).is_some() {}
    text.next_if_eq(&wanted).is_some()
}

fn children(text: &mut Text) -> Vec<Node> {
    if next_is(text, ';') {
        return vec![node(text)];
    }
    let mut all = Vec::new();
    while next_is(text, '(') {
        all.extend(children(text));
        assert!(next_is(text, ')'));
    }
    all
}

fn node(text: &mut Text) -> Node {
    let mut properties = Vec::new();
    loop {
        while text.next_if(|character| character.is_whitespace()).is_some() {}
        let name: String = std::iter::from_fn(|| text.next_if(char::is_ascii_uppercase)).collect();
        if name.is_empty() {
            return Node { properties, children: children(text) };
        }
        let mut values = Vec::new();
        while next_is(text, '[') {
            let mut value = String::new();
            while let Some(character) = text.next().filter(|&character| character != ']') {
                value.push(if character == '\\' { text.next().unwrap() } else { character });
            }
            values.push(value);
        }
        properties.push((name, values));
    }
}

/// Each spelling that the tests use, with its standard form.
const SPELLINGS: [(&str, &str); 5] =
    [("6,5", "6.5"), ("375", "7.5"), ("九段", "9d"), ("黑中盘胜", "B+R"), ("3h", "10800")];
const FACTS: &str = "PB PW BR WR KM RE DT TM RU EV RO PC GC HA ZZ";
const OF_THE_FORMAT: &str = "GM FF CA SZ AP";
const MARKS: &str = "TR SQ LB";
const SETUP: &str = "AB AW AE";

fn is_one_of(name: &str, names: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

/// A point of 19x19 in one of the eight orientations. Any other text stays as it is.
fn turned(point: &str, turn: u8) -> String {
    let &[x @ b'a'..=b's', y @ b'a'..=b's'] = point.as_bytes() else { return point.to_owned() };
    let flipped =
        |letter: u8, bit: u8| if turn & bit == 0 { letter } else { b's' - (letter - b'a') };
    let [x, y] = [flipped(x, 1), flipped(y, 2)];
    String::from_utf8(if turn & 4 == 0 { vec![x, y] } else { vec![y, x] }).unwrap()
}

/// A value as the texts that are compared: each point of a rectangle by itself, and all turned.
fn texts(name: &str, value: &str, turn: u8) -> Vec<String> {
    match (name, value.split_once(':')) {
        ("LB", Some((point, label))) => vec![format!("{}:{label}", turned(point, turn))],
        ("TR" | "SQ" | "AB" | "AW" | "AE", Some((first, last))) => {
            let [first, last] = [first, last].map(|point| point.chars().collect::<Vec<_>>());
            let row = |y| (first[0]..=last[0]).map(move |x| turned(&format!("{x}{y}"), turn));
            (first[1]..=last[1]).flat_map(row).collect()
        }
        ("B" | "W" | "TR" | "SQ" | "AB" | "AW" | "AE", None) => vec![turned(value, turn)],
        _ => {
            let standard = SPELLINGS.iter().find(|&&(odd, _)| odd == value);
            let text = standard.map_or(value, |&(_, standard)| standard);
            vec![text.split_whitespace().collect::<Vec<_>>().join(" ")]
        }
    }
}

/// One thing that a game holds.
#[derive(Debug)]
pub struct Item {
    pub kind: &'static str,
    name: String,
    text: String,
    /// The places where another game may hold it. A place is a hash of all the play before it.
    may_stand_at: Vec<String>,
    /// The places that it counts for in its own game.
    stands_at: Vec<String>,
}

/// The play of a node, or nothing.
fn play(node: &Node, turn: u8) -> String {
    let mut steps = BTreeSet::new();
    for (name, values) in &node.properties {
        let values = match &**name {
            "B" | "W" => &values[..values.len().min(1)],
            _ if is_one_of(name, SETUP) => values,
            _ => &[],
        };
        let points = values.iter().flat_map(|value| texts(name, value, turn));
        steps.extend(points.map(|point| format!("{name}{point} ")));
    }
    steps.into_iter().collect()
}

/// The place after `node`. A pass counts only until the next stone.
fn place_after(before: &str, node: &Node, turn: u8) -> String {
    match &*play(node, turn) {
        "" => before.to_owned(),
        pass @ ("B " | "W ") => format!("{before}-{pass}"),
        stones => {
            let play = (before.split('-').next(), stones);
            BuildHasherDefault::<DefaultHasher>::new().hash_one(play).to_string()
        }
    }
}

/// How a node has been reached.
#[derive(Clone, Copy)]
struct Way<'w> {
    /// The stone of the main line that was played last, if no other play has come since.
    main_stone: Option<&'w str>,
    is_root: bool,
    is_main: bool,
    /// No play has come since the last fork.
    is_at_head: bool,
    turn: u8,
}

fn list(node: &Node, before: &str, way: Way, items: &mut Vec<Item>) {
    let (place, step) = (place_after(before, node, way.turn), play(node, way.turn));
    let mut add = |kind, name: &str, text, may_stand_at, stands_at| {
        items.push(Item { kind, name: name.to_owned(), text, may_stand_at, stands_at })
    };
    if step.len() > 2 {
        let kind = if way.is_main { "move" } else { "variation" };
        add(kind, "", String::new(), vec![place.clone()], vec![place.clone()]);
    }
    let mut line = std::iter::successors(Some(node), |node| node.children.first());
    let next_play = line.find(|node| !play(node, 0).is_empty());
    let heads =
        next_play.filter(|_| step.is_empty()).map(|next| place_after(before, next, way.turn));
    let own_stone = if way.is_main && step.len() > 2 { Some(&*step) } else { None };
    let main_stone = if step.is_empty() { way.main_stone } else { own_stone };
    let mut moves = 0;
    for (name, value) in node.values() {
        moves += usize::from(name == "B" || name == "W");
        let stem = if name.len() > 1 { name.strip_suffix('X').unwrap_or(name) } else { name };
        let stem = if name == "XPL" { "PL" } else { stem };
        let kind = match stem {
            "B" | "W" if moves == 1 && stem == name => continue,
            _ if is_one_of(name, OF_THE_FORMAT) || is_one_of(name, SETUP) => continue,
            "C" | "N" | "GC" => "comment",
            _ if is_one_of(stem, FACTS) && way.is_root => "fact",
            _ if is_one_of(name, MARKS) => "mark",
            _ => "property",
        };
        let is_note = kind == "comment" || kind == "mark";
        let mut own =
            vec![if kind == "fact" || stem == "GC" { "game".to_owned() } else { place.clone() }];
        // Where near copies have parted, a note goes to the same stone of the main line.
        own.extend(main_stone.filter(|_| is_note).map(|stone| format!("main {stone}")));
        let heading = heads.clone().filter(|_| is_note && !way.is_root);
        let wanted =
            heading.clone().filter(|_| way.is_at_head).map_or(own.clone(), |next| vec![next]);
        own.extend(heading);
        for text in texts(stem, value, way.turn) {
            add(
                kind,
                if kind == "comment" { "C" } else { stem },
                text,
                wanted.clone(),
                own.clone(),
            );
        }
    }
    let is_at_head = node.children.len() > 1 || way.is_at_head && step.is_empty();
    for (index, child) in node.children.iter().enumerate() {
        let is_main = way.is_main && index == 0;
        list(child, &place, Way { main_stone, is_root: false, is_main, is_at_head, ..way }, items);
    }
}

fn items(root: &Node, turn: u8) -> Vec<Item> {
    let mut items = Vec::new();
    list(
        root,
        "",
        Way { main_stone: None, is_root: true, is_main: true, is_at_head: false, turn },
        &mut items,
    );
    items
}

/// The name and the text of all that a game has at each place.
type Holdings = HashMap<String, Vec<(String, String)>>;

fn holdings(root: &Node) -> Holdings {
    let mut holdings = Holdings::new();
    for Item { name, text, stands_at, .. } in items(root, 0) {
        for place in stands_at {
            holdings.entry(place).or_default().push((name.clone(), text.clone()));
        }
    }
    holdings
}

fn holds(game: &Holdings, item: &Item) -> bool {
    let has_words = |text: &str| format!(" {text} ").contains(&format!(" {} ", item.text));
    let mut there = item.may_stand_at.iter().flat_map(|place| game.get(place)).flatten();
    there.any(|(name, text)| {
        *name == item.name && (*text == item.text || name == "C" && has_words(text))
    })
}

/// For each of the `old` games, all that the `new` game which holds the most of it lacks.
pub fn lost(old: &[Node], new: &[Node]) -> Vec<Item> {
    let new: Vec<Holdings> = new.iter().map(holdings).chain([Holdings::new()]).collect();
    let mut lost = Vec::new();
    for game in old {
        let mut least = items(game, 0);
        for turn in 0..8 {
            let all = items(game, turn);
            for holder in &new {
                let lacks = |item: &&Item| !holds(holder, item);
                if all.iter().filter(lacks).take(least.len()).count() < least.len() {
                    least = items(game, turn);
                    least.retain(|item| !holds(holder, item));
                }
            }
            if least.is_empty() {
                break;
            }
        }
        lost.extend(least);
    }
    lost
}
