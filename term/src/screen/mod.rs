//! The live screen: the library's grid, written directly for the common sequences, with our
//! history and anchors behind it.
//!
//! The library keeps no history of its own, so whatever scrolls must go through `scroll`.

mod charset;
mod cluster;
mod cursor;
mod erase;
mod print;
mod reflow;
mod scroll;
mod sgr;

use std::ops::Range;
use std::sync::mpsc;

use alacritty_terminal::event::{Event, EventListener};
use alacritty_terminal::grid::{Cursor, Grid};
use alacritty_terminal::index::Line;
use alacritty_terminal::term::cell::Cell;
use alacritty_terminal::term::{Config, Osc52, Term, TermMode};
use alacritty_terminal::vte::ansi::{CursorShape, CursorStyle, Handler, Processor};

use crate::anchor::{Anchor, Anchors, Place, Position};
use crate::history::{GridRow, History};
use crate::settings::{CursorSettings, DefaultShape};
use crate::size::Size;

pub(crate) struct EventSender(mpsc::Sender<Event>);

impl EventListener for EventSender {
    fn send_event(&self, event: Event) {
        if !matches!(event, Event::MouseCursorDirty | Event::CursorBlinkingChange) {
            // The receiver lives as long as the `Term` does.
            let _ = self.0.send(event);
        }
    }
}

/// What we know of a row without scanning it. See `GridRow`.
#[derive(Clone, Copy)]
struct RowFacts {
    used: u16,
    plain: bool,
}

impl RowFacts {
    const BLANK: Self = Self { used: 0, plain: true };

    fn unknown(size: Size) -> Self {
        Self { used: size.columns() as u16, plain: false }
    }
}

/// The scrolling region.
#[derive(Clone, PartialEq)]
pub(crate) struct Margins {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Margins {
    fn whole(size: Size) -> Self {
        Self { rows: 0..size.rows(), columns: 0..size.columns() }
    }
}

pub(crate) struct Screen {
    term: Term<EventSender>,
    processor: Processor,
    events: mpsc::Receiver<Event>,
    pub history: History,
    anchors: Anchors,
    size: Size,
    facts: Vec<RowFacts>,
    margins: Margins,
    charsets: charset::Charsets,
    /// What REP repeats.
    last_printed: Option<char>,
    /// Mode 2027: a grapheme cluster takes one place, as wide as the cluster.
    pub clusters: bool,
}

impl Screen {
    pub fn new(size: Size, history_lines: usize) -> Self {
        let (sender, events) = mpsc::channel();
        Self {
            term: Term::new(library_config(CursorSettings::default()), &size, EventSender(sender)),
            processor: Processor::new(),
            events,
            history: History::new(history_lines),
            anchors: Anchors::default(),
            size,
            facts: vec![RowFacts::BLANK; size.rows()],
            margins: Margins::whole(size),
            charsets: Default::default(),
            last_printed: None,
            clusters: true,
        }
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn mode(&self) -> TermMode {
        *self.term.mode()
    }

    #[inline]
    pub fn is_alternate(&self) -> bool {
        self.mode().contains(TermMode::ALT_SCREEN)
    }

    pub fn margins(&self) -> &Margins {
        &self.margins
    }

    /// The library's state: modes, colours and cursor style.
    pub fn library(&self) -> &Term<EventSender> {
        &self.term
    }

    /// Hands the library a whole sequence that neither scrolls nor writes cells.
    pub fn forward(&mut self, sequence: &[u8]) -> impl Iterator<Item = Event> {
        self.processor.advance(&mut self.term, sequence);
        self.events.try_iter()
    }

    #[inline]
    pub fn row(&self, row: usize) -> GridRow<'_> {
        grid_row(self.term.grid(), &self.facts, row)
    }

    /// A row for any kind of change.
    fn row_mut(&mut self, row: usize) -> &mut [Cell] {
        self.facts[row] = RowFacts::unknown(self.size);
        &mut self.term.grid_mut()[Line(row as i32)][..]
    }

    #[inline]
    pub fn pen(&self) -> &Cell {
        &self.term.grid().cursor.template
    }

    #[inline]
    pub fn pen_mut(&mut self) -> &mut Cell {
        &mut self.library_cursor().template
    }

    #[inline]
    fn library_cursor(&mut self) -> &mut Cursor<Cell> {
        &mut self.term.grid_mut().cursor
    }

    pub fn set_default_cursor(&mut self, settings: CursorSettings) {
        self.term.set_options(library_config(settings));
    }

    /// Switches screens. Leaving the alternate one brings back the cursor from before it.
    pub fn set_alternate(&mut self, alternate: bool) {
        if alternate != self.is_alternate() {
            self.term.swap_alt();
            self.anchors.discard_screen(true);
            self.facts.fill(RowFacts::unknown(self.size));
        }
    }

    /// RIS.
    pub fn reset(&mut self) {
        self.term.reset_state();
        self.history.clear();
        self.anchors.discard_screen(false);
        self.anchors.discard_screen(true);
        self.facts.fill(RowFacts::BLANK);
        self.margins = Margins::whole(self.size);
        (self.charsets, self.clusters) = (Default::default(), true);
    }

    /// The part of DECSTR that is not a mode.
    pub fn reset_pen_and_margins(&mut self) {
        self.margins = Margins::whole(self.size);
        self.charsets = Default::default();
        let grid = self.term.grid_mut();
        grid.cursor = Cursor { point: grid.cursor.point, ..Cursor::default() };
        grid.saved_cursor = Cursor::default();
    }

    /// Where the next character would go. After the last column, that is the row's end.
    pub fn cursor_position(&self) -> Position {
        let (row, column) = self.cursor();
        Position::new(self.history.end() + row as u64, column + usize::from(self.wrap_pending()))
    }

    pub fn anchor(&mut self, position: Position) -> Anchor {
        let place = match position.line.checked_sub(self.history.end()) {
            Some(row) => self.place(row as usize, position.cell),
            None => Place::Packed(position),
        };
        self.anchors.create(place)
    }

    pub fn anchor_at_cursor(&mut self) -> Anchor {
        self.anchor(self.cursor_position())
    }

    fn place(&self, row: usize, column: usize) -> Place {
        Place::Screen { alternate: self.is_alternate(), row, column }
    }

    /// Where an anchor is now, unless it is gone or on the screen that is not shown.
    pub fn position(&self, anchor: &Anchor) -> Option<Position> {
        match anchor.place() {
            Place::Packed(position) if !self.is_alternate() => Some(position),
            Place::Screen { alternate, row, column } if alternate == self.is_alternate() => {
                Some(Position::new(self.history.end() + row as u64, column))
            }
            _ => None,
        }
    }

    /// Runs `work` with the primary screen in front, which the library otherwise hides.
    pub fn with_primary<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        if !self.is_alternate() {
            return work(self);
        }
        let stand_in = Grid::new(self.size.rows(), self.size.columns(), 0);
        let mut alternate = std::mem::replace(self.term.grid_mut(), stand_in);
        self.term.swap_alt();
        self.facts.fill(RowFacts::unknown(self.size));
        let result = work(self);
        self.term.swap_alt();
        alternate.resize(false, self.size.rows(), self.size.columns());
        *self.term.grid_mut() = alternate;
        self.facts.fill(RowFacts::unknown(self.size));
        result
    }
}

fn library_config(cursor: CursorSettings) -> Config {
    let shape = match cursor.shape {
        DefaultShape::Block => CursorShape::Block,
        DefaultShape::Beam => CursorShape::Beam,
        DefaultShape::Underline => CursorShape::Underline,
    };
    let default_cursor_style = CursorStyle { shape, blinking: cursor.blink };
    Config {
        scrolling_history: 0,
        osc52: Osc52::Disabled,
        default_cursor_style,
        ..Config::default()
    }
}

#[inline]
fn grid_row<'a>(grid: &'a Grid<Cell>, facts: &[RowFacts], row: usize) -> GridRow<'a> {
    let RowFacts { used, plain } = facts[row];
    GridRow { cells: &grid[Line(row as i32)][..], used: used.into(), plain }
}
