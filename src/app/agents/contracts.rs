//! Write contracts in a work tree: what a session's changes owe, the stop, and `done`.

use std::collections::BTreeSet;

use serde::Serialize;

use super::Reply;
use super::baseline::{Baseline, Contents, PURPOSE, entry_hashes, watched};
use super::message::Message;
use super::session::{self, Session, digest};
use super::state::{self, StateFile};
use crate::app::{App, Diagnostics};
use crate::check::contracts::{self, Owed};
use crate::edit::input;
use crate::error::Result;
use crate::git::Git;
use crate::model::manifest::settings::{Contract, Right};
use crate::model::{Snapshot, names};
use crate::store::Scope;
use crate::text::{hash, normalize};

pub(super) const REFUSAL: &str = "Before you stop: this work owes a write to project memory.";
const WAYS_OUT: &str = "Record what should outlast this session with `custodian add TEXT --type TYPE --reason WHY` \
    (for a file in areas/, add `--area NAME`). If nothing should, run `custodian done --nothing-durable \"REASON\"`. \
    Never invent an entry to meet a contract.";
const WAIVERS: &str = "waivers";
const MOST_PATHS_SHOWN: usize = 10;

#[derive(Debug, Serialize)]
pub(crate) struct DoneReport {
    pub(crate) contracts: usize,
    pub(crate) owed: Vec<Owed>,
    pub(crate) waived: Vec<Owed>,
    /// Met only by an inbox candidate, which `check --base` does not accept.
    pub(crate) proposed: Vec<Owed>,
    /// The commit trailer that carries the waiver to `check --base`.
    pub(crate) trailer: Option<String>,
    #[serde(flatten)]
    pub(crate) diagnostics: Diagnostics,
}

impl App {
    pub(super) fn before_stop(
        &self,
        snapshot: &Snapshot,
        session: &mut Session,
        was_refused: bool,
    ) -> Result<Reply> {
        let Some(baseline) = &session.record.baseline else { return Ok(Reply::Nothing) };
        let contracts = self.contracts_in_reach(snapshot)?;
        if contracts.is_empty() || !self.roles.allow(snapshot.manifest(), Right::Propose)? {
            return Ok(Reply::Nothing);
        }
        let owed = self.owed_since(snapshot, &contracts, baseline)?;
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

    /// What is owed for the changes since `HEAD`, in the latest session, and in each whose stop was refused.
    /// With a reason, all that is owed is waived for as long as the files stay as they are.
    pub(crate) fn done(&self, nothing_durable: Option<&str>) -> Result<DoneReport> {
        let reason = nothing_durable.map(|reason| input::filled("reason", reason)).transpose()?;
        let snapshot = self.snapshot(Scope::Routable)?;
        let manifest = snapshot.sound_manifest()?;
        let mut report = DoneReport {
            contracts: manifest.settings.contracts.len(),
            owed: Vec::new(),
            waived: Vec::new(),
            proposed: Vec::new(),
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
        let changed = self.unwaived(watched(&manifest.settings.contracts, git.differing(head.as_deref())?));

        // An agent may have committed its work. A shell does not know its session, so a waiver covers all.
        let records = session::records(&self.store);
        let baselines: Vec<&Baseline> = records
            .iter()
            .filter_map(|record| Some((record.baseline.as_ref()?, !record.refused.is_empty())))
            .enumerate()
            .filter(|(place, (_, was_refused))| reason.is_some() || *place == 0 || *was_refused)
            .map(|(_, (baseline, _))| baseline)
            .collect();
        let owed_under = |contracts: &[Contract]| {
            let mut owed = contracts::owed(contracts, &changed, &before, &snapshot);
            for baseline in &baselines {
                merge(&mut owed, self.owed_since(&snapshot, contracts, baseline).unwrap_or_default());
            }
            owed
        };
        let in_reach = self.contracts_in_reach(&snapshot)?;
        let owed = owed_under(&in_reach);
        if in_reach != manifest.settings.contracts {
            report.proposed = owed_under(&manifest.settings.contracts);
            report
                .proposed
                .retain(|debt| owed.iter().all(|open| open.contract != with_inbox(&debt.contract)));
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

    fn owed_since(
        &self,
        snapshot: &Snapshot,
        contracts: &[Contract],
        baseline: &Baseline,
    ) -> Result<Vec<Owed>> {
        let git = Git::open(&self.store.root, PURPOSE)?;
        let mut suspects: BTreeSet<String> = git.differing(baseline.head.as_deref())?.into_iter().collect();
        if !baseline.dirty.is_empty() {
            // A file that was put back as it is in `head` has changed too.
            let tracked = git.names(&["ls-files", "-z"])?.into_iter();
            suspects.extend(tracked.filter(|path| baseline.dirty.contains_key(&digest(&[path]))));
        }
        let mut changed = watched(contracts, suspects);
        changed.retain(|path| {
            baseline.dirty.get(&digest(&[path])).is_none_or(|old| *old != self.content_hash(path))
        });
        // The record holds no text to rebuild the old store from, so its hashes decide what is met.
        let mut armed = contracts::owed(contracts, &self.unwaived(changed), snapshot, snapshot);
        armed.retain(|owed| {
            entry_hashes(snapshot, owed.contract.write.iter().map(String::as_str))
                .all(|entry| baseline.entries.contains(&entry))
        });
        Ok(armed)
    }

    /// A caller that may only propose meets a contract through the inbox.
    fn contracts_in_reach(&self, snapshot: &Snapshot) -> Result<Vec<Contract>> {
        let contracts = &snapshot.manifest().settings.contracts;
        Ok(match self.roles.allow(snapshot.manifest(), Right::Write)? {
            true => contracts.clone(),
            false => contracts.iter().map(with_inbox).collect(),
        })
    }

    pub(super) fn content_hash(&self, path: &str) -> String {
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

fn with_inbox(contract: &Contract) -> Contract {
    let mut contract = contract.clone();
    contract.write.push(names::INBOX.to_owned());
    contract
}

fn merge(owed: &mut Vec<Owed>, more: Vec<Owed>) {
    for debt in more {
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
