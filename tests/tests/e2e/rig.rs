//! The agent on a real shell, without a window.

use std::sync::Arc;

use pillion_agent::gate::{Answer, Card};
use pillion_agent::{Agent, AgentSettings, Entry, Model, Question};
use pillion_term::{Launch, Palette, Phase, Session, Size};
use pillion_tests::provider::{Exchange, Provider};
use pillion_tests::scratch::Home;
use pillion_tests::{wait_for, wait_until};
use serde_json::{Value, json};

pub const HOOKED_SHELLS: [&str; 2] = ["bash", "zsh"];
pub const KEY: &str = "fake-provider-key-0000";

pub struct Rig {
    pub agent: Agent,
    pub session: Arc<Session>,
    pub provider: Provider,
    pub home: Home,
}

pub fn spawn(home: &Home, command: &[&str]) -> Session {
    let variables = [
        ("HOME", home.path().as_os_str()),
        ("HISTFILE", home.path().join("history").as_os_str()),
        ("LANG", "C.UTF-8".as_ref()),
    ]
    .map(|(name, value)| (name.into(), value.into()));
    Session::spawn(Launch {
        command: command.iter().map(Into::into).collect(),
        folder: home.path().into(),
        environment: variables.into(),
        size: Size::new(60, 12),
        scrollback: Default::default(),
        palette: Palette::default(),
    })
    .unwrap()
}

impl Rig {
    /// Waits for the shell's first prompt.
    pub fn new(shell: &str) -> Self {
        Self::with_rc(shell, "")
    }

    pub fn with_rc(shell: &str, rc: &str) -> Self {
        let home = Home::default();
        home.write(&format!(".{shell}rc"), format!("PS1='$ '\n{rc}\n"));
        let rig = Self::start(home, &[shell], json!({}));
        rig.wait_for_prompt(1);
        rig
    }

    /// `changes` are laid over the provider's settings.
    pub fn start(home: Home, command: &[&str], changes: Value) -> Self {
        let (provider, session) = (Provider::default(), Arc::new(spawn(&home, command)));
        let mut settings = json!({"base_url": provider.base_url(), "api_key": KEY});
        settings.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let providers = serde_json::from_value(json!({"mock": settings})).unwrap();
        let settings: AgentSettings =
            serde_json::from_value(json!({"model": "mock/org/tiny", "max_steps": 6})).unwrap();
        let model = Model::from_settings(&settings, &providers, &Default::default()).unwrap();
        let agent =
            Agent::start(model, &settings, Default::default(), session.clone(), Arc::new(|| ()))
                .unwrap();
        Self { agent, session, provider, home }
    }

    pub fn text(&self) -> String {
        let terminal = self.session.terminal();
        let view = terminal.view();
        view.text(view.start()..view.end()).trim_end().to_owned()
    }

    pub fn type_keys(&self, keys: &str) {
        self.session.input(keys.into());
    }

    #[track_caller]
    pub fn wait_for_text(&self, end: &str) {
        wait_until(end, || self.text().ends_with(end));
    }

    #[track_caller]
    fn wait_for_prompt(&self, number: u64) {
        wait_until("a prompt", || {
            let terminal = self.session.terminal();
            terminal.shell().prompts() >= number && terminal.shell().phase() == Phase::Prompt
        });
    }

    /// The user runs a command, and the prompt returns.
    #[track_caller]
    pub fn enter(&self, line: &str) {
        let prompts = self.session.terminal().shell().prompts();
        self.type_keys(&format!("{line}\r"));
        self.wait_for_prompt(prompts + 1);
    }

    pub fn send(&self, text: &str) -> bool {
        self.agent.ask(Question { text: text.into(), session: self.session.clone(), about: None })
    }

    #[track_caller]
    pub fn ask(&self, question: &str) -> Exchange {
        wait_until("the agent to listen", || self.send(question));
        self.provider.next_request()
    }

    #[track_caller]
    pub fn card(&self, fits: impl Fn(&Card) -> bool) -> Card {
        wait_for("a card", || self.agent.gate().card().filter(&fits))
    }

    /// Approves each card as it comes, until the request is through.
    #[track_caller]
    pub fn approve(&self) -> Exchange {
        self.card(Card::can_be_approved);
        let gate = self.agent.gate();
        std::thread::scope(|scope| {
            let request = scope.spawn(|| self.provider.next_request());
            wait_until("the call's result", || {
                gate.card().into_iter().for_each(|card| gate.answer(card.id, Answer::Approve));
                request.is_finished()
            });
            request.join().unwrap()
        })
    }

    /// A whole turn in which the model runs one approved command. Returns what it was told.
    #[track_caller]
    pub fn run(&self, command: &str) -> Value {
        self.ask("go").propose(command);
        let request = self.approve();
        let result = request.result();
        request.answer("Done.");
        result
    }

    /// The entries, once the turn is over.
    #[track_caller]
    pub fn settled(&self) -> Vec<Entry> {
        wait_for("the turn to end", || {
            Some(self.agent.transcript()).filter(|chat| !chat.busy).map(|chat| chat.entries.clone())
        })
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!(
                "{} shows:\n{}\ncard: {:?}",
                self.session.program(),
                self.text(),
                self.agent.gate().card()
            );
        }
    }
}
