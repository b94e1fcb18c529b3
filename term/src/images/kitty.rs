//! The kitty graphics protocol. Data comes only within the sequence: no program can make us read
//! or delete a file.

use super::{Image, Images, Placement, decode};
use crate::base64::{BASE64, Engine};
use crate::screen::Screen;
use crate::size::Size;

/// A command's one-letter keys. A letter as a value counts as its code, and a missing key as zero.
#[derive(Clone)]
struct Keys([u32; 128]);

impl Keys {
    fn parse(text: &[u8]) -> Self {
        let mut keys = Self([0; 128]);
        for pair in text.split(|&byte| byte == b',') {
            let [key @ ..128, b'=', value @ ..] = pair else { continue };
            let number = str::from_utf8(value).ok().and_then(|digits| digits.parse::<i64>().ok());
            keys.0[usize::from(*key)] =
                number.map_or(value.first().copied().unwrap_or(0).into(), |number| number as u32);
        }
        keys
    }

    fn get(&self, key: char) -> u32 {
        self.0[key as usize]
    }

    fn letter(&self, key: char, default: char) -> char {
        char::from_u32(self.get(key)).filter(|&letter| letter != '\0').unwrap_or(default)
    }
}

/// A command whose data is still arriving in chunks.
pub(super) struct Transfer {
    keys: Keys,
    data: Result<Vec<u8>, &'static str>,
}

impl Images {
    /// Applies what follows the `G` of an APC, and returns the reply.
    pub fn kitty_command(&mut self, body: &[u8], screen: &mut Screen) -> Option<String> {
        let (keys, payload) =
            memchr::memchr(b';', body).map_or((body, &[][..]), |at| (&body[..at], &body[at + 1..]));
        let keys = Keys::parse(keys);
        let (more, quiet) = (keys.get('m') == 1, keys.get('q'));
        // Some programs repeat the action in every chunk.
        let continued = self
            .transfer
            .take()
            .filter(|open| keys.get('a') == 0 || keys.get('a') == open.keys.get('a'));
        let continued = continued.filter(|open| [0, open.keys.get('i')].contains(&keys.get('i')));
        let mut transfer = continued.unwrap_or(Transfer { keys, data: Ok(Vec::new()) });
        transfer.data = transfer.data.and_then(|mut data| {
            BASE64.decode_vec(payload, &mut data).map_err(|_| "EINVAL:the data is not base64")?;
            if data.len() > decode::MAX_DATA_BYTES { Err(decode::TOO_LARGE) } else { Ok(data) }
        });
        if more {
            self.transfer = Some(transfer);
            return None;
        }

        let Transfer { keys, data } = transfer;
        let numbered =
            self.stored.iter().rfind(|stored| stored.number != 0 && stored.number == keys.get('I'));
        let mut id = numbered.map_or(keys.get('i'), |stored| stored.id);
        let result = match keys.letter('a', 't') {
            _ if keys.get('i') != 0 && keys.get('I') != 0 => {
                Err("EINVAL:give an id or a number, not both")
            }
            'd' => {
                self.delete(&keys, id, screen);
                return None;
            }
            'q' => load(&keys, data).map(drop),
            'p' => self.put(&keys, id, screen),
            action @ ('t' | 'T') => load(&keys, data).and_then(|image| {
                id = if keys.get('i') == 0 { self.unused_id() } else { id };
                self.insert(id, keys.get('I'), image);
                if action == 'T' { self.put(&keys, id, screen) } else { Ok(()) }
            }),
            _ => Err("ENOTSUP:animation is not supported"),
        };
        let wanted = quiet.max(keys.get('q')) < 1 + u32::from(result.is_err())
            && keys.get('i') | keys.get('I') != 0;
        let field = |key| {
            Some(format!(",{key}={}", keys.get(key)))
                .filter(|_| keys.get(key) != 0)
                .unwrap_or_default()
        };
        wanted.then(|| {
            format!(
                "\x1b_Gi={id}{}{};{}\x1b\\",
                field('I'),
                field('p'),
                result.err().unwrap_or("OK")
            )
        })
    }

    fn put(&mut self, keys: &Keys, image_id: u32, screen: &mut Screen) -> Result<(), &'static str> {
        let image = self.get(image_id).ok_or("ENOENT:there is no such image")?;
        let (x, y) = (keys.get('x').min(image.width), keys.get('y').min(image.height));
        let within = |wanted: u32, rest: u32| if wanted == 0 { rest } else { wanted.min(rest) };
        let source =
            [x, y, within(keys.get('w'), image.width - x), within(keys.get('h'), image.height - y)];
        if source[2] == 0 || source[3] == 0 {
            return Err("EINVAL:that part of the image is empty");
        }
        let target = target(keys, source, screen.size());
        let mut placement = Placement {
            image_id,
            id: keys.get('p'),
            source,
            target,
            z: keys.get('z') as i32,
            rows: Vec::new(),
        };
        if keys.get('U') != 1 {
            let (start, moves_cursor) = (screen.cursor(), keys.get('C') != 1);
            let room = if moves_cursor { Size::MAX_ROWS } else { screen.size().rows() - start.0 };
            for row in 0..((target[1] + target[3]).ceil() as usize).clamp(1, room) {
                match row {
                    1.. if moves_cursor => screen.line_feed(),
                    _ => screen.place_cursor(start.0 + row, start.1),
                }
                placement.rows.push(screen.anchor_at_cursor());
            }
            let end = (screen.cursor().0, start.1.saturating_add(placement.columns()));
            let (row, column) = if moves_cursor { end } else { start };
            screen.place_cursor(row, column);
        }
        self.place(placement);
        Ok(())
    }

    /// A capital letter also frees the images that are left without a placement.
    fn delete(&mut self, keys: &Keys, id: u32, screen: &Screen) {
        let what = keys.letter('d', 'a');
        let (x, y) =
            (keys.get('x').wrapping_sub(1) as usize, keys.get('y').wrapping_sub(1) as usize);
        let named = |image_id| match what.to_ascii_lowercase() {
            'i' | 'n' => image_id == id,
            'r' => (keys.get('x')..=keys.get('y')).contains(&image_id),
            _ => false,
        };
        let chosen = |placement: &mut Placement| {
            let covers = |row: Option<usize>, column: Option<usize>| {
                placement.on_screen(screen).any(|(at, left)| {
                    row.is_none_or(|row| row == at)
                        && column.is_none_or(|column| {
                            (left..left + placement.columns()).contains(&column)
                        })
                })
            };
            let in_layer = placement.z == keys.get('z') as i32;
            match what.to_ascii_lowercase() {
                'a' => covers(None, None),
                'c' => covers(Some(screen.cursor().0), Some(screen.cursor().1)),
                'p' => covers(Some(y), Some(x)),
                'q' => covers(Some(y), Some(x)) && in_layer,
                'x' => covers(None, Some(x)),
                'y' => covers(Some(y), None),
                'z' => in_layer && !placement.is_virtual(),
                _ => named(placement.image_id) && [0, placement.id].contains(&keys.get('p')),
            }
        };
        let deleted: Vec<u32> =
            self.placements.extract_if(.., chosen).map(|placement| placement.image_id).collect();
        if what.is_ascii_uppercase() {
            let is_placed = |id| self.placements.iter().any(|placement| placement.image_id == id);
            self.stored.retain(|stored| {
                !(named(stored.id) || deleted.contains(&stored.id)) || is_placed(stored.id)
            });
        }
    }
}

fn load(keys: &Keys, data: Result<Vec<u8>, &'static str>) -> Result<Image, &'static str> {
    if keys.letter('t', 'd') != 'd' {
        return Err("ENOTSUP:send the data itself, not a file or shared memory");
    }
    let data = if keys.letter('o', ' ') == 'z' { decode::inflate(&data?)? } else { data? };
    match keys.get('f') {
        100 => decode::png(&data),
        24 => decode::raw(data, keys.get('s'), keys.get('v'), 3),
        0 | 32 => decode::raw(data, keys.get('s'), keys.get('v'), 4),
        _ => Err("EINVAL:the format is not 24, 32 or 100"),
    }
}

/// Left, top, width and height in cells.
fn target(keys: &Keys, [_, _, width, height]: [u32; 4], size: Size) -> [f32; 4] {
    let (cell_width, cell_height) = (size.cell_pixels().0 as f32, size.cell_pixels().1 as f32);
    let (width, height) = (width as f32 / cell_width, height as f32 / cell_height);
    let (left, top) = (
        (keys.get('X') as f32 / cell_width).min(0.99),
        (keys.get('Y') as f32 / cell_height).min(0.99),
    );
    let (columns, rows) = (
        keys.get('c').min(Size::MAX_COLUMNS as u32) as f32,
        keys.get('r').min(Size::MAX_ROWS as u32) as f32,
    );
    match (columns > 0.0, rows > 0.0) {
        // Placeholders frame an image, where other placements stretch it.
        (true, true) if keys.get('U') == 1 => {
            let scale = (columns / width).min(rows / height);
            [
                (columns - width * scale) / 2.0,
                (rows - height * scale) / 2.0,
                width * scale,
                height * scale,
            ]
        }
        (true, true) => [left, top, columns - left, rows - top],
        (true, false) => [left, top, columns - left, height * columns / width],
        (false, true) => {
            [left, top, (width * rows / height).min(Size::MAX_COLUMNS as f32), rows - top]
        }
        (false, false) => [left, top, width, height],
    }
}
