//! Rust's editions, and which one a package has.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item};

use crate::files;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Edition {
    #[serde(rename = "2015")]
    E2015 = 2015,
    #[serde(rename = "2018")]
    E2018 = 2018,
    #[serde(rename = "2021")]
    E2021 = 2021,
    #[serde(rename = "2024")]
    E2024 = 2024,
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (*self as u16).fmt(f)
    }
}

impl Edition {
    pub fn from_year(year: &str) -> Result<Self> {
        serde_json::from_value(year.into()).with_context(|| format!("edition `{year}`"))
    }

    /// That of the package whose manifest is at `path`, by Cargo's rules: its own, its Cargo
    /// workspace's if it inherits that, and 2015 if it gives none.
    pub fn of_package(path: &Path) -> Result<Self> {
        let manifest = read_manifest(path)?;
        let Some(given) = edition_in(manifest.as_item()) else { return Ok(Self::E2015) };
        let inherited = || {
            let around = path.ancestors().skip(1).map(|folder| folder.join("Cargo.toml"));
            let root =
                around.flat_map(|it| read_manifest(&it)).find(|it| it.contains_key("workspace"))?;
            Some(edition_in(&root["workspace"])?.as_str()?.to_owned())
        };
        let year = given.as_str().map(str::to_owned).or_else(inherited);
        (year.context("the edition is neither a year in quotes nor inherited"))
            .and_then(|year| Self::from_year(&year))
            .with_context(|| path.display().to_string())
    }

    /// The newest that rustc 1.`minor` knows.
    pub(super) fn newest_in(minor: u64) -> Self {
        match minor {
            85.. => Self::E2024,
            56.. => Self::E2021,
            31.. => Self::E2018,
            _ => Self::E2015,
        }
    }
}

fn read_manifest(path: &Path) -> Result<DocumentMut> {
    let text = files::read_if_present(path)?.unwrap_or_default();
    text.parse().with_context(|| path.display().to_string())
}

fn edition_in(table: &Item) -> Option<&Item> {
    table.get("package")?.get("edition")
}
