//! `read`: the context pack.

use std::time::Instant;

use serde::{Serialize, Serializer};

use super::{App, Diagnostics, personal};
use crate::error::Result;
use crate::git::Git;
use crate::model::{EntryRef, FileRole, Kind, Snapshot};
use crate::pack::{self, Pack, Placed, Preference, Stage};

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

/// Why one file or entry is in the pack or out of it.
#[derive(Debug, Serialize)]
pub(crate) struct Verdict {
    /// An entry's id, or a file's name.
    pub(crate) id: String,
    pub(crate) title: String,
    pub(crate) loaded: bool,
    pub(crate) score: Option<f32>,
    pub(crate) why: String,
}

#[derive(Debug, Serialize)]
pub(crate) struct Explanation {
    pub(crate) files: Vec<Verdict>,
    pub(crate) entries: Vec<Verdict>,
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
            paths.extend(changed.into_iter().filter(|path| !path.starts_with(&snapshot.file(""))));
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

impl ReadReport<'_> {
    pub(crate) fn explanation(&self) -> Explanation {
        let pack = &self.pack;
        let file = |name: &str, loaded, why: String| Verdict {
            id: name.to_owned(),
            title: String::new(),
            loaded,
            score: None,
            why,
        };
        let mut files: Vec<Verdict> = Vec::new();
        files.extend(
            pack.files
                .present
                .iter()
                .map(|own| file(&own.document.name, true, format!("{}; budget {}", own.via, own.budget))),
        );
        files.extend(
            pack.files
                .missing_required
                .iter()
                .map(|name| file(name, false, "required, but missing".to_owned())),
        );
        files.extend(
            pack.files
                .skipped_optional
                .iter()
                .map(|name| file(name, false, "optional, and absent".to_owned())),
        );
        let unrouted = self.snapshot.documents().filter(|document| {
            !matches!(document.role, FileRole::Manifest | FileRole::Data) && !pack.files.holds(document)
        });
        files.extend(unrouted.map(|document| {
            let why = match self.snapshot.manifest().module(&document.name) {
                Some(module) if !module.paths.is_empty() => {
                    format!("no path given matches {}", module.paths.join(", "))
                }
                Some(_) => "a module that was not asked for".to_owned(),
                None => "not routed for this task".to_owned(),
            };
            file(&document.name, false, why)
        }));

        let entry = |entry: EntryRef<'_>, loaded, score, why: &str| Verdict {
            id: entry.id().to_owned(),
            title: entry.title(),
            loaded,
            score,
            why: why.to_owned(),
        };
        let mut entries: Vec<Verdict> =
            pack.fitted.loaded.iter().map(|own| entry(own.entry, true, Some(own.score), own.why)).collect();
        entries.sort_by(|a, b| b.score.unwrap_or_default().total_cmp(&a.score.unwrap_or_default()));
        entries
            .extend(pack.fitted.omitted.iter().map(|own| entry(own.entry, false, Some(own.score), own.why)));
        entries.extend(pack.withheld.iter().map(|own| entry(own.entry, false, None, own.status.as_str())));
        entries.extend(pack.personal.iter().map(|own| {
            Verdict {
                id: own.id.clone(),
                title: own.title.clone(),
                loaded: own.loaded,
                score: Some(own.score),
                why: if own.loaded { "a personal preference" } else { "a personal preference with no room" }
                    .to_owned(),
            }
        }));
        Explanation { files, entries }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    task: &'a str,
    budget: usize,
    tokens: usize,
    digest: String,
    loaded: Vec<&'a str>,
    missing_required: &'a [String],
    skipped_optional: &'a [String],
    brief: Option<&'a str>,
    entries: Vec<JsonEntry<'a>>,
    omitted: Vec<JsonEntry<'a>>,
    contents: String,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    personal: &'a [Preference],
    #[serde(skip_serializing_if = "Option::is_none")]
    explain: Option<Explanation>,
    #[serde(flatten)]
    diagnostics: &'a Diagnostics,
}

#[derive(Serialize)]
struct JsonEntry<'a> {
    id: &'a str,
    kind: Kind,
    file: &'a str,
    line: usize,
    title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a str>,
    /// The headings and lead-ins of its groups, outermost first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    context: Vec<String>,
    why: &'a str,
    score: f32,
}

impl<'a> JsonEntry<'a> {
    fn new(placed: &'a Placed<'a>, with_text: bool) -> Self {
        let entry = placed.entry;
        let groups = entry
            .groups()
            .filter(|_| with_text)
            .map(|(_, group)| crate::model::body::group_text(&entry.document.text, group));
        let mut context: Vec<String> = groups.collect();
        context.reverse();
        Self {
            id: entry.id(),
            kind: entry.kind,
            file: &entry.document.file,
            line: entry.line,
            title: entry.title(),
            text: with_text.then_some(placed.text.as_str()),
            context,
            why: placed.why,
            score: (placed.score * 100.0).round() / 100.0,
        }
    }
}

/// Serialised on demand, since the text form needs no id for most omitted entries.
impl Serialize for ReadReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let (pack, fitted) = (&self.pack, &self.pack.fitted);
        let json = Json {
            task: &pack.task,
            budget: fitted.budget,
            tokens: pack.tokens,
            digest: pack.digest(),
            loaded: pack.files.present.iter().map(|file| file.document.name.as_str()).collect(),
            missing_required: &pack.files.missing_required,
            skipped_optional: &pack.files.skipped_optional,
            brief: fitted.brief.as_deref().filter(|_| !self.names_only),
            entries: fitted.loaded.iter().map(|placed| JsonEntry::new(placed, !self.names_only)).collect(),
            omitted: fitted.omitted.iter().map(|placed| JsonEntry::new(placed, false)).collect(),
            contents: fitted.contents.join("\n\n"),
            personal: if self.names_only { &[] } else { &pack.personal },
            explain: self.explain.then(|| self.explanation()),
            diagnostics: &self.diagnostics,
        };
        json.serialize(serializer)
    }
}
