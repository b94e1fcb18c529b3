//! A parsed control sequence.

use std::fmt;

const MAX_PARAMS: usize = 32;

/// `CSI marker params intermediate action`. An absent marker or intermediate is zero.
#[derive(Default)]
pub(crate) struct Csi {
    params: [u16; MAX_PARAMS],
    count: usize,
    /// Bit n is set if a colon follows parameter n.
    colons: u32,
    pub marker: u8,
    pub intermediate: u8,
    pub action: u8,
    pub(super) malformed: bool,
}

impl Csi {
    #[inline]
    pub(super) fn clear(&mut self) {
        (self.count, self.colons, self.marker, self.intermediate) = (0, 0, 0, 0);
        self.malformed = false;
    }

    #[inline]
    pub(super) fn push(&mut self, value: u32) {
        match self.params.get_mut(self.count) {
            Some(slot) => {
                *slot = value as u16;
                self.count += 1;
            }
            None => self.malformed = true,
        }
    }

    pub(super) fn push_before_colon(&mut self, value: u32) {
        self.push(value);
        self.colons |= 1 << (self.count - 1);
    }

    /// All parameters and sub-parameters. An omitted one is zero, so there is at least one.
    #[inline]
    pub fn params(&self) -> &[u16] {
        &self.params[..self.count]
    }

    #[inline]
    pub fn param(&self, index: usize) -> u16 {
        self.params().get(index).copied().unwrap_or(0)
    }

    /// A parameter that counts from one, as most do.
    #[inline]
    pub fn amount(&self, index: usize) -> usize {
        self.param(index).max(1).into()
    }

    /// How many sub-parameters follow the parameter at `index`.
    #[inline]
    pub fn sub_params(&self, index: usize) -> usize {
        (self.colons >> index).trailing_ones() as usize
    }
}

impl fmt::Display for Csi {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let optional = |byte: u8| (byte != 0).then_some(char::from(byte)).into_iter();
        out.write_str("\x1b[")?;
        optional(self.marker).try_for_each(|marker| write!(out, "{marker}"))?;
        for (index, param) in self.params().iter().enumerate() {
            if index > 0 {
                out.write_str(if self.sub_params(index - 1) > 0 { ":" } else { ";" })?;
            }
            write!(out, "{param}")?;
        }
        optional(self.intermediate).try_for_each(|byte| write!(out, "{byte}"))?;
        write!(out, "{}", char::from(self.action))
    }
}
