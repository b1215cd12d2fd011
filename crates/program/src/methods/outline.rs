//! What the source says about Project 3's class, its two variables and its eleven methods.

use std::collections::{BTreeMap, BTreeSet};

use tictactoe_assignment::{Assignment, Place};
use tree_sitter::Node;

use super::method::Method;
use crate::source::{JavaClass, SourceFile, children, line};

const CLASS: &str = "TicTacToe";

/// The class of a program that has most of the eleven methods.
pub(super) struct Outline<'a> {
    file: &'a SourceFile,
    class: Node<'a>,
    methods: BTreeMap<Method, Node<'a>>,
    /// The names of all that `main` uses, directly or through other methods.
    used: BTreeSet<&'a str>,
}

impl<'a> Outline<'a> {
    /// None if the files declare no class.
    pub fn read(files: &'a [SourceFile]) -> Option<Self> {
        let mut outlines = Vec::new();
        for file in files {
            for class in top_level_classes(file) {
                let methods = handout_methods(file, class);
                outlines.push(Self { file, class, methods, used: BTreeSet::new() });
            }
        }
        let best = outlines.into_iter().rev().max_by_key(|outline| outline.methods.len())?;
        Some(Self { used: names_used_by_main(files), ..best })
    }

    /// The name by which Java loads the class.
    pub fn class_name(&self) -> String {
        let path = JavaClass::of(self.file).path.with_file_name(self.simple_name());
        path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join(".")
    }

    /// The method's name as the student spells it.
    pub fn name(&self, method: Method) -> &'a str {
        self.methods.get(&method).map_or(method.name(), |&node| self.file.field(node, "name"))
    }

    /// Whether `board` can be set and every method called.
    pub fn can_be_called(&self) -> bool {
        self.variable_type("board").is_some_and(|found| found == "char[]")
            && self.methods.len() == Method::ALL.len()
            && self.wrong_signatures().is_empty()
    }

    /// A sentence for each way in which the declarations are not the handout's.
    pub fn departures(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        let missing: Vec<&str> = Method::ALL
            .into_iter()
            .filter(|method| !self.methods.contains_key(method))
            .map(Method::name)
            .collect();
        let class = self.simple_name();
        if !missing.is_empty() {
            let missing = missing.join(", ");
            sentences.push(format!(
                "The handout asks for eleven methods, but in {class} there is no {missing}."
            ));
        }
        if !class.eq_ignore_ascii_case(CLASS) {
            sentences.push(format!("The class is named {class}; the handout names it {CLASS}."));
        }
        for (name, wanted) in [("keyboard", "Scanner"), ("board", "char[]")] {
            match self.variable_type(name) {
                Some(found) if found == wanted => {}
                Some(found) => sentences
                    .push(format!("The variable {name} has the type {found}, and not {wanted}.")),
                None => sentences.push(format!(
                    "The class has no {wanted} variable named {name} outside its methods."
                )),
            }
        }
        sentences.extend(self.wrong_signatures());
        sentences
    }

    /// The methods and variables of the handout that nothing leads to from `main`.
    pub fn unused(&self) -> Vec<&'a str> {
        let names = Method::ALL.map(|method| self.name(method));
        let all = names.into_iter().chain(["keyboard", "board"]);
        all.filter(|name| !self.used.contains(name)).collect()
    }

    pub fn is_used(&self, method: Method) -> bool {
        self.used.contains(self.name(method))
    }

    /// The class's methods besides the eleven.
    pub fn helpers(&self) -> Vec<&'a str> {
        let all = members(self.class, "method_declaration").into_iter();
        let others = all.filter(|node| !self.methods.values().any(|known| known == node));
        others.map(|node| self.file.field(node, "name")).collect()
    }

    /// False for a method that is empty or only returns a constant, as in the starter.
    pub fn is_written(&self, method: Method) -> bool {
        let is_constant = |value: &Node| {
            matches!(value.kind(), "true" | "false") || value.kind().ends_with("_literal")
        };
        let is_placeholder = |statement: &Node| {
            statement.is_extra()
                || statement.kind() == "return_statement"
                    && children(*statement).iter().all(is_constant)
        };
        let body = self.methods.get(&method).and_then(|node| node.child_by_field_name("body"));
        body.is_some_and(|body| !children(body).iter().all(is_placeholder))
    }

    /// Whether `playGame` is the built-in starter's, apart from layout.
    pub fn has_starters_play_game(&self) -> bool {
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        self.methods.get(&Method::PlayGame).is_some_and(|&node| {
            let own = format!("playGame(){}", squeezed(self.file.field(node, "body")));
            squeezed(Assignment::Project3.starter()).contains(&own)
        })
    }

    /// The line that declares a method.
    pub fn place_of(&self, method: Method) -> Option<Place> {
        self.place_at(line(self.methods.get(&method)?.child_by_field_name("name")?))
    }

    /// A line of one of the class's methods.
    pub fn place_at(&self, number: usize) -> Option<Place> {
        let holds_it = |node: &Node| (line(*node)..=node.end_position().row + 1).contains(&number);
        let method = members(self.class, "method_declaration").into_iter().find(holds_it)?;
        Some(Place {
            file: self.file.name.clone(),
            line: number,
            function: Some(self.file.field(method, "name").to_owned()),
            code: self.file.text.lines().nth(number - 1)?.trim().to_owned(),
        })
    }

    fn simple_name(&self) -> &'a str {
        self.file.field(self.class, "name")
    }

    /// Such as `char[]`, wherever the brackets stand, or `Scanner`, without its package.
    fn variable_type(&self, name: &str) -> Option<String> {
        for field in members(self.class, "field_declaration") {
            for declarator in field.children_by_field_name("declarator", &mut field.walk()) {
                if self.file.field(declarator, "name") == name {
                    let base = self.file.field(field, "type").trim_start_matches("java.util.");
                    let brackets = self.file.field(declarator, "dimensions");
                    return Some(format!("{base}{brackets}").split_whitespace().collect());
                }
            }
        }
        None
    }

    fn wrong_signatures(&self) -> Vec<String> {
        let (mut with_parameters, mut sentences) = (Vec::new(), Vec::new());
        for (&method, &node) in &self.methods {
            let (name, found) = (self.name(method), self.file.field(node, "type"));
            if method != Method::Main && has_parameters(node) {
                with_parameters.push(name);
            }
            if let Some(wanted) = method.return_type()
                && !is_type_or_its_box(found, wanted)
            {
                sentences.push(format!("{name} should return {wanted}, and not {found}."));
            }
        }
        if !with_parameters.is_empty() {
            sentences.push(format!("{} should have no parameters.", with_parameters.join(", ")));
        }
        sentences
    }
}

fn is_type_or_its_box(found: &str, primitive: &str) -> bool {
    found == primitive
        || matches!((found, primitive), ("Boolean", "boolean") | ("Character", "char"))
}

fn top_level_classes(file: &SourceFile) -> Vec<Node<'_>> {
    let programs = file.find(&["program"]).into_iter();
    programs.flat_map(children).filter(|node| node.kind() == "class_declaration").collect()
}

fn members<'a>(class: Node<'a>, kind: &str) -> Vec<Node<'a>> {
    let body = class.child_by_field_name("body").map(children).unwrap_or_default();
    body.into_iter().filter(|member| member.kind() == kind).collect()
}

fn has_parameters(method: Node) -> bool {
    let parameters = method.child_by_field_name("parameters").map(children).unwrap_or_default();
    parameters.iter().any(|parameter| !parameter.is_extra())
}

/// Of overloaded methods, the one without parameters is the handout's.
fn handout_methods<'a>(file: &SourceFile, class: Node<'a>) -> BTreeMap<Method, Node<'a>> {
    let mut methods = BTreeMap::new();
    for node in members(class, "method_declaration") {
        if let Some(method) = Method::named(file.field(node, "name"))
            && (!methods.contains_key(&method) || !has_parameters(node))
        {
            methods.insert(method, node);
        }
    }
    methods
}

/// Follows names from `main` through the bodies of methods and constructors. It goes by the name
/// alone, so it may count too much as used, and never too little.
fn names_used_by_main(files: &[SourceFile]) -> BTreeSet<&str> {
    let mut bodies: BTreeMap<&str, Vec<(&SourceFile, Node)>> = BTreeMap::new();
    for file in files {
        for node in file.find(&["method_declaration", "constructor_declaration"]) {
            let body = node.child_by_field_name("body").map(|body| (file, body));
            bodies.entry(file.field(node, "name")).or_default().extend(body);
        }
    }
    let (mut used, mut waiting) = (BTreeSet::new(), vec!["main"]);
    while let Some(name) = waiting.pop() {
        if used.insert(name) {
            for (file, body) in bodies.remove(name).unwrap_or_default() {
                waiting.extend(file.names(body));
            }
        }
    }
    used
}
