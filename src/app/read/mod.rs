//! `read`: the context pack.

mod explanation;
mod json;

use std::time::Instant;

use serde::Serialize;

pub(crate) use explanation::Verdict;

use super::{App, Diagnostics, personal};
use crate::error::Result;
use crate::git::Git;
use crate::model::Snapshot;
use crate::pack::{self, Pack, Stage};

#[derive(Debug, Clone, Default)]
pub(crate) struct ReadRequest {
    /// Its paths are as the user typed them, and its date is not yet set.
    pub(crate) pack: pack::Request,
    /// Adds the paths that changed since this revision.
    pub(crate) changed: Option<String>,
    pub(crate) names_only: bool,
    pub(crate) explain: bool,
    /// Leaves out the user's own preferences.
    pub(crate) no_personal: bool,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct TimedStage {
    #[serde(flatten)]
    pub(crate) stage: Stage,
    pub(crate) micros: u128,
}

pub(crate) struct ReadReport<'a> {
    pub(crate) pack: Pack<'a>,
    pub(crate) stages: Vec<TimedStage>,
    pub(crate) names_only: bool,
    pub(crate) explain: bool,
    pub(crate) diagnostics: Diagnostics,
    snapshot: &'a Snapshot,
}

impl App {
    pub(crate) fn read<'a>(&self, snapshot: &'a Snapshot, request: &ReadRequest) -> Result<ReadReport<'a>> {
        let mut diagnostics = Diagnostics::default();
        let mut paths = Vec::new();
        for typed in &request.pack.paths {
            match self.project_path(typed) {
                Some(path) => paths.push(path),
                None => diagnostics
                    .warnings
                    .push(format!("the path {typed} lies outside the project, and is ignored")),
            }
        }
        if let Some(revision) = &request.changed {
            let changed = Git::open(&self.store.root, "--changed")?.changed_paths(revision)?;
            paths.extend(changed.into_iter().filter(|path| snapshot.name_of(path).is_none()));
        }

        let personal = if request.no_personal { None } else { personal::for_pack(&mut diagnostics.warnings) };

        let mut stages = Vec::new();
        let mut started = Instant::now();
        let mut observe = |stage| {
            stages.push(TimedStage {
                stage,
                micros: std::mem::replace(&mut started, Instant::now()).elapsed().as_micros(),
            })
        };
        let pack = pack::build_for_user(
            snapshot,
            personal.as_ref(),
            &pack::Request { paths, today: self.clock.today_in_utc(), ..request.pack.clone() },
            &mut observe,
        )?;

        diagnostics.warnings.extend(pack.warnings.iter().cloned());
        let missing = |name: &String| {
            format!(
                "{}: this required file is missing; restore it, or run `custodian init`",
                snapshot.file(name)
            )
        };
        diagnostics.errors.extend(pack.files.missing_required.iter().map(missing));
        Ok(ReadReport {
            pack,
            stages,
            names_only: request.names_only,
            explain: request.explain,
            diagnostics,
            snapshot,
        })
    }
}
