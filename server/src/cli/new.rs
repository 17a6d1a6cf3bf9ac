//! `pegboard new`: writes a small exercise to start from.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use pegboard_grader::{Exercise, Folder};

use super::files;
use crate::school::authoring::Kind;

#[derive(clap::Args)]
pub(super) struct Options {
    /// The name of its folder and of its page, such as count-vowels
    slug: String,
    /// The folder of exercises to put it in
    #[arg(long, visible_alias = "exercises", value_name = "DIR", default_value = ".")]
    dir: PathBuf,
    /// Which example to write
    #[arg(long, value_enum, default_value_t = Kind::Function)]
    kind: Kind,
}

pub(super) fn run(Options { slug, dir, kind }: Options) -> Result<()> {
    let folder = Folder::new(&slug, kind.example());
    if let Err(problems) = Exercise::parse(&folder) {
        bail!("{slug:?} cannot be a slug: {}", problems[0].message);
    }
    ensure!(slug != "lessons", "the folder called lessons is for lessons; choose another slug");
    let root = dir.join(&slug);
    ensure!(!root.exists(), "{} is already there", root.display());

    files::write(&root, &folder.files)?;
    let unit = dir.join("unit.toml");
    if unit.exists() {
        writeln!(io::stdout(), "Add \"{slug}\" to the items in {}.", unit.display())?;
    }
    let dir = dir.display();
    writeln!(io::stdout(), "Wrote {}. Make it your own, then:", root.display())?;
    writeln!(io::stdout(), "  pegboard check {dir}\n  pegboard serve --exercises {dir}")?;
    Ok(())
}
