//! What a stated status means for an entry.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::import::format::plain;
use crate::model::{Kind, names};
use crate::text::normalize;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Accepted,
    Rejected,
    Superseded,
    /// Proposed, or any status that is not known.
    Open,
    Unstated,
}

impl Standing {
    const ALL: [Self; 5] = [Self::Accepted, Self::Rejected, Self::Superseded, Self::Open, Self::Unstated];

    /// Only the first word counts, so `Partly superseded` is left to a person. The exception is
    /// `Accepted` with a later `Superseded by`, which is how records are often retired.
    /// What is struck out does not count.
    pub(super) fn of(written: &str) -> Self {
        let status = unstruck(written);
        let is_retired = |clause: &str| {
            let words = plain(clause);
            let words = words.strip_prefix("now-").unwrap_or(&words);
            ["superseded", "superceded", "deprecated", "obsolete", "replaced-by"]
                .iter()
                .any(|word| words.starts_with(word))
        };
        let names_successor = |clause: &str| is_retired(clause) && plain(clause).contains("-by");
        let words = plain(&status);
        let first = words.split('-').find(|word| word.starts_with(char::is_alphabetic));
        match first {
            None if status != written => Self::Open,
            None => Self::Unstated,
            Some(first)
                if is_retired(first) || status.split(['\n', ',', ';', '(', '.']).any(names_successor) =>
            {
                Self::Superseded
            }
            Some("accepted" | "approved" | "adopted" | "implemented" | "decided" | "active") => {
                Self::Accepted
            }
            Some("rejected" | "declined") => Self::Rejected,
            Some(_) => Self::Open,
        }
    }

    pub(super) fn as_str(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Rejected => "rejected",
            Self::Superseded => "superseded",
            Self::Open | Self::Unstated => "open",
        }
    }

    pub(super) fn parse(written: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|standing| standing.as_str() == written)
    }

    pub(super) fn place(self) -> (Kind, &'static str) {
        match self {
            Self::Accepted | Self::Superseded => (Kind::Decision, names::DECISIONS),
            Self::Rejected => (Kind::Tombstone, names::REJECTIONS),
            Self::Open | Self::Unstated => (Kind::Candidate, names::INBOX),
        }
    }

    /// A rejected record still says "We will…", so its entry must say what became of that.
    pub(super) fn reason(self, status: &str, reason: Option<String>) -> Option<String> {
        if self != Self::Rejected {
            return reason;
        }
        Some(format!("{} {}", remark(status), reason.unwrap_or_default()))
    }

    /// Why a candidate waits. It is no part of the reason, since promoting the candidate ends it.
    pub(super) fn requirement(self, status: &str) -> Option<String> {
        (self == Self::Open).then(|| remark(status))
    }
}

/// How every remark on a status starts.
pub(super) const REMARK: &str = "Its source has ";

fn remark(status: &str) -> String {
    let status = unstruck(status);
    let words = crate::import::heading_words(status.trim_start().lines().next().unwrap_or_default());
    if words.is_empty() {
        return format!("{REMARK}its status struck out.");
    }
    format!("{REMARK}the status \"{}\".", normalize::shortened(words.trim_end_matches('.'), 120))
}

/// `status` less what is struck out, in any of the forms that GitHub renders so.
pub(super) fn unstruck(status: &str) -> Cow<'_, str> {
    static STRUCK: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r"(?i)~~[^~]+~~|~[^~\s][^~\n]*~|<(?:del|s|strike)>[^<]*</(?:del|s|strike)>").ok()
    });
    STRUCK.as_ref().map_or(status.into(), |struck| struck.replace_all(status, " "))
}
