//! The side of the marking page that shows a student's files.

use std::path::Path;

use askama::Template;
use askama::filters::HtmlSafe;

use super::work::{HandedIn, Kind};
use tictactoe_common::{files, text};

/// The other files are a link each.
const MOST_TABS: usize = 8;

#[derive(Template)]
#[template(path = "panes.html")]
pub struct Panes {
    folder: String,
    /// Each with its address.
    files: Vec<(String, HandedIn)>,
    tabs: Vec<Tab>,
}

impl HtmlSafe for Panes {}

struct Tab {
    name: String,
    address: String,
    is_graded: bool,
    view: View,
}

enum View {
    Source(String),
    Pdf,
    ScriptedPdf,
    Picture,
}

impl Panes {
    pub fn of(folder: &Path, mut files: Vec<(String, HandedIn)>, graded: Option<&str>) -> Self {
        let graded = graded.map(Path::new);
        let entry = files.iter().map(|(_, file)| &file.name);
        let entry = entry.filter(|name| graded.is_some_and(|it| Path::new(name).ends_with(it)));
        let entry = entry.min_by_key(|name| name.len()).cloned();
        let is_graded = |file: &HandedIn| Some(&file.name) == entry.as_ref();
        files.sort_by_cached_key(|(_, file)| {
            let is_source = graded.is_some_and(|it| it.extension() == file.path.extension());
            let is_a_pdf = matches!(file.kind, Kind::Pdf | Kind::ScriptedPdf);
            (!is_graded(file), !is_a_pdf, !is_source, file.kind, file.name.clone())
        });
        let tab = |(address, file): &(String, HandedIn)| {
            let view = match file.kind {
                Kind::Text => View::Source(text::printable(&files::read_text(&file.path).ok()?)),
                Kind::Pdf => View::Pdf,
                Kind::ScriptedPdf => View::ScriptedPdf,
                Kind::Picture(_) => View::Picture,
                Kind::Other => return None,
            };
            let (name, address) = (file.name.clone(), address.clone());
            Some(Tab { name, address, is_graded: is_graded(file), view })
        };
        let tabs = files.iter().filter_map(tab).take(MOST_TABS).collect();
        Self { folder: text::one_line(&folder.to_string_lossy()), files, tabs }
    }
}

impl Tab {
    fn label(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    /// The key that shows it.
    fn key(&self) -> char {
        if matches!(self.view, View::Source(_)) { 's' } else { 'd' }
    }
}
