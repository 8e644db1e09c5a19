//! Sources that become entries: folders of decision records, and decision logs.

mod log;
mod opening;
mod pairing;
mod record;
mod standing;
mod succession;
mod sync;

pub(super) use record::is_laid_out_as_record;

use super::format::Format;
use super::relink::Relinked;
use super::{Context, Job};
use crate::error::Result;
use crate::plan::Draft;
use crate::text::dates::{self, Date};
use crate::text::{hash, normalize, secrets, slice};
use standing::Standing;

/// One decision, as its source states it.
#[derive(Debug, Clone)]
struct Decision {
    /// Which of the import's sources it is from.
    job: usize,
    line: usize,
    /// Tells it from the others in its source.
    key: String,
    /// What its neighbours call it, as in "superseded by ADR-7".
    number: Option<u64>,
    title: String,
    date: Option<Date>,
    statement: String,
    reason: Option<String>,
    standing: Standing,
    /// Why it is only a candidate.
    requirement: Option<String>,
    /// The words and links after "superseded".
    successor: String,
}

impl Decision {
    /// Made safe to store, in the form in which it will read back.
    fn storable(self) -> Self {
        let clean = |text: &str| secrets::masked(normalize::canonical(text).trim());
        let mut title = normalize::one_line(&clean(&self.title));
        // In an entry's heading, these would be read as its date, its kind or its status.
        while let Some((_, length)) = dates::leading(&title).filter(|(_, length)| *length < title.len()) {
            title = slice(&title, &(length..title.len()))
                .trim_start_matches([' ', '-', '–', '—', ':'])
                .to_owned();
        }
        let remark =
            title.to_ascii_lowercase().rfind("(superseded").filter(|at| *at > 0 && title.ends_with(')'));
        title.truncate(remark.unwrap_or(title.len()));
        let title = title.trim_end().to_owned();
        let statement =
            Some(clean(&self.statement)).filter(|text| !text.is_empty()).unwrap_or_else(|| title.clone());
        let reason = self.reason.as_deref().map(clean).filter(|reason| !reason.is_empty());
        let requirement = self.requirement.as_deref().map(clean);
        Self { title, statement, reason, requirement, ..self }
    }

    fn hash(&self) -> String {
        text_hash(&self.title, &self.statement, self.reason.as_deref())
    }
}

fn text_hash(title: &str, statement: &str, reason: Option<&str>) -> String {
    hash::of_parts([title, statement, reason.unwrap_or_default()].map(normalize::one_line), 12)
}

pub(super) fn import(draft: &mut Draft, jobs: &mut [&mut Job<'_>], context: Context<'_>) -> Result<()> {
    let snapshot = draft.snapshot();
    let limit = snapshot.manifest().budgets.one_decision();
    let mut decisions = Vec::new();
    for (index, job) in jobs.iter_mut().enumerate() {
        let relinked = Relinked::new(job.source, &snapshot.folder, context.project);
        let found = match job.source.format {
            Format::Log => log::read(job.source, &relinked),
            _ => record::read(job.source, &relinked, limit).into_iter().collect(),
        };
        if found.is_empty() {
            job.tally.skipped += 1;
            draft.note(format!("{} holds no decision, and is skipped.", job.source.path));
        }
        decisions.extend(found.into_iter().map(|decision| Decision { job: index, ..decision }.storable()));
    }
    if decisions.is_empty() { Ok(()) } else { sync::write(draft, jobs, &decisions, context) }
}

/// The number that `text` starts with, perhaps after a short tag as in `ADR-007` or `D12`, and the rest.
fn leading_number(text: &str) -> Option<(u64, &str)> {
    let text = text.trim_start_matches(['[', '*']);
    let after_tag = text.trim_start_matches(|character: char| character.is_ascii_alphabetic());
    let tag = text.strip_suffix(after_tag)?.to_ascii_lowercase();
    let digits = after_tag.trim_start_matches(['-', '_', ' ', '#']);
    let rest = digits.trim_start_matches(|character: char| character.is_ascii_digit());
    let number = digits.strip_suffix(rest)?.parse().ok()?;
    (["", "adr", "ad", "d", "dr", "dec", "decision"].contains(&tag.as_str())
        && dates::leading(digits).is_none())
    .then_some((number, rest))
}
