//! Operations on memory: a draft and a request in, a changed draft out. None touches a disk.
//!
//! Each request is one type that the command line, `apply` and the other front ends all fill in.

pub(crate) mod add;
pub(crate) mod amend;
mod archive;
pub(crate) mod batch;
pub(crate) mod block;
pub(crate) mod changelog;
pub(crate) mod compact;
pub(crate) mod confirm;
pub(crate) mod enable;
pub(crate) mod forget;
pub(crate) mod guards;
pub(crate) mod inbox;
pub(crate) mod index;
pub(crate) mod init;
pub(crate) mod input;
pub(crate) mod layout;
pub(crate) mod migrate;
#[cfg(test)]
mod properties;
pub(crate) mod restore;
mod supersede;
pub(crate) mod target;

use serde::Deserialize;

use crate::error::Result;
use crate::model::manifest::settings::Right;
use crate::plan::Draft;

/// What an operation may learn of the project outside the store. Paths are from the project root.
pub(crate) trait Project {
    /// `None` if there is no such file.
    fn bytes(&self, path: &str) -> Result<Option<Vec<u8>>>;
    fn is_folder(&self, path: &str) -> bool;
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Operation {
    Add(add::Add),
    Edit(amend::Amend),
    Promote(inbox::Promote),
    Reject(inbox::Reject),
    Confirm(confirm::Confirm),
    Forget(forget::Forget),
    Restore(restore::Restore),
    Compact(compact::Compact),
    Enable(enable::Enable),
    Migrate(migrate::Migrate),
}

impl Operation {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Add(_) => "add",
            Self::Edit(_) => "edit",
            Self::Promote(_) => "promote",
            Self::Reject(_) => "reject",
            Self::Confirm(_) => "confirm",
            Self::Forget(_) => "forget",
            Self::Restore(_) => "restore",
            Self::Compact(_) => "compact",
            Self::Enable(_) => "enable",
            Self::Migrate(_) => "migrate",
        }
    }

    pub(crate) fn right(&self) -> Right {
        match self {
            Self::Add(add) if add.is_proposal() => Right::Propose,
            Self::Forget(_) => Right::Forget,
            Self::Migrate(_) => Right::Admin,
            _ => Right::Write,
        }
    }

    pub(crate) fn run(&self, draft: &mut Draft, project: &dyn Project) -> Result<()> {
        changelog::logged(draft, self.name(), |draft| match self {
            Self::Add(add) => add.run(draft),
            Self::Edit(amend) => amend.run(draft),
            Self::Promote(promote) => promote.run(draft),
            Self::Reject(reject) => reject.run(draft),
            Self::Confirm(confirm) => confirm.run(draft, project),
            Self::Forget(forget) => forget.run(draft, project),
            Self::Restore(restore) => restore.run(draft),
            Self::Compact(compact) => compact.run(draft),
            Self::Enable(enable) => enable.run(draft),
            Self::Migrate(migrate) => migrate.run(draft),
        })
    }
}
