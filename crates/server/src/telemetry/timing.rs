//! Turns each span that closes into one observation of a histogram.

use std::fmt::Debug;
use std::sync::LazyLock;
use std::time::Instant;

use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::histogram::Histogram;
use tracing::field::{Field, Visit};
use tracing::span::{Attributes, Id, Record};
use tracing_subscriber::layer::Context;
use tracing_subscriber::{Layer, Registry};

const BUCKETS_SECONDS: [f64; 12] = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, 60.0, 300.0];

/// The fields that become labels. Each has few values, and none that a client chooses.
const LABELS: [(&str, &str); 5] = [
    ("http.request.method", "method"),
    ("http.route", "route"),
    ("http.response.status_code", "status"),
    ("countersign.pack", "pack"),
    ("countersign.outcome", "outcome"),
];

type Labels = Vec<(&'static str, String)>;

pub(super) struct Timed {
    /// The name of its spans, and of its metric.
    pub name: &'static str,
    pub help: &'static str,
    pub histograms: Family<Labels, Histogram>,
}

/// A process has one subscriber, and so one set of these.
pub(super) static TIMED: LazyLock<[Timed; 4]> = LazyLock::new(|| {
    let timed = [
        ("request", "Time until a reply's headers"),
        ("run", "Time from taking a run up until it ends or waits"),
        ("step", "Time in calls of skills and tools"),
        ("model_call", "Time in calls of models"),
    ];
    timed.map(|(name, help)| Timed {
        name,
        help,
        histograms: Family::new_with_constructor(|| Histogram::new(BUCKETS_SECONDS)),
    })
});

pub(super) struct Timing;

struct Open {
    began: Instant,
    labels: Labels,
}

impl Layer<Registry> for Timing {
    fn on_new_span(&self, attributes: &Attributes<'_>, id: &Id, context: Context<'_, Registry>) {
        let mut open = Open { began: Instant::now(), labels: Vec::new() };
        attributes.record(&mut open);
        if let Some(span) = context.span(id) {
            span.extensions_mut().insert(open);
        }
    }

    fn on_record(&self, id: &Id, values: &Record<'_>, context: Context<'_, Registry>) {
        if let Some(span) = context.span(id)
            && let Some(open) = span.extensions_mut().get_mut::<Open>()
        {
            values.record(open);
        }
    }

    fn on_close(&self, id: Id, context: Context<'_, Registry>) {
        if let Some(span) = context.span(&id)
            && let Some(timed) = TIMED.iter().find(|timed| timed.name == span.name())
            && let Some(Open { began, labels }) = span.extensions_mut().remove()
        {
            timed.histograms.get_or_create(&labels).observe(began.elapsed().as_secs_f64());
        }
    }
}

impl Visit for Open {
    fn record_str(&mut self, field: &Field, value: &str) {
        self.record_debug(field, &format_args!("{value}"));
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        let label = LABELS.iter().find(|(name, _)| *name == field.name());
        self.labels.extend(label.map(|(_, label)| (*label, format!("{value:?}"))));
    }
}
