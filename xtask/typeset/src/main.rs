//! Reads one [`Document`] as JSON from standard input, and writes it to standard output as a PDF.
//!
//! `xtask/documents` writes that JSON. This program knows nothing else of the project, so it is
//! compiled again only when its own few files change.

mod chart;
mod pdf;

use std::io::{self, Write};
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use typst::foundations::Bytes;
use typst::text::Font;

/// Unoptimised, Typst needs a larger stack than a thread usually has.
const STACK_SIZE: usize = 32 << 20;

#[derive(Deserialize)]
struct Document {
    /// Typst source. It finds chart `n`, drawn as SVG, in `sys.inputs.charts.at(n)`.
    source: String,
    /// The Mermaid source of each flow chart.
    charts: Vec<Placed<String>>,
    /// Each character that the document was made from, with the first place that has it.
    characters: Vec<Placed<char>>,
}

/// A value, and the `file:line` to name in an error about it.
#[derive(Deserialize)]
struct Placed<T> {
    place: String,
    value: T,
}

fn main() -> ExitCode {
    let worker = thread::Builder::new().stack_size(STACK_SIZE).spawn(typeset);
    match worker.expect("a thread can be started").join().expect("typesetting does not panic") {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprint!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn typeset() -> Result<()> {
    let document: Document = serde_json::from_reader(io::stdin().lock())?;
    // The fonts are built in, so that every machine sets the same pages.
    let fonts: Vec<Font> =
        typst_assets::fonts().flat_map(|data| Font::iter(Bytes::new(data))).collect();

    for Placed { place, value: character } in document.characters {
        let code = u32::from(character);
        let is_in_a_font = fonts.iter().any(|font| font.info().coverage.contains(code));
        ensure!(
            is_in_a_font && !character.is_control(),
            "{place}: the fonts have no {character:?} (U+{code:04X}); use another character"
        );
    }

    let mut charts = Vec::new();
    for Placed { place, value: source } in document.charts {
        let svg = chart::draw(&source);
        charts.push(svg.with_context(|| format!("{place}: the chart cannot be drawn"))?);
    }

    let pdf = pdf::compile(&document.source, charts, fonts)?;
    Ok(io::stdout().write_all(&pdf)?)
}
