//! Turns a folder into an exercise, or into a list of its problems.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use pegboard_sandbox::{Budget, Files, MAX_SOURCE_BYTES};
use unicode_normalization::UnicodeNormalization;

use super::author::AuthorFile;
use super::folder::{FILES, MAX_DATA_BYTES, MAX_DATA_FILES, MAX_FILE_BYTES};
use super::manifest::{FORMAT, Group, Kind, MANIFEST, Manifest, Reading};
use super::question::Question;
use super::sql::{self, Sql};
use super::task::{Reference, Task};
use super::{CHECKER, Exercise, Folder, REFERENCE, Sample, Template, Values, validate};
use crate::builtin::Builtin;
use crate::fault::Problem;
use crate::submission::Language;

impl Exercise {
    /// Reads an exercise without running any of it.
    pub fn parse(folder: &Folder) -> Result<Self, Vec<Problem>> {
        let exercise = Self::parse_with(folder, &Values::default())?;
        Ok(Self { version: exercise.hash(), ..exercise })
    }

    /// Reads it with these values filled in. It has no version.
    pub(super) fn parse_with(folder: &Folder, values: &Values) -> Result<Self, Vec<Problem>> {
        match Self::parse_leniently(folder, values) {
            (Some(exercise), problems) if problems.is_empty() => Ok(exercise),
            (_, problems) => Err(problems),
        }
    }

    /// Gives an exercise whenever its manifest can be read. It has no version, and with any problem
    /// it is not fit to grade.
    pub(crate) fn parse_leniently(
        folder: &Folder,
        values: &Values,
    ) -> (Option<Self>, Vec<Problem>) {
        let mut reader = Reader { folder, values, problems: Vec::new() };
        let Some(mut exercise) = Self::read(&mut reader, None) else {
            return (None, reader.problems);
        };
        let groups = exercise.test_groups().take(validate::MAX_GROUPS);
        let folders: BTreeSet<_> = groups.filter_map(Group::folder).map(Arc::from).collect();
        for name in folders {
            let mut again = Reader { folder, values, problems: Vec::new() };
            let other = Self::read(&mut again, Some(Arc::clone(&name)));
            exercise.with_other_files.extend(other.map(|other| (name, other)));
            again.problems.retain(|problem| !reader.problems.contains(problem));
            reader.problems.append(&mut again.problems);
        }
        reader.problems.extend(validate::problems(&exercise, folder));
        (Some(exercise), reader.problems)
    }

    fn read(reader: &mut Reader, data_folder: Option<Arc<str>>) -> Option<Self> {
        let (folder, statement) = (reader.folder, reader.required("statement.md"));
        let manifest = folder.manifest::<Manifest>(MANIFEST, FORMAT);
        let (mut manifest, manifest_text) = manifest.map_err(|it| reader.problems.push(it)).ok()?;
        manifest.texts_mut().for_each(|text| *text = reader.values.fill(text, str::to_owned));
        let (extension, is_sql) =
            (manifest.language.extension(), manifest.language == Language::Sql);
        let has_values = manifest.values.as_ref().is_some_and(|it| !it.is_empty());
        let is_template = has_values && reader.values.is_empty() && data_folder.is_none();
        Some(Self {
            slug: folder.slug.clone(),
            path: folder.path.clone(),
            version: String::new(),
            statement,
            starter: reader.starter(&manifest),
            solutions: reader.samples("solutions/", extension),
            mistakes: reader.samples("mistakes/", extension),
            budget: budget(&manifest),
            task: reader.task(&manifest),
            template: is_template.then(|| Template::new(folder.clone()).into()),
            values: reader.values.clone(),
            shown_values: BTreeMap::new(),
            cases: reader.optional("cases.py"),
            given: reader.optional(if is_sql { sql::GIVEN } else { "given.py" }),
            files: reader.data_files(data_folder.as_deref().unwrap_or(FILES)),
            data_folder,
            with_other_files: BTreeMap::new(),
            interface: OnceLock::new(),
            ties_broken: OnceLock::new(),
            listed_names: OnceLock::new(),
            probes: OnceLock::new(),
            examples: OnceLock::new(),
            fixed_suites: Default::default(),
            secrets: OnceLock::new(),
            manifest,
            manifest_text,
        })
    }
}

fn budget(manifest: &Manifest) -> Budget {
    let limits = manifest.limits.as_deref();
    let fuel = |millions: Option<u32>, usual| millions.map_or(usual, |m| u64::from(m) * 1_000_000);
    let usual = match (manifest.language, manifest.reading()) {
        (Language::Sql, _) => Budget::SQL,
        (_, Reading::Drawing) => Budget::DRAWING,
        _ => Budget::TEST,
    };
    let call = fuel(limits.and_then(|limits| limits.call), usual.call);
    Budget { call, total: fuel(limits.and_then(|limits| limits.total), usual.total.max(call)) }
}

struct Reader<'a> {
    folder: &'a Folder,
    values: &'a Values,
    problems: Vec<Problem>,
}

impl Reader<'_> {
    fn add_problem(&mut self, file: &str, message: impl Into<String>) {
        self.problems.push(Problem::new(&self.folder.path, file, None, message));
    }

    fn required(&mut self, file: &str) -> String {
        self.values.fill(&self.as_written(file), str::to_owned)
    }

    fn as_written(&mut self, file: &str) -> String {
        self.folder.text(file).unwrap_or_else(|problem| {
            self.problems.push(problem);
            String::new()
        })
    }

    /// Leaves out what does not go with the manifest's kind, which `validate` reports.
    fn task(&mut self, manifest: &Manifest) -> Task {
        let (file, checker) = (self.optional(REFERENCE), self.optional(CHECKER));
        let reading = manifest.reading();
        let draws = reading == Reading::Drawing;
        // `validate` reports a missing reference too. Its stand-in answers no case.
        let builtin = Reference::Builtin(manifest.builtin().unwrap_or(&Builtin::PLAIN));
        let empty = || AuthorFile::new(REFERENCE, String::new());
        match manifest.kind() {
            _ if manifest.is_untested() => Task::Untested,
            _ if manifest.language == Language::Sql => {
                Task::Sql(Sql::new(self.required(sql::REFERENCE)))
            }
            Kind::Written => Task::Untested,
            Kind::Choice => Task::Question(Question::Choice),
            Kind::Predict => Task::Question(Question::Predict(file.unwrap_or_else(empty).into())),
            Kind::Trace => Task::Question(Question::Trace(file.unwrap_or_else(empty).into())),
            Kind::Short => Task::Question(Question::Short(file.unwrap_or_else(empty).into())),
            Kind::Function => {
                let name = manifest.function().unwrap_or_default().into();
                let reference = file.map_or(builtin, Reference::Python);
                Task::Function { name, draws, reference, checker }
            }
            Kind::Program => {
                let written = manifest.written.as_deref().cloned().unwrap_or_default();
                let reference = file.map_or(builtin, Reference::Python);
                Task::Program { reading, written, reference, checker }
            }
            Kind::Script => Task::Script { draws, reference: file.unwrap_or_else(empty) },
            Kind::Game => {
                let player = AuthorFile::new("player.py", self.required("player.py"));
                Task::Game { player, reference: file.unwrap_or_else(empty) }
            }
        }
    }

    fn optional(&mut self, file: &'static str) -> Option<AuthorFile> {
        self.folder.files.contains_key(file).then(|| AuthorFile::new(file, self.required(file)))
    }

    /// Reads a folder of data files. Text is normalised; binary files (not UTF-8, or with a zero byte) are kept as is.
    fn data_files(&mut self, data_folder: &str) -> Files {
        let (mut files, prefix) = (Files::new(), format!("{data_folder}/"));
        for (path, bytes) in &self.folder.files {
            let Some(name) = path.strip_prefix(&prefix) else { continue };
            let is_binary = bytes.len() <= MAX_FILE_BYTES
                && (str::from_utf8(bytes).is_err() || bytes.contains(&0));
            let content: Vec<u8> =
                if is_binary { bytes.clone() } else { self.as_written(path).into() };
            // macOS stores an accent in a file name as a separate character, which no student would type.
            files.insert(name.nfc().collect(), content.into());
        }
        let bytes: usize = files.values().map(|content| content.len()).sum();
        if files.len() > MAX_DATA_FILES || bytes > MAX_DATA_BYTES {
            let most = MAX_DATA_BYTES >> 20;
            let message = format!("may hold {MAX_DATA_FILES} files, and {most} MiB in all");
            self.add_problem(&prefix, message);
        }
        files
    }

    /// A question and a Parsons puzzle start empty. SQL and an untested program may.
    fn starter(&mut self, manifest: &Manifest) -> Sample {
        let path = format!("starter.{}", manifest.language.extension());
        let is_optional = manifest.language == Language::Sql
            || manifest.language == Language::Python && manifest.is_untested();
        let has_none = manifest.kind().is_question()
            || manifest.language == Language::Parsons
            || is_optional && !self.folder.files.contains_key(&path);
        match has_none {
            true => Sample { name: "starter".into(), path, source: String::new() },
            false => self.sample(&path),
        }
    }

    fn sample(&mut self, path: &str) -> Sample {
        let source = self.required(path);
        if source.len() > MAX_SOURCE_BYTES {
            self.add_problem(path, "is over 64 KiB, the limit for a submission");
        }
        let name = path.rsplit('/').next().and_then(|file| file.split('.').next());
        Sample { name: name.unwrap_or_default().into(), path: path.into(), source }
    }

    fn samples(&mut self, prefix: &str, extension: &str) -> Vec<Sample> {
        let suffix = format!(".{extension}");
        let paths = self.folder.files.keys();
        let paths = paths.filter(|path| path.starts_with(prefix) && path.ends_with(&suffix));
        paths.map(|path| self.sample(path)).collect()
    }
}
