//! Write contracts in a work tree: what a session's changes owe, the stop, and `done`.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Reply;
use super::message::Message;
use super::session::{self, Session, digest};
use super::state::{self, StateFile};
use crate::app::{App, Diagnostics};
use crate::check::contracts::{self, Owed};
use crate::edit::input;
use crate::error::Result;
use crate::git::Git;
use crate::model::manifest::settings::{Contract, Right};
use crate::model::{EntryRef, FieldName, Snapshot, body, names};
use crate::store::Scope;
use crate::text::{globs::Glob, hash, normalize};

pub(super) const REFUSAL: &str = "Before you stop: this work owes a write to project memory.";
const WAYS_OUT: &str = "Record what should outlast this session with `custodian add TEXT --type TYPE --reason WHY` \
    (for a file in areas/, add `--area NAME`). If nothing should, run `custodian done --nothing-durable \"REASON\"`. \
    Never invent an entry to meet a contract.";
const WAIVERS: &str = "waivers";
const PURPOSE: &str = "a write contract";
const MOST_PATHS_SHOWN: usize = 10;

/// Content hashes, by the hash of each file's path.
type Contents = BTreeMap<String, String>;

/// The work tree as a session found it.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Baseline {
    /// A hash of the contracts that it was taken for.
    contracts: String,
    /// `None` before the first commit.
    head: Option<String>,
    /// The watched files that already differed from `head`.
    dirty: Contents,
    /// A hash of each entry in the files that contracts ask for.
    entries: BTreeSet<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct DoneReport {
    pub(crate) contracts: usize,
    pub(crate) owed: Vec<Owed>,
    pub(crate) waived: Vec<Owed>,
    /// The commit trailer that carries the waiver to `check --base`.
    pub(crate) trailer: Option<String>,
    #[serde(flatten)]
    pub(crate) diagnostics: Diagnostics,
}

impl App {
    /// Takes the session's baseline, unless it has one for these contracts. Without git there is none.
    pub(super) fn watch_contracts(&self, snapshot: &Snapshot, session: &mut Session) {
        let contracts = &snapshot.manifest().settings.contracts;
        let fingerprint = || digest(&[&serde_json::to_string(contracts).unwrap_or_default()]);
        if contracts.is_empty() || !session.is_kept() {
            session.record.baseline = None;
        } else if session.record.baseline.as_ref().is_none_or(|old| old.contracts != fingerprint()) {
            session.record.baseline = self.baseline(snapshot, fingerprint()).ok();
        }
    }

    fn baseline(&self, snapshot: &Snapshot, fingerprint: String) -> Result<Baseline> {
        let git = Git::open(&self.store.root, PURPOSE)?;
        let contracts = &snapshot.manifest().settings.contracts;
        let head = git.commit("HEAD").ok();
        let dirty = watched(contracts, differing(git, head.as_deref())?);
        let files = contracts.iter().flat_map(|contract| &contract.write).map(String::as_str);
        Ok(Baseline {
            contracts: fingerprint,
            head,
            dirty: dirty.iter().map(|path| (digest(&[path]), self.content_hash(path))).collect(),
            entries: entry_hashes(snapshot, files.chain([names::INBOX])).collect(),
        })
    }

    pub(super) fn before_stop(
        &self,
        snapshot: &Snapshot,
        session: &mut Session,
        was_refused: bool,
    ) -> Result<Reply> {
        let Some(baseline) = &session.record.baseline else { return Ok(Reply::Nothing) };
        if !self.roles.allow(snapshot.manifest(), Right::Propose)? {
            return Ok(Reply::Nothing);
        }
        let owed = self.owed_since(snapshot, baseline)?;
        let debts: BTreeSet<String> = owed
            .iter()
            .flat_map(|owed| owed.paths.iter().map(|path| digest(&[&owed.contract.write.join("\n"), path])))
            .collect();
        // A settled debt is dropped, so that later work on the same files is asked about anew.
        session.record.refused.retain(|debt| debts.contains(debt));
        if was_refused || debts.is_subset(&session.record.refused) {
            return Ok(Reply::Nothing);
        }
        session.record.refused = debts;
        let mut message = Message::default();
        message.say(REFUSAL);
        for owed in &owed {
            let debt = describe(owed);
            if debt.len() + WAYS_OUT.len() + 2 < message.room() {
                message.say(&debt);
            }
        }
        message.say(WAYS_OUT);
        Ok(message.into_refusal())
    }

    /// What is owed for the changes since `HEAD`, and for those that a stop was last refused for.
    /// With a reason, all that is owed is waived for as long as the files stay as they are.
    pub(crate) fn done(&self, nothing_durable: Option<&str>) -> Result<DoneReport> {
        let reason = nothing_durable.map(|reason| input::filled("reason", reason)).transpose()?;
        let snapshot = self.snapshot(Scope::Routable)?;
        let manifest = snapshot.sound_manifest()?;
        let mut report = DoneReport {
            contracts: manifest.settings.contracts.len(),
            owed: Vec::new(),
            waived: Vec::new(),
            trailer: None,
            diagnostics: Diagnostics::of_store(&snapshot, |_| false),
        };
        if report.contracts == 0 {
            return Ok(report);
        }
        let git = Git::open(&self.store.root, PURPOSE)?;
        let head = git.commit("HEAD").ok();
        let before = match &head {
            Some(head) => git.snapshot(head, &snapshot.folder)?,
            None => Snapshot::new(&snapshot.folder, []),
        };
        let contracts = self.contracts_in_reach(&snapshot)?;
        let changed = self.unwaived(watched(&contracts, differing(git, head.as_deref())?));
        let mut owed = contracts::owed(&contracts, &changed, &before, &snapshot);

        // An agent may have committed its work. A shell does not know its session, so a waiver covers all.
        let records = session::records(&self.store);
        let open = records
            .iter()
            .enumerate()
            .filter(|(place, record)| reason.is_some() || (*place == 0 && !record.refused.is_empty()));
        for baseline in open.filter_map(|(_, record)| record.baseline.as_ref()) {
            for debt in self.owed_since(&snapshot, baseline).unwrap_or_default() {
                match owed.iter_mut().find(|known| known.contract == debt.contract) {
                    Some(known) => {
                        known.paths.extend(debt.paths);
                        known.paths.sort();
                        known.paths.dedup();
                    }
                    None => owed.push(debt),
                }
            }
        }
        match reason.filter(|_| !owed.is_empty()) {
            Some(reason) => {
                self.roles.require(manifest, Right::Propose)?;
                self.waive(&owed)?;
                report.trailer = Some(format!("Memory: none - {}", normalize::one_line(&reason)));
                report.waived = owed;
            }
            None => report.owed = owed,
        }
        Ok(report)
    }

    fn owed_since(&self, snapshot: &Snapshot, baseline: &Baseline) -> Result<Vec<Owed>> {
        let git = Git::open(&self.store.root, PURPOSE)?;
        let contracts = self.contracts_in_reach(snapshot)?;
        let mut suspects: BTreeSet<String> = differing(git, baseline.head.as_deref())?.into_iter().collect();
        if !baseline.dirty.is_empty() {
            // A file that was put back as it is in `head` has changed too.
            let tracked = git.names(&["ls-files", "-z"])?.into_iter();
            suspects.extend(tracked.filter(|path| baseline.dirty.contains_key(&digest(&[path]))));
        }
        let mut changed = watched(&contracts, suspects);
        changed.retain(|path| {
            baseline.dirty.get(&digest(&[path])).is_none_or(|old| *old != self.content_hash(path))
        });
        // The record holds no text to rebuild the old store from, so its hashes decide what is met.
        let mut armed = contracts::owed(&contracts, &self.unwaived(changed), snapshot, snapshot);
        armed.retain(|owed| {
            entry_hashes(snapshot, owed.contract.write.iter().map(String::as_str))
                .all(|entry| baseline.entries.contains(&entry))
        });
        Ok(armed)
    }

    /// A caller that may only propose meets a contract through the inbox.
    fn contracts_in_reach(&self, snapshot: &Snapshot) -> Result<Vec<Contract>> {
        let mut contracts = snapshot.manifest().settings.contracts.clone();
        if !self.roles.allow(snapshot.manifest(), Right::Write)? {
            contracts.iter_mut().for_each(|contract| contract.write.push(names::INBOX.to_owned()));
        }
        Ok(contracts)
    }

    fn content_hash(&self, path: &str) -> String {
        match self.store.read_bytes(path) {
            Ok(Some(bytes)) => hash::of_parts([bytes], 16),
            Ok(None) => "absent".to_owned(),
            Err(_) => "unreadable".to_owned(),
        }
    }

    fn unwaived(&self, mut paths: Vec<String>) -> Vec<String> {
        let waived: Contents = state::read_all(&self.store, WAIVERS).pop().unwrap_or_default();
        paths.retain(|path| waived.get(&digest(&[path])).is_none_or(|old| *old != self.content_hash(path)));
        paths
    }

    fn waive(&self, owed: &[Owed]) -> Result<()> {
        let mut file = StateFile::open(&self.store, WAIVERS)?;
        let mut waived: Contents = file.value();
        let paths = owed.iter().flat_map(|owed| &owed.paths);
        waived.extend(paths.map(|path| (digest(&[path]), self.content_hash(path))));
        file.save(&waived)
    }
}

/// One debt, in a sentence.
pub(crate) fn describe(owed: &Owed) -> String {
    let mut paths: Vec<String> = owed.paths.iter().take(MOST_PATHS_SHOWN).cloned().collect();
    paths.extend(
        owed.paths.len().checked_sub(MOST_PATHS_SHOWN + 1).map(|more| format!("and {} more", more + 1)),
    );
    format!(
        "A new or changed entry in {}, for changes under {}: {}",
        owed.contract.write.join(" or "),
        owed.contract.when.join(", "),
        paths.join(", ")
    )
}

/// The files that are not as in the commit `head`, be they committed since, staged or untracked.
fn differing(git: Git<'_>, head: Option<&str>) -> Result<Vec<String>> {
    let mut paths = match head {
        Some(head) => git.names(&[
            "diff",
            "--name-only",
            "--no-renames",
            "--relative",
            "-z",
            "--end-of-options",
            head,
            "--",
        ])?,
        None => git.names(&["ls-files", "-z"])?,
    };
    paths.extend(git.names(&["ls-files", "--others", "--exclude-standard", "-z"])?);
    Ok(paths)
}

fn watched(contracts: &[Contract], paths: impl IntoIterator<Item = String>) -> Vec<String> {
    let globs: Vec<Glob> =
        contracts.iter().flat_map(|contract| &contract.when).map(|glob| Glob::new(glob)).collect();
    paths.into_iter().filter(|path| globs.iter().any(|glob| glob.matches(path))).collect()
}

/// A hash for each entry, or prose file, that `write` names. White space and pinned ids do not count.
fn entry_hashes<'a>(
    snapshot: &Snapshot,
    write: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = String> {
    let store = snapshot.file("");
    let globs: Vec<Glob> = write.map(|name| Glob::new(name.strip_prefix(&store).unwrap_or(name))).collect();
    let of_entry = |entry: EntryRef<'_>| {
        let fields = entry.fields.iter().filter(|field| field.name != FieldName::Id);
        let values: Vec<String> = fields.map(|field| field.values.join("\n")).collect();
        digest(&[&entry.document.name, &body::wording(entry), &values.join("\n")])
    };
    let named = snapshot.documents().filter(move |file| globs.iter().any(|glob| glob.matches(&file.name)));
    named.flat_map(move |file| match file.role.holds_entries() {
        true => file.entries().map(of_entry).collect(),
        false => vec![digest(&[&file.name, &normalize::one_line(&file.text)])],
    })
}
