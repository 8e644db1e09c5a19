//! What is checked before text becomes memory.

use crate::error::{Error, Result};
use crate::model::body::{self, Body};
use crate::model::forgetting::{self, Forgotten};
use crate::model::{EntryRef, FieldName, FileRole, Kind, Snapshot, Status, Supersessions, names};
use crate::plan::Draft;
use crate::text::similarity::{NEAR, WordSet};
use crate::text::{normalize, slice, tokens, topic::Topic};

const MOST_NAMED: usize = 3;

/// Refuses a statement that was forgotten.
pub(crate) fn require_unforgotten(snapshot: &Snapshot, statement: &str) -> Result<()> {
    // Without the tombstones, there is no telling.
    snapshot.document(names::REJECTIONS).map(|tombstones| tombstones.require_sound()).transpose()?;
    match Forgotten::of(snapshot).witness(statement) {
        None => Ok(()),
        Some(archived) if Status::declared(archived) == Status::Forgotten => {
            Err(Error::refused("this text was forgotten")
                .at(&archived.document.file, archived.line)
                .hint(format!("to bring it back, run `custodian restore {}`", archived.id())))
        }
        Some(tombstone) => {
            Err(Error::refused("this text was forgotten for good, as this tombstone's fingerprint shows")
                .at(&tombstone.document.file, tombstone.line)
                .hint(format!(
                    "to allow it again, run `custodian forget --id {} --mode purge`",
                    tombstone.id()
                )))
        }
    }
}

/// Checks the entry that was just written to `file` as `id` against the rest of the draft.
pub(crate) fn check_written(draft: &mut Draft, file: &str, id: &str, allows_long: bool) -> Result<()> {
    let snapshot = draft.snapshot();
    let Some(new) =
        snapshot.document(file).and_then(|document| document.entries().find(|entry| entry.id() == id))
    else {
        return Ok(());
    };
    let (length, limit) = (tokens::count(&body::wording(new)), snapshot.manifest().budgets.one_decision());
    if new.kind == Kind::Decision && length > limit && !allows_long {
        return Err(Error::refused(format!("the decision takes {length} tokens, over the limit of {limit}"))
            .hint("shorten it, or pass --allow-long"));
    }
    let supersessions = Supersessions::of(&snapshot);
    let is_live = |entry: &EntryRef<'_>| {
        matches!(Status::declared(*entry), Status::Active | Status::Candidate)
            && entry.document.role != FileRole::Changelog
    };
    let others: Vec<EntryRef<'_>> = snapshot
        .unarchived_entries()
        .filter(|entry| *entry != new && is_live(entry))
        .filter(|entry| supersessions.successors(*entry).is_empty())
        .collect();
    if supersessions.status(new) == Status::Active {
        require_free_key(new, &others)?;
    }
    let statement = Body::of(new).statement;
    let (exact, words) = (normalize::one_line(&statement), WordSet::of(&statement));
    let mut near = Vec::new();
    for other in others.iter().filter(|other| !forgetting::is_marker(**other)) {
        let theirs = Body::of(*other).statement;
        if normalize::one_line(&theirs) == exact && is_same_place(new, *other) {
            let hint = format!("to change it, run `custodian edit {}`", other.id());
            return Err(Error::refused(format!("this is an exact duplicate of {}", other.id()))
                .at(&other.document.file, other.line)
                .hint(hint));
        }
        near.extend((words.similarity(&WordSet::of(&theirs)) >= NEAR).then_some(*other));
    }
    for other in near.into_iter().take(MOST_NAMED) {
        draft.warn(format!(
            "near duplicate of {} {} \"{}\"; to replace it, pass --supersedes {}",
            other.kind,
            other.id(),
            other.title(),
            other.id()
        ));
    }
    let tombstones = others.iter().filter(|other| {
        other.kind == Kind::Tombstone && new.kind != Kind::Tombstone && !forgetting::only_guards(**other)
    });
    for tombstone in tombstones
        .filter(|tombstone| topic_of(**tombstone).is_some_and(|topic| topic.is_in(new.source())))
        .take(MOST_NAMED)
    {
        draft.warn(format!(
            "this mentions the topic of tombstone {} \"{}\"",
            tombstone.id(),
            tombstone.title()
        ));
    }
    Ok(())
}

fn topic_of(tombstone: EntryRef<'_>) -> Option<Topic> {
    let title = tombstone.title();
    Topic::new(
        tombstone.value(FieldName::Topic).unwrap_or_else(|| title.split(" (").next().unwrap_or(&title)),
    )
}

fn require_free_key(new: EntryRef<'_>, others: &[EntryRef<'_>]) -> Result<()> {
    let Some(key) = new.key() else { return Ok(()) };
    let is_rival = |other: &&EntryRef<'_>| {
        Status::declared(**other) == Status::Active
            && other.area() == new.area()
            && other.key().as_ref() == Some(&key)
    };
    match others.iter().find(is_rival) {
        None => Ok(()),
        Some(rival) => Err(Error::refused(format!(
            "{} \"{}\" already answers the key `{key}`",
            rival.id(),
            rival.title()
        ))
        .at(&rival.document.file, rival.line)
        .hint(format!("to replace it, pass --supersedes {}", rival.id()))),
    }
}

/// The headings above an entry that say more than a date.
pub(super) fn topics(entry: EntryRef<'_>) -> Vec<String> {
    let named = entry.groups().filter(|(_, group)| !super::layout::is_date_group(entry.document, group));
    named.map(|(_, group)| normalize::one_line(slice(&entry.document.text, &group.title))).collect()
}

/// Equal words under another topic, or for other paths, say something else.
fn is_same_place(new: EntryRef<'_>, other: EntryRef<'_>) -> bool {
    let is_same_kind =
        new.kind == other.kind || (new.kind == Kind::Candidate && other.kind != Kind::Tombstone);
    let is_same_file = new.document.name == other.document.name
        || (new.kind == Kind::Candidate && new.area() == other.area());
    is_same_kind
        && is_same_file
        && topics(new) == topics(other)
        && new.values(FieldName::Paths).eq(other.values(FieldName::Paths))
}
