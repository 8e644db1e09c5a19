//! What sort of memory an entry is.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Decision,
    Constraint,
    Preference,
    Tombstone,
    Rule,
    Note,
    Candidate,
}

impl Kind {
    pub(crate) const ALL: [Self; 7] = [
        Self::Decision,
        Self::Constraint,
        Self::Preference,
        Self::Tombstone,
        Self::Rule,
        Self::Note,
        Self::Candidate,
    ];

    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Decision => "decision",
            Self::Constraint => "constraint",
            Self::Preference => "preference",
            Self::Tombstone => "tombstone",
            Self::Rule => "rule",
            Self::Note => "note",
            Self::Candidate => "candidate",
        }
    }

    /// Takes the names that flags, `Kind` fields and Protocol 0.6 ids use.
    pub(crate) fn parse(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "dec" => Some(Self::Decision),
            "con" => Some(Self::Constraint),
            "pref" => Some(Self::Preference),
            "do-not-use" | "rejected" | "rejection" | "dnu" | "tomb" => Some(Self::Tombstone),
            "inbox" => Some(Self::Candidate),
            name => Self::ALL.into_iter().find(|kind| kind.as_str() == name),
        }
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(self.as_str())
    }
}
