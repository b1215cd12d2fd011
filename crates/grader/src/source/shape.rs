//! What is left of a program without its names, comments and layout.

use std::collections::HashMap;

use super::{SourceFile, descendants, is_a_token};
use crate::digest::Digest;

pub(crate) fn shape(files: &[SourceFile]) -> Option<String> {
    let (mut digest, mut names) = (Digest::default(), HashMap::new());
    for file in files {
        for token in descendants(file.tree.root_node()).filter(is_a_token) {
            if token.kind().ends_with("identifier") {
                let next = names.len();
                digest.add(names.entry(file.text_of(token)).or_insert(next).to_string());
            } else {
                digest.add(file.text_of(token));
            }
        }
    }
    (!files.is_empty()).then(|| digest.finish())
}
