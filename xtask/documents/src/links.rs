//! Checking that every link in the manual leads somewhere.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use pulldown_cmark::{BrokenLink, Event, LinkType, Parser, Tag};

use crate::page::{Page, SYNTAX};

/// Whether a link leads to another file of the repository.
pub fn is_local(target: &str) -> bool {
    !target.starts_with('#') && !target.contains(':') && !is_an_address(target)
}

pub fn is_an_address(target: &str) -> bool {
    target.contains('@') && !target.contains([':', '/'])
}

/// Checks the README and every page in `docs/`. Links to the web are not followed.
pub fn check_all(root: &Path) -> Result<()> {
    let entries = fs::read_dir(root.join("docs")).context("cannot read the folder docs")?;
    let mut names: Vec<String> =
        entries.flatten().map(|entry| format!("docs/{}", entry.file_name().display())).collect();
    names.retain(|name| name.ends_with(".md") && !name.starts_with("docs/."));
    names.sort();
    names.push("README.md".to_owned());
    names.iter().try_for_each(|name| check(root, &Page::read(root, name)?))
}

fn check(root: &Path, page: &Page) -> Result<()> {
    // `[words]` alone is text, but `[words][name]` was meant as a link.
    let undefined = |link: BrokenLink| {
        (link.link_type != LinkType::Shortcut).then(|| (link.reference.into_static(), "".into()))
    };
    for (event, range) in Parser::new_with_broken_link_callback(&page.text, SYNTAX, Some(undefined))
        .into_offset_iter()
    {
        if let Event::Start(Tag::Link { dest_url, link_type, .. }) = event {
            let is_defined =
                !matches!(link_type, LinkType::ReferenceUnknown | LinkType::CollapsedUnknown);
            if !is_defined || !leads_somewhere(root, page, &dest_url) {
                return Err(page.error(
                    range.start,
                    format!("the link to `{dest_url}` is broken; correct it or remove it"),
                ));
            }
        }
    }
    Ok(())
}

fn leads_somewhere(root: &Path, page: &Page, target: &str) -> bool {
    if let Some(anchor) = target.strip_prefix('#') {
        return page.anchors().iter().any(|known| known == anchor);
    }
    if !is_local(target) {
        return true;
    }
    let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
    let path = Path::new(&page.name).with_file_name("").join(file.replace("%20", " "));
    if anchor.is_empty() || !file.ends_with(".md") {
        return !file.is_empty() && root.join(path).exists();
    }
    Page::read(root, &path.to_string_lossy())
        .is_ok_and(|other| other.anchors().iter().any(|known| known == anchor))
}
