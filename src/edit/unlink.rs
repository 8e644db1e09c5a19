//! Takes the names of entries that have gone, or come back, out of the fields that refer to them.

use std::collections::HashSet;

use super::layout::{self, Rewrite};
use crate::error::Result;
use crate::model::{EntryRef, FieldName, Status};
use crate::plan::Draft;

/// Takes `gone` out of these fields of every entry. A tombstone left with nothing to forget goes too.
pub(super) fn unlink(draft: &mut Draft, fields: &[FieldName], gone: &[String]) -> Result<()> {
    let gone: HashSet<String> = gone.iter().map(|name| name.to_lowercase()).collect();
    let is_gone = |value: &str| gone.contains(&value.to_lowercase());
    let refers = |entry: &EntryRef<'_>| fields.iter().any(|name| entry.values(*name).any(is_gone));
    let snapshot = draft.snapshot();
    let spent: Vec<_> = snapshot
        .entries()
        .filter(|entry| {
            refers(entry)
                && entry.field(FieldName::Forgets).is_some()
                && entry.values(FieldName::Forgets).all(is_gone)
        })
        .collect();
    spent.iter().for_each(|tombstone| draft.record("removed", *tombstone));
    layout::remove(draft, &spent)?;

    let snapshot = draft.snapshot();
    let rewrite = |entry: EntryRef<'_>| {
        let naming = fields.iter().filter(|name| entry.values(**name).any(is_gone));
        let rewrite = naming.fold(Rewrite::default(), |rewrite, name| {
            rewrite.with(*name, entry.values(*name).filter(|value| !is_gone(value)))
        });
        // Losing its successor does not make an entry current again.
        let stays_retired =
            entry.values(FieldName::SupersededBy).any(is_gone) && entry.field(FieldName::Status).is_none();
        if stays_retired { rewrite.with(FieldName::Status, [Status::Superseded.as_str()]) } else { rewrite }
    };
    for document in snapshot.documents() {
        let rewrites: Vec<_> =
            document.entries().filter(refers).map(|entry| (entry, rewrite(entry))).collect();
        layout::amend_all(draft, &rewrites, Some("unlinked"))?;
    }
    Ok(())
}
