//! Commands as blocks: from a prompt to the end of its command's output.

use std::ops::Range;
use std::time::Duration;

use super::{Direction, Terminal, ViewPoint};
use crate::anchor::Position;
use crate::shell::Command;

/// A quicker command's time is not worth a label.
const NOTABLE: Duration = Duration::from_secs(1);

impl Terminal {
    /// The blocks that reach into a range, newest first.
    pub(super) fn blocks_in(
        &self,
        range: Range<Position>,
    ) -> impl Iterator<Item = (Range<Position>, &Command)> {
        let blocks = self
            .shell
            .commands()
            .iter()
            .rev()
            .filter_map(|command| Some((command.block(&self.screen)?, command)));
        blocks
            .take_while(move |(block, _)| block.end > range.start)
            .filter(move |(block, _)| block.start < range.end)
    }

    /// The id of the command whose block is at a point.
    pub fn command_at(&self, point: ViewPoint) -> Option<u64> {
        let at = self.position_at(&self.view(), point);
        self.blocks_in(at..Position::new(at.line, at.cell + 1))
            .next()
            .map(|(_, command)| command.id)
    }

    /// Selects a command's output, or the latest command's. Returns whether there is any.
    pub fn select_output(&mut self, id: Option<u64>) -> bool {
        let command =
            self.shell.commands().iter().rfind(|command| id.is_none_or(|id| command.id == id));
        let output = command
            .and_then(|command| command.output_range(&self.screen))
            .filter(|output| !output.is_empty());
        let Some(Range { start, mut end }) = output else { return false };
        // With its last line break, a paste of it would run.
        if end.cell == 0 {
            end = self.view().logical_line(Position::new(end.line - 1, 0)).end;
        }
        self.select(start..end);
        true
    }

    /// Puts the previous or the next prompt in the top row.
    pub fn scroll_to_prompt(&mut self, direction: Direction) {
        let view = self.view();
        let top = self.top(&view);
        let prompts = self.blocks_in(view.start()..view.end()).map(|(block, _)| block.start);
        let target = match direction {
            Direction::Older => prompts.filter(|start| *start < top).max().unwrap_or(top),
            Direction::Newer => prompts
                .filter(|start| view.row_start(*start, 0) > top)
                .min()
                .unwrap_or(view.screen_start()),
        };
        self.show_from(target);
    }
}

/// What stands at the right end of a finished command's first row.
pub(super) fn label(command: &Command) -> String {
    let status = command.exit_code.filter(|&code| code != 0).map(|code| format!("✗ {code}"));
    let time = command.duration.filter(|&time| time >= NOTABLE).map(format_duration);
    status.into_iter().chain(time).collect::<Vec<_>>().join(" · ")
}

pub fn format_duration(duration: Duration) -> String {
    match duration.as_secs() {
        ..60 => format!("{:.1}s", duration.as_secs_f32()),
        seconds @ ..3600 => format!("{}m {:02}s", seconds / 60, seconds % 60),
        seconds => format!("{}h {:02}m", seconds / 3600, seconds / 60 % 60),
    }
}
