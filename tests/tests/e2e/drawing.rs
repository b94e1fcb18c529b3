//! What reaches the screen, pixel by pixel.

use pillion_tests::desktop::{ACCENT, BACKGROUND, Desktop, Wheel, keep};
use pillion_tests::picture::{Area, Color, Picture};
use pillion_tests::wait_until;

pub const MAGENTA: Color = [255, 0, 255];
const BLUE: Color = [0, 0, 255];

/// Paints the first cell magenta, by which `Grid` finds its bearings.
pub const CORNER: &str = r"printf '\e[48;2;255;0;255m \e[m';";

#[derive(Clone, Copy)]
pub struct Grid(Area);

impl Grid {
    pub fn find(desktop: &Desktop) -> Self {
        Self(desktop.see_color(MAGENTA))
    }

    pub fn cells(self, row: usize, column: usize, count: usize) -> Area {
        let (width, height) = self.0.size();
        let (left, top) = (self.0.left + column * width, self.0.top + row * height);
        Area { left, top, right: left + count * width, bottom: top + height }
    }
}

fn ink(picture: &Picture) -> usize {
    picture.count(|pixel| pixel != BACKGROUND)
}

#[test]
fn styles_widths_and_emoji_on_vulkan_and_on_gl() {
    let text = r"printf '\nHH\e[1mHH\e[0;3mHH\e[0;4m  \e[0;9m  \e[m\n中🚀\e[48;2;0;0;255m \e[m\n'";
    for (backend, variables) in [("vulkan", vec![]), ("gl", vec![("VK_ICD_FILENAMES", "/absent")])]
    {
        let mut desktop = Desktop::default();
        desktop.open_script(&format!("{CORNER}{text}"), |command| _ = command.envs(variables));
        let grid = Grid::find(&desktop);
        let colourful =
            |[red, green, blue]: Color| red.abs_diff(blue) > 80 || red.abs_diff(green) > 80;
        let picture = desktop.see("the fallback fonts", |picture| {
            let (han, emoji) =
                (picture.crop(grid.cells(2, 0, 2)), picture.crop(grid.cells(2, 2, 2)));
            (ink(&han) > 30 && emoji.count(colourful) > 30 && picture.find(ACCENT).is_some())
                .then(|| picture.clone())
        });
        keep(&picture, &format!("styles-{backend}"));

        let [regular, bold, italic, underline, strike] =
            [0, 2, 4, 6, 8].map(|at| picture.crop(grid.cells(1, at, 2)));
        assert!(ink(&regular) > 40 && italic != regular, "{backend}");
        assert!(
            bold.count(|[red, ..]| red > 150) > regular.count(|[red, ..]| red > 150) * 5 / 4,
            "{backend}"
        );
        let line = |cells: &Picture| cells.bounds(|pixel| pixel != BACKGROUND).unwrap();
        assert_eq!(
            (line(&underline).size(), line(&strike).size()),
            ((underline.width, 1), (strike.width, 1))
        );
        assert!(line(&strike).top < line(&underline).top);
        assert_eq!(picture.find(BLUE), Some(grid.cells(2, 4, 1)), "wide characters take two cells");
        assert_eq!(
            picture.crop(grid.cells(3, 0, 1)).count(|pixel| pixel != ACCENT),
            0,
            "the cursor"
        );
    }
}

#[test]
fn kept_rows_look_like_rows_drawn_afresh() {
    let line = r"printf '\e[3%dm%d: kept -> rows\e[m\n' $((n % 7 + 1)) $n";
    let finish = r"printf '\e[48;2;0;0;255m \e[m\e[?25l'";
    let pictures = [
        "for n in $(seq 1 40); do LINE; printf '\\e[6n'; read -sd R; done",
        "for n in $(seq 30 40); do LINE; done > out; cat out",
    ]
    .map(|script| {
        let mut desktop = Desktop::default();
        desktop.open_script(&format!("{}; {finish}", script.replace("LINE", line)), |_| ());
        desktop.see_color(BLUE);
        let picture = desktop.picture();
        picture.crop(Area { top: 40, ..picture.whole() })
    });
    assert!(pictures[0] == pictures[1]);
}

#[test]
fn cells_are_whole_pixels_and_lines_join_at_every_scale() {
    for scale in ["1", "1.25", "1.5", "2"] {
        let mut desktop = Desktop::default();
        let frame = r#"printf '\n\e[38;2;0;0;255m┌──┐\n│  │\n└──┘\e[m\e[?1000;1006h'; stty -echo -icanon; read -d M click; echo "$click" > click"#;
        desktop.open_script(&format!("{CORNER}{frame}"), |command| {
            _ = command.env("WINIT_X11_SCALE_FACTOR", scale)
        });
        let (grid, outline) = (Grid::find(&desktop), desktop.see_color(BLUE));
        let picture = desktop.picture().crop(outline);
        let (width, height) = outline.size();
        let edges = [Area { bottom: 1, ..picture.whole() }, Area { right: 1, ..picture.whole() }];
        assert_eq!(
            edges.map(|edge| picture.crop(edge).count(|pixel| pixel == BLUE)),
            [width, height],
            "{scale}"
        );
        assert_eq!(
            picture.count(|pixel| pixel != BLUE && pixel != BACKGROUND),
            0,
            "no blur at {scale}"
        );

        let last = grid.cells(11, 58, 1);
        desktop.click((last.right - 1, last.top));
        assert_eq!(desktop.home.wait_for_line("click").replace('\x1b', ""), "[<0;59;12", "{scale}");
    }
}

#[test]
fn an_update_that_is_never_closed_is_drawn_anyway() {
    let mut desktop = Desktop::default();
    desktop.open_script(&format!(r"printf '\e[?2026h'; {CORNER}"), |_| ());
    assert!(desktop.see_color(MAGENTA).size().0 > 1);
}

#[test]
fn a_resize_reflows_and_the_wheel_scrolls_back() {
    let mut desktop = Desktop::default();
    let script =
        format!(r"{CORNER} printf '%44s\e[48;2;0;0;255m \e[m\n' ''; read; seq 13; echo > done");
    desktop.open_script(&script, |_| ());
    let grid = Grid::find(&desktop);
    assert_eq!(desktop.see_color(BLUE), grid.cells(0, 45, 1));
    desktop.resize(grid.cells(0, 40, 0).left + 14, desktop.picture().whole().bottom);
    desktop.see("the reflow", |picture| {
        (picture.find(BLUE) == Some(grid.cells(1, 5, 1))).then_some(())
    });

    desktop.keys("Return");
    desktop.see("the scroll", |picture| picture.find(BLUE).is_none().then_some(()));
    wait_until("the output", || desktop.home.has("done"));
    desktop.point_at(grid.cells(5, 5, 1).centre());
    desktop.turn_wheel_twice(Wheel::Up);
    desktop.see("the history", |picture| {
        (picture.find(MAGENTA) == Some(grid.cells(0, 0, 1))).then_some(())
    });
}

#[test]
fn images_are_drawn_pixel_for_pixel_on_both_back_ends() {
    // Six blue pixels of RGB, stretched over cells; and a green sixel of 25 by 12.
    let kitty = r"printf '\e_Ga=T,f=24,s=3,v=2,c=4,r=2;AAD/AAD/AAD/AAD/AAD/AAD/\e\\\n'";
    let sixel = r"printf '\eP0;1q#1;2;0;100;0#1!25~-!25~\e\\\n'";
    for variables in [vec![], vec![("VK_ICD_FILENAMES", "/absent")]] {
        let mut desktop = Desktop::default();
        desktop.open_script(&format!("{CORNER}{kitty}; {sixel}; read; seq 9"), |command| {
            _ = command.envs(variables)
        });
        let (grid, green) = (Grid::find(&desktop), desktop.see_color([0, 255, 0]));
        assert_eq!(
            desktop.see_color(BLUE),
            Area { bottom: grid.cells(1, 0, 1).bottom, ..grid.cells(0, 1, 4) }
        );
        assert_eq!(
            (green.left, green.top, green.size()),
            (grid.cells(2, 0, 1).left, grid.cells(2, 0, 1).top, (25, 12))
        );

        desktop.keys("Return");
        let scrolled = |picture: &Picture| {
            picture.find([0, 255, 0]).filter(|green| green.top == grid.cells(0, 0, 1).top)
        };
        desktop.see("the images to scroll", scrolled);
    }
}

#[test]
fn ligatures_form_unless_they_are_switched_off() {
    let pictures = ["true", "false"].map(|ligatures| {
        let mut desktop = Desktop::default();
        let setting = format!("font.ligatures={ligatures}");
        desktop.open_script(&format!(r"{CORNER} printf '\n-> - >\e[48;2;0;0;255m '"), |command| {
            _ = command.args(["-o", &setting])
        });
        desktop.see_color(BLUE);
        let (grid, picture) = (Grid::find(&desktop), desktop.picture());
        picture.crop(grid.cells(1, 0, 1)) == picture.crop(grid.cells(1, 3, 1))
    });
    assert_eq!(pictures, [false, true], "whether the arrow's dash is a plain dash");
}

#[test]
fn a_window_of_one_pixel_or_beyond_the_texture_limit_does_no_harm() {
    let mut desktop = Desktop::default();
    desktop.open_script(
        &format!("trap 'stty size > size' WINCH; {CORNER} while :; do read -t 0.05; done"),
        |_| (),
    );
    let grid = Grid::find(&desktop);
    for (width, height, size) in [(1, 1, "1 2\n"), (17_000, 100, "2 1636\n"), (224, 153, "5 20\n")]
    {
        desktop.resize(width, height);
        wait_until(size, || desktop.home.read("size") == size);
    }
    desktop.see("the text", |picture| {
        (picture.find(MAGENTA) == Some(grid.cells(0, 0, 1))).then_some(())
    });
}

#[test]
fn redrawing_the_whole_screen_grows_no_memory() {
    let mut desktop = Desktop::default();
    let frame = r"printf '\e[H'; for r in {1..12}; do printf '\e[%dH\e[38;2;%d;0;9m%s -> %s\e[K' $r $((RANDOM % 256)) $RANDOM $RANDOM; done";
    let script = format!(
        "printf '\\e[?1049h'; for round in 1 2; do for n in {{1..150}}; do {frame}; read -t 0.01; done; touch $round; read; done"
    );
    desktop.open_script(&script, |_| ());
    let [warm, later] = ["1", "2"].map(|round| {
        wait_until("a round of frames", || desktop.home.has(round));
        let kilobytes = desktop.resident_kilobytes();
        desktop.keys("Return");
        kilobytes
    });
    assert!(later < warm + 4096, "from {warm} kB to {later} kB");
}
