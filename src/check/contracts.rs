//! Write contracts: a change to some code owes a write to some memory file.

use std::collections::HashSet;

use serde::Serialize;

use crate::diff;
use crate::model::manifest::settings::Contract;
use crate::model::{Document, EntryRef, FieldName, Snapshot, body};
use crate::text::{globs::Glob, normalize, strip_prefix_ignoring_case};

/// A contract that changed code armed, and that no write met.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Owed {
    #[serde(flatten)]
    pub(crate) contract: Contract,
    /// The changed files that armed it.
    pub(crate) paths: Vec<String>,
}

/// A commit's `Memory: none - REASON` trailer.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Waiver {
    pub(crate) commit: String,
    pub(crate) reason: String,
}

/// `changed` holds paths from the project root. Those in the store arm nothing.
pub(crate) fn owed(
    contracts: &[Contract],
    changed: &[String],
    before: &Snapshot,
    after: &Snapshot,
) -> Vec<Owed> {
    let store = after.file("");
    let mut owed: Vec<Owed> = Vec::new();
    for contract in contracts {
        let when: Vec<Glob> = contract.when.iter().map(|glob| Glob::new(glob)).collect();
        let arms = |path: &&String| !path.starts_with(&store) && when.iter().any(|glob| glob.matches(path));
        let paths: Vec<String> = changed.iter().filter(arms).cloned().collect();
        let is_known = owed.iter().any(|earlier| earlier.contract == *contract);
        if !paths.is_empty() && !is_known && !is_met(contract, before, after) {
            owed.push(Owed { contract: contract.clone(), paths });
        }
    }
    owed
}

fn is_met(contract: &Contract, before: &Snapshot, after: &Snapshot) -> bool {
    let store = after.file("");
    let globs: Vec<Glob> =
        contract.write.iter().map(|name| Glob::new(name.strip_prefix(&store).unwrap_or(name))).collect();
    let mut named =
        after.documents().filter(|document| globs.iter().any(|glob| glob.matches(&document.name)));
    named.any(|document| says_more(before.document(&document.name), document))
}

/// Whether `after` has a new or changed entry. White space and pinned ids do not count.
fn says_more(before: Option<&Document>, after: &Document) -> bool {
    if !diff::differs(before, Some(after)) {
        return false;
    }
    if !after.role.holds_entries() {
        return before
            .is_none_or(|before| normalize::one_line(&before.text) != normalize::one_line(&after.text));
    }
    let essence = |entry: EntryRef<'_>| {
        let fields = entry.fields.iter().filter(|field| field.name != FieldName::Id);
        (body::wording(entry), fields.map(|field| (field.name, field.values.clone())).collect::<Vec<_>>())
    };
    let known: HashSet<_> = before.into_iter().flat_map(Document::entries).map(essence).collect();
    after.entries().any(|entry| !known.contains(&essence(entry)))
}

impl Waiver {
    /// The waiver in a commit's message. One that gives no reason is none.
    pub(crate) fn in_message(commit: &str, message: &str) -> Option<Self> {
        let reason = message.lines().find_map(|line| {
            let value = strip_prefix_ignoring_case(line, "memory:")?.trim_start();
            let rest = strip_prefix_ignoring_case(value, "none")?.trim_start();
            let reason = rest.strip_prefix(['-', '–', '—', ':'])?.trim_start_matches('-').trim();
            (!reason.is_empty()).then_some(reason)
        })?;
        Some(Self { commit: commit.to_owned(), reason: crate::text::secrets::masked(reason) })
    }
}
