//! Moves entries to the archive, with all that `restore` needs to bring them back.

use super::guards;
use super::layout::{self, Rewrite};
use crate::error::Result;
use crate::model::{EntryRef, FieldName};
use crate::plan::Draft;

/// `entries` must come from the draft's present snapshot. `marks` gives each its further fields.
pub(super) fn put_away(
    draft: &mut Draft,
    entries: &[EntryRef<'_>],
    file: &str,
    change: &'static str,
    marks: impl Fn(EntryRef<'_>) -> Rewrite,
) -> Result<()> {
    entries.iter().for_each(|entry| draft.record(change, *entry));
    layout::remove(draft, entries)?;
    keep_copies(draft, entries, file, marks)
}

/// Writes `entries`, which the caller removes, to the archive's `file`.
pub(super) fn keep_copies(
    draft: &mut Draft,
    entries: &[EntryRef<'_>],
    file: &str,
    marks: impl Fn(EntryRef<'_>) -> Rewrite,
) -> Result<()> {
    let mut arrivals = Vec::with_capacity(entries.len());
    for entry in entries {
        let topic = guards::topics(*entry).first().map(|topic| format!("#{topic}")).unwrap_or_default();
        let mut rewrite =
            marks(*entry).with(FieldName::ArchivedFrom, [format!("{}{topic}", entry.document.name)]);
        // In the archive, no file name tells the kind.
        if rewrite.fields.iter().all(|(name, _)| *name != FieldName::Kind) {
            rewrite = rewrite.with(FieldName::Kind, [entry.kind.as_str()]);
        }
        arrivals.push(layout::carried(*entry, rewrite)?);
    }
    if !arrivals.is_empty() {
        layout::insert(draft, file, &arrivals, None, None)?;
    }
    Ok(())
}
