//! What a caller may do. Roles guard against mistakes; they are no sandbox.

use crate::error::{Error, Result};
use crate::model::Manifest;
use crate::model::manifest::settings::Right;
use crate::text::near;

const BUILT_IN: [(&str, &[Right]); 3] = [
    ("reader", &[Right::Read]),
    ("proposer", &[Right::Read, Right::Propose]),
    ("maintainer", &[Right::Read, Right::Propose, Right::Write, Right::Forget, Right::Admin]),
];

/// The roles that a call runs under. It has only the rights that all of them grant, so a flag can
/// narrow the environment's role and never widen it. With none, it has every right.
#[derive(Debug, Clone, Default)]
pub(crate) struct Roles(pub(crate) Vec<String>);

impl Roles {
    /// The first role that lacks `right`.
    fn lacking(&self, manifest: &Manifest, right: Right) -> Result<Option<&str>> {
        let mut lacking = None;
        for role in &self.0 {
            let built_in = BUILT_IN.iter().find(|(name, _)| name == role).map(|(_, rights)| *rights);
            let rights =
                built_in.or(manifest.settings.roles.get(role).map(Vec::as_slice)).ok_or_else(|| {
                    let known: Vec<&str> = BUILT_IN
                        .iter()
                        .map(|(name, _)| *name)
                        .chain(manifest.settings.roles.keys().map(String::as_str))
                        .collect();
                    Error::invalid(format!("there is no role `{role}`"))
                        .suggest(&near::names(role, &known))
                        .hint(format!("the roles are: {}", known.join(", ")))
                })?;
            let is_granted =
                rights.contains(&right) || (right == Right::Propose && rights.contains(&Right::Write));
            lacking = lacking.or((!is_granted).then_some(role.as_str()));
        }
        Ok(lacking)
    }

    pub(crate) fn allow(&self, manifest: &Manifest, right: Right) -> Result<bool> {
        Ok(self.lacking(manifest, right)?.is_none())
    }

    pub(crate) fn require(&self, manifest: &Manifest, right: Right) -> Result<()> {
        self.lacking(manifest, right)?.map_or(Ok(()), |role| {
            let right = format!("{right:?}").to_lowercase();
            Err(Error::refused(format!("the role `{role}` lacks the right `{right}`"))
                .hint("ask a maintainer to do this"))
        })
    }
}
