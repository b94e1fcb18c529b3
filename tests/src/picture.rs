//! A screenshot, and ways to find things in it by colour.

use std::path::Path;

pub type Color = [u8; 3];

/// From the first pixel to one past the last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Area {
    pub fn size(self) -> (usize, usize) {
        (self.right - self.left, self.bottom - self.top)
    }

    pub fn centre(self) -> (usize, usize) {
        ((self.left + self.right) / 2, (self.top + self.bottom) / 2)
    }
}

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<Color>,
}

impl Picture {
    pub fn whole(&self) -> Area {
        Area { left: 0, top: 0, right: self.width, bottom: self.pixels.len() / self.width }
    }

    pub fn crop(&self, area: Area) -> Self {
        let rows = self.pixels.chunks(self.width).take(area.bottom).skip(area.top);
        Self {
            width: area.size().0,
            pixels: rows.flat_map(|row| &row[area.left..area.right]).copied().collect(),
        }
    }

    pub fn count(&self, matches: impl Fn(Color) -> bool) -> usize {
        self.pixels.iter().filter(|&&pixel| matches(pixel)).count()
    }

    /// The box around all pixels that match.
    pub fn bounds(&self, matches: impl Fn(Color) -> bool) -> Option<Area> {
        self.bounds_of_runs(1, matches)
    }

    /// The box around all pixels of exactly this colour.
    pub fn find(&self, color: Color) -> Option<Area> {
        self.bounds(|pixel| pixel == color)
    }

    /// The box around all level runs of at least `length` matching pixels.
    pub fn bounds_of_runs(&self, length: usize, matches: impl Fn(Color) -> bool) -> Option<Area> {
        let mut bounds: Option<Area> = None;
        for (y, row) in self.pixels.chunks(self.width).enumerate() {
            let mut run = 0;
            for (x, &pixel) in row.iter().enumerate() {
                run = if matches(pixel) { run + 1 } else { 0 };
                if run >= length {
                    let area = bounds.get_or_insert(Area { left: x, top: y, right: 0, bottom: 0 });
                    (area.left, area.right, area.bottom) =
                        (area.left.min(x + 1 - run), area.right.max(x + 1), y + 1);
                }
            }
        }
        bounds
    }

    pub fn save(&self, path: &Path) {
        let file = std::io::BufWriter::new(std::fs::File::create(path).unwrap());
        let mut encoder = png::Encoder::new(file, self.width as u32, self.whole().bottom as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.write_header().unwrap().write_image_data(self.pixels.as_flattened()).unwrap();
    }
}
