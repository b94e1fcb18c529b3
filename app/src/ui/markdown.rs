//! Draws a model's Markdown, whole or still arriving. It fetches nothing: an image is its
//! description, HTML is text, and a link is followed by its address.

use egui::text::LayoutJob;
use egui::{Label, Margin, Rect, ScrollArea, Stroke, TextFormat, Ui, vec2};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::Intent;
use super::look::{self, BODY, CODE, Look, SMALL};
use super::widgets::{Emphasis, button, job, panel, within};

const INDENT: f32 = 20.0;
/// Deeper lists and quotes are not indented further.
const MAX_DEPTH: usize = 6;

enum Content {
    Text(LayoutJob),
    Code(String),
    Table(Vec<Vec<LayoutJob>>),
    Rule,
}

struct Block {
    depth: usize,
    quoted: bool,
    /// A list item's bullet or number.
    marker: Option<String>,
    content: Content,
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    text: LayoutJob,
    formats: Vec<TextFormat>,
    /// For each open list, its next number.
    lists: Vec<Option<u64>>,
    quotes: usize,
    marker: Option<String>,
    links: Vec<String>,
    table: Vec<Vec<LayoutJob>>,
}

impl Reader {
    fn read(look: &Look, markdown: &str) -> Vec<Block> {
        let mut reader = Self::default();
        for event in Parser::new_ext(
            markdown,
            Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | Options::ENABLE_STRIKETHROUGH,
        ) {
            let format =
                reader.formats.last().cloned().unwrap_or_else(|| look::prose(BODY, look.text));
            match event {
                Event::Start(tag) => reader.start(look, tag, format),
                Event::End(tag) => reader.end(look, tag),
                Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                    reader.text.append(&text, 0.0, format)
                }
                Event::Code(text) => {
                    let font_id = egui::FontId::monospace(format.font_id.size - 1.0);
                    reader.text.append(
                        &text,
                        0.0,
                        TextFormat { font_id, color: look.accent, ..format },
                    );
                }
                Event::SoftBreak => reader.text.append(" ", 0.0, format),
                Event::HardBreak => reader.text.append("\n", 0.0, format),
                Event::TaskListMarker(done) => {
                    reader.marker = Some(if done { "☑" } else { "☐" }.into())
                }
                Event::Rule => reader.push(Content::Rule),
                _ => {}
            }
        }
        reader.blocks
    }

    fn start(&mut self, look: &Look, tag: Tag, format: TextFormat) {
        if matches!(
            tag,
            Tag::List(_)
                | Tag::CodeBlock(_)
                | Tag::BlockQuote(_)
                | Tag::Heading { .. }
                | Tag::Table(_)
        ) {
            self.flush();
        }
        let format = match tag {
            Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. } => {
                look::strong(look::prose(BODY + 2.0, look.text))
            }
            Tag::Heading { .. } | Tag::Strong => look::strong(format),
            Tag::Emphasis => TextFormat { italics: true, ..format },
            Tag::Strikethrough => {
                TextFormat { strikethrough: Stroke::new(1.0, format.color), ..format }
            }
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.links.push(dest_url.into_string());
                format
            }
            Tag::BlockQuote(_) => {
                self.quotes += 1;
                TextFormat { color: look.muted, ..format }
            }
            Tag::List(first) => {
                self.lists.push(first);
                format
            }
            Tag::Item => {
                let number = self
                    .lists
                    .last_mut()
                    .and_then(Option::as_mut)
                    .map(|next| std::mem::replace(next, *next + 1));
                self.marker = Some(number.map_or("•".into(), |number| format!("{number}.")));
                format
            }
            Tag::TableHead | Tag::TableRow => {
                self.table.push(Vec::new());
                if tag == Tag::TableHead { look::strong(format) } else { format }
            }
            _ => format,
        };
        self.formats.push(format);
    }

    fn end(&mut self, look: &Look, tag: TagEnd) {
        self.formats.pop();
        match tag {
            TagEnd::Link | TagEnd::Image => {
                if let Some(address) =
                    self.links.pop().filter(|address| !self.text.text.ends_with(address))
                {
                    self.text.append(&format!(" ({address})"), 0.0, look::prose(BODY, look.muted));
                }
            }
            TagEnd::CodeBlock => {
                let code = std::mem::take(&mut self.text).text;
                self.push(Content::Code(code.trim_end_matches('\n').to_owned()));
            }
            TagEnd::TableCell => {
                let cell = std::mem::take(&mut self.text);
                self.table.last_mut().into_iter().for_each(|row| row.push(cell.clone()));
            }
            TagEnd::Table => {
                let rows = std::mem::take(&mut self.table);
                self.push(Content::Table(rows));
            }
            TagEnd::List(_) => _ = self.lists.pop(),
            TagEnd::BlockQuote(_) => self.quotes -= 1,
            TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::HtmlBlock => {
                self.flush()
            }
            _ => {}
        }
    }

    fn flush(&mut self) {
        let text = std::mem::take(&mut self.text);
        if !text.is_empty() {
            self.push(Content::Text(text));
        }
    }

    fn push(&mut self, content: Content) {
        let depth = (self.lists.len() + self.quotes).min(MAX_DEPTH);
        self.blocks.push(Block {
            depth,
            quoted: self.quotes > 0,
            marker: self.marker.take(),
            content,
        });
    }
}

pub fn show(ui: &mut Ui, look: &Look, markdown: &str, intents: &mut Vec<Intent>) {
    let mut in_list = false;
    for (index, block) in Reader::read(look, markdown).into_iter().enumerate() {
        if std::mem::replace(&mut in_list, block.marker.is_some()) && in_list {
            ui.add_space(-4.0);
        }
        let margin = Margin { left: (block.depth as f32 * INDENT) as i8, ..Margin::ZERO };
        let content = |ui: &mut Ui| {
            ui.push_id(index, |ui| show_content(ui, look, block.content, intents)).response.rect
        };
        let rect = egui::Frame::new().inner_margin(margin).show(ui, content).inner;
        if let Some(marker) = block.marker {
            let galley = ui.painter().layout_job(job(&marker, look::prose(BODY, look.muted)));
            ui.painter().galley(rect.min - vec2(galley.size().x + 6.0, 0.0), galley, look.muted);
        } else if block.quoted {
            ui.painter().vline(rect.left() - 12.0, rect.y_range(), Stroke::new(2.0, look.hairline));
        }
    }
}

fn show_content(ui: &mut Ui, look: &Look, content: Content, intents: &mut Vec<Intent>) {
    match content {
        Content::Text(text) => _ = ui.add(Label::new(text).wrap()),
        Content::Code(code) => code_block(ui, look, &code, intents),
        Content::Rule => {
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 8.0));
            ui.painter().hline(rect.x_range(), rect.center().y, look.line());
        }
        Content::Table(rows) => table(ui, look, rows),
    }
}

/// Narrow columns get the width that they need, and the wide ones share the rest.
fn table(ui: &mut Ui, look: &Look, rows: Vec<Vec<LayoutJob>>) {
    const GAP: f32 = 16.0;
    let mut widths = vec![0.0_f32; rows.first().map_or(0, Vec::len)];
    for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        let needed = ui.painter().layout_job(cell.clone()).size().x.ceil();
        widths.get_mut(column).into_iter().for_each(|width| *width = width.max(needed));
    }
    let mut room = ui.available_width() - GAP * widths.len().saturating_sub(1) as f32;
    let mut narrowest_first: Vec<_> = widths.iter_mut().collect();
    narrowest_first.sort_by(|a, b| a.total_cmp(b));
    for (waiting, width) in (1..=narrowest_first.len()).rev().zip(narrowest_first) {
        *width = width.min(room / waiting as f32).max(1.0);
        room -= *width;
    }
    for row in rows.into_iter().filter(|row| !row.is_empty()) {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            for (cell, &width) in row.into_iter().zip(&widths) {
                ui.vertical(|ui| {
                    ui.set_width(width);
                    ui.add(Label::new(cell).wrap())
                });
            }
        });
        ui.painter().hline(ui.max_rect().x_range(), ui.cursor().top() - 4.0, look.line());
    }
}

pub fn code_block(ui: &mut Ui, look: &Look, code: &str, intents: &mut Vec<Intent>) {
    let frame = panel(look.ground, look.hairline).show(ui, |ui| {
        let scroll = ScrollArea::horizontal().auto_shrink([false, true]);
        scroll.show(ui, |ui| ui.add(Label::new(job(code, look::code(CODE, look.text))).extend()));
    });
    let rect = frame.response.rect;
    if ui.rect_contains_pointer(rect) {
        let corner = Rect::from_min_size(
            rect.right_top() + vec2(-4.0 * SMALL - 6.0, 6.0),
            vec2(4.0 * SMALL, 24.0),
        );
        ui.painter().rect_filled(corner, look::RADIUS, look.raised);
        if within(ui, corner, egui::Layout::default(), |ui| {
            button(ui, look, "Copy", "", Emphasis::Quiet).clicked()
        }) {
            intents.push(Intent::Copy(code.to_owned()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Theme;

    fn outline(markdown: &str) -> Vec<String> {
        let describe = |block: Block| {
            let text = match block.content {
                Content::Text(job) => job.text,
                Content::Code(code) => format!("code {code}"),
                Content::Table(rows) => format!("table {}x{}", rows.len(), rows[0].len()),
                Content::Rule => "rule".into(),
            };
            format!("{}{}{text}", ">".repeat(block.depth), block.marker.unwrap_or_default())
        };
        Reader::read(&Look::new(&Theme::default()), markdown).into_iter().map(describe).collect()
    }

    #[test]
    fn blocks_keep_their_order_and_nesting() {
        let markdown = "# Why\n3. **a** `b`\n   - c\n4. d\n   ```sh\n   ls\n   ```\n---\n|x|y|\n|-|-|\n|1|2|\n\n```\nstill arr";
        assert_eq!(
            outline(markdown),
            ["Why", ">3.a b", ">>•c", ">4.d", ">code ls", "rule", "table 2x2", "code still arr"]
        );
    }

    #[test]
    fn links_and_images_show_their_address() {
        let markdown =
            "[docs](https://a.example) ![chart](https://b.example/?q) <https://c.example> <b>";
        assert_eq!(
            outline(markdown),
            ["docs (https://a.example) chart (https://b.example/?q) https://c.example <b>"]
        );
    }
}
