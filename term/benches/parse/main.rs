//! Parsing speed with history, in 4 KiB reads, beside a stock `alacritty_terminal`.
//!
//! Arguments name the workloads to run; a number is the seed.

mod workloads;

use std::hint::black_box;
use std::time::Instant;

use alacritty_terminal::event::VoidListener;
use alacritty_terminal::term::{Config, Term};
use alacritty_terminal::vte::ansi::Processor;
use pillion_term::{Palette, Size, Terminal};
use workloads::{COLUMNS, ROWS, WORKLOADS};

const BYTES: usize = 16_000_000;
const READ_BYTES: usize = 4096;
const HISTORY: usize = 10_000;
const RUNS: usize = 7;

fn megabytes_per_second(stream: &[u8], feed: impl FnMut(&[u8])) -> f64 {
    let start = Instant::now();
    stream.chunks(READ_BYTES).for_each(feed);
    stream.len() as f64 / 1e6 / start.elapsed().as_secs_f64()
}

fn ours(stream: &[u8]) -> f64 {
    let mut terminal = Terminal::new(Size::new(COLUMNS, ROWS), HISTORY, Palette::default());
    megabytes_per_second(stream, |read| black_box(&mut terminal).feed(read))
}

fn stock(stream: &[u8]) -> f64 {
    let config = Config { scrolling_history: HISTORY, ..Config::default() };
    let mut term = Term::new(config, &Size::new(COLUMNS, ROWS), VoidListener);
    let mut parser: Processor = Processor::new();
    megabytes_per_second(stream, |read| parser.advance(black_box(&mut term), read))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let seed = arguments.iter().find_map(|word| word.parse().ok());
    let seed = seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let named = |name: &str| arguments.iter().any(|word| word == name);
    let all = !WORKLOADS.iter().any(|(name, _)| named(name));

    println!("| MB/s, median of {RUNS}, seed {seed} | Pillion | alacritty_terminal | ratio |");
    println!("| --- | --- | --- | --- |");
    let mut ratios = Vec::new();
    for (name, workload) in WORKLOADS.into_iter().filter(|(name, _)| all || named(name)) {
        let stream = workloads::generate(workload, BYTES, seed);
        let (ours, stock) = (0..RUNS).map(|_| (ours(&stream), stock(&stream))).unzip();
        let (ours, stock) = (median(ours), median(stock));
        ratios.push(ours / stock);
        println!("| {name} | {ours:.0} | {stock:.0} | {:.2} |", ours / stock);
    }
    let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
    println!("| geometric mean | | | {mean:.2} |");
}
