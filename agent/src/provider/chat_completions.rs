//! The Chat Completions protocol, which OpenAI defined and most servers speak.

use serde::Deserialize;
use serde_json::{Value, json};

use super::error::{ProviderError, message_in};
use super::{Message, Reply, ToolCall, ToolSpec, Usage};

pub(super) const PATH: &str = "chat/completions";

pub(super) fn request(model: &str, messages: &[Message], tools: &[ToolSpec]) -> Value {
    let tool = |tool: &ToolSpec| {
        let function =
            json!({"name": tool.name, "description": tool.description, "parameters": tool.schema});
        json!({"type": "function", "function": function})
    };
    json!({
        "model": model,
        "messages": messages.iter().map(message).collect::<Value>(),
        "tools": tools.iter().map(tool).collect::<Value>(),
        "stream": true,
        "stream_options": {"include_usage": true},
    })
}

fn message(message: &Message) -> Value {
    match message {
        Message::System(text) => json!({"role": "system", "content": text}),
        Message::User(text) => json!({"role": "user", "content": text}),
        Message::ToolResult { call_id, result } => {
            json!({"role": "tool", "tool_call_id": call_id, "content": result})
        }
        Message::Assistant(reply) => {
            let mut message = json!({"role": "assistant", "content": reply.text});
            // A server that sends this field wants it back, and some that do not refuse it.
            if let Some(reasoning) = &reply.reasoning {
                message["reasoning_content"] = reasoning.as_str().into();
            }
            if !reply.calls.is_empty() {
                message["tool_calls"] = reply.calls.iter().map(call).collect();
            }
            message
        }
    }
}

fn call(call: &ToolCall) -> Value {
    let function = json!({"name": call.name, "arguments": call.arguments});
    json!({"id": call.id, "type": "function", "function": function})
}

#[derive(Deserialize)]
struct Chunk {
    choices: Option<Vec<Choice>>,
    usage: Option<ChunkUsage>,
}

#[derive(Deserialize)]
struct ChunkUsage {
    prompt_tokens: Option<u64>,
    completion_tokens: Option<u64>,
}

#[derive(Deserialize)]
struct Choice {
    delta: Option<Delta>,
    finish_reason: Option<String>,
}

#[derive(Default, Deserialize)]
struct Delta {
    content: Option<String>,
    refusal: Option<String>,
    reasoning_content: Option<String>,
    tool_calls: Option<Vec<CallDelta>>,
}

#[derive(Deserialize)]
struct CallDelta {
    index: Option<u64>,
    id: Option<String>,
    function: Option<FunctionDelta>,
}

#[derive(Default, Deserialize)]
struct FunctionDelta {
    name: Option<String>,
    arguments: Option<String>,
}

/// Builds a reply from the events of a stream.
#[derive(Default)]
pub(super) struct Decoder {
    /// The index that the server gave each call.
    indices: Vec<Option<u64>>,
    finish_reason: Option<String>,
    pub usage: Usage,
    pub done: bool,
}

impl Decoder {
    pub fn event(&mut self, data: &str, reply: &mut Reply) -> Result<(), ProviderError> {
        if data.trim() == "[DONE]" {
            self.done = true;
            return Ok(());
        }
        let event: Value = serde_json::from_str(data).map_err(|_| ProviderError::NotAStream)?;
        if !event["error"].is_null() {
            return Err(ProviderError::Reported(message_in(&event).unwrap_or_default()));
        }
        let chunk = Chunk::deserialize(event).map_err(|_| ProviderError::NotAStream)?;
        if let Some(ChunkUsage { prompt_tokens: Some(input), completion_tokens: Some(output) }) =
            chunk.usage
        {
            self.usage = Usage { input, output };
        }
        let Some(choice) = chunk.choices.into_iter().flatten().next() else { return Ok(()) };
        let delta = choice.delta.unwrap_or_default();
        reply.text.extend(delta.content.into_iter().chain(delta.refusal));
        if let Some(reasoning) = delta.reasoning_content {
            reply.reasoning.get_or_insert_default().push_str(&reasoning);
        }
        delta.tool_calls.into_iter().flatten().for_each(|call| self.extend_call(call, reply));
        self.finish_reason = choice.finish_reason.or(self.finish_reason.take());
        Ok(())
    }

    /// Some servers give all calls one index, or none, so a new id starts a new call too.
    fn extend_call(&mut self, delta: CallDelta, reply: &mut Reply) {
        let id = delta.id.filter(|id| !id.is_empty());
        let known = self.indices.iter().rposition(|index| *index == delta.index);
        let known = known.filter(|&at| id.as_ref().is_none_or(|id| *id == reply.calls[at].id));
        let at = known.unwrap_or_else(|| {
            let id = id.unwrap_or_else(|| format!("call_{}", reply.calls.len()));
            self.indices.push(delta.index);
            reply.calls.push(ToolCall { id, ..ToolCall::default() });
            reply.calls.len() - 1
        });
        let (call, function) = (&mut reply.calls[at], delta.function.unwrap_or_default());
        if call.name.is_empty() {
            call.name = function.name.unwrap_or_default();
        }
        call.arguments.extend(function.arguments);
    }

    /// Whether the stream, now ended, brought a whole reply.
    pub fn finish(self, reply: &Reply) -> Result<Usage, ProviderError> {
        match self.finish_reason.as_deref() {
            None if !self.done => Err(ProviderError::CutOff),
            Some(
                reason @ ("length"
                | "content_filter"
                | "error"
                | "aborted"
                | "insufficient_system_resource"),
            ) => Err(ProviderError::Unfinished(reason.replace('_', " "))),
            _ if reply.text.trim().is_empty() && reply.calls.is_empty() => {
                Err(ProviderError::Empty)
            }
            _ => Ok(self.usage),
        }
    }
}
