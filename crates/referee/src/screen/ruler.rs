//! Ways of saying where something stands in a line.

use unicode_segmentation::UnicodeSegmentation;

/// A board whose cells keep their width is measured in characters; any other by what parts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ruler {
    Characters,
    Fields(char),
    Words,
}

/// A line, and a part of it by some ruler.
pub(super) type Place = (usize, usize);

/// A screen, with each line cut into parts.
pub(super) struct Measured<'a>(pub Vec<Vec<&'a str>>);

impl Ruler {
    /// Those worth trying on some screens: any sign may part the cells of a line that differs.
    pub fn candidates(screens: &[&[String]]) -> Vec<Self> {
        let is_common = |line: &String| screens.iter().all(|screen| screen.contains(line));
        let mut rulers = vec![Self::Characters];
        for line in screens.iter().take(2).copied().flatten().filter(|line| !is_common(line)) {
            let signs = line
                .chars()
                .filter(|&c| c != ' ' && !c.is_alphanumeric() && line.matches(c).count() > 1);
            for ruler in signs.map(Self::Fields) {
                if !rulers.contains(&ruler) {
                    rulers.push(ruler);
                }
            }
        }
        rulers.truncate(8);
        rulers.push(Self::Words);
        rulers
    }

    pub fn measure(self, lines: &[String]) -> Measured<'_> {
        Measured(lines.iter().map(|line| self.split(line)).collect())
    }

    fn split(self, line: &str) -> Vec<&str> {
        match self {
            Self::Characters if line.is_ascii() => {
                (0..line.len()).map(|at| line[at..=at].trim()).collect()
            }
            Self::Characters => line.graphemes(true).map(str::trim).collect(),
            Self::Fields(separator) => line.split(separator).map(str::trim).collect(),
            Self::Words => line.split_whitespace().collect(),
        }
    }
}

impl<'a> Measured<'a> {
    /// Past the end of a line there is nothing, as there is in a space.
    pub fn at(&self, (line, part): Place) -> &'a str {
        self.0.get(line).and_then(|parts| parts.get(part)).copied().unwrap_or_default()
    }
}
