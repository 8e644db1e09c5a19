//! `check`: the store and the code against the rules.

use serde::Serialize;

use super::project::Disk;
use crate::app::change::{ChangeReport, Consent, Gate};
use crate::app::{App, Diagnostics};
use crate::check::contracts::Waiver;
use crate::check::{self, Base, Finding, Subject};
use crate::diff;
use crate::edit::changelog;
use crate::error::Result;
use crate::git::Git;
use crate::model::Snapshot;
use crate::model::manifest::settings::{Right, Severity};
use crate::store::Scope;
use crate::text::counted;

#[derive(Debug, Clone, Default)]
pub(crate) struct CheckRequest {
    /// Warnings fail too.
    pub(crate) strict: bool,
    /// Also judges what changed since the merge base with this revision.
    pub(crate) base: Option<String>,
    /// The report will be published, so it must not repeat text that the branch removed.
    pub(crate) hides_removed: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct CheckReport {
    pub(crate) passed: bool,
    pub(crate) counts: Counts,
    /// The merge base.
    pub(crate) base: Option<String>,
    pub(crate) findings: Vec<Finding>,
    pub(crate) waivers: Vec<Waiver>,
    #[serde(flatten)]
    pub(crate) diagnostics: Diagnostics,
}

#[derive(Debug, Serialize)]
pub(crate) struct Counts {
    pub(crate) errors: usize,
    pub(crate) warnings: usize,
    pub(crate) fixable: usize,
}

impl App {
    /// `snapshot` must hold everything, the archive too.
    pub(crate) fn check(&self, snapshot: &Snapshot, request: &CheckRequest) -> Result<CheckReport> {
        let (branch, disk, revived) = match &request.base {
            None => (None, Disk::new(&self.store), Vec::new()),
            Some(base) => {
                let git = Git::open(&self.store.root, "--base")?;
                let branch = self.branch(git, base)?;
                let disk = Disk::with_base(&self.store, git, &branch.commit)?;
                let revived = self.revived(git, &branch.commit, snapshot)?;
                (Some(branch), disk, revived)
            }
        };
        let base = branch.as_ref().map(|branch| Base {
            snapshot: &branch.before,
            changes: diff::changes(&branch.before, snapshot),
            revived,
            changed_code: &branch.changed_code,
            waivers: &branch.waivers,
            hides_removed: request.hides_removed,
        });
        let findings = check::run(&Subject::new(snapshot, &disk, base, self.clock.today_in_utc()));
        let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
        let fixable = findings.iter().filter(|finding| finding.fixable).count();
        let (base, waivers) = branch.map(|branch| (branch.commit, branch.waivers)).unzip();
        Ok(CheckReport {
            passed: if request.strict { findings.is_empty() } else { errors == 0 },
            counts: Counts { errors, warnings: findings.len() - errors, fixable },
            base,
            findings,
            waivers: waivers.unwrap_or_default(),
            diagnostics: Diagnostics::default(),
        })
    }

    /// Plans the mechanical repairs. It fails if the check would still fail after them.
    pub(crate) fn fix(&self, request: &CheckRequest, consent: &Consent) -> Result<ChangeReport> {
        let findings = self.check(&self.snapshot(Scope::Everything)?, request)?.findings;
        let mut report = self.change(Right::Write, Gate::Sound, consent, |draft| {
            let (snapshot, disk) = (draft.snapshot(), Disk::new(&self.store));
            let subject = Subject::new(&snapshot, &disk, None, draft.today);
            changelog::logged(draft, "fix", |draft| check::fix(&subject, draft))
        })?;
        let left: Vec<&Finding> = findings.iter().filter(|finding| !finding.fixable).collect();
        let fails = left.iter().any(|finding| request.strict || finding.severity == Severity::Error);
        let remarks = if fails { &mut report.diagnostics.errors } else { &mut report.diagnostics.warnings };
        let remark =
            || format!("no fix exists for {}; run `custodian check`", counted(left.len(), "finding"));
        remarks.extend((!left.is_empty()).then(remark));
        Ok(report)
    }

    /// What hosting sites put before a path from the project root: they count from the repository's top.
    pub(crate) fn repository_prefix(&self) -> String {
        Git::open(&self.store.root, "").and_then(Git::prefix).unwrap_or_default()
    }
}
