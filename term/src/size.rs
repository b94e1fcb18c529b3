//! The size of a terminal's grid.

use alacritty_terminal::grid::Dimensions;

/// A grid size within the limits, with the pixel size of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    columns: u16,
    rows: u16,
    cell_pixels: (u16, u16),
}

impl Size {
    /// A wide character needs two columns.
    pub const MIN_COLUMNS: usize = 2;
    pub const MAX_COLUMNS: usize = 4096;
    pub const MAX_ROWS: usize = 2048;

    pub fn new(columns: usize, rows: usize) -> Self {
        Self {
            columns: columns.clamp(Self::MIN_COLUMNS, Self::MAX_COLUMNS) as u16,
            rows: rows.clamp(1, Self::MAX_ROWS) as u16,
            cell_pixels: (8, 16),
        }
    }

    pub fn with_cell_pixels(self, width: u16, height: u16) -> Self {
        Self { cell_pixels: (width.max(1), height.max(1)), ..self }
    }

    pub fn columns(self) -> usize {
        self.columns.into()
    }

    pub fn rows(self) -> usize {
        self.rows.into()
    }

    pub fn cell_pixels(self) -> (usize, usize) {
        (self.cell_pixels.0.into(), self.cell_pixels.1.into())
    }

    pub fn pixels(self) -> (usize, usize) {
        let (width, height) = self.cell_pixels();
        (self.columns() * width, self.rows() * height)
    }
}

impl Dimensions for Size {
    fn total_lines(&self) -> usize {
        self.rows()
    }

    fn screen_lines(&self) -> usize {
        self.rows()
    }

    fn columns(&self) -> usize {
        Size::columns(*self)
    }
}
