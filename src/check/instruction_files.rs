//! The files that hosts give to agents, as the rules about them need them.

use super::Subject;
use crate::model::instructions::{self, InstructionFile};
use crate::plan::ProjectFile;
use crate::text::paths;

pub(super) const AGENTS_OVERRIDE: &str = "AGENTS.override.md";
const NAMES: [&str; 5] =
    [instructions::AGENTS, AGENTS_OVERRIDE, instructions::CLAUDE, "CLAUDE.local.md", instructions::GEMINI];
const STARTS: [&str; 9] = [
    instructions::COPILOT,
    ".github/instructions/",
    ".github/skills/",
    ".claude/rules/",
    ".claude/skills/",
    ".cursor/rules/",
    ".cursorrules",
    ".agents/skills/",
    ".gemini/skills/",
];
/// Claude Code follows imports this far.
const MOST_HOPS: usize = 4;

/// Whether the file speaks to agents, and so may well name what they must avoid.
pub(super) fn instructs_agents(path: &str) -> bool {
    NAMES.contains(&paths::file_name(path)) || STARTS.iter().any(|start| path.starts_with(start))
}

/// An instruction file that exists.
pub(super) struct Present {
    pub(super) file: ProjectFile,
}

impl Present {
    pub(super) fn read(subject: &Subject<'_>, path: &str) -> Option<Self> {
        subject.project.text_file(path).ok().filter(|file| file.text.is_some()).map(|file| Self { file })
    }

    /// The files at the project root. Of several links to one file, only the first.
    pub(super) fn at_root(subject: &Subject<'_>) -> Vec<Self> {
        let mut files: Vec<Self> = Vec::new();
        for own in instructions::FILES.iter().filter_map(|path| Self::read(subject, path)) {
            if files.iter().all(|earlier| earlier.file.target != own.file.target) {
                files.push(own);
            }
        }
        files
    }

    pub(super) fn text(&self) -> &str {
        self.file.text.as_deref().unwrap_or_default()
    }

    pub(super) fn parsed(&self) -> InstructionFile<'_> {
        InstructionFile::new(self.text())
    }

    /// It and all that its host imports through it. Codex follows no imports.
    pub(super) fn with_imports(&self, subject: &Subject<'_>) -> Vec<Self> {
        let mut files = vec![Self { file: self.file.clone() }];
        let mut unread = 0;
        for _ in 0..if self.file.path == instructions::AGENTS { 0 } else { MOST_HOPS } {
            let imported: Vec<String> = files.iter().skip(unread).flat_map(Self::imported_paths).collect();
            unread = files.len();
            for next in imported.iter().filter_map(|path| Self::read(subject, path)) {
                if files.iter().all(|earlier| earlier.file.target != next.file.target) {
                    files.push(next);
                }
            }
        }
        files
    }

    fn imported_paths(&self) -> Vec<String> {
        self.parsed().imports().iter().filter_map(|(path, _)| paths::resolve(&self.file.path, path)).collect()
    }
}
