//! Typed requests in, typed reports out. Every front end goes through here, and none prints here.

pub(crate) mod adopt;
pub(crate) mod agents;
pub(crate) mod apply;
pub(crate) mod change;
pub(crate) mod clock;
pub(crate) mod init;
pub(crate) mod list;
pub(crate) mod personal;
pub(crate) mod read;
pub(crate) mod recover;
pub(crate) mod review;
pub(crate) mod roles;
pub(crate) mod search;
pub(crate) mod show;
pub(crate) mod status;
mod summary;
#[cfg(feature = "ui")]
pub(crate) mod viewing;
pub(crate) mod wait;

use std::path::PathBuf;

pub(crate) use summary::{Diagnostics, EntrySummary};

use crate::error::Result;
use crate::model::{Snapshot, manifest::settings::Right};
use crate::store::{self, Location, Scope, Store};
use clock::Clock;
use roles::Roles;

/// What a front end knows of its surroundings.
#[derive(Debug, Clone, Default)]
pub(crate) struct Context {
    pub(crate) location: Location,
    pub(crate) clock: Clock,
    pub(crate) roles: Roles,
}

#[derive(Debug, Clone)]
pub(crate) struct App {
    pub(crate) store: Store,
    pub(crate) clock: Clock,
    pub(crate) roles: Roles,
    working_dir: PathBuf,
}

impl App {
    pub(crate) fn new(context: &Context) -> Result<Self> {
        let store = Store::discover(&context.location)?;
        Ok(Self {
            store,
            clock: context.clock,
            roles: context.roles.clone(),
            working_dir: context.location.working_dir.clone(),
        })
    }

    /// The store as it is now.
    pub(crate) fn snapshot(&self, scope: Scope) -> Result<Snapshot> {
        let snapshot = self.store.load(scope)?;
        self.roles.require(snapshot.manifest(), Right::Read)?;
        Ok(snapshot)
    }

    /// A path that a user typed, from the project root; `None` if it lies outside.
    pub(crate) fn project_path(&self, typed: &str) -> Option<String> {
        store::project_path(&self.store.root, &self.working_dir, typed)
    }
}
