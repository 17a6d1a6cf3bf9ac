//! Follows the files that a script's own lines open, as opposed to the program that it tests.

use std::collections::BTreeSet;

use super::Access;
use crate::limits::FILE_COUNT;

#[derive(Default)]
pub(crate) struct ScriptFiles {
    /// Whether the program's top level has run.
    pub(crate) has_begun: bool,
    /// Whether the guest has announced that the next `open` comes from the script itself.
    pub(crate) opens_next: bool,
    /// For each file that the script has opened to read, whether it ended in a line break.
    pub(crate) last_newlines: Vec<bool>,
    /// The `last_newlines` from the reference's run of this script.
    pub(crate) references_newlines: Vec<bool>,
    read_by_top_level: BTreeSet<String>,
    /// The files that the script wrote after the top level had read them, and that the program has
    /// not read since.
    pub(crate) written_too_late: BTreeSet<String>,
}

impl ScriptFiles {
    /// Records that a file is opened. A file's final line break must not affect the mark, so if the script reads a file
    /// that differs from the reference's in that, this returns a copy that ends as the reference's did.
    pub(super) fn opens(
        &mut self,
        name: String,
        access: Access,
        content: Option<&Vec<u8>>,
    ) -> Option<Vec<u8>> {
        match (std::mem::take(&mut self.opens_next), access.writes) {
            (true, false) => return self.ending_like_the_references(content?),
            (true, true) if self.read_by_top_level.contains(&name) => {
                self.written_too_late.insert(name)
            }
            (false, _) if self.has_begun => self.written_too_late.remove(&name),
            (false, _) if access.reads && self.read_by_top_level.len() < FILE_COUNT => {
                self.read_by_top_level.insert(name)
            }
            _ => false,
        };
        None
    }

    fn ending_like_the_references(&mut self, content: &[u8]) -> Option<Vec<u8>> {
        let wanted = self.references_newlines.get(self.last_newlines.len()).copied();
        let has_newline = content.ends_with(b"\n");
        self.last_newlines.push(has_newline);
        if wanted? == has_newline {
            return None;
        }
        let text = str::from_utf8(content).ok()?;
        let without = text.strip_suffix("\r\n").or(text.strip_suffix('\n'));
        // An empty file has no last line.
        let has_a_line = !without.unwrap_or(text).is_empty();
        has_a_line.then(|| without.map_or_else(|| format!("{text}\n"), str::to_owned).into())
    }
}
