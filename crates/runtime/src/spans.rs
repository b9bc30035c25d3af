//! The spans of a run's work. They may leave the machine, so they hold no value, no item's key and no fault's message.

use countersign_core::event::Status;
use countersign_core::{Fault, FaultClass, RunId};
use countersign_kernel::{Action, Intent, Response, Run};
use tracing::field::Empty;
use tracing::{Span, info_span};

pub(crate) fn of_run(id: RunId, run: &Run) -> Span {
    info_span!(
        "run",
        countersign.run = %id,
        countersign.pack = run.pack().id.name,
        countersign.outcome = Empty,
        otel.status_code = Empty,
    )
}

/// With no status, the work was cut short by an error.
pub(crate) fn end_run(span: &Span, status: Option<Status>) {
    end(span, status.map_or("error", Status::name), matches!(status, None | Some(Status::Failed)));
}

pub(crate) fn of_call(intent: &Intent) -> Span {
    let step = &*intent.ticket.instance.slot.step;
    match &intent.action {
        Action::CallTool { name, .. } => info_span!(
            "step",
            countersign.step = step,
            countersign.tool = name,
            countersign.outcome = Empty,
            otel.status_code = Empty,
        ),
        _ => info_span!(
            "model_call",
            otel.kind = "client",
            countersign.step = step,
            countersign.outcome = Empty,
            otel.status_code = Empty,
            gen_ai.usage.input_tokens = Empty,
            gen_ai.usage.output_tokens = Empty,
        ),
    }
}

pub(crate) fn end_call(span: &Span, result: &Result<Response, Fault>) {
    if let Ok(Response::Reply(reply)) = result
        && let Some(usage) = reply.usage
    {
        span.record("gen_ai.usage.input_tokens", usage.input_tokens.cast_signed());
        span.record("gen_ai.usage.output_tokens", usage.output_tokens.cast_signed());
    }
    let outcome = match result {
        Ok(Response::Deferred(_)) => "deferred",
        Ok(_) => "done",
        Err(Fault { class: FaultClass::Transient, .. }) => "transient",
        Err(_) => "failed",
    };
    end(span, outcome, result.is_err());
}

fn end(span: &Span, outcome: &'static str, is_error: bool) {
    span.record("countersign.outcome", outcome);
    if is_error {
        span.record("otel.status_code", "error");
    }
}
