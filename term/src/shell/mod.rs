//! Follows the shell from prompt to command and back, and keeps a record of each command.

pub(crate) mod hooks;
mod mark;

use std::collections::VecDeque;
use std::ops::Range;
use std::time::{Duration, Instant};

pub use mark::Folder;
use mark::Mark;

use crate::anchor::{Anchor, Position};
use crate::screen::Screen;
use crate::view::View;

const MAX_COMMANDS: usize = 1000;
const MAX_COMMAND_BYTES: usize = 32 << 10;
const INTERRUPTED: i32 = 130;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// No prompt has been marked yet.
    #[default]
    Unknown,
    /// A command has ended, and the next prompt is not yet ready for input.
    BeforePrompt,
    Prompt,
    /// The shell waits for the rest of a command, such as a closing quote.
    Continuation,
    Running,
}

/// A command that the shell ran. Its output is a pair of anchors, not a copy.
#[derive(Clone, Debug)]
pub struct Command {
    pub id: u64,
    pub text: String,
    pub folder: Option<Folder>,
    pub exit_code: Option<i32>,
    /// `None` while it runs.
    pub duration: Option<Duration>,
    started: Instant,
    prompt: Option<Anchor>,
    output_start: Anchor,
    output_end: Option<Anchor>,
}

/// A command's output as it stands in the terminal.
#[derive(Debug, PartialEq)]
pub struct Output {
    pub text: String,
    /// Its start has left the history, or was cleared.
    pub lost_start: bool,
}

impl Command {
    /// A running command's output ends at the cursor.
    pub(crate) fn output_range(&self, screen: &Screen) -> Option<Range<Position>> {
        let end = self
            .output_end
            .as_ref()
            .map_or(Some(screen.cursor_position()), |end| screen.position(end));
        Some(screen.position(&self.output_start)?..end?)
    }

    /// From its prompt to the end of its output.
    pub(crate) fn block(&self, screen: &Screen) -> Option<Range<Position>> {
        let output = self.output_range(screen)?;
        let prompt = self.prompt.as_ref().and_then(|prompt| screen.position(prompt));
        Some(prompt.unwrap_or(output.start)..output.end).filter(|block| !block.is_empty())
    }

    pub(crate) fn output(&self, screen: &mut Screen) -> Output {
        screen.with_primary(|screen| {
            let view = View::new(screen);
            let start = screen.position(&self.output_start).filter(|start| *start >= view.start());
            let end = match &self.output_end {
                Some(end) => screen.position(end).unwrap_or_default(),
                None => view.end(),
            };
            let mut text = view.text(start.unwrap_or_default()..end);
            text.truncate(text.trim_end().len());
            Output { text, lost_start: start.is_none() }
        })
    }
}

#[derive(Default)]
pub struct Shell {
    nonce: Option<String>,
    hooked: bool,
    phase: Phase,
    /// The prompt that is being drawn is a continuation prompt.
    continuing: bool,
    prompt: Option<Anchor>,
    input: Option<Anchor>,
    /// The lines of the command that were entered before this one.
    entered: String,
    folder: Option<Folder>,
    reported_folder: Option<Folder>,
    commands: VecDeque<Command>,
    commands_started: u64,
    prompts: u64,
    changes: u64,
    lines_set_aside: u64,
    holds_line: bool,
}

impl Shell {
    pub(crate) fn new(nonce: Option<String>) -> Self {
        Self { nonce, ..Self::default() }
    }

    /// Whether our own hooks report. From then on, marks without their nonce are ignored.
    pub fn is_hooked(&self) -> bool {
        self.hooked
    }

    pub fn expects_hooks(&self) -> bool {
        self.nonce.is_some()
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn folder(&self) -> Option<&Folder> {
        self.folder.as_ref()
    }

    /// The latest commands, oldest first.
    pub fn commands(&self) -> &VecDeque<Command> {
        &self.commands
    }

    /// The id that the next command will get.
    pub fn next_command_id(&self) -> u64 {
        self.commands_started + 1
    }

    /// Counts fresh prompts, as opposed to the same one drawn again.
    pub fn prompts(&self) -> u64 {
        self.prompts
    }

    /// Counts signs that input would now reach something else, also from shells further away.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// Counts the hooks' answers to `SET_LINE_ASIDE`.
    pub fn lines_set_aside(&self) -> u64 {
        self.lines_set_aside
    }

    /// The prompt that the shell would draw again after a resize.
    pub(crate) fn live_prompt(&self) -> Option<Range<&Anchor>> {
        Some(self.prompt.as_ref()?..self.input.as_ref()?).filter(|_| self.phase == Phase::Prompt)
    }

    pub(crate) fn report_folder(&mut self, url: &str) {
        self.reported_folder = Folder::parse(url);
        if !self.hooked {
            self.folder = self.reported_folder.clone();
        }
    }

    /// Applies an OSC 133. Returns keys that the hooks now expect, if any.
    pub(crate) fn mark(&mut self, body: &str, screen: &mut Screen) -> Option<&'static [u8]> {
        let (mark, nonce) = Mark::parse(body)?;
        let ours = nonce.is_some() && nonce == self.nonce.as_deref();
        self.hooked |= ours;
        if self.hooked && !ours {
            // At our own prompt, these are a prompt theme's duplicates.
            self.changes += u64::from(self.phase == Phase::Running);
            return None;
        }
        let before = self.phase;
        match mark {
            Mark::PromptStart { continuation } => self.start_prompt(continuation, screen),
            Mark::InputStart => {
                self.input = Some(screen.anchor_at_cursor());
                self.phase = if self.continuing { Phase::Continuation } else { Phase::Prompt };
            }
            Mark::CommandStart { text } => self.start_command(text, screen),
            Mark::CommandEnd { exit_code } => self.end_command(exit_code, screen),
            Mark::LineSetAside { was_empty } if ours => {
                self.lines_set_aside += 1;
                self.holds_line |= !was_empty;
            }
            Mark::LineSetAside { .. } => {}
        }
        if self.phase == before {
            return None;
        }
        self.changes += 1;
        let fresh_prompt = self.phase == Phase::Prompt;
        self.prompts += u64::from(fresh_prompt);
        (fresh_prompt && std::mem::take(&mut self.holds_line)).then_some(hooks::RESTORE_LINE)
    }

    fn start_prompt(&mut self, continuation: bool, screen: &mut Screen) {
        self.continuing = continuation;
        if continuation {
            self.take_input(screen);
            return;
        }
        if self.phase == Phase::Running {
            self.end_command(None, screen);
        }
        // Our hooks report the folder just before this mark, so no program has the last word.
        self.folder = self.reported_folder.clone();
        screen.start_line();
        self.prompt = Some(screen.anchor_at_cursor());
    }

    /// Moves the text between the end of the prompt and the cursor to `entered`.
    fn take_input(&mut self, screen: &Screen) {
        if let Some(start) = self.input.take().and_then(|input| screen.position(&input)) {
            self.entered += &View::new(screen).text(start..screen.cursor_position());
            self.entered.truncate(self.entered.floor_char_boundary(MAX_COMMAND_BYTES));
        }
    }

    fn start_command(&mut self, text: Option<String>, screen: &mut Screen) {
        // bash marks each command of a pasted block, and ends them together.
        if self.running().is_none() {
            self.take_input(screen);
            let text = text.unwrap_or_else(|| self.entered.clone());
            self.record(&text, screen.anchor_at_cursor());
        }
        self.phase = Phase::Running;
    }

    fn end_command(&mut self, exit_code: Option<i32>, screen: &mut Screen) {
        if self.running().is_none()
            && exit_code.is_some_and(|code| code != 0 && code != INTERRUPTED)
        {
            self.record_refused_line(screen);
        }
        if let Some(command) = self.running() {
            command.exit_code = exit_code;
            command.duration = Some(command.started.elapsed());
            command.output_end = Some(screen.anchor_at_cursor());
        }
        (self.input, self.phase) = (None, Phase::BeforePrompt);
        self.entered.clear();
    }

    /// A line with a syntax error never starts, but the shell's complaint follows it.
    fn record_refused_line(&mut self, screen: &mut Screen) {
        let Some(start) = self.input.as_ref().and_then(|input| screen.position(input)) else {
            return;
        };
        let view = View::new(screen);
        let line_end = view.logical_line(start).end;
        let complaint = Position::new(line_end.line + 1, 0);
        let text = self.entered.clone() + &view.text(start..line_end);
        if !view.text(complaint..screen.cursor_position()).trim().is_empty() {
            self.record(&text, screen.anchor(complaint));
        }
    }

    fn running(&mut self) -> Option<&mut Command> {
        self.commands.back_mut().filter(|command| command.duration.is_none())
    }

    fn record(&mut self, text: &str, output_start: Anchor) {
        if self.commands.len() == MAX_COMMANDS {
            self.commands.pop_front();
        }
        self.commands_started += 1;
        self.commands.push_back(Command {
            id: self.commands_started,
            text: text[..text.floor_char_boundary(MAX_COMMAND_BYTES)].trim().to_owned(),
            folder: self.folder.clone(),
            exit_code: None,
            duration: None,
            started: Instant::now(),
            prompt: self.prompt.clone(),
            output_start,
            output_end: None,
        });
    }
}
