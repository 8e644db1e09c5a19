//! What the viewer shows and saves. It outlives one command, so it keeps the parsed store.

mod agents;
pub(crate) mod entry;
pub(crate) mod file;
pub(crate) mod find;
pub(crate) mod graph;
pub(crate) mod overview;
pub(crate) mod pack;
pub(crate) mod passages;
mod save;

use std::sync::{Arc, Mutex, PoisonError};

use super::App;
use crate::error::Result;
use crate::model::{Document, Snapshot};
use crate::store::Scope;
use crate::text::hash;

const VERSION_DIGITS: usize = 16;

pub(crate) struct Viewer {
    pub(crate) app: App,
    last: Mutex<Option<Arc<State>>>,
}

/// All that the viewer can reach, at one moment.
pub(crate) struct State {
    pub(crate) snapshot: Snapshot,
    /// The files of the installed skill.
    skill: Vec<Document>,
    /// Changes whenever any of it does.
    pub(crate) revision: String,
}

impl Viewer {
    pub(crate) fn new(app: App) -> Self {
        // A browser has no working directory, so its paths count from the project root.
        let working_dir = app.store.root.clone();
        Self { app: App { working_dir, ..app }, last: Mutex::default() }
    }

    /// The files as they are now. They are read each time, and parsed again only if they differ.
    pub(crate) fn state(&self) -> Result<Arc<State>> {
        let snapshot = self.app.snapshot(Scope::Everything)?;
        let skill = file::skill_documents(&self.app.store);
        let documents = || snapshot.documents().chain(&skill);
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(same) =
            last.as_ref().filter(|last| last.documents().map(content).eq(documents().map(content)))
        {
            return Ok(Arc::clone(same));
        }
        let revision = hash::of_parts(documents().flat_map(content), VERSION_DIGITS);
        Ok(Arc::clone(last.insert(Arc::new(State { snapshot, skill, revision }))))
    }
}

impl State {
    fn documents(&self) -> impl Iterator<Item = &Document> {
        self.snapshot.documents().chain(&self.skill)
    }
}

/// An unreadable file has no text, so its problem stands in for it.
fn content(document: &Document) -> [&str; 4] {
    let problem = document.text.is_empty().then(|| document.problems().first()).flatten();
    [
        &document.file,
        &document.text,
        document.converted_from.unwrap_or_default(),
        problem.map_or("", |problem| &problem.message),
    ]
}
