//! Finds a recording's answers by their questions.

use std::collections::HashMap;

use countersign_core::Digest;

/// A step that repeats a question gets the answers that it got, in order, and then the last one again. A step
/// that never asked it gets the last answer that any step got, so a step can be renamed.
pub(super) struct Tape<'r, T>(HashMap<Digest, Answers<'r, T>>);

struct Answers<'r, T> {
    /// Each with whether it has been given.
    by_step: HashMap<&'r str, Vec<(&'r T, bool)>>,
    last: &'r T,
}

impl<'r, T> Tape<'r, T> {
    pub(super) fn of(
        answers: impl IntoIterator<Item = &'r T>,
        key: impl Fn(&'r T) -> (Digest, &'r str),
    ) -> Self {
        let mut tape = HashMap::new();
        for answer in answers {
            let (question, step) = key(answer);
            let answers =
                tape.entry(question).or_insert_with(|| Answers { by_step: HashMap::new(), last: answer });
            answers.by_step.entry(step).or_default().push((answer, false));
            answers.last = answer;
        }
        Self(tape)
    }

    /// What [`Tape::take`] would give.
    pub(super) fn peek(&self, question: Digest, step: &str) -> Option<&'r T> {
        let answers = self.0.get(&question)?;
        let own =
            answers.by_step.get(step).and_then(|own| own.iter().find(|(_, given)| !given).or(own.last()));
        Some(own.map_or(answers.last, |(answer, _)| answer))
    }

    pub(super) fn take(&mut self, question: Digest, step: &str) -> Option<&'r T> {
        self.take_own(question, step, |_| true).or_else(|| self.peek(question, step))
    }

    /// Looks only among the step's own answers, and those that fit.
    pub(super) fn take_own(
        &mut self,
        question: Digest,
        step: &str,
        fits: impl Fn(&T) -> bool,
    ) -> Option<&'r T> {
        let mut last = None;
        for (answer, given) in
            self.0.get_mut(&question)?.by_step.get_mut(step)?.iter_mut().filter(|it| fits(it.0))
        {
            last = Some(*answer);
            if !std::mem::replace(given, true) {
                break;
            }
        }
        last
    }
}
