//! Teams, acts with no signature, and tokens.

use countersign_core::act::{Act, Deed};
use countersign_core::system::{Delegation, Measure, Scope, Terms, Token};
use countersign_core::{Digest, Person};
use countersign_governance::{Action, Actor, Denied, RunFacts};

use crate::office::{Office, START, approval, at, gate, signer};

const NEXT_DAY: &str = "2030-02-01T09:00:00Z";

impl Office {
    fn set(&mut self, user: &str, roles: &[&str], teams: &[&str]) {
        let [roles, teams] = [roles, teams].map(|names| names.iter().map(|&name| name.into()).collect());
        let terms = Terms { roles, teams, ..Terms::default() };
        self.order("ada", Measure::SetUser { user: user.into(), terms }, START).unwrap();
    }

    fn lend(&mut self, from: &str, role: &str) {
        let (starts, ends) = (at(START), at(NEXT_DAY));
        let loan = Delegation { to: "dee".into(), roles: [role.into()].into(), limit: None, starts, ends };
        self.order(from, Measure::Delegate(loan), START).unwrap();
    }

    fn reads(&self, name: &str, team: &str, time: &str) -> bool {
        let run = RunFacts { pack: "pay", team: Some(team), roles: &["officer".into()], involved: false };
        self.directory.permit(name, Action::Read, Some(&run), at(time)).is_ok()
    }
}

fn in_north(deed: Deed) -> Act {
    Act { team: Some("north".into()), deed, ..approval(5) }
}

fn correction() -> Deed {
    Deed::Correct { path: "amount".into() }
}

#[test]
fn no_policy_lets_an_act_from_another_team_be_signed_or_verify() {
    let mut office = Office::new();
    office.set("ben", &["officer"], &["south"]);
    let cedar = "permit (principal, action, resource);".into();
    office.order("ada", Measure::SetPolicies { cedar }, START).unwrap();
    let refusal = Err(Denied::OtherTeam { user: "ben".into(), team: "north".into() });
    for deed in [Deed::Approve(gate(5)), Deed::Reject(gate(5)), correction(), Deed::Stop] {
        let (act, directory) = (in_north(deed), &office.directory);
        assert_eq!(directory.warrant(&act, &signer("ben"), &[], at(START)).map(drop), refusal);
        // The statement does not name the team, so this signature is a good one.
        let (by, warrant) =
            directory.warrant(&Act { team: None, ..act.clone() }, &signer("ben"), &[], at(START)).unwrap();
        assert_eq!(directory.check(&act, &by, warrant.as_ref(), at(START)), refusal);
    }
    office.order("ben", Measure::Halt(Scope::All), START).unwrap();
    office.directory.warrant(&in_north(Deed::Stop), &signer("ben"), &[], at(START)).unwrap();
}

#[test]
fn being_logged_in_prepares_within_ones_standing_and_decides_nothing() {
    let mut office = Office::new();
    office.set("ben", &["officer"], &["north"]);
    office.set("dee", &["auditor"], &["north"]);
    let check = |name: &str, deed| {
        office.directory.check(
            &in_north(deed),
            &Person { name: name.into(), authenticated: true },
            None,
            at(START),
        )
    };
    assert_eq!([check("ben", correction()), check("ben", Deed::Stop)], [Ok(()), Ok(())]);
    let waiver = Deed::Waive { check: "limit".into(), role: "officer".into() };
    for deed in [Deed::Approve(gate(5)), Deed::Reject(gate(5)), waiver] {
        assert_eq!(check("ben", deed), Err(Denied::Unsigned));
    }
    for name in ["ada", "cy", "dee", "nobody"] {
        assert!(check(name, correction()).is_err() && check(name, Deed::Stop).is_err(), "{name}");
    }
    let order =
        office.directory.order(Measure::Hold(Scope::All), &Actor::LoggedIn("ada".into()), None, at(START));
    assert_eq!(order.map(drop), Err(Denied::Unsigned));
}

#[test]
fn a_loan_shows_runs_while_it_lasts_and_only_in_the_teams_of_both() {
    let mut office = Office::new();
    office.set("ben", &["officer"], &["north", "east"]);
    office.set("cy", &["auditor"], &[]);
    office.set("dee", &[], &["north", "south"]);
    office.lend("cy", "auditor");
    assert!(office.reads("cy", "north", START) && !office.reads("dee", "north", START));

    office.lend("ben", "officer");
    assert_eq!(["north", "east", "south"].map(|team| office.reads("dee", team, START)), [true, false, false]);
    assert!(!office.reads("dee", "north", NEXT_DAY));
    let approves = |team: &str| {
        let act = Act { team: Some(team.into()), ..approval(5) };
        let is_asked =
            office.directory.candidates(&act.deed, Some(team), &[], at(START)).any(|it| it.name == "dee");
        (is_asked, office.directory.warrant(&act, &signer("dee"), &[], at(START)).is_ok())
    };
    assert_eq!(["north", "east", "south"].map(approves), [(true, true), (false, false), (false, false)]);
}

#[test]
fn a_token_ends_when_it_expires_and_lasts_at_most_a_year() {
    let mut office = Office::new();
    let token = |expires| {
        let (id, label, digest) = ("t".into(), "reports".into(), Digest::of("secret"));
        Measure::IssueToken(Token { id, label, digest, read_only: false, expires: at(expires) })
    };
    assert!(office.order("ben", token("2031-02-02T09:00:00Z"), START).is_err());
    assert!(office.order("ben", token(START), START).is_err());
    office.order("ben", token(NEXT_DAY), START).unwrap();
    assert!(
        office.directory.token("t", at(START)).is_some()
            && office.directory.token("t", at(NEXT_DAY)).is_none()
    );
}
