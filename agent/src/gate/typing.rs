//! Types an approved command. This is the only code of the agent's that writes to a terminal.

use std::time::Duration;

use pillion_term::{Binding, Bookmark, SET_LINE_ASIDE};
use tokio::sync::oneshot;

use super::{Approved, Pane};

/// The hooks answer within a millisecond unless something else has the keyboard.
const HOOK_TIMEOUT: Duration = Duration::from_secs(3);

/// What the terminal was like just before the command went in.
pub struct Typed {
    /// Our hooks will report how it ends.
    pub confirmed: bool,
    pub command_id: u64,
    pub prompts: u64,
    pub start: Bookmark,
}

#[derive(Debug, PartialEq)]
pub enum NotTyped {
    /// The pane is no longer as the user saw it, so they must be asked again.
    Changed,
    LineEditorSilent,
}

impl Pane {
    pub async fn type_command(&self, approved: Approved<'_>) -> Result<Typed, NotTyped> {
        let Approved { command, binding, confirmed, modes } = approved;
        if confirmed {
            // The command must not join what the user has half typed. The hooks give that back.
            let answers = || self.read(|terminal| terminal.shell().lines_set_aside());
            let before = answers();
            self.write(binding, SET_LINE_ASIDE.to_vec()).await?;
            let answered = self.wait_for(|| (answers() > before).then_some(()));
            tokio::time::timeout(HOOK_TIMEOUT, answered)
                .await
                .map_err(|_| NotTyped::LineEditorSilent)?;
        }
        let typed = self.read(|terminal| {
            let shell = terminal.shell();
            let (command_id, prompts) = (shell.next_command_id(), shell.prompts());
            Typed { confirmed, command_id, prompts, start: terminal.bookmark_cursor() }
        });
        let mut bytes = command.0.encode(&modes);
        bytes.push(b'\r');
        self.write(binding, bytes).await.map(|()| typed)
    }

    async fn write(&self, binding: Binding, bytes: Vec<u8>) -> Result<(), NotTyped> {
        let (done, written) = oneshot::channel();
        self.session.write_if(binding, bytes, move |written| _ = done.send(written));
        if written.await == Ok(true) { Ok(()) } else { Err(NotTyped::Changed) }
    }
}
