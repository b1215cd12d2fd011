//! The habits and faults of `tests/mixtures`, and which of them go together.

use std::collections::BTreeMap;
use std::fs;

use serde::Deserialize;
use serde::de::DeserializeOwned;

/// Parts of a program, by name.
pub type Parts = BTreeMap<String, String>;

/// A habit or a fault. `habits.toml` and `faults.toml` explain the fields.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Feature {
    #[serde(skip)]
    pub group: String,
    #[serde(skip)]
    pub name: String,
    pub text: Parts,
    pub python: Parts,
    pub java: Parts,
    needs: BTreeMap<String, Vec<String>>,
    excludes: BTreeMap<String, Vec<String>>,
    pub plain: bool,
    pub weight: Option<u32>,
    pub fails: Vec<String>,
    pub hides: Vec<String>,
    pub touches: Vec<String>,
}

impl Feature {
    /// Whether one program can have both.
    pub fn fits(&self, other: &Self) -> bool {
        self.allows(other) && other.allows(self)
    }

    fn allows(&self, other: &Self) -> bool {
        let names_it = |names: &Vec<String>| names.contains(&other.name);
        self.needs.get(&other.group).is_none_or(names_it)
            && !self.excludes.get(&other.group).is_some_and(names_it)
    }
}

pub struct Catalogue {
    /// The parts that no habit has replaced.
    pub base: Feature,
    /// Group by group.
    pub habits: Vec<Feature>,
    pub faults: Vec<Feature>,
}

impl Catalogue {
    pub fn read() -> Self {
        let groups: BTreeMap<String, BTreeMap<String, Feature>> = parse("habits.toml");
        let catalogue = Self {
            base: parse("program.toml"),
            habits: groups.into_iter().flat_map(|(group, habits)| named(group, habits)).collect(),
            faults: named("fault".to_owned(), parse("faults.toml")).collect(),
        };
        for feature in catalogue.habits.iter().chain(&catalogue.faults) {
            for (group, names) in feature.needs.iter().chain(&feature.excludes) {
                for name in names {
                    let is_it = |habit: &Feature| habit.group == *group && habit.name == *name;
                    assert!(catalogue.habits.iter().any(is_it), "{group}.{name} is no habit");
                }
            }
        }
        catalogue
    }

    pub fn groups(&self) -> impl Iterator<Item = &[Feature]> {
        self.habits.chunk_by(|a, b| a.group == b.group)
    }
}

fn parse<T: DeserializeOwned>(file: &str) -> T {
    let path = tictactoe_tests::root().join("tests/mixtures").join(file);
    toml::from_str(&fs::read_to_string(path).unwrap()).unwrap_or_else(|error| panic!("{error}"))
}

fn named(group: String, features: BTreeMap<String, Feature>) -> impl Iterator<Item = Feature> {
    features.into_iter().map(move |(name, rest)| Feature { group: group.clone(), name, ..rest })
}
