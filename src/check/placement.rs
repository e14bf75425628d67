//! Checks that each property stands where it may, and only once.

use crate::diagnostic::{Code, Findings, quoted};
use crate::record::repeats::{self, Repeats};
use crate::sgf::{Form, Node, PropId, Property, Scope, Tree};

/// Sets of properties that exclude each other: a node may have only one property of each set.
const EXCLUSIVE: [[PropId; 4]; 2] = [
    [PropId::BM, PropId::TE, PropId::DO, PropId::IT],
    [PropId::DM, PropId::GB, PropId::GW, PropId::UC],
];

pub(super) struct Placement {
    /// The older formats let setup share a node with a move.
    is_ff4: bool,
    /// For each node up to the last one with game information, whether its line has had any.
    has_info: Vec<bool>,
}

impl Placement {
    pub fn new(is_ff4: bool) -> Placement {
        Placement { is_ff4, has_info: Vec::new() }
    }

    /// Checks the properties of one node. The caller must give the nodes in file order.
    pub fn check(&mut self, tree: &Tree, node: Node, findings: &mut Findings) {
        check_repeats(node, findings);
        let is_root = node.index() == 0;
        let (mut has_move, mut has_information, mut has_judgement) = (false, false, false);
        for id in node.properties().map(Property::id) {
            has_move |= id.is_move();
            has_information |= id.scope() == Scope::GameInfo;
            has_judgement |= matches!(id.form(), Form::Emphasis | Form::Nothing);
        }
        let mut misplaced = |property: Property, why: &str| {
            findings.report(
                Code::MisplacedProperty,
                property.span(),
                format!("{} {why}", property.name()),
            );
        };
        let first_in = |scope| node.properties().find(|property| property.id().scope() == scope);
        if !is_root && let Some(property) = first_in(Scope::Root) {
            misplaced(property, "belongs in the root node");
        }
        if has_information
            && let Some(property) = first_in(Scope::GameInfo)
            && self.note_info(tree, node)
        {
            misplaced(property, "is game information, which an earlier node has already given");
        }
        if has_move
            && self.is_ff4
            && let Some(property) = first_in(Scope::Setup)
        {
            misplaced(property, "shares a node with a move; the setup is done first");
        }
        if !has_judgement {
            return;
        }
        let meaning = |property| node.meaning(property);
        let is_about_move = |id| id == PropId::KO || EXCLUSIVE[0].contains(&id);
        if !has_move
            && let Some(property) =
                node.properties().find(|&property| is_about_move(meaning(property)))
        {
            misplaced(property, "describes a move, but its node has none");
        }
        for set in EXCLUSIVE {
            let mut members =
                node.properties().filter(|&property| set.contains(&meaning(property)));
            if let Some(first) = members.next()
                && let Some(second) = members.find(|other| other.id() != first.id())
            {
                misplaced(second, &format!("contradicts {} in the same node", first.name()));
            }
        }
    }

    /// Notes that `node` has game information, and says whether an ancestor had.
    fn note_info(&mut self, tree: &Tree, node: Node) -> bool {
        for index in self.has_info.len()..=node.index() {
            self.has_info
                .push(tree.node(index).parent().is_some_and(|parent| self.has_info[parent]));
        }
        std::mem::replace(&mut self.has_info[node.index()], true)
    }
}

fn check_repeats(node: Node, findings: &mut Findings) {
    for same_name in node.repeated_properties() {
        let [first, second, ..] = same_name[..] else { continue };
        let name = first.standard_name();
        let values: Vec<_> = same_name.iter().map(|property| property.text()).collect();
        let outcome = match repeats::resolve(first.id().form(), &values) {
            Repeats::Joined => "their values are joined".to_owned(),
            Repeats::One { .. } if values.iter().all(|value| *value == values[0]) => {
                "the values are the same".to_owned()
            }
            Repeats::One { kept, .. } => format!("the value {} counts", quoted(&values[kept])),
        };
        let message = format!("this node has {name} {} times; {outcome}", same_name.len());
        findings.report(Code::RepeatedProperty, second.span(), message);
    }
}
