//! What one case printed, kept up to a display limit.

use crate::output::Output;

#[derive(Debug, Default)]
pub struct Transcript {
    pub output: Vec<Output>,
    /// Whether something was left out.
    pub cut: bool,
    /// The number of characters kept.
    pub(crate) characters: u32,
    /// How many more bytes are kept.
    room: usize,
}

impl Transcript {
    pub(crate) fn with_capacity(bytes: usize) -> Self {
        Self { room: bytes, ..Self::default() }
    }

    pub(crate) fn print(&mut self, bytes: &[u8]) {
        if self.cut {
            return;
        }
        let text = String::from_utf8_lossy(bytes);
        let kept = &text[..text.floor_char_boundary(self.room)];
        self.cut = kept.len() < text.len();
        self.room -= kept.len();
        self.characters += kept.chars().count() as u32;
        match self.output.last_mut() {
            _ if kept.is_empty() => {}
            Some(Output::Text { text }) => text.push_str(kept),
            _ => self.output.push(Output::Text { text: kept.into() }),
        }
    }

    pub(crate) fn typed(&mut self, line: &str) {
        self.characters += line.chars().count() as u32;
        self.output.push(Output::Typed { text: line.into() });
    }

    /// The transcript as plain text, for a report.
    pub fn text(&self) -> String {
        Self::text_of(&self.output) + if self.cut { "…" } else { "" }
    }

    pub fn text_of(outputs: &[Output]) -> String {
        let mut all = String::new();
        for output in outputs {
            match output {
                Output::Text { text } => all.push_str(text),
                Output::Typed { text } => all.extend([text, "\n"]),
                Output::Frames { .. } => {}
            }
        }
        all
    }
}
