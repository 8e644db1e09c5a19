//! Stage 5: shares the budget among the brief, the entries, and the names of what is left out.

use super::basket::Basket;
use super::contents::Contents;
use super::cost::Cost;
use super::personal::Preferences;
use super::rank::{Candidate, Reach};
use super::{Loaded, Request, render};
use crate::error::{Error, Result};
use crate::model::{EntryRef, FileRole, Snapshot, body, names};

/// What the default budget adds to the routed files' own, for the frame.
const FRAME_TOKENS: usize = 300;
/// The list of chapters may take this fraction of an explicit budget's room, up to `HANDBOOK_TOKENS`.
const HANDBOOK_DIVISOR: usize = 2;
const HANDBOOK_TOKENS: usize = 600;
/// When entries compete, the rest of the table of contents may keep this fraction of the room from them.
const CONTENTS_DIVISOR: usize = 4;
/// And the names of omitted entries this fraction, up to `NAMES_TOKENS`.
const NAMES_DIVISOR: usize = 12;
const NAMES_TOKENS: usize = 150;
/// Personal preferences may keep this fraction of a caller's cap from the project's entries.
const PERSONAL_DIVISOR: usize = 5;

#[derive(Debug)]
pub(crate) struct Placed<'a> {
    pub(crate) entry: EntryRef<'a>,
    /// As printed; empty if it is omitted.
    pub(crate) text: String,
    pub(crate) score: f32,
    pub(crate) why: &'static str,
}

pub(crate) struct Fitted<'a> {
    pub(crate) budget: usize,
    pub(crate) brief: Option<String>,
    /// In the order of files and lines.
    pub(crate) loaded: Vec<Placed<'a>>,
    /// Most relevant first.
    pub(crate) omitted: Vec<Placed<'a>>,
    /// One line for each of the first omitted entries.
    pub(super) names: Vec<String>,
    pub(crate) contents: Vec<String>,
}

pub(super) fn fit<'a>(
    snapshot: &Snapshot,
    files: &Loaded<'a>,
    candidates: &[Candidate<'a>],
    contents: &Contents,
    preferences: Option<&Preferences>,
    request: &Request,
    warnings: &mut Vec<String>,
) -> Result<Fitted<'a>> {
    let brief = files
        .present
        .iter()
        .find(|file| file.document.role == FileRole::Brief)
        .and_then(|file| file.document.whole());
    let brief_text = brief
        .filter(|brief| !body::is_scaffold(brief.document))
        .map(|brief| body::pack_text(brief, request.today));
    let brief_cost = brief
        .zip(brief_text.as_ref())
        .map(|(brief, text)| Cost::of(&render::file_heading(brief.document)) + Cost::of(text));
    let frame = Cost::of(&render::opening(request.task_name(), files)) + brief_cost.unwrap_or_default();
    let notice = if candidates.is_empty() {
        Cost::default()
    } else {
        Cost::of(&render::omission_notice(candidates.len().max(2)))
    };
    let budget = settle_budget(files, frame + notice, request, warnings)
        .map_err(|error| error.in_file(snapshot.file(names::BRIEF)))?;
    let mut for_handbook = ((request.cap() - frame - notice) / HANDBOOK_DIVISOR)
        .min(Cost { tokens: HANDBOOK_TOKENS, bytes: usize::MAX });
    let handbook = contents.handbook.within(&mut for_handbook);
    let frame = handbook.iter().fold(frame, |frame, block| frame + Cost::of(block));
    // Only a default budget can be too small here, and it grows.
    let budget = Cost { tokens: budget.tokens.max((frame + notice).tokens), ..budget };
    let share = (request.cap() - frame - notice) / PERSONAL_DIVISOR;
    let personal = preferences.map(|preferences| preferences.cost_within(share)).unwrap_or_default();
    let room = budget.min(request.cap() - personal) - frame;

    let mut basket = Basket::new(files, candidates, request.today);
    let in_reach = candidates.iter().filter(|candidate| candidate.reach != Reach::OtherPaths).count();
    let mut kept = if in_reach < candidates.len() { notice } else { Cost::default() };
    let mut for_names = Cost::default();
    basket.empty(room - kept);
    let all_could_fit = basket.wanted(|_| true).all(|index| basket.take(index, &mut { usize::MAX }, ""));
    basket.empty(room - kept);
    if all_could_fit {
        request.strategy.select(&mut basket);
    }
    if basket.chosen.len() < in_reach {
        let (open, mut for_contents) = (room - notice, (room - notice) / CONTENTS_DIVISOR);
        contents.others.within(&mut for_contents);
        for_names = (open / NAMES_DIVISOR).min(Cost { tokens: NAMES_TOKENS, bytes: NAMES_TOKENS * 5 });
        kept = notice + for_names + (open / CONTENTS_DIVISOR - for_contents);
        basket.empty(room - kept);
        request.strategy.select(&mut basket);
    }

    let has_omissions = basket.chosen.len() < candidates.len();
    let mut left = basket.room + kept - for_names - if has_omissions { notice } else { Cost::default() };
    let contents = [handbook, contents.others.within(&mut left)].concat();
    let (loaded, omitted) = place(basket, request);
    let mut left = left + for_names;
    let names = omitted
        .iter()
        .map(|placed| render::name_line(placed.entry))
        .take_while(|line| left.spend(Cost::of(line)))
        .collect();
    Ok(Fitted { budget: budget.tokens, brief: brief_text, loaded, omitted, names, contents })
}

/// The request's budget, or the default one. `frame` is what every pack must hold.
fn settle_budget(
    files: &Loaded<'_>,
    frame: Cost,
    request: &Request,
    warnings: &mut Vec<String>,
) -> Result<Cost> {
    let pooled = files.present.iter().fold(FRAME_TOKENS, |sum, file| sum.saturating_add(file.budget));
    let budget = Cost {
        tokens: request.budget.unwrap_or(pooled.max(frame.tokens)),
        bytes: request.max_bytes.unwrap_or(usize::MAX),
    };
    if request.budget.is_none() && frame.tokens > pooled {
        warnings.push(format!("the header and brief take {} tokens, so the budget grew from {pooled} and no entry fits; shorten the brief", frame.tokens));
    }
    if frame.tokens > budget.tokens {
        let message = format!(
            "a budget of {} tokens is too small: the header and brief take {}",
            budget.tokens, frame.tokens
        );
        return Err(Error::invalid(message)
            .hint(format!("pass --budget {} or more, or shorten the brief", frame.tokens)));
    }
    if frame.bytes > budget.bytes {
        return Err(Error::invalid(format!("the header and brief take more than {} bytes", budget.bytes))
            .hint("shorten the brief"));
    }
    Ok(budget)
}

fn place<'a>(mut basket: Basket<'a, '_>, request: &Request) -> (Vec<Placed<'a>>, Vec<Placed<'a>>) {
    let mut loaded = Vec::new();
    let mut omitted = Vec::with_capacity(basket.candidates.len() - basket.chosen.len());
    for (index, candidate) in basket.candidates.iter().enumerate() {
        let placed = |text, why| Placed { entry: candidate.entry, text, score: candidate.score, why };
        match basket.remove(index) {
            Some((text, why)) => loaded.push((candidate.file, placed(text, why))),
            None if candidate.reach == Reach::OtherPaths => {
                omitted.push(placed(String::new(), "its Paths do not match"))
            }
            None => omitted.push(placed(String::new(), request.strategy.excuse())),
        }
    }
    loaded.sort_by_key(|(file, placed)| (*file, placed.entry.span.start));
    (loaded.into_iter().map(|(_, placed)| placed).collect(), omitted)
}
