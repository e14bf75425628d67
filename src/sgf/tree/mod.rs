//! A game tree held flat, in file order, as spans into its text.
//!
//! File order is pre-order: a node comes after its parent, and the main line is a prefix.
//! Nothing here recurses, however deep the variations nest.

mod builder;
mod diagrams;
mod header;
mod part;

use std::borrow::Cow;
use std::sync::OnceLock;

use super::PropId;
use crate::diagnostic::Span;
use crate::go::PackedMove;
pub(crate) use builder::Builder;
pub(crate) use header::Header;

/// The length of a node that is a move and no more.
pub(crate) const PLAIN_MOVE: usize = ";B[pd]".len();

#[derive(Clone, Copy, Debug)]
struct NodeEntry {
    /// The index of the node's parent. The root is its own parent.
    parent: u32,
    first_property: u32,
    start: u32,
    /// Set for a node that is a move such as `;B[pd]` and no more. It has no entry among the
    /// properties.
    plain_move: Option<PackedMove>,
}

/// The value of a move such as `B[pd]` whose name is at `start`.
fn plain_value(start: u32) -> Span {
    Span::new(start as usize + "B[".len(), start as usize + "B[pd".len())
}

#[derive(Clone, Copy, Debug)]
struct PropertyEntry {
    id: PropId,
    start: u32,
    first_value: u32,
}

/// The nodes, properties and values of a game, in flat lists. Each node's properties, and each
/// property's values, end where those of the next begin.
#[derive(Clone, Debug)]
pub(crate) struct Tree<'a> {
    text: Cow<'a, str>,
    nodes: Vec<NodeEntry>,
    properties: Vec<PropertyEntry>,
    values: Vec<Span>,
    /// The root's properties and any later game information on the main line: what each means, and
    /// its entry.
    header: Vec<(PropId, u32)>,
    /// The text of the commentary diagrams, whose nodes come after all the others.
    diagrams: Vec<Span>,
    /// The first node that is not on the main line.
    first_variation: Option<u32>,
    /// For each node, the next child of its parent, or 0. Worked out when it is first asked for.
    next_siblings: OnceLock<Vec<u32>>,
}

impl<'a> Tree<'a> {
    pub fn empty(text: Cow<'a, str>) -> Tree<'a> {
        Tree {
            text,
            nodes: Vec::new(),
            properties: Vec::new(),
            values: Vec::new(),
            header: Vec::new(),
            diagrams: Vec::new(),
            first_variation: None,
            next_siblings: OnceLock::new(),
        }
    }

    /// The same tree over an equal text.
    fn over(self, text: Cow<'_, str>) -> Tree<'_> {
        let Tree { nodes, properties, values, header, diagrams, first_variation, .. } = self;
        Tree { nodes, properties, values, header, diagrams, first_variation, ..Tree::empty(text) }
    }

    pub fn into_owned(mut self) -> Tree<'static> {
        let text = std::mem::take(&mut self.text).into_owned();
        self.over(text.into())
    }

    pub fn into_text(self) -> Cow<'a, str> {
        self.text
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, index: usize) -> Node<'_> {
        Node { tree: self, index }
    }

    pub fn root(&self) -> Option<Node<'_>> {
        self.nodes().next()
    }

    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> + ExactSizeIterator {
        (0..self.len()).map(|index| self.node(index))
    }

    /// A shortcut through the nodes from `first` on, for as long as each is a move such as `;B[pd]`
    /// and no more, and continues the node before it. It may stop sooner.
    #[inline]
    pub fn plain_moves_from(&self, first: usize) -> impl Iterator<Item = PackedMove> {
        self.nodes[first..].iter().map_while(|node| node.plain_move)
    }

    /// Every property but those of plain moves.
    pub fn stored_properties(&self) -> impl Iterator<Item = Property<'_>> {
        (0..self.properties.len() as u32).map(|entry| self.property(entry))
    }

    #[inline]
    fn property(&self, entry: u32) -> Property<'_> {
        let PropertyEntry { id, start, .. } = self.properties[entry as usize];
        Property { tree: self, id, start, entry: Some(entry) }
    }

    /// The last node of each line of play.
    pub fn leaves(&self) -> impl Iterator<Item = Node<'_>> {
        self.nodes().filter(|node| {
            node.index + 1 == self.len() || self.node(node.index + 1).starts_variation()
        })
    }

    /// The index of the node whose text holds `offset`.
    pub fn node_at(&self, offset: u32) -> usize {
        self.nodes.partition_point(|node| node.start <= offset).saturating_sub(1)
    }

    fn diagram_at(&self, offset: u32) -> Option<Span> {
        let next = self.diagrams.partition_point(|diagram| diagram.end <= offset);
        self.diagrams.get(next).copied().filter(|diagram| diagram.start <= offset)
    }

    /// Whether the text at `offset` belongs to a node that is not on the main line.
    pub fn is_in_variation(&self, offset: u32) -> bool {
        let is_in_diagram = |offset| self.diagram_at(offset).is_some();
        let Some(first) = self.first_variation.map(|index| self.node(index as usize).span().start)
        else {
            return false;
        };
        let last = self.node(self.nodes.partition_point(|node| !is_in_diagram(node.start)) - 1);

        is_in_diagram(offset) || !is_in_diagram(first) && (first..last.end()).contains(&offset)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'t> {
    tree: &'t Tree<'t>,
    index: usize,
}

impl<'t> Node<'t> {
    pub fn index(self) -> usize {
        self.index
    }

    #[inline]
    pub fn parent(self) -> Option<usize> {
        (self.index > 0).then(|| self.tree.nodes[self.index].parent as usize)
    }

    pub fn children(self) -> impl Iterator<Item = Node<'t>> {
        let tree = self.tree;
        let next_siblings = tree.next_siblings.get_or_init(|| {
            let (mut next, mut earliest_child) = (vec![0; tree.len()], vec![0; tree.len()]);
            for (index, node) in tree.nodes.iter().enumerate().skip(1).rev() {
                next[index] =
                    std::mem::replace(&mut earliest_child[node.parent as usize], index as u32);
            }
            next
        });
        let first = Some(self.index + 1)
            .filter(|&next| next < tree.len() && !tree.node(next).starts_variation());
        let later = |&child: &usize| Some(next_siblings[child] as usize).filter(|&next| next > 0);
        std::iter::successors(first, later).map(|index| tree.node(index))
    }

    /// This node, its parent, and so on up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Node<'t>> {
        std::iter::successors(Some(self), |node| Some(node.tree.node(node.parent()?)))
    }

    /// Whether the node is a second or later child, and so does not continue the node before it.
    #[inline]
    pub fn starts_variation(self) -> bool {
        self.parent().is_some_and(|parent| parent + 1 != self.index)
    }

    /// The span of the node's semicolon.
    pub fn span(self) -> Span {
        let start = self.tree.nodes[self.index].start;
        Span { start, end: start + 1 }
    }

    #[inline]
    pub fn properties(self) -> impl ExactSizeIterator<Item = Property<'t>> + Clone {
        let Node { tree, index } = self;
        let end = tree
            .nodes
            .get(index + 1)
            .map_or(tree.properties.len(), |next| next.first_property as usize);
        let node = &tree.nodes[index];
        let plain = node.plain_move.map(|plain| Property {
            tree,
            id: PropId::of_move(plain.color()),
            start: node.start + 1,
            entry: None,
        });
        (node.first_property as usize..end + usize::from(plain.is_some()))
            .map(move |entry| plain.unwrap_or_else(|| tree.property(entry as u32)))
    }

    /// The offset after the node's last property.
    pub fn end(self) -> u32 {
        self.properties().last().map_or(self.span(), Property::span).end
    }

    /// The first property named `id`.
    pub fn get(self, id: PropId) -> Option<Property<'t>> {
        self.properties().find(|property| property.id() == id)
    }

    /// The standard property that one of this node's properties stands for. In the root, that may
    /// differ from its name.
    pub fn meaning(self, property: Property) -> PropId {
        if self.index == 0 { property.id.meaning_in_root(|| property.raw()) } else { property.id }
    }

    /// All the values of a text such as `C`, however often it is given, a line each. `None` if they
    /// are blank.
    pub fn joined_text(self, id: PropId) -> Option<Cow<'t, str>> {
        let named = self.properties().filter(|property| property.id() == id);
        let mut texts = named.flat_map(Property::values).map(|(raw, _)| super::text::unescape(raw));
        let mut joined = texts.next()?;
        for text in texts {
            joined.to_mut().extend(["\n", &text]);
        }
        if joined.trim().is_empty() { None } else { Some(joined) }
    }

    /// Each set of properties that share a name.
    pub fn repeated_properties(self) -> Vec<Vec<Property<'t>>> {
        // Nearly every node passes this quick test, in which all long names count as one.
        let mut seen = [0_u64; PropId::COUNT / 64];
        let is_repeat = |property: Property| {
            let (word, bit) =
                (&mut seen[property.id.index() / 64], 1 << (property.id.index() % 64));
            std::mem::replace(word, *word | bit) & bit != 0
        };
        if !self.properties().any(is_repeat) {
            return Vec::new();
        }
        let mut properties: Vec<Property> = self.properties().collect();
        properties.sort_by_cached_key(|property| property.standard_name());
        let sets = properties.chunk_by(|a, b| a.standard_name() == b.standard_name());
        sets.filter(|set| set.len() > 1).map(<[_]>::to_vec).collect()
    }

    /// The node's `B` or `W` property.
    pub fn move_property(self) -> Option<Property<'t>> {
        self.properties().find(|property| property.id().is_move())
    }
}

/// A property, which always has at least one value.
#[derive(Clone, Copy)]
pub(crate) struct Property<'t> {
    tree: &'t Tree<'t>,
    id: PropId,
    start: u32,
    /// The property's index among those that are stored. `None` for a plain move.
    entry: Option<u32>,
}

impl<'t> Property<'t> {
    #[inline]
    pub fn id(self) -> PropId {
        self.id
    }

    /// The name as it is written.
    pub fn name(self) -> &'t str {
        let text = &self.tree.text[self.start as usize..];
        text[..text.bytes().take_while(|&byte| byte != b'[').count()].trim_end()
    }

    /// Whether the name is one or two capitals, as nearly all are.
    #[inline]
    pub fn has_plain_name(self) -> bool {
        let text = &self.tree.text.as_bytes()[self.start as usize..];
        matches!(text, [b'A'..=b'Z', b'[', ..] | [b'A'..=b'Z', b'A'..=b'Z', b'[', ..])
    }

    /// The name as FF[4] writes it: its capitals, unless it has none.
    pub fn standard_name(self) -> Cow<'t, str> {
        if let Some(name) = self.id.name() {
            return Cow::Borrowed(name);
        }
        let name = self.name();
        let capitals = name.bytes().filter(u8::is_ascii_uppercase).count();
        if capitals == 0 || capitals == name.len() {
            return Cow::Borrowed(name);
        }
        Cow::Owned(name.chars().filter(char::is_ascii_uppercase).collect())
    }

    /// The spans of the values. Empty for a plain move, which stores none.
    #[inline]
    fn stored_spans(self) -> &'t [Span] {
        let Tree { properties, values, .. } = self.tree;
        let Some(entry) = self.entry.map(|entry| entry as usize) else { return &[] };
        let end = properties.get(entry + 1).map_or(values.len(), |next| next.first_value as usize);
        &values[properties[entry].first_value as usize..end]
    }

    #[inline]
    fn spans(self) -> impl ExactSizeIterator<Item = Span> + DoubleEndedIterator + Clone {
        let (stored, plain) = (self.stored_spans(), plain_value(self.start));
        (0..stored.len().max(1)).map(move |index| stored.get(index).copied().unwrap_or(plain))
    }

    /// The raw values, each with its span.
    #[inline]
    pub fn values(self) -> impl ExactSizeIterator<Item = (&'t str, Span)> + Clone {
        self.spans().map(move |span| (&self.tree.text()[span.range()], span))
    }

    #[inline]
    fn first_span(self) -> Span {
        self.spans().next().unwrap_or_default()
    }

    /// The first raw value that is not blank, or else the first.
    #[inline]
    pub fn raw(self) -> &'t str {
        let span = match self.stored_spans() {
            &[only] => only,
            _ => self.first_filled_span().unwrap_or_else(|| self.first_span()),
        };
        &self.tree.text[span.range()]
    }

    #[inline(never)]
    fn first_filled_span(self) -> Option<Span> {
        self.values().find(|(raw, _)| !super::text::is_blank(raw)).map(|(_, span)| span)
    }

    /// The first raw value, whatever it holds.
    pub fn raw_bytes(self) -> &'t [u8] {
        &self.tree.text.as_bytes()[self.first_span().range()]
    }

    /// The [`raw`](Property::raw) value as one line of text.
    pub fn text(self) -> Cow<'t, str> {
        super::text::simple_text(self.raw())
    }

    pub fn name_span(self) -> Span {
        Span { start: self.start, end: self.start + self.name().len() as u32 }
    }

    /// The span from the name to the last `]`.
    pub fn span(self) -> Span {
        let end = self.spans().next_back().unwrap_or_default().end;
        let is_closed = self.tree.text.as_bytes().get(end as usize) == Some(&b']');
        Span { start: self.start, end: end + u32::from(is_closed) }
    }
}
