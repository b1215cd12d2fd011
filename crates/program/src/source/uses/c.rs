//! A C or C++ file uses those that it includes, and those that define what it names.

use std::collections::{BTreeMap, HashMap, HashSet};

use tree_sitter::Node;

use super::Files;
use crate::source::file::SourceFile;
use crate::source::tree::{children, walk};
use tictactoe_assignment::Language;
use tictactoe_common::files;

const LANGUAGES: [Language; 2] = [Language::C, Language::Cpp];

pub(super) struct Symbols<'a> {
    files: Files<'a>,
    by_file_name: HashMap<String, Vec<usize>>,
    /// For each name, and each class that has it, the files that define it and can be linked.
    defined: HashMap<&'a str, BTreeMap<&'a str, Vec<usize>>>,
    linkable_by_stem: HashMap<String, Vec<usize>>,
}

impl<'a> Symbols<'a> {
    pub(super) fn of(files: Files<'a>) -> Self {
        let mut symbols = Self {
            files,
            by_file_name: HashMap::new(),
            defined: HashMap::new(),
            linkable_by_stem: HashMap::new(),
        };
        for (at, file) in files.in_languages(&LANGUAGES) {
            let name = files::name(&file.path).to_lowercase();
            symbols.by_file_name.entry(name.trim_end_matches(".txt").into()).or_default().push(at);
            if !file.is_a_header() && !has_a_main(file) {
                symbols.linkable_by_stem.entry(files::stem(&file.path)).or_default().push(at);
                for (class, name) in definitions(file) {
                    symbols.defined.entry(name).or_default().entry(class).or_default().push(at);
                }
            }
        }
        symbols
    }

    pub fn used_by(&self, user: &SourceFile) -> Vec<usize> {
        let (stem, mut used) = (files::stem(&user.path), Vec::new());
        let nearest =
            |choices: &Vec<usize>| self.files.nearest(user, &stem, choices.iter().copied());
        let headers = included_names(user).into_iter().map(|name| name.to_lowercase());
        used.extend(headers.filter_map(|name| nearest(self.by_file_name.get(&name)?)));
        if user.is_a_header() {
            used.extend(self.linkable_by_stem.get(&stem).and_then(nearest));
        }
        let names = user.names(user.root());
        let (own, named): (HashSet<_>, HashSet<_>) =
            (definitions(user).into_iter().collect(), names.iter().copied().collect());
        let mut seen = HashSet::new();
        for name in names.into_iter().filter(|name| seen.insert(*name)) {
            for (&class, choices) in self.defined.get(name).into_iter().flatten() {
                if (class.is_empty() || named.contains(class)) && !own.contains(&(class, name)) {
                    used.extend(nearest(choices));
                }
            }
        }
        used
    }
}

/// The last part of each path that it includes.
pub(in crate::source) fn included_names(file: &SourceFile) -> Vec<String> {
    let name = |node: Node| {
        let path = file.field(node, "path").trim_matches(['"', '<', '>']);
        path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned()
    };
    if !LANGUAGES.contains(&file.language) {
        return Vec::new();
    }
    file.find(&["preproc_include"]).into_iter().map(name).collect()
}

pub(in crate::source) fn has_a_main(file: &SourceFile) -> bool {
    definitions(file).contains(&("", "main"))
        || !file.parses() && file.tokens(file.root()).windows(2).any(|pair| pair == ["main", "("])
}

/// The class, if any, and the name of each function and variable that other files can use.
fn definitions(file: &SourceFile) -> Vec<(&str, &str)> {
    let mut found = Vec::new();
    walk(file.root(), |place| {
        let (node, is_a_function) = (place.node, place.node.kind() == "function_definition");
        if !is_a_function && node.kind() != "declaration" {
            return node.kind() != "field_declaration_list";
        }
        let is_not_offered = |child: &Node| matches!(file.text_of(*child), "static" | "extern");
        if !children(node).iter().any(is_not_offered) {
            let mut cursor = node.walk();
            let declarators = node.children_by_field_name("declarator", &mut cursor);
            found.extend(
                declarators.filter_map(|declarator| declared(file, declarator, is_a_function)),
            );
        }
        false
    });
    found
}

/// A function's prototype declares nothing that it could offer.
fn declared<'a>(
    file: &'a SourceFile,
    mut node: Node,
    has_a_body: bool,
) -> Option<(&'a str, &'a str)> {
    while node.kind().ends_with("declarator") {
        if node.kind() == "function_declarator" && !has_a_body {
            return None;
        }
        node = node.child_by_field_name("declarator").or(node.named_child(0))?;
    }
    match file.names(node)[..] {
        [.., class, name] => Some((class, name)),
        [name] => Some(("", name)),
        [] => None,
    }
}
