//! Numbers that stand in for the names that a program chose. The names of libraries stay, since
//! `min` for `max` is no renaming.

use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

use crate::source::file::SourceFile;
use crate::source::tree::{self, Place, is_a_name};
use tictactoe_assignment::Language;
use tictactoe_common::files;

const FUNCTIONS: [&str; 3] =
    ["function_definition", "method_declaration", "constructor_declaration"];
const CLASS_BODIES: [&str; 6] = [
    "class_definition",
    "class_body",
    "interface_body",
    "enum_body",
    "field_declaration_list",
    "enumerator_list",
];

#[derive(Default)]
pub(super) struct Names<'a> {
    /// What is declared outside any function.
    globals: HashSet<&'a str>,
    /// Those of them that a class declares, and the attributes that are set.
    members: HashSet<&'a str>,
    modules: HashSet<String>,
    /// What each outermost function declares, by the id of its node.
    locals: HashMap<usize, HashSet<&'a str>>,
    /// The place of each parameter in the first function that has it.
    parameters: HashMap<&'a str, usize>,
    function: Option<(&'a SourceFile, Node<'a>)>,
    global_numbers: HashMap<&'a str, usize>,
    member_numbers: HashMap<&'a str, usize>,
    local_numbers: HashMap<&'a str, usize>,
}

enum Declares {
    Variable,
    /// A function or a type.
    Definition,
    Attribute,
    /// Python's `global x`.
    NoLocal,
}

impl<'a> Names<'a> {
    pub fn of(all: &'a [SourceFile]) -> Self {
        let (mut names, mut not_local) = (Self::default(), Vec::new());
        for file in all {
            if file.language == Language::Python {
                names.modules.insert(files::stem(&file.path));
            }
            tree::walk(file.root(), |place| {
                names.enter(file, place.node);
                let (name, function) = (file.text_of(place.node), names.function_id());
                match (is_a_name(&place.node).then(|| declares(place)).flatten(), function) {
                    (None, _) => {}
                    (Some(Declares::NoLocal), _) => not_local.push((function, name)),
                    (Some(Declares::Attribute), _) => drop(names.members.insert(name)),
                    (Some(Declares::Variable), Some(id)) => {
                        let locals = names.locals.entry(id).or_default();
                        names.parameters.entry(name).or_insert(locals.len());
                        locals.insert(name);
                    }
                    _ => {
                        names.globals.insert(name);
                        let is_a_member =
                            place.ancestors.iter().any(|node| CLASS_BODIES.contains(&node.kind()));
                        if is_a_member {
                            names.members.insert(name);
                        }
                    }
                }
                true
            });
        }
        for (function, name) in not_local {
            names.globals.insert(name);
            if let Some(locals) = function.and_then(|id| names.locals.get_mut(&id)) {
                locals.remove(name);
            }
        }
        Self { function: None, ..names }
    }

    /// Keeps track of the function that the walk is in.
    pub fn enter(&mut self, file: &'a SourceFile, node: Node<'a>) {
        let is_inside = |(its_file, function): &(&SourceFile, Node)| {
            std::ptr::eq(*its_file, file) && node.start_byte() < function.end_byte()
        };
        if !self.function.as_ref().is_some_and(is_inside) {
            self.function = FUNCTIONS.contains(&node.kind()).then_some((file, node));
            self.local_numbers = HashMap::new();
        }
    }

    fn function_id(&self) -> Option<usize> {
        self.function.map(|(_, node)| node.id())
    }

    fn is_local(&self, name: &str) -> bool {
        self.function_id()
            .and_then(|id| self.locals.get(&id))
            .is_some_and(|locals| locals.contains(name))
    }

    fn is_own(&self, name: &str) -> bool {
        self.is_local(name) || self.globals.contains(name) || self.modules.contains(name)
    }

    /// Whether an expression begins with a name such as `random` or `System`.
    fn is_from_a_library(&self, expression: &str) -> bool {
        let first = expression.split(|c: char| !c.is_alphanumeric() && c != '_').next();
        first.is_some_and(|word| {
            !matches!(word, "" | "this" | "super" | "new") && !self.is_own(word)
        })
    }

    pub fn stand_in(&mut self, file: &'a SourceFile, place: &Place) -> String {
        let name = file.text_of(place.node);
        let sibling = |field| place.parent().map_or("", |parent| file.field(parent, field));
        let object = match place.role() {
            ("attribute", "attribute")
            | ("field_access", "field")
            | ("method_invocation", "name") => sibling("object"),
            ("field_expression", "field") => sibling("argument"),
            ("keyword_argument", "name") => return self.keyword(file, place),
            _ => "",
        };
        let is_a_method =
            matches!(place.role(), ("method_invocation" | "method_declaration", "name"));
        let is_global = if object.is_empty() {
            self.globals.contains(name) || self.modules.contains(name)
        } else {
            self.globals.contains(name) && self.modules.contains(object)
        };
        let is_a_member =
            !object.is_empty() && self.members.contains(name) && !self.is_from_a_library(object);
        let (letter, numbers) = if object.is_empty() && !is_a_method && self.is_local(name) {
            ('l', &mut self.local_numbers)
        } else if is_global || is_a_member && self.globals.contains(name) {
            ('g', &mut self.global_numbers)
        } else if is_a_member {
            ('m', &mut self.member_numbers)
        } else {
            return name.into();
        };
        let next = numbers.len();
        format!("#{letter}{}", numbers.entry(name).or_insert(next))
    }

    /// The name of an argument is the callee's to choose.
    fn keyword(&self, file: &SourceFile, place: &Place) -> String {
        let name = file.text_of(place.node);
        let callee =
            place.ancestors.iter().nth_back(2).map_or("", |&call| file.field(call, "function"));
        let is_own = self.globals.contains(callee.rsplit('.').next().unwrap_or_default());
        match self.parameters.get(name) {
            Some(position) if is_own => format!("#p{position}"),
            _ => name.into(),
        }
    }
}

/// What the name in this place declares, in any of the languages.
fn declares(place: &Place) -> Option<Declares> {
    let outer = place.ancestors.iter().nth_back(1);
    let is_assigned = || {
        outer.is_some_and(|node| {
            node.kind() == "pattern_list"
                || node.kind() == "assignment" && node.child(0) == place.parent()
        })
    };
    Some(match place.role() {
        ("global_statement", _) => Declares::NoLocal,
        ("attribute", "attribute") if is_assigned() => Declares::Attribute,
        ("function_declarator", "declarator")
        | ("function_definition" | "class_definition", "name") => Declares::Definition,
        (kind, "name") if kind.ends_with("_declaration") || kind.ends_with("_specifier") => {
            Declares::Definition
        }
        ("assignment" | "for_statement" | "for_in_clause", "left")
        | ("aliased_import", "alias")
        | ("lambda_expression", "parameters")
        | (_, "declarator")
        | (
            "parameters" | "lambda_parameters" | "inferred_parameters" | "reference_declarator",
            _,
        )
        | ("pattern_list" | "tuple_pattern" | "list_pattern" | "as_pattern_target", _)
        | ("list_splat_pattern" | "dictionary_splat_pattern" | "typed_parameter", "")
        | (
            "named_expression" | "variable_declarator" | "enhanced_for_statement" | "resource",
            "name",
        )
        | ("enum_constant" | "enumerator" | "preproc_def" | "preproc_function_def", "name") => {
            Declares::Variable
        }
        (kind, "name") if kind.ends_with("_parameter") => Declares::Variable,
        _ => return None,
    })
}
