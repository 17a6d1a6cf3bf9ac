//! `pegboard new`: writes a small exercise to start from.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use pegboard_grader::{Exercise, Folder};

#[derive(clap::Args)]
pub(super) struct Options {
    /// The name of its folder and of its page, such as count-vowels
    slug: String,
    /// The folder of exercises to put it in
    #[arg(long, visible_alias = "exercises", value_name = "DIR", default_value = ".")]
    dir: PathBuf,
}

#[derive(rust_embed::Embed)]
#[folder = "server/src/cli/new/template"]
struct Template;

pub(super) fn run(Options { slug, dir }: Options) -> Result<ExitCode> {
    let files = Template::iter().filter_map(|name| Some((Template::get(&name)?.data.into(), name)));
    let files = files.map(|(bytes, name)| (name.into(), bytes)).collect();
    let folder = Folder { slug: slug.clone(), path: slug.clone(), files };
    if let Err(problems) = Exercise::parse(&folder) {
        bail!("{slug:?} cannot be a slug: {}", problems[0].message);
    }
    ensure!(slug != "lessons", "the folder called lessons is for lessons; choose another slug");
    let root = dir.join(&slug);
    ensure!(!root.exists(), "{} is already there", root.display());

    for (name, bytes) in &folder.files {
        let path = root.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&root))
            .and_then(|()| fs::write(&path, bytes))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    let dir = dir.display();
    writeln!(io::stdout(), "Wrote {}. Make it your own, then:", root.display())?;
    writeln!(io::stdout(), "  pegboard check {dir}\n  pegboard serve --exercises {dir}")?;
    Ok(ExitCode::SUCCESS)
}
