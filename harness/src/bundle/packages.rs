//! The crates that a solution can name, and what becomes of each in a bundle.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use cargo_metadata::{DependencyKind, MetadataCommand, Node};
use toml_edit::{DocumentMut, Item};

use crate::judges::Judge;
use crate::toolchain::{Edition, Rustc, output_of};
use crate::workspace::{Problem, Workspace};

pub type PackageId = usize;
pub const SOLUTION: PackageId = 0;

#[derive(Clone)]
pub struct Package {
    pub name: String,
    /// Its name and, for somebody else's crate, its version and licence.
    pub credit: String,
    pub root_file: PathBuf,
    pub edition: Edition,
    pub features: BTreeSet<String>,
    /// By the names that its code knows them by.
    pub dependencies: BTreeMap<String, PackageId>,
    pub fate: Fate,
}

#[derive(Clone)]
pub enum Fate {
    Inlined,
    /// The judge has it. `folder` is where a dependency by path lives.
    Offered {
        crate_name: String,
        folder: Option<PathBuf>,
    },
    /// It cannot be inlined, for this reason.
    Refused(&'static str),
}

/// The solution, then everything that it may depend on.
pub fn find(
    workspace: &Workspace,
    problem: &Problem,
    judge: &Judge,
    rustc: &Rustc,
) -> Result<Vec<Package>> {
    let path = workspace.manifest();
    let manifest: DocumentMut =
        fs::read_to_string(&path)?.parse().with_context(|| path.display().to_string())?;
    let text = |table: &str, key: &str| manifest.get(table)?.get(key)?.as_str();

    let mut packages = vec![Package {
        name: problem.name.clone(),
        credit: problem.name.clone(),
        root_file: problem.solution.clone(),
        edition: workspace.edition()?,
        // A judge turns on no features.
        features: BTreeSet::new(),
        dependencies: BTreeMap::new(),
        fate: Fate::Inlined,
    }];
    let is_optional = |entry: &Item| entry.get("optional").and_then(Item::as_bool) == Some(true);
    // Asking Cargo takes a fair part of a compilation, and most workspaces need no answer.
    if declared_dependencies(&manifest).any(|(_, entry)| !is_optional(entry)) {
        add_resolved(&mut packages, workspace, judge, rustc)?;
    }
    for (name, _) in declared_dependencies(&manifest).filter(|(_, entry)| is_optional(entry)) {
        if judge.crates.contains_key(name) {
            let crate_name = name.replace('-', "_");
            let fate = Fate::Offered { crate_name: crate_name.clone(), folder: None };
            let package = Package { name: name.to_owned(), fate, ..packages[SOLUTION].clone() };
            add_dependency(&mut packages, crate_name, package);
        }
    }

    let root_file = workspace.root().join(text("lib", "path").unwrap_or("src/lib.rs"));
    if let Some(name) = text("lib", "name").or(text("package", "name"))
        && root_file.exists()
    {
        let (name, credit) = (name.to_owned(), name.to_owned());
        let library = Package { name, credit, root_file, ..packages[SOLUTION].clone() };
        add_dependency(&mut packages, library.name.replace('-', "_"), library);
    }
    Ok(packages)
}

fn add_dependency(packages: &mut Vec<Package>, name: String, package: Package) {
    let id = packages.len();
    packages[SOLUTION].dependencies.insert(name, id);
    packages.push(package);
}

fn declared_dependencies(manifest: &DocumentMut) -> impl Iterator<Item = (&str, &Item)> {
    let targets = entries(manifest.get("target")).map(|(_, target)| target);
    targets.chain([manifest.as_item()]).flat_map(|table| entries(table.get("dependencies")))
}

fn entries(table: Option<&Item>) -> impl Iterator<Item = (&str, &Item)> {
    table.and_then(Item::as_table_like).into_iter().flat_map(|table| table.iter())
}

/// Adds the graph that Cargo resolves for a build of the solution.
fn add_resolved(
    packages: &mut Vec<Package>,
    workspace: &Workspace,
    judge: &Judge,
    rustc: &Rustc,
) -> Result<()> {
    let mut cargo = rustc.cargo("metadata", workspace.root());
    cargo.args(["--format-version=1", "--no-default-features"]);
    // Or Cargo would download the dependencies of every platform.
    cargo.arg(format!("--filter-platform={}", rustc.host));
    let described = output_of(&mut cargo).context("cannot resolve the workspace's dependencies")?;
    let metadata = MetadataCommand::parse(described)?;
    let resolve = metadata.resolve.as_ref().context("Cargo resolved no dependencies")?;
    let ids: HashMap<_, _> = resolve.nodes.iter().map(|node| &node.id).zip(1..).collect();
    let dependencies = |node: &Node| {
        let normal = node.deps.iter().filter(|dependency| {
            dependency.dep_kinds.iter().any(|usage| usage.kind == DependencyKind::Normal)
        });
        normal.map(|dependency| (dependency.name.clone(), ids[&dependency.pkg])).collect()
    };

    for node in &resolve.nodes {
        if resolve.root.as_ref() == Some(&node.id) {
            packages[SOLUTION].dependencies = dependencies(node);
        }
        let package = &metadata[&node.id];
        let library =
            package.targets.iter().find(|t| t.is_lib() || t.is_rlib() || t.is_proc_macro());
        let licence = package.license.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
        packages.push(Package {
            name: package.name.to_string(),
            credit: format!("{} {}{licence}", package.name, package.version),
            root_file: library.map(|target| target.src_path.clone().into()).unwrap_or_default(),
            edition: Edition::from_year(package.edition.as_str())?,
            features: node.features.iter().map(ToString::to_string).collect(),
            dependencies: dependencies(node),
            fate: fate(package, library, judge),
        });
    }
    Ok(())
}

fn fate(
    package: &cargo_metadata::Package,
    library: Option<&cargo_metadata::Target>,
    judge: &Judge,
) -> Fate {
    match library {
        None => Fate::Refused("it has no Rust library"),
        Some(library) if judge.crates.contains_key(package.name.as_str()) => Fate::Offered {
            crate_name: library.name.replace('-', "_"),
            folder: package
                .manifest_path
                .parent()
                .filter(|_| package.source.is_none())
                .map(Into::into),
        },
        Some(library) if library.is_proc_macro() => Fate::Refused("it is a procedural macro"),
        Some(_) if package.targets.iter().any(|target| target.is_custom_build()) => {
            Fate::Refused("it has a build script")
        }
        Some(_) => Fate::Inlined,
    }
}
