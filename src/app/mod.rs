//! Typed requests in, typed reports out. Every front end goes through here, and none prints here.

pub(crate) mod clock;
pub(crate) mod list;
pub(crate) mod read;
pub(crate) mod review;
pub(crate) mod search;
pub(crate) mod show;
pub(crate) mod status;
mod summary;

use std::path::PathBuf;

pub(crate) use summary::{Diagnostics, EntrySummary};

use crate::error::Result;
use crate::model::Snapshot;
use crate::store::{self, Location, Scope, Store};
use clock::Clock;

/// What a front end knows of its surroundings.
#[derive(Debug, Clone, Default)]
pub(crate) struct Context {
    pub(crate) location: Location,
    pub(crate) clock: Clock,
}

#[derive(Debug, Clone)]
pub(crate) struct App {
    pub(crate) store: Store,
    pub(crate) clock: Clock,
    working_dir: PathBuf,
}

impl App {
    pub(crate) fn new(context: &Context) -> Result<Self> {
        let store = Store::discover(&context.location)?;
        Ok(Self { store, clock: context.clock, working_dir: context.location.working_dir.clone() })
    }

    /// The store as it is now.
    pub(crate) fn snapshot(&self, scope: Scope) -> Result<Snapshot> {
        self.store.load(scope)
    }

    /// A path that a user typed, from the project root; `None` if it lies outside.
    pub(crate) fn project_path(&self, typed: &str) -> Option<String> {
        store::project_path(&self.store.root, &self.working_dir, typed)
    }
}
