//! People's accounts on chat platforms, and the decisions that those platforms attest.
//!
//! A link is its user's own signed order, so no administrator can say which account is whose.

use countersign_core::act::{Act, Attestation, Deed, Platform};
use countersign_core::{Digest, Person};

use crate::denied::{Denied, require};
use crate::{Directory, User};

const MAX_ACCOUNT_BYTES: usize = 64;

/// A platform's word, already verified, that one of its accounts pressed a button.
#[derive(Clone, Debug)]
pub struct Claim {
    pub platform: Platform,
    pub account: String,
    pub callback: Digest,
    /// The content that the button was made for.
    pub content: Digest,
}

impl Directory {
    /// The user who has linked this account. Revoking them unlinks it.
    pub fn linked(&self, platform: Platform, account: &str) -> Option<&User> {
        self.users().find(|user| user.links.get(&platform).is_some_and(|linked| linked == account))
    }

    pub(crate) fn check_link(&self, platform: Platform, account: &str) -> Result<(), Denied> {
        // Nothing else may pass: to WeCom, `@all` and `a|b` are several people, and to Slack, `C123` is a channel.
        let (fits, form) = match platform {
            Platform::Slack => (
                account.starts_with(['U', 'W']) && account.bytes().all(|byte| byte.is_ascii_alphanumeric()),
                "a Slack member ID, such as U012AB3CD",
            ),
            Platform::Wecom => (
                account.starts_with(|first: char| first.is_ascii_alphanumeric())
                    && account.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-@.".contains(&byte)),
                "a WeCom UserID, such as zhangsan",
            ),
        };
        let fits = fits && account.len() <= MAX_ACCOUNT_BYTES && platform.account(account) == account;
        require(fits, format!("the account must be {form}"))?;
        self.linked(platform, account)
            .map_or(Ok(()), |user| Err(Denied::Invalid(format!("`{}` has linked that account", user.name))))
    }

    pub(crate) fn check_attestation(
        &self,
        act: &Act,
        by: &Person,
        attested: &Attestation,
    ) -> Result<(), Denied> {
        let Attestation { platform, account, at, content, on_behalf_of, .. } = attested;
        if !by.authenticated || self.active(&by.name)?.links.get(platform) != Some(account) {
            return Err(Denied::NotLinked(*platform));
        }
        if !matches!(&act.deed, Deed::Approve(gate) | Deed::Reject(gate) if gate.takes_attestation) {
            return Err(Denied::NeedsSignature);
        }
        if *content != act.content {
            return Err(Denied::BadWarrant("it was given for other content"));
        }
        self.check_authority(&by.name, on_behalf_of.as_deref(), act, *at)
    }
}
