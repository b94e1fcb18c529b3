//! The loop: ask the model, run the tools that it calls, and ask again.

use super::transcript::SharedTranscript;
use super::{Entry, Question, context};
use crate::gate::Pane;
use crate::provider::{Message, Provider, Reply, ToolCall, ToolSpec};
use crate::redact::{Json, Redacted};
use crate::settings::AgentSettings;
use crate::tools::{Outcome, Step, TOOLS, Toolbox};

const SYSTEM_PROMPT: &str = include_str!("../../../assets/prompts/system.md");

pub(super) struct Conversation {
    provider: Provider,
    toolbox: Toolbox,
    transcript: SharedTranscript,
    max_steps: u32,
    /// Only ever appended to, so that a provider's cache and signatures hold.
    messages: Vec<Message>,
    /// The reply that is streaming in.
    reply: Reply,
    /// The calls of the last reply that have no result yet.
    unanswered: Vec<ToolCall>,
}

impl Conversation {
    pub fn new(
        provider: Provider,
        toolbox: Toolbox,
        transcript: SharedTranscript,
        settings: &AgentSettings,
    ) -> Self {
        let system =
            Redacted::from(SYSTEM_PROMPT).then(&toolbox.redactor.redact(&settings.system_prompt));
        Self {
            provider,
            toolbox,
            transcript,
            max_steps: settings.max_steps.get(),
            messages: vec![Message::System(system)],
            reply: Reply::default(),
            unanswered: Vec::new(),
        }
    }

    pub fn add_question(&mut self, Question { text, session, about }: Question) {
        if !self.toolbox.pane.is(&session) {
            self.toolbox.pane = Pane::new(session);
            self.toolbox.reported.lock().clear();
        }
        let (context, chips) = context::gather(&self.toolbox, about);
        self.messages.push(Message::User(context.then(&self.toolbox.redactor.redact(&text))));
        self.transcript.push(Entry::Question { text, chips });
    }

    /// Runs until the model has no more calls. It may be dropped at any point: see `settle`.
    pub async fn run(&mut self) -> Option<Entry> {
        if matches!(self.messages.last(), Some(Message::Assistant(_))) {
            // Some servers refuse a conversation that ends with their own words.
            self.messages.push(Message::User("Go on from where you were cut off.".into()));
        }
        for _ in 0..self.max_steps {
            if let Err(error) = self.ask_model().await {
                // A server may quote the key in its complaint.
                return Some(Entry::Error(
                    self.toolbox.redactor.redact(&error).as_str().to_owned(),
                ));
            }
            if self.unanswered.is_empty() {
                return None;
            }
            while let Some(call) = self.unanswered.first() {
                self.transcript.push(Entry::Step(Step::of(&call.name, &call.arguments)));
                let finished = self.toolbox.call(&call.name, &call.arguments).await;
                self.answer_call(finished.result, finished.outcome);
            }
        }
        Some(Entry::Paused(format!("Paused after {} steps.", self.max_steps)))
    }

    async fn ask_model(&mut self) -> Result<(), String> {
        let tools = TOOLS.map(|tool| ToolSpec {
            name: tool.name,
            description: tool.description,
            schema: (tool.schema)(),
        });
        self.transcript.update(|transcript| transcript.redacted = self.toolbox.redactor.count());
        let show = |text: &str| {
            self.transcript.update(|transcript| match transcript.entries.last_mut() {
                Some(Entry::Answer(answer)) => answer.push_str(text),
                _ => transcript.entries.push(Entry::Answer(text.to_owned())),
            });
        };
        let usage = self.provider.stream(&self.messages, &tools, &mut self.reply, show).await?;
        self.transcript.update(|transcript| {
            transcript.usage.input = transcript.usage.input.saturating_add(usage.input);
            transcript.usage.output = transcript.usage.output.saturating_add(usage.output);
        });
        let reply = std::mem::take(&mut self.reply);
        self.unanswered = reply.calls().to_vec();
        self.messages.push(Message::Assistant(reply));
        Ok(())
    }

    fn answer_call(&mut self, result: Json, outcome: Outcome) {
        let call_id = self.unanswered.remove(0).id;
        self.messages.push(Message::ToolResult { call_id, result: result.into() });
        self.transcript.update(|transcript| {
            if let Some(Entry::Step(step)) = transcript.entries.last_mut() {
                step.outcome.get_or_insert(outcome);
            }
        });
    }

    /// Leaves the messages fit to send, however the turn ended: no call lacks its result.
    pub fn settle(&mut self, last_word: Option<Entry>) {
        self.messages.extend(std::mem::take(&mut self.reply).salvage().map(Message::Assistant));
        while !self.unanswered.is_empty() {
            let note =
                "The user stopped the turn. A command that was already typed may still be running.";
            self.answer_call(
                Json::object([("status", "stopped".into()), ("note", note.into())]),
                Outcome::Stopped,
            );
        }
        self.transcript.update(|transcript| {
            transcript.entries.extend(last_word);
            transcript.busy = false;
        });
    }
}
