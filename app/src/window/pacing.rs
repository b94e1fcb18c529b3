//! Decides how soon a frame may follow the last.

use std::time::{Duration, Instant};

/// In a flood, drawing gets one part of the time to this many for parsing.
const FLOOD_PAUSE: u32 = 6;
/// The picture is never still for much longer than this while output flows.
const MAX_INTERVAL: Duration = Duration::from_millis(70);
/// Bytes a second. Animations and editors stay well below it.
const FLOOD_RATE: f64 = 3e6;
/// Frames are not paced for this long after a key, so that its echo is not kept waiting.
const ECHO_TIME: Duration = Duration::from_millis(30);

pub struct Pacer {
    refresh: Duration,
    started: Instant,
    cost: Duration,
    bytes_read: u64,
    flooding: bool,
    last_key: Option<Instant>,
}

impl Pacer {
    pub fn new(refresh_millihertz: Option<u32>) -> Self {
        let refresh = Duration::from_secs(1000) / refresh_millihertz.unwrap_or(0).max(60_000);
        let long_ago = Instant::now().checked_sub(refresh).unwrap_or_else(Instant::now);
        Self {
            refresh,
            started: long_ago,
            cost: Duration::ZERO,
            bytes_read: 0,
            flooding: false,
            last_key: None,
        }
    }

    pub fn note_key(&mut self, now: Instant) {
        self.last_key = Some(now);
    }

    pub fn note_frame(&mut self, started: Instant, ended: Instant, bytes_read: u64) {
        let interval = (started - self.started).max(self.refresh);
        self.flooding =
            bytes_read.saturating_sub(self.bytes_read) as f64 > FLOOD_RATE * interval.as_secs_f64();
        (self.started, self.cost, self.bytes_read) = (started, ended - started, bytes_read);
    }

    pub fn next_frame(&self, now: Instant) -> Instant {
        match self.last_key.filter(|key| now - *key < ECHO_TIME) {
            Some(key) if !self.flooding || key > self.started => now,
            _ if self.flooding => {
                let interval = (self.cost * (1 + FLOOD_PAUSE)).min(MAX_INTERVAL);
                self.started + interval.max(self.refresh).max(self.cost * 3 / 2)
            }
            _ => self.started + self.refresh,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floods_are_drawn_by_their_cost_and_keys_at_once() {
        let (mut pacer, start) = (Pacer::new(Some(100_000)), Instant::now());
        let at = |millis| start + Duration::from_millis(millis);
        pacer.note_frame(at(0), at(5), 100);
        assert_eq!(pacer.next_frame(at(6)), at(10));
        pacer.note_frame(at(10), at(15), 5_000_000);
        assert_eq!(pacer.next_frame(at(16)), at(45));
        pacer.note_frame(at(45), at(75), 10_000_000);
        assert_eq!(pacer.next_frame(at(76)), at(115));
        pacer.note_key(at(80));
        assert_eq!(pacer.next_frame(at(81)), at(81));
    }
}
