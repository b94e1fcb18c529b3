//! Sixel images. They are written into cells, because programs erase them as they erase text.

use super::{Image, Images, Placement, Tile};
use crate::screen::Screen;
use crate::view::View;

impl Images {
    /// Draws the body of a DCS at the cursor, and leaves the cursor in the image's last row, or
    /// below it if the data ends with a graphics newline.
    pub fn sixel(&mut self, body: &[u8], screen: &mut Screen) {
        let Ok(decoded) = icy_sixel::SixelImage::decode(&[b"\x1bP", body, b"\x1b\\"].concat())
        else {
            return;
        };
        let (width, height) = (decoded.width as u32, decoded.height as u32);
        if !Image::fits(width, height) {
            return;
        }
        let (cell_width, cell_height) = screen.size().cell_pixels();
        let target =
            [0.0, 0.0, width as f32 / cell_width as f32, height as f32 / cell_height as f32];
        self.free_covered(screen, width, height);
        let image = self.unused_id();
        self.insert(image, 0, Image::new(width, height, decoded.pixels));
        self.place(Placement {
            image_id: image,
            id: 0,
            source: [0, 0, width, height],
            target,
            z: 0,
            rows: Vec::new(),
        });

        let (left, background) = (screen.cursor().1, screen.pen().bg);
        screen.place_cursor(screen.cursor().0, left);
        for row in 0..decoded.height.div_ceil(cell_height) {
            if row > 0 {
                screen.line_feed();
            }
            let tile = |column| Tile { image, placement: 0, row, column }.write(background);
            screen.overwrite_at_cursor((0..decoded.width.div_ceil(cell_width)).map(tile));
        }
        if body.ends_with(b"-") {
            screen.line_feed();
        }
    }

    /// Frees the last frame of an animation, which would otherwise stay until memory ran short.
    fn free_covered(&mut self, screen: &Screen, width: u32, height: u32) {
        let at = screen.cursor_position();
        let tile = View::new(screen).with_line(at.line, |line| {
            Tile::read(line.glyphs().find(|glyph| glyph.cell == at.cell)?, None)
        });
        if let Some(Tile { image, row: 0, column: 0, .. }) = tile
            && image >> 24 == u32::from(u8::MAX)
            && self.get(image).is_some_and(|old| old.width <= width && old.height <= height)
        {
            self.remove(image);
        }
    }
}
