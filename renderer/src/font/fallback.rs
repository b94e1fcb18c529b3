//! Finds fonts for the characters that the main one lacks, without holding up a frame.

use std::sync::{Arc, mpsc};

use foldhash::HashMap;
use glyphon::fontdb::{FaceInfo, ID, Source};
use glyphon::{FontSystem, Weight};

use super::{SYMBOLS, system};

/// The fonts that these bring may well serve the characters that come after.
const MAX_PENDING: usize = 64;

/// A character, and whether it is to be an emoji.
type Wanted = (char, bool);
type Found = (Wanted, Option<(FaceInfo, bool)>);

pub(super) enum Lookup {
    Face(ID),
    /// `wake` is called when the answer is there.
    Pending,
    Missing,
}

pub(super) struct Fallbacks {
    /// The faces loaded so far, and whether each is in colour.
    loaded: Vec<(ID, bool)>,
    asked: HashMap<Wanted, Option<Option<ID>>>,
    pending: usize,
    worker: Option<(mpsc::Sender<Wanted>, mpsc::Receiver<Found>)>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

pub(super) fn has_character(fonts: &mut FontSystem, face: ID, character: char) -> bool {
    fonts
        .get_font(face, Weight::NORMAL)
        .is_some_and(|font| font.as_swash().charmap().map(character) != 0)
}

impl Fallbacks {
    pub fn new(wake: Arc<dyn Fn() + Send + Sync>) -> Self {
        Self { loaded: Vec::new(), asked: HashMap::default(), pending: 0, worker: None, wake }
    }

    pub fn find(&mut self, fonts: &mut FontSystem, character: char, emoji: bool) -> Lookup {
        if self.loaded.is_empty() {
            let load = |bytes| fonts.db_mut().load_font_source(Source::Binary(Arc::new(bytes)));
            self.loaded.extend(SYMBOLS.into_iter().flat_map(load).map(|face| (face, false)));
        }
        let suits =
            |&&(face, color): &&(ID, bool)| color == emoji && has_character(fonts, face, character);
        if let Some(&(face, _)) = self.loaded.iter().find(suits) {
            return Lookup::Face(face);
        }
        match self.asked.get(&(character, emoji)) {
            Some(Some(Some(face))) => Lookup::Face(*face),
            Some(Some(None)) => Lookup::Missing,
            Some(None) => Lookup::Pending,
            None if self.pending >= MAX_PENDING => Lookup::Pending,
            None => self.ask((character, emoji)),
        }
    }

    fn ask(&mut self, wanted: Wanted) -> Lookup {
        let (requests, _) = self.worker.get_or_insert_with(|| start_worker(self.wake.clone()));
        if requests.send(wanted).is_err() {
            return Lookup::Missing;
        }
        self.asked.insert(wanted, None);
        self.pending += 1;
        Lookup::Pending
    }

    /// Takes in what the worker has found. Returns whether there was anything.
    pub fn collect(&mut self, fonts: &mut FontSystem) -> bool {
        let answers: Vec<Found> =
            self.worker.iter().flat_map(|(_, found)| found.try_iter()).collect();
        let count = answers.len();
        self.pending -= count;
        answers.into_iter().for_each(|answer| self.accept(fonts, answer));
        count > 0
    }

    fn accept(&mut self, fonts: &mut FontSystem, (wanted, found): Found) {
        let face = found.map(|(info, color)| {
            let same = |other: &&FaceInfo| other.post_script_name == info.post_script_name;
            let known = fonts.db().faces().find(same).map(|face| face.id);
            let face = known.unwrap_or_else(|| fonts.db_mut().push_face_info(info));
            if !self.loaded.contains(&(face, color)) {
                self.loaded.push((face, color));
            }
            face
        });
        self.asked.insert(wanted, Some(face));
    }
}

fn start_worker(
    wake: Arc<dyn Fn() + Send + Sync>,
) -> (mpsc::Sender<Wanted>, mpsc::Receiver<Found>) {
    let (requests, wanted) = mpsc::channel::<Wanted>();
    let (answers, found) = mpsc::channel();
    // If the thread cannot start, `wanted` is dropped and every request fails.
    let _ = std::thread::Builder::new().name("fonts".into()).spawn(move || {
        for (character, emoji) in wanted {
            if answers.send(((character, emoji), system::face_for(character, emoji))).is_ok() {
                wake();
            }
        }
    });
    (requests, found)
}
