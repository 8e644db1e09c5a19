//! What one agent's session has been told. It is kept as ids and hashes, never as text.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::baseline::Baseline;
use super::state::{self, StateFile};
use super::{Event, Moment};
use crate::model::{Document, EntryRef};
use crate::store::Store;
use crate::text::{hash, normalize};

const PREFIX: &str = "session-";
const DIGITS: usize = 12;
/// A plugin and a project's settings may both run the hook for one event, within this time.
const REPEAT_SECONDS: u64 = 30;

/// What hooks have delivered to one agent.
#[cfg(feature = "ui")]
#[derive(Debug)]
pub(crate) struct Delivery {
    pub(crate) host: String,
    /// A short hash of the host's session id.
    pub(crate) session: String,
    /// The last event, in seconds since 1970.
    pub(crate) updated: u64,
    pub(crate) ids: Vec<String>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Record {
    host: String,
    session: String,
    updated: u64,
    last_start: Option<String>,
    /// The pack is due, and goes out with the next event that can carry it.
    pub(super) lacks_pack: bool,
    /// By id.
    pub(super) delivered: BTreeMap<String, Given>,
    /// The files that delivered entries came from, by the hash of their names.
    pub(super) files: BTreeMap<String, SeenFile>,
    /// A hash of the personal preferences, if the agent was given any.
    pub(super) personal: Option<String>,
    /// Hashes of what is said only once.
    pub(super) told: BTreeSet<String>,
    pub(super) baseline: Option<Baseline>,
    /// Hashes of the debts that a stop was refused for.
    pub(super) refused: BTreeSet<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Given {
    pub(super) file: String,
    pub(super) version: String,
}

/// A file as it was last looked at, to tell cheaply whether it changed, and where.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SeenFile {
    pub(super) text: u64,
    pub(super) entries: BTreeSet<u32>,
}

impl SeenFile {
    pub(super) fn of(document: &Document) -> Self {
        Self { text: checksum(&document.text), entries: document.entries().map(entry_checksum).collect() }
    }
}

/// Much faster than SHA-256. Another release may sum differently, which costs one needless comparison.
pub(super) fn checksum(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

pub(super) fn entry_checksum(entry: EntryRef<'_>) -> u32 {
    checksum(entry.source().trim_end()) as u32
}

pub(super) fn digest(parts: &[&str]) -> String {
    hash::of_parts(parts, DIGITS)
}

/// Names an entry's text as an agent reads it.
pub(super) fn version(text: &str) -> String {
    digest(&[&normalize::one_line(text)])
}

pub(super) struct Session {
    pub(super) record: Record,
    /// `None` on a read-only checkout, or if the host named no session.
    file: Option<StateFile>,
}

impl Session {
    pub(super) fn open(store: &Store, event: &Event) -> Self {
        let Some(id) = &event.session else { return Self { record: Record::default(), file: None } };
        let session = digest(&[event.host.name(), id, event.subagent.as_deref().unwrap_or_default()]);
        let file = StateFile::open(store, &format!("{PREFIX}{session}")).ok();
        let record = file.as_ref().map(StateFile::value).unwrap_or_default();
        Self { record: Record { host: event.host.name().to_owned(), session, ..record }, file }
    }

    /// Whether the next event will know what this one did.
    pub(super) fn is_kept(&self) -> bool {
        self.file.is_some()
    }

    pub(super) fn is_known_to(&self, store: &Store) -> bool {
        state::exists(store, &format!("{PREFIX}{}", self.record.session))
    }

    /// Says whether the record is now on disk.
    pub(super) fn save(&mut self) -> bool {
        self.file.as_mut().is_some_and(|file| file.save(&self.record).is_ok())
    }

    pub(super) fn repeats_last_event(&self, event: &Event) -> bool {
        self.record.last_start.is_some()
            && self.record.last_start == start_of(event)
            && state::now().abs_diff(self.record.updated) < REPEAT_SECONDS
    }

    pub(super) fn note_event(&mut self, event: &Event) {
        self.record.last_start = start_of(event);
        self.record.updated = state::now();
    }

    /// True the first time that it is asked about `parts`.
    pub(super) fn is_news(&mut self, parts: &[&str]) -> bool {
        self.record.told.insert(digest(parts))
    }

    pub(super) fn was_told(&self, parts: &[&str]) -> bool {
        self.record.told.contains(&digest(parts))
    }

    pub(super) fn has(&self, entry: EntryRef<'_>, text: &str) -> bool {
        self.record.delivered.get(entry.id()).is_some_and(|given| given.version == version(text))
    }

    pub(super) fn deliver(&mut self, entry: EntryRef<'_>, text: &str) {
        let file = digest(&[&entry.document.name]);
        self.record.files.entry(file.clone()).or_insert_with(|| SeenFile::of(entry.document));
        self.record.delivered.insert(entry.id().to_owned(), Given { file, version: version(text) });
    }

    /// The agent's context no longer holds what it was told.
    pub(super) fn forget_deliveries(&mut self) {
        self.record.delivered.clear();
        self.record.files.clear();
        self.record.told.clear();
    }
}

fn start_of(event: &Event) -> Option<String> {
    if let Moment::Start { source } = &event.moment { Some(digest(&[source])) } else { None }
}

/// Every session that has not expired, the latest first.
pub(super) fn records(store: &Store) -> Vec<Record> {
    let mut records: Vec<Record> = state::read_all(store, PREFIX);
    records.sort_by(|a, b| (b.updated, &b.session).cmp(&(a.updated, &a.session)));
    records
}

/// The sessions of the last week, the latest first.
#[cfg(feature = "ui")]
pub(crate) fn deliveries(store: &Store) -> Vec<Delivery> {
    let delivery = |record: Record| Delivery {
        host: record.host,
        session: record.session,
        updated: record.updated,
        ids: record.delivered.into_keys().collect(),
    };
    records(store).into_iter().map(delivery).collect()
}
