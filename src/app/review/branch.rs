//! The work tree against the commit where its branch left a base.

use crate::app::App;
use crate::check::contracts::Waiver;
use crate::error::Result;
use crate::git::Git;
use crate::model::{Snapshot, names};
use crate::text::paths;

pub(super) struct Branch {
    /// The merge base.
    pub(super) commit: String,
    pub(super) before: Snapshot,
    /// Changed, deleted and untracked files outside the store.
    pub(super) changed_code: Vec<String>,
    pub(super) waivers: Vec<Waiver>,
}

impl App {
    pub(super) fn branch(&self, git: Git<'_>, base: &str) -> Result<Branch> {
        let commit = git.merge_base(base)?;
        let mut before = git.snapshot(&commit, &self.store.folder)?;
        // Moving the store must not free a branch from it.
        if before.document(names::MANIFEST).is_none()
            && let Some(earlier) = git
                .renames_since(&commit)?
                .get(&before.file(names::MANIFEST))
                .filter(|earlier| paths::file_name(earlier) == names::MANIFEST)
        {
            before = git.snapshot(&commit, paths::parent(earlier))?;
        }
        let stores = [before.file(""), format!("{}/", self.store.folder)];
        let mut changed_code = git.changed_paths(&commit)?;
        changed_code.retain(|path| stores.iter().all(|store| !path.starts_with(store)));
        let messages = git.messages_since(&commit)?;
        let waivers = messages.iter().filter_map(|(id, message)| Waiver::in_message(id, message)).collect();
        Ok(Branch { commit, before, changed_code, waivers })
    }
}
