//! Turns the data of a kitty transfer into pixels. Errors are in the protocol's form.

use std::io::{Cursor, Read};

use super::{Image, MAX_PIXELS};

/// Before and after decompression.
pub(super) const MAX_DATA_BYTES: usize = MAX_PIXELS as usize * 4;
pub(super) const TOO_LARGE: &str = "EFBIG:images may have 8192 pixels a side and 32 megapixels";

pub(super) fn inflate(data: &[u8]) -> Result<Vec<u8>, &'static str> {
    let mut inflated = Vec::new();
    let mut decoder = flate2::read::ZlibDecoder::new(data).take(MAX_DATA_BYTES as u64 + 1);
    decoder.read_to_end(&mut inflated).map_err(|_| "EINVAL:the data is not zlib")?;
    if inflated.len() > MAX_DATA_BYTES { Err(TOO_LARGE) } else { Ok(inflated) }
}

/// Grey, grey and alpha, RGB or RGBA, by the number of channels.
pub(super) fn raw(
    mut data: Vec<u8>,
    width: u32,
    height: u32,
    channels: usize,
) -> Result<Image, &'static str> {
    if !Image::fits(width, height) {
        return Err(if width == 0 || height == 0 {
            "EINVAL:the size is missing"
        } else {
            TOO_LARGE
        });
    }
    let bytes = width as usize * height as usize * channels;
    if data.len() < bytes {
        return Err("ENODATA:there are fewer pixels than the size says");
    }
    data.truncate(bytes);
    let rgba = match channels {
        1 => data.iter().flat_map(|&grey| [grey, grey, grey, u8::MAX]).collect(),
        2 => {
            data.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect()
        }
        3 => data
            .as_chunks()
            .0
            .iter()
            .flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX])
            .collect(),
        _ => data.into_boxed_slice().into_vec(),
    };
    Ok(Image::new(width, height, rgba))
}

pub(super) fn png(data: &[u8]) -> Result<Image, &'static str> {
    const BROKEN: &str = "EBADPNG:the data is not a PNG file";
    let mut decoder = png::Decoder::new(Cursor::new(data));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(|_| BROKEN)?;
    if !Image::fits(reader.info().width, reader.info().height) {
        return Err(TOO_LARGE);
    }
    let mut pixels = vec![0; reader.output_buffer_size().ok_or(TOO_LARGE)?];
    let frame = reader.next_frame(&mut pixels).map_err(|_| BROKEN)?;
    raw(pixels, frame.width, frame.height, frame.color_type.samples())
}
