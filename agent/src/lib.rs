//! Pillion's agent. It knows nothing of windows or GPUs.
//!
//! Two rules hold by type. Input reaches a shell only as a [`gate::Approved`], which only the
//! gate makes. Text reaches a model only as [`redact::Redacted`], which only the redactor makes.

mod conversation;
pub mod gate;
mod provider;
pub mod redact;
mod settings;
mod tools;
mod variables;

pub use conversation::{Agent, Chip, Entry, Question, Transcript};
pub use provider::{Model, SetupError, Usage, check_provider};
pub use settings::{
    AgentSettings, PanePosition, PaneSettings, Protocol, ProviderSettings, ShellRoom,
};
pub use tools::{Outcome, Step};
pub use variables::Variables;
