//! The flags that say whether a plan is written.

use clap::Args;

use crate::app::change::Consent;

// For commands that preview unless told otherwise.
#[derive(Debug, Clone, Args)]
pub(super) struct Previewed {
    /// Write the plan
    #[arg(long)]
    apply: bool,
    /// With --apply: refuse unless the plan still has this id
    #[arg(long, value_name = "ID", requires = "apply")]
    plan: Option<String>,
    /// Only preview, which is the default
    #[arg(long, conflicts_with = "apply", hide = true)]
    dry_run: bool,
}

impl Previewed {
    pub(super) fn consent(self) -> Consent {
        match (self.dry_run, self.apply) {
            (true, _) => Consent::DryRun,
            (_, true) => Consent::Apply(self.plan),
            _ => Consent::Preview,
        }
    }
}

// For commands that lose nothing, and so write at once.
#[derive(Debug, Clone, Args)]
pub(super) struct AtOnce {
    /// Preview the plan, and write nothing
    #[arg(long, conflicts_with = "apply")]
    dry_run: bool,
    /// Write a plan that needs review
    #[arg(long)]
    apply: bool,
    /// With --apply: refuse unless the plan still has this id
    #[arg(long, value_name = "ID", requires = "apply")]
    plan: Option<String>,
}

impl AtOnce {
    pub(super) fn consent(self) -> Consent {
        match (self.dry_run, self.apply) {
            (true, _) => Consent::DryRun,
            (_, true) => Consent::Apply(self.plan),
            _ => Consent::IfHarmless,
        }
    }
}
