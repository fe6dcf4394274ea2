//! Telling an outcome that a caller plans for from an error that it only passes on.

use std::fmt::Display;

use anyhow::anyhow;

/// Why a step ended without its result. `?` makes any error an [`Error`](Self::Error).
#[derive(Debug)]
pub enum Halt<T> {
    /// Such as a solution that does not compile.
    Foreseen(T),
    Error(anyhow::Error),
}

impl<T, E: Into<anyhow::Error>> From<E> for Halt<T> {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

impl<T: Display> Halt<T> {
    /// For a caller that has no plan for it.
    pub fn into_error(self) -> anyhow::Error {
        match self {
            Self::Foreseen(outcome) => anyhow!("{outcome}"),
            Self::Error(error) => error,
        }
    }
}

/// For a result that threads share. An error keeps only its message.
impl<T: Clone> Clone for Halt<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Foreseen(outcome) => Self::Foreseen(outcome.clone()),
            Self::Error(error) => Self::Error(anyhow!("{error:#}")),
        }
    }
}

/// Takes the foreseen outcome out of the errors, so that `?` passes on only the others.
pub fn foresee<V, T>(result: Result<V, Halt<T>>) -> anyhow::Result<Result<V, T>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(Halt::Foreseen(outcome)) => Ok(Err(outcome)),
        Err(Halt::Error(error)) => Err(error),
    }
}
