//! Finds where runs of like bytes end, several bytes at a time.

use wide::u8x16;

/// The length of the leading run of printable ASCII.
#[inline]
pub(super) fn ascii_len(bytes: &[u8]) -> usize {
    // Subtracting the space wraps controls round to beyond the tilde.
    let stops = |chunk: u8x16| {
        let shifted = chunk - u8x16::splat(b' ');
        shifted.max(u8x16::splat(0x7f - b' ')).simd_eq(shifted)
    };
    run_len(bytes, stops, |byte| !(b' '..=b'~').contains(&byte))
}

/// The length of the leading run without a C0 control.
#[inline]
pub(super) fn text_len(bytes: &[u8]) -> usize {
    run_len(bytes, |chunk| chunk.min(u8x16::splat(0x1f)).simd_eq(chunk), |byte| byte < b' ')
}

#[inline]
fn run_len(bytes: &[u8], stops: impl Fn(u8x16) -> u8x16, stop: impl Fn(u8) -> bool) -> usize {
    let (chunks, rest) = bytes.as_chunks::<16>();
    for (index, chunk) in chunks.iter().enumerate() {
        let mask = stops(u8x16::from_array(*chunk)).to_bitmask();
        if mask != 0 {
            return index * 16 + mask.trailing_zeros() as usize;
        }
    }
    chunks.len() * 16 + rest.iter().position(|&byte| stop(byte)).unwrap_or(rest.len())
}

/// The value and the count of up to four leading digits.
///
/// Colour numbers vary in length at random, so a loop over digits would mispredict on each.
#[inline]
pub(super) fn leading_number(bytes: [u8; 4]) -> (u32, usize) {
    let digits = u32::from_le_bytes(bytes) ^ 0x3030_3030;
    let others = (((digits & 0x7f7f_7f7f) + 0x7676_7676) | digits) & 0x8080_8080;
    let count = others.trailing_zeros() / 8;
    let aligned = (u64::from(digits) << (32 - 8 * count)) as u32;
    let pairs = (aligned.wrapping_mul(10) + (aligned >> 8)) & 0x00ff_00ff;
    ((pairs & 0xff) * 100 + (pairs >> 16), count as usize)
}
