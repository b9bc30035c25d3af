//! Decisions that come from a button in chat.

use std::sync::Arc;
use std::time::Duration;

use countersign_core::act::Platform;
use countersign_core::event::Decision;
use countersign_core::system::SystemEvent;
use countersign_core::{Language, Timestamp, Wording};
use countersign_governance::{Actor, Claim, Denied};
use countersign_kernel::Refusal;
use countersign_notify::{Button, Click, Message, Request, Response, Route, Unverified, Verified};
use countersign_runtime::Error as RuntimeError;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use super::Sending;
use crate::{Countersign, Error};

/// Slack waits three seconds for its reply, and WeCom five.
const REPLY_WITHIN: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub struct Handled {
    /// What to send back to the platform.
    pub response: Response,
    pub outcome: Outcome,
    /// What goes on after the reply: the rest of the run, its reports and its notices. It gives the final outcome.
    /// Dropping it does not stop it.
    pub rest: Option<JoinHandle<Result<Outcome, Error>>>,
}

#[derive(Clone, Debug)]
pub enum Outcome {
    Unverified(Unverified),
    /// A check of the URL, or an event that asks for nothing.
    Ignored,
    /// This very callback has been seen before.
    Replayed,
    Decided {
        approved: bool,
    },
    Declined(Declined),
    /// The run is still being worked on. The person is told in chat how it ends.
    Pending,
    /// The home could not be written to, so the platform is asked to try again.
    Fault(String),
}

/// Why a true click did not count, in terms that are safe to say in chat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declined {
    /// The button was made for someone else, or not by this home.
    NotTheirs,
    NotLinked,
    Closed,
    NeedsSignature,
    AlreadyCounted,
    NotAuthorised,
    Other,
}

impl Countersign {
    /// Takes any request to a platform's callback URL, WeCom's check of that URL included.
    pub async fn handle_callback(self: &Arc<Self>, platform: Platform, request: &Request) -> Handled {
        let ended = |response, outcome| Handled { response, outcome, rest: None };
        let click = match self.notifier.verify(platform, request, Timestamp::now()) {
            Ok(Verified::Click(click)) => click,
            Ok(Verified::Other(response)) => return ended(response, Outcome::Ignored),
            Err(unverified) => return ended(unverified.response(), Outcome::Unverified(unverified)),
        };
        // It is used up even if it is then declined, or it could be played again once it would count.
        match self.runtime.ledger().once(&format!("callback/{}", click.callback)).await {
            Ok(true) => {}
            Ok(false) => return ended(Response::text(200, ""), Outcome::Replayed),
            Err(error) => return ended(Response::text(500, ""), Outcome::Fault(error.to_string())),
        }
        let (told, heard) = oneshot::channel();
        let rest = tokio::spawn(Arc::clone(self).follow_click(click.clone(), told));
        let heard = tokio::time::timeout(REPLY_WITHIN, heard).await.ok().and_then(Result::ok);
        let (outcome, label) = heard.unwrap_or((Outcome::Pending, None));
        Handled {
            response: self.notifier.reply(&click, label.as_deref(), Timestamp::now()),
            outcome,
            rest: Some(rest),
        }
    }

    async fn follow_click(
        self: Arc<Self>,
        click: Click,
        told: oneshot::Sender<(Outcome, Option<String>)>,
    ) -> Result<Outcome, Error> {
        let button = Button::of(&click, |text| self.seal_button(text));
        let result = self.decide_by_click(&click, button).await;
        let case = button.and_then(|button| self.show(button.gate.run).ok());
        let language = case.as_ref().map(|case| case.run.language()).unwrap_or(match click.platform {
            Platform::Wecom => Language::Zh,
            Platform::Slack => Language::En,
        });
        // An error may have come from the work after the decision, which stands all the same.
        let answers = case.iter().flat_map(|case| case.run.answers());
        let stands = answers
            .filter_map(|it| it.answer.warrant.as_ref()?.attestation())
            .any(|it| it.callback == click.callback);
        let declined = (!stands).then(|| {
            result.as_ref().map_or_else(Declined::of, |declined| declined.unwrap_or(Declined::Other))
        });

        let approved = button.is_some_and(|button| button.approves);
        let words = declined.map_or_else(|| verdict(approved), Declined::words).get(language).to_owned();
        let message =
            Message::new(language, &words, &Vec::from_iter(button.map(|button| button.gate.to_string())));
        let outcome = declined.map_or(Outcome::Decided { approved }, Outcome::Declined);
        // Nobody listens if the reply has already gone.
        told.send((outcome.clone(), stands.then_some(words))).ok();
        let route = Route { channel: click.platform.into(), to: click.account.clone() };
        // The ledger has the truth, whether or not this courtesy arrives.
        match declined {
            None => self.notifier.close_card(&click, &message).await.ok(),
            Some(_) => self.notifier.send(&route, &message, &[]).await.ok(),
        };
        let published = case.map(|case| self.publish(&case, None)).transpose();
        self.send_notices(Sending::default()).await?;
        match result {
            Err(error) if stands || !error.is_usage() => Err(error),
            _ => published.and(Ok(outcome)),
        }
    }

    /// Gives what declined it before it came to the gate, if anything did.
    async fn decide_by_click(
        &self,
        click: &Click,
        button: Option<Button>,
    ) -> Result<Option<Declined>, Error> {
        let Click { platform, account, callback, .. } = click.clone();
        let name = self.directory()?.linked(platform, &account).map(|user| user.name.clone());
        let (Some(Button { approves, gate, content }), Some(name)) = (button, name) else {
            let declined = if button.is_none() { Declined::NotTheirs } else { Declined::NotLinked };
            let cause = declined.words().get(Language::En).to_owned();
            self.runtime.note(SystemEvent::Refused { by: format!("{platform} {account}"), cause }).await?;
            return Ok(Some(declined));
        };
        let actor = Actor::Attested { name, claim: Claim { platform, account, callback, content } };
        self.answer(gate, if approves { Decision::Approve } else { Decision::Reject }, &actor, None).await?;
        Ok(None)
    }
}

fn verdict(approved: bool) -> Wording {
    if approved { Wording::new("Approved", "已批准") } else { Wording::new("Rejected", "已驳回") }
}

impl Declined {
    fn of(error: &Error) -> Self {
        match error {
            Error::Outdated(_)
            | Error::Runtime(RuntimeError::Refused(Refusal::GateNotOpen | Refusal::Ended(_))) => Self::Closed,
            Error::Runtime(RuntimeError::Refused(Refusal::AlreadyCounted(_))) => Self::AlreadyCounted,
            Error::Runtime(RuntimeError::Denied(Denied::NeedsSignature)) => Self::NeedsSignature,
            Error::Runtime(RuntimeError::Denied(_)) => Self::NotAuthorised,
            _ => Self::Other,
        }
    }

    fn words(self) -> Wording {
        let (en, zh) = match self {
            Self::NotTheirs => ("the card was not sent to this account", "该卡片并非发给此账号"),
            Self::NotLinked => ("the account is linked to no registered user", "此账号未绑定注册用户"),
            Self::Closed => ("the gate has closed, or its content has changed", "该节点已关闭，或内容已变更"),
            Self::NeedsSignature => ("the gate needs a signature", "该节点需要本人签名"),
            Self::AlreadyCounted => ("you have approved it already", "您已批准过"),
            Self::NotAuthorised => ("you may not decide this gate", "您无权处理该节点"),
            Self::Other => ("open the run to see why", "请打开该运行查看原因"),
        };
        Wording::new(format!("Not recorded: {en}."), format!("未予记录：{zh}。"))
    }
}
