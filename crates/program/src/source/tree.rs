//! Walking a syntax tree. Nothing here recurses, since a tree may be thousands of levels deep, and
//! nothing asks a node for its parent or sibling, which takes a search. Ctrl-C cuts a walk short.

use std::collections::BTreeSet;

use tree_sitter::Node;

use tictactoe_common::interrupt;

/// A node and all below it, in the order of the text.
pub(super) fn descendants(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = node.walk();
    std::iter::successors(Some(node), move |_| {
        interrupt::check().ok()?;
        if !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() {
                cursor.goto_parent().then_some(())?;
            }
        }
        Some(cursor.node())
    })
}

/// A node, and where it stands.
pub(super) struct Place<'a, 'tree> {
    pub node: Node<'tree>,
    /// What it is to its parent, such as `name`; or nothing.
    pub field: &'tree str,
    /// The outermost first.
    pub ancestors: &'a [Node<'tree>],
}

impl<'tree> Place<'_, 'tree> {
    pub fn parent(&self) -> Option<Node<'tree>> {
        self.ancestors.last().copied()
    }

    /// Its parent's kind, and its field.
    pub fn role(&self) -> (&str, &str) {
        (self.parent().map_or("", |parent| parent.kind()), self.field)
    }
}

/// Visits nodes in the order of the text. `visit` says whether to go into the node.
pub(super) fn walk<'tree>(root: Node<'tree>, mut visit: impl FnMut(&Place<'_, 'tree>) -> bool) {
    let (mut cursor, mut ancestors) = (root.walk(), Vec::new());
    while interrupt::check().is_ok() {
        let (node, field) = (cursor.node(), cursor.field_name().unwrap_or_default());
        if visit(&Place { node, field, ancestors: &ancestors }) && cursor.goto_first_child() {
            ancestors.push(node);
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return;
            }
            ancestors.pop();
        }
    }
}

pub(crate) fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).collect()
}

/// The children of one of a node's fields.
pub(super) fn children_of<'tree>(node: Node<'tree>, field: &str) -> Vec<Node<'tree>> {
    node.child_by_field_name(field).map(children).unwrap_or_default()
}

pub(crate) fn line(node: Node) -> usize {
    node.start_position().row + 1
}

pub(super) fn is_a_comment(node: &Node) -> bool {
    node.kind().ends_with("comment")
}

pub(super) fn is_a_name(node: &Node) -> bool {
    node.kind().ends_with("identifier") && node.child_count() == 0
}

pub(super) fn is_a_token(node: &Node) -> bool {
    node.child_count() == 0 && !is_a_comment(node) && !node.byte_range().is_empty()
}

/// How many lines some statements take, leaving out blank lines and comments.
pub(super) fn lines_of_code<'a>(statements: impl Iterator<Item = Node<'a>>) -> usize {
    let tokens = statements.flat_map(descendants).filter(is_a_token);
    let rows = tokens.flat_map(|token| token.start_position().row..=token.end_position().row);
    rows.collect::<BTreeSet<usize>>().len()
}
