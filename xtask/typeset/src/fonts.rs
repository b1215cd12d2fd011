//! The fonts, which are built in so that every machine sets the same pages.

use std::sync::LazyLock;

use anyhow::{Result, bail};
use typst::foundations::Bytes;
use typst::text::Font;

pub static FONTS: LazyLock<Vec<Font>> =
    LazyLock::new(|| typst_assets::fonts().flat_map(|data| Font::iter(Bytes::new(data))).collect());

/// Names the first character that no font has. `text` starts at line `first` of `file`.
pub fn check(file: &str, first: usize, text: &str) -> Result<()> {
    let is_drawn = |c: char| {
        !c.is_control() && FONTS.iter().any(|font| font.info().coverage.contains(c.into()))
    };
    for (line, words) in (first..).zip(text.lines()) {
        if let Some(c) = words.chars().find(|&c| c != '\t' && !is_drawn(c)) {
            bail!(
                "{file}:{line}: the fonts have no {c:?} (U+{:04X}); use another character",
                u32::from(c)
            );
        }
    }
    Ok(())
}
