//! What a stated status means for an entry.

use crate::import::format::plain;
use crate::model::{Kind, names};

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
    pub(super) fn of(status: &str) -> Self {
        let is_retired = |clause: &str| {
            let words = plain(clause);
            let words = words.strip_prefix("now-").unwrap_or(&words);
            ["superseded", "superceded", "deprecated", "obsolete", "replaced-by"]
                .iter()
                .any(|word| words.starts_with(word))
        };
        let names_successor = |clause: &str| is_retired(clause) && plain(clause).contains("-by");
        let words = plain(status);
        let first = words.split('-').find(|word| word.starts_with(char::is_alphabetic));
        match first {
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
        if !matches!(self, Self::Rejected | Self::Open) {
            return reason;
        }
        let status = crate::import::heading_words(status.lines().next().unwrap_or_default());
        let status = crate::text::normalize::shortened(status.trim_end_matches('.'), 120);
        Some(format!("Its source has the status \"{status}\". {}", reason.unwrap_or_default()))
    }
}
