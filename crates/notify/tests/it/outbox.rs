use countersign_core::{RunId, Timestamp};
use countersign_notify::{Attempt, Cause, Channel, Delivery, Outbox, Route};

fn at(second: i64) -> Timestamp {
    Timestamp::from_second(second).unwrap()
}

fn route() -> Route {
    Route { channel: Channel::Wecom, to: "ben".into() }
}

fn cause(event: u64) -> Cause {
    Cause { run: RunId(1), event }
}

fn attempt(second: i64, event: u64, result: Delivery) -> Attempt {
    let (text, buttons, error, wait_seconds) = Default::default();
    Attempt {
        at: at(second),
        route: route(),
        causes: vec![cause(event)],
        text,
        buttons,
        result,
        error,
        wait_seconds,
    }
}

#[test]
fn a_reader_gets_twenty_messages_in_ten_minutes_and_then_one_summary() {
    let mut outbox = Outbox::default();
    (0..50).for_each(|event| outbox.add(route(), cause(event)));
    (0..20).for_each(|event| outbox.follow(&attempt(0, event, Delivery::Sent)));
    assert_eq!(outbox.due(&route(), at(599)), []);
    assert_eq!(outbox.due(&route(), at(600)).len(), 30);
    assert_eq!(outbox.per_message(&route(), 30, at(600)), 30);
    assert_eq!(outbox.per_message(&route(), 5, at(600)), 1);
}

#[test]
fn waits_double_up_to_an_hour_and_end_after_three_days() {
    let (mut outbox, mut now) = (Outbox::default(), 0);
    outbox.add(route(), cause(1));
    for wait in [30, 60, 120, 240, 480, 960, 1_920, 3_600, 3_600, 3_600] {
        outbox.follow(&attempt(now, 1, Delivery::Delayed));
        now += wait;
        assert_eq!((outbox.due(&route(), at(now - 1)).len(), outbox.due(&route(), at(now)).len()), (0, 1));
    }
    assert!(!outbox.is_hopeless(&route(), &[cause(1)], at(72 * 3_600)));
    assert!(outbox.is_hopeless(&route(), &[cause(1)], at(72 * 3_600 + 1)));
}

#[test]
fn a_receivers_own_wait_holds_for_the_whole_channel() {
    let mut outbox = Outbox::default();
    outbox.add(route(), cause(1));
    outbox.follow(&Attempt { wait_seconds: Some(90), ..attempt(0, 1, Delivery::Delayed) });
    outbox.add(route(), cause(2));
    assert_eq!((outbox.due(&route(), at(89)).len(), outbox.due(&route(), at(90)).len()), (0, 2));
}
