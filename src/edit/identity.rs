//! Keeps one id to one entry. An id follows from an entry's words, so copies share theirs.

use super::layout::{self, Rewrite};
use crate::error::Result;
use crate::model::{EntryRef, FieldName, body};
use crate::plan::Draft;
use crate::text::{hash, normalize};

const OWN_ID_DIGITS: usize = 12;

/// Leaves one entry with this id, so that changing it leaves no stale twin. Exact copies are
/// dropped, and those that differ in their fields get ids of their own.
pub(super) fn single_out(draft: &mut Draft, id: &str) -> Result<()> {
    let snapshot = draft.snapshot();
    let variants = twins(snapshot.find(id)?, false);
    let id = snapshot.find(id)?.id();
    let rewrites: Vec<_> = variants.into_iter().map(|twin| (twin, with_id(&own_id(twin)))).collect();
    layout::amend_all(draft, &rewrites, Some("renamed"))?;

    let snapshot = draft.snapshot();
    let copies = twins(snapshot.find(id)?, true);
    copies.iter().for_each(|copy| draft.record("dropped", *copy));
    layout::remove(draft, &copies)
}

/// The other entries with the words and the id of `entry`: its exact copies, or else the rest.
fn twins(entry: EntryRef<'_>, are_exact: bool) -> Vec<EntryRef<'_>> {
    let is_twin = |other: &EntryRef<'_>| {
        *other != entry
            && other.id() == entry.id()
            && body::wording(*other) == body::wording(entry)
            && (normalize::one_line(other.source()) == normalize::one_line(entry.source())) == are_exact
    };
    entry.document.entries().filter(is_twin).collect()
}

/// The id of the entry that was just added to `file` as `id`. If an entry that has or once had these
/// words already holds that, the newcomer gets one of its own.
pub(super) fn of_newcomer(draft: &mut Draft, file: &str, id: String) -> Result<String> {
    let snapshot = draft.snapshot();
    let holders: Vec<_> = snapshot.entries().filter(|entry| entry.id() == id).collect();
    let Some(added) = draft.summary.changes.last_mut().filter(|_| holders.len() > 1) else { return Ok(id) };
    let is_new = |entry: &EntryRef<'_>| entry.document.name == file && entry.line == added.line;
    let Some(new) = holders.into_iter().find(is_new) else { return Ok(id) };
    let own = own_id(new);
    added.id = Some(own.clone());
    layout::amend(draft, new, &with_id(&own), None).map(|()| own)
}

fn own_id(entry: EntryRef<'_>) -> String {
    hash::of_parts([entry.id(), &entry.line.to_string(), &entry.document.text], OWN_ID_DIGITS)
}

fn with_id(id: &str) -> Rewrite {
    Rewrite::default().with(FieldName::Id, [id])
}
