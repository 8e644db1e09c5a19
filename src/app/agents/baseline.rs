//! The work tree as a session found it, which write contracts are measured from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Moment;
use super::session::{Session, digest};
use crate::app::App;
use crate::check::contracts::{named_files, writings};
use crate::error::Result;
use crate::git::Git;
use crate::model::manifest::settings::Contract;
use crate::model::{Snapshot, names};
use crate::store::Store;
use crate::text::globs::Glob;

pub(super) const PURPOSE: &str = "a write contract";
/// Every event reads the record, so it must stay small.
const MOST_UNWATCHED: usize = 256;

/// Content hashes, by the hash of each file's path.
pub(super) type Contents = BTreeMap<String, String>;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Baseline {
    /// A hash of the contracts that it covers.
    contracts: String,
    /// `None` before the first commit.
    pub(super) head: Option<String>,
    /// The watched files that already differed from `head`.
    pub(super) dirty: Contents,
    /// Hashes of the other paths that did, in case a contract comes to watch them.
    unwatched: BTreeSet<String>,
    /// Hashes of the `write` names that `entries` covers.
    write: BTreeSet<String>,
    /// A hash of each entry in the files that contracts ask for.
    pub(super) entries: BTreeSet<String>,
}

impl Baseline {
    /// Takes in the entries of the files that no contract asked for until now.
    fn cover_entries(&mut self, contracts: &[Contract], snapshot: &Snapshot) {
        let files = contracts.iter().flat_map(|contract| &contract.write).map(String::as_str);
        let (old, new): (Vec<&str>, Vec<&str>) =
            files.chain([names::INBOX]).partition(|name| self.write.contains(&digest(&[name])));
        let covered: BTreeSet<String> = entry_hashes(snapshot, old.into_iter()).collect();
        self.write.extend(new.iter().map(|name| digest(&[name])));
        self.entries.extend(entry_hashes(snapshot, new.into_iter()).filter(|hash| !covered.contains(hash)));
    }
}

impl App {
    /// Takes the session's baseline, or extends it to changed contracts. Without git there is none.
    pub(super) fn watch_contracts(&self, snapshot: &Snapshot, session: &mut Session, moment: &Moment) {
        let contracts = &snapshot.manifest().settings.contracts;
        if contracts.is_empty() || !session.is_kept() {
            return;
        }
        let fingerprint = digest(&[&serde_json::to_string(contracts).unwrap_or_default()]);
        if let Some(old) = &mut session.record.baseline {
            if old.contracts != fingerprint && self.extend_baseline(old, snapshot).is_ok() {
                old.contracts = fingerprint;
            }
            return;
        }
        let baseline = Git::open(&self.store.root, PURPOSE).and_then(|git| {
            match matches!(moment, Moment::Stop { .. }) && self.began_in_another_tree(git, session) {
                true => clean_baseline(git, snapshot),
                false => self.present_baseline(git, snapshot),
            }
        });
        session.record.baseline = baseline.ok().map(|new| Baseline { contracts: fingerprint, ..new });
    }

    fn present_baseline(&self, git: Git<'_>, snapshot: &Snapshot) -> Result<Baseline> {
        let contracts = &snapshot.manifest().settings.contracts;
        let head = git.commit("HEAD").ok();
        let paths = git.differing(head.as_deref())?;
        let dirty = watched(contracts, paths.iter().cloned());
        let dirty: Contents = dirty.iter().map(|path| (digest(&[path]), self.content_hash(path))).collect();
        let others = paths.iter().map(|path| digest(&[path])).filter(|path| !dirty.contains_key(path));
        let unwatched = others.take(MOST_UNWATCHED).collect();
        let mut baseline = Baseline { head, dirty, unwatched, ..Baseline::default() };
        baseline.cover_entries(contracts, snapshot);
        Ok(baseline)
    }

    /// Only adds, so that neither a debt nor its payment is lost.
    fn extend_baseline(&self, baseline: &mut Baseline, snapshot: &Snapshot) -> Result<()> {
        let contracts = &snapshot.manifest().settings.contracts;
        let git = Git::open(&self.store.root, PURPOSE)?;
        for path in watched(contracts, git.differing(baseline.head.as_deref())?) {
            if let Some(key) = baseline.unwatched.take(&digest(&[&path])) {
                baseline.dirty.insert(key, self.content_hash(&path));
            }
        }
        baseline.cover_entries(contracts, snapshot);
        Ok(())
    }

    fn began_in_another_tree(&self, git: Git<'_>, session: &Session) -> bool {
        let (Ok(list), Ok(prefix)) = (git.line(&["worktree", "list", "--porcelain"]), git.prefix()) else {
            return false;
        };
        list.lines()
            .filter_map(|line| {
                dunce::canonicalize(Path::new(line.strip_prefix("worktree ")?).join(&prefix)).ok()
            })
            .filter(|root| *root != self.store.root)
            .any(|root| session.is_known_to(&Store { root, folder: self.store.folder.clone() }))
    }
}

/// As if the session had found the tree with nothing uncommitted.
fn clean_baseline(git: Git<'_>, snapshot: &Snapshot) -> Result<Baseline> {
    let head = git.commit("HEAD")?;
    let committed = git.snapshot(&head, &snapshot.folder)?;
    let mut baseline = Baseline { head: Some(head), ..Baseline::default() };
    baseline.cover_entries(&snapshot.manifest().settings.contracts, &committed);
    Ok(baseline)
}

pub(super) fn watched(contracts: &[Contract], paths: impl IntoIterator<Item = String>) -> Vec<String> {
    let globs: Vec<Glob> =
        contracts.iter().flat_map(|contract| &contract.when).map(|glob| Glob::new(glob)).collect();
    paths.into_iter().filter(|path| globs.iter().any(|glob| glob.matches(path))).collect()
}

/// A hash for each entry, or prose file, that `write` names.
pub(super) fn entry_hashes<'a>(
    snapshot: &Snapshot,
    write: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = String> {
    named_files(snapshot, write)
        .flat_map(|file| writings(file).into_iter().map(|writing| digest(&[&file.name, &writing])))
}
