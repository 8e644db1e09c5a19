//! The store on disk: finding it, and reading it into a snapshot.

mod discover;
mod inventory;

use std::path::PathBuf;

pub(crate) use discover::{Location, project_path};
pub(crate) use inventory::Scope;

use crate::error::{Error, Result};
use crate::model::Snapshot;

#[derive(Debug, Clone)]
pub(crate) struct Store {
    /// The project root, with symlinks resolved.
    pub(crate) root: PathBuf,
    /// The store's folder, relative to the root, with `/`.
    pub(crate) folder: String,
}

impl Store {
    pub(crate) fn path(&self) -> PathBuf {
        self.root.join(&self.folder)
    }

    pub(crate) fn require_present(&self) -> Result<()> {
        if self.path().is_dir() {
            return Ok(());
        }
        Err(Error::refused(format!("no memory store found: {} has no {}", self.root.display(), self.folder))
            .hint("run `custodian init` to create one, or pass --project-root DIR"))
    }

    pub(crate) fn load(&self, scope: Scope) -> Result<Snapshot> {
        self.require_present()?;
        inventory::read(self, scope)
    }
}
