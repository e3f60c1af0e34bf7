//! Where the rules report what happened.

/// A sink for a rule set's events.
pub trait Log<E> {
    /// False when events are thrown away, so that gathering their details can be skipped.
    const LISTENS: bool;

    /// Takes a closure, so that an event nobody reads is never built.
    fn note(&mut self, event: impl FnOnce() -> E);
}

/// The log of a simulation: it compiles to nothing.
#[derive(Clone, Copy, Debug)]
pub struct Silent;

impl<E> Log<E> for Silent {
    const LISTENS: bool = false;

    #[inline(always)]
    fn note(&mut self, _: impl FnOnce() -> E) {}
}

impl<E> Log<E> for Vec<E> {
    const LISTENS: bool = true;

    fn note(&mut self, event: impl FnOnce() -> E) {
        self.push(event());
    }
}
