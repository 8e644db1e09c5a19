//! What several reports share.

use serde::Serialize;

use crate::model::{Document, EntryRef, FileRole, Kind, Snapshot, Status, names};

const MOST_WARNINGS: usize = 20;

#[derive(Debug, Clone, Serialize)]
pub(crate) struct EntrySummary {
    pub(crate) id: String,
    pub(crate) kind: Kind,
    pub(crate) file: String,
    pub(crate) line: usize,
    pub(crate) title: String,
    pub(crate) status: Status,
    pub(crate) date: Option<String>,
}

impl EntrySummary {
    pub(crate) fn new(entry: EntryRef<'_>, status: Status) -> Self {
        Self {
            id: entry.id().to_owned(),
            kind: entry.kind,
            file: entry.document.file.clone(),
            line: entry.line,
            title: entry.title(),
            status,
            date: entry.date.map(|date| date.to_string()),
        }
    }
}

/// What a report has to say beside its result. Any error means that the result is incomplete.
#[derive(Debug, Clone, Default, Serialize)]
pub(crate) struct Diagnostics {
    pub(crate) warnings: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) errors: Vec<String>,
}

impl Diagnostics {
    /// The problems of the manifest, and of the files that a report covers.
    pub(crate) fn of_store(snapshot: &Snapshot, covers: impl Fn(&Document) -> bool) -> Self {
        let mut diagnostics = Self::default();
        let manifest_file = snapshot.file(names::MANIFEST);
        let in_manifest =
            snapshot.manifest().problems.iter().map(|problem| (manifest_file.as_str(), problem));
        let documents =
            snapshot.documents().filter(|document| document.role != FileRole::Data && covers(document));
        let in_documents = documents
            .flat_map(|document| document.problems().iter().map(|problem| (document.file.as_str(), problem)));
        for (file, problem) in in_manifest.chain(in_documents) {
            let list = if problem.is_fatal() { &mut diagnostics.errors } else { &mut diagnostics.warnings };
            list.push(problem.to_warning(file));
        }
        if snapshot.document(names::MANIFEST).is_none() {
            diagnostics.errors.push(format!(
                "{manifest_file}: the manifest is missing; restore it, or run `custodian init`"
            ));
        }
        diagnostics.warnings.truncate(MOST_WARNINGS);
        diagnostics
    }
}
