//! Compares decisions with the entries that earlier imports made of them, and writes the difference.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::standing::Standing;
use super::{Decision, succession, text_hash};
use crate::edit::layout::{self, Arrival, NewEntry, Rewrite};
use crate::error::{ErrorKind, Result};
use crate::import::{Context, Job};
use crate::model::body::Body;
use crate::model::{EntryRef, FieldName, FileRole, Kind, Snapshot, Status};
use crate::plan::Draft;
use crate::text::hash;

type Fields = Vec<(FieldName, Vec<String>)>;

/// The value of `Imported-From`: `path@hash:standing`.
struct Stamp<'a> {
    path: &'a str,
    hash: &'a str,
    standing: Standing,
}

impl<'a> Stamp<'a> {
    fn of(entry: EntryRef<'a>) -> Option<Self> {
        let (path, rest) = entry.entry.value(FieldName::ImportedFrom)?.rsplit_once('@')?;
        let (hash, standing) = rest.split_once(':')?;
        Some(Self { path, hash, standing: Standing::parse(standing)? })
    }

    fn written(&self) -> String {
        format!("{}@{}:{}", self.path, self.hash, self.standing.as_str())
    }
}

fn stored_hash(entry: EntryRef<'_>) -> String {
    let body = Body::of(entry);
    text_hash(&entry.title(), &body.statement, body.reason.as_deref())
}

/// A decision's entry, or the id for a new one.
struct Match<'a> {
    id: String,
    hash: String,
    entry: Option<EntryRef<'a>>,
    /// Another decision or a hand-written entry says the same.
    is_copy: bool,
}

/// Text pairs first, since it survives a renamed file or a shifted title; then the id.
fn matches<'a>(snapshot: &'a Snapshot, jobs: &[&mut Job<'_>], decisions: &[Decision]) -> Vec<Match<'a>> {
    let (mut by_id, mut by_hash) = (HashMap::new(), HashMap::new());
    for entry in snapshot.entries() {
        by_id.extend(entry.entry.pinned.as_deref().map(|id| (id, entry)));
        let hash = match Stamp::of(entry) {
            Some(stamp) => Some(stamp.hash.to_owned()),
            None => (entry.kind == Kind::Decision).then(|| stored_hash(entry)),
        };
        hash.into_iter().for_each(|hash| drop(by_hash.entry(hash).or_insert(entry)));
    }
    let hashes: Vec<String> = decisions.iter().map(Decision::hash).collect();
    let mut taken: HashSet<String> =
        hashes.iter().filter_map(|hash| by_hash.get(hash)).map(|entry| entry.id().to_owned()).collect();
    let mut firsts: HashMap<&str, String> = HashMap::new();
    let mut uses: HashMap<(usize, &str), usize> = HashMap::new();
    let mut matches = Vec::with_capacity(decisions.len());
    for (decision, hash) in decisions.iter().zip(&hashes) {
        let path = jobs.get(decision.job).map_or("", |job| &job.source.path);
        let (id, entry, is_copy) = match (firsts.get(hash.as_str()), by_hash.get(hash)) {
            (Some(id), _) => (id.clone(), None, true),
            (None, Some(entry)) => (entry.id().to_owned(), Some(*entry), Stamp::of(*entry).is_none()),
            (None, None) => loop {
                let count =
                    uses.entry((decision.job, &decision.key)).and_modify(|count| *count += 1).or_default();
                let id = hash::of_parts([path, &decision.key, &count.to_string()], 12);
                if taken.insert(id.clone()) {
                    break (id.clone(), by_id.get(id.as_str()).copied(), false);
                }
            },
        };
        firsts.entry(hash).or_insert_with(|| id.clone());
        matches.push(Match { id, hash: hash.clone(), entry, is_copy });
    }
    matches
}

#[derive(Default)]
struct Changes<'a> {
    rewrites: BTreeMap<&'a str, Vec<(EntryRef<'a>, Rewrite)>>,
    /// Entries whose new standing puts them in another file.
    moved: Vec<&'a str>,
    /// By file, each with the index of its decision.
    arrivals: BTreeMap<&'static str, Vec<(usize, Arrival)>>,
    /// By id, what to call the change.
    written: HashMap<String, &'static str>,
}

pub(super) fn write(
    draft: &mut Draft,
    jobs: &mut [&mut Job<'_>],
    decisions: &[Decision],
    context: Context<'_>,
) -> Result<()> {
    let snapshot = draft.snapshot();
    // An entry in a file that cannot be read would be imported a second time.
    snapshot
        .documents()
        .filter(|document| document.role.holds_entries())
        .try_for_each(|document| document.require_sound())?;
    let matches = matches(&snapshot, jobs, decisions);
    let mut changes = Changes::default();
    for (index, (decision, found)) in decisions.iter().zip(&matches).enumerate() {
        if let Some(job) = jobs.get_mut(decision.job) {
            let warning = changes.plan(index, decision, found, job, context);
            draft
                .summary
                .warnings
                .extend(warning.map(|what| format!("{}:{}: {what}", job.source.path, decision.line)));
        }
    }
    for rewrites in changes.rewrites.values() {
        layout::amend_all(draft, rewrites, None)?;
    }
    let now = draft.snapshot();
    let moved: HashSet<&str> = changes.moved.iter().copied().collect();
    let is_moved = |entry: &EntryRef<'_>| entry.pinned.as_deref().is_some_and(|id| moved.contains(id));
    layout::remove(draft, &now.unarchived_entries().filter(is_moved).collect::<Vec<_>>())?;
    for (file, arrivals) in std::mem::take(&mut changes.arrivals) {
        let (indexes, arrivals): (Vec<usize>, Vec<Arrival>) = arrivals.into_iter().unzip();
        for failed in insert(draft, file, &arrivals, &indexes)? {
            let Some((decision, found)) = decisions.get(failed).zip(matches.get(failed)) else { continue };
            let Some(job) = jobs.get_mut(decision.job) else { continue };
            let error = crate::error::Error::refused("this title cannot be an entry's heading; reword it")
                .at(&job.source.path, decision.line);
            if found.entry.is_some() {
                return Err(error);
            }
            (job.tally.added, job.tally.skipped) = (job.tally.added - 1, job.tally.skipped + 1);
            draft.warn(format!("{error}; it is skipped"));
        }
    }
    let links = matches.iter().zip(succession::successors(jobs, decisions)).filter_map(|(old, successor)| {
        let new = matches.get(successor?).filter(|new| new.id != old.id)?;
        let is_news = changes.written.contains_key(&old.id) || changes.written.get(&new.id) == Some(&"added");
        is_news.then_some((old.id.as_str(), new.id.as_str()))
    });
    link(draft, &links.collect::<Vec<_>>())?;
    for entry in draft.snapshot().unarchived_entries() {
        let change = entry.pinned.as_ref().and_then(|id| changes.written.get(id));
        change.into_iter().for_each(|change| draft.record(change, entry));
    }
    Ok(())
}

impl<'a> Changes<'a> {
    /// Decides what becomes of one decision, and returns what there is to warn of.
    fn plan(
        &mut self,
        index: usize,
        decision: &Decision,
        found: &Match<'a>,
        job: &mut Job<'_>,
        context: Context<'_>,
    ) -> Option<String> {
        let (path, tally) = (job.source.path.as_str(), &mut job.tally);
        let is_forgotten = found.entry.is_some_and(|entry| Status::declared(entry) == Status::Forgotten);
        if is_forgotten || context.forgotten.witness(&decision.statement).is_some() {
            tally.forgotten += 1;
            return Some("this decision was forgotten, and is skipped".to_owned());
        }
        tally.into.extend(found.entry.map(|entry| entry.document.name.clone()));
        let old = found.entry.and_then(|entry| Some((entry, Stamp::of(entry)?)));
        let standing = match (decision.standing, &old) {
            (Standing::Unstated, _) if context.options.assume_accepted => Standing::Accepted,
            (Standing::Unstated, Some((_, stamp))) => stamp.standing,
            (Standing::Unstated, None) => Standing::Open,
            (stated, _) => stated,
        };
        let new = Stamp { path, hash: &found.hash, standing };
        let Some((entry, stamp)) = old.filter(|_| !found.is_copy) else {
            match found.entry {
                _ if found.is_copy => tally.copies += 1,
                Some(_) => tally.unchanged += 1,
                None if job.is_settled => tally.deleted += 1,
                None => {
                    tally.added += 1;
                    tally.into.insert(standing.place().1.to_owned());
                    self.arrive(index, decision, &found.id, &new, Vec::new());
                    self.written.insert(found.id.clone(), "added");
                }
            }
            return None;
        };
        let is_renamed =
            stamp.path != path && context.project.bytes(stamp.path).is_ok_and(|file| file.is_none());
        let (is_reworded, is_restated) = (stamp.hash != new.hash, stamp.standing != standing);
        if !(is_reworded || is_restated || is_renamed) || (stamp.path != path && !is_renamed) {
            tally.unchanged += 1;
            return None;
        }
        let mut rewrite = Rewrite::default().with(FieldName::ImportedFrom, [new.written()]);
        if is_reworded {
            rewrite.statement = Some(decision.statement.clone());
            rewrite.reason = Some(decision.reason.clone().unwrap_or_default());
            rewrite.title = Some(decision.title.clone());
        }
        if is_renamed {
            let evidence = entry.values(FieldName::Evidence).map(|value| value.replace(stamp.path, path));
            rewrite = rewrite.with(FieldName::Evidence, evidence);
        }
        if is_restated && standing == Standing::Superseded {
            rewrite = rewrite.with(FieldName::Status, [Status::Superseded.as_str()]);
        }
        let moves = is_restated && entry.kind != standing.place().0;
        let is_overwritten = (is_reworded || moves) && stored_hash(entry) != stamp.hash;
        // Only a person can tell whether a retired entry is to come back.
        let is_revived =
            is_restated && standing != Standing::Superseded && Status::declared(entry) == Status::Superseded;
        if is_overwritten
            || is_revived
            || entry.document.role == FileRole::Archive
            || layout::carried(entry, rewrite.clone()).is_err()
        {
            tally.edited += 1;
            return Some(format!(
                "this decision changed, but its entry {0} was edited or retired since, and is kept; compare with `custodian show {0}`",
                entry.id()
            ));
        }
        tally.updated += 1;
        let is_retired = is_restated && standing == Standing::Superseded;
        self.written.insert(
            found.id.clone(),
            if is_retired {
                "superseded"
            } else if moves {
                "moved"
            } else {
                "updated"
            },
        );
        if moves {
            let own = [
                FieldName::Id,
                FieldName::Kind,
                FieldName::Status,
                FieldName::CandidateType,
                FieldName::ImportedFrom,
                FieldName::Date,
            ];
            let mut kept: Fields = Vec::new();
            for field in entry.fields.iter().filter(|field| !own.contains(&field.name)) {
                kept.push((
                    field.name,
                    field.values.iter().map(|value| value.replace(stamp.path, path)).collect(),
                ));
            }
            self.moved.push(entry.id());
            self.arrive(index, decision, &found.id, &new, kept);
        } else {
            self.rewrites.entry(&entry.document.name).or_default().push((entry, rewrite));
        }
        None
    }

    fn arrive(&mut self, index: usize, decision: &Decision, id: &str, stamp: &Stamp<'_>, mut fields: Fields) {
        let (kind, file) = stamp.standing.place();
        let has_evidence = fields.iter().any(|(name, _)| *name == FieldName::Evidence);
        let added = [
            (FieldName::Evidence, (!has_evidence).then(|| format!("doc:{}", stamp.path))),
            (
                FieldName::Status,
                (stamp.standing == Standing::Superseded).then(|| Status::Superseded.to_string()),
            ),
            (FieldName::CandidateType, (kind == Kind::Candidate).then(|| Kind::Decision.to_string())),
            (FieldName::Id, Some(id.to_owned())),
            (FieldName::ImportedFrom, Some(stamp.written())),
        ];
        fields.extend(added.into_iter().filter_map(|(name, value)| Some((name, vec![value?]))));
        let Decision { title, statement, reason, date, .. } = decision.clone();
        let new = NewEntry { kind, title: Some(title), statement, reason, date, fields };
        self.arrivals.entry(file).or_default().push((index, Arrival::New(new)));
    }
}

/// Inserts all that can be written, in one pass if that is all, and returns the indexes of the rest.
fn insert(draft: &mut Draft, file: &str, arrivals: &[Arrival], indexes: &[usize]) -> Result<Vec<usize>> {
    match layout::insert(draft, file, arrivals, None, None) {
        Err(error) if error.kind == ErrorKind::Invalid && arrivals.len() > 1 => {
            let half = arrivals.len().div_ceil(2);
            let halves = arrivals.chunks(half).zip(indexes.chunks(half));
            Ok(halves
                .map(|(arrivals, indexes)| insert(draft, file, arrivals, indexes))
                .collect::<Result<Vec<_>>>()?
                .concat())
        }
        Err(error) if error.kind == ErrorKind::Invalid => Ok(indexes.to_vec()),
        outcome => outcome.map(|_| Vec::new()),
    }
}

/// Makes each retired entry and its successor name each other, where both are in the store.
fn link(draft: &mut Draft, pairs: &[(&str, &str)]) -> Result<()> {
    let snapshot = draft.snapshot();
    let by_id: HashMap<&str, EntryRef<'_>> = snapshot
        .unarchived_entries()
        .filter_map(|entry| Some((entry.entry.pinned.as_deref()?, entry)))
        .collect();
    let mut named: HashMap<EntryRef<'_>, BTreeMap<FieldName, Vec<&str>>> = HashMap::new();
    for (old, new) in pairs.iter().filter_map(|(old, new)| Some((*by_id.get(old)?, *by_id.get(new)?))) {
        if Status::declared(old) != Status::Superseded || old.field(FieldName::SupersededBy).is_some() {
            continue;
        }
        for (entry, name, other) in [(old, FieldName::SupersededBy, new), (new, FieldName::Supersedes, old)] {
            let present = || entry.entry.values(name).filter(|id| *id != other.id()).collect();
            named.entry(entry).or_default().entry(name).or_insert_with(present).push(other.id());
        }
    }
    for document in snapshot.documents().filter(|_| !named.is_empty()) {
        let rewrite = |entry| {
            let fields = named.get(&entry)?.iter();
            Some((
                entry,
                fields.fold(Rewrite::default(), |rewrite, (name, ids)| {
                    rewrite.with(*name, ids.iter().copied())
                }),
            ))
        };
        layout::amend_all(draft, &document.entries().filter_map(rewrite).collect::<Vec<_>>(), None)?;
    }
    Ok(())
}
