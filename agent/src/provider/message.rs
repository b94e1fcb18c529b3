//! What a conversation is made of, as far as a provider is concerned.

use crate::redact::Redacted;

pub(crate) enum Message {
    System(Redacted),
    User(Redacted),
    Assistant(Reply),
    ToolResult { call_id: String, result: Redacted },
}

/// A provider's own output. It is sent back as it came, and only a provider can fill one.
#[derive(Clone, Default)]
pub(crate) struct Reply {
    pub(super) text: String,
    pub(super) reasoning: Option<String>,
    pub(super) calls: Vec<ToolCall>,
}

impl Reply {
    pub fn calls(&self) -> &[ToolCall] {
        &self.calls
    }

    /// What is worth keeping of a reply that was cut off: its text, and never its calls.
    pub fn salvage(self) -> Option<Self> {
        (!self.text.is_empty()).then_some(Self { calls: Vec::new(), ..self })
    }
}

#[derive(Clone, Default)]
pub(crate) struct ToolCall {
    pub id: String,
    pub name: String,
    pub arguments: String,
}

/// Tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    pub input: u64,
    pub output: u64,
}

pub(crate) struct ToolSpec {
    pub name: &'static str,
    pub description: &'static str,
    pub schema: serde_json::Value,
}
