//! Words and bars over the picture. Every name in them comes from the bundle.

use eframe::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Rgba, Shape, pos2, vec2};
use fwc_runtime::combat::WeaponEvent;
use glam::{DVec3, Mat4};

use crate::Result;
use crate::game::{Game, Happening};
use crate::show::rarity_color;

const PALE: Color32 = Color32::from_rgb(240, 234, 222);
const DIM: Color32 = Color32::from_rgb(150, 146, 148);
const GOLD: Color32 = Color32::from_rgb(255, 196, 84);
const RED: Color32 = Color32::from_rgb(255, 92, 70);
const BLUE: Color32 = Color32::from_rgb(110, 190, 255);
const SHADE: Color32 = Color32::from_black_alpha(150);
const STING: f64 = 0.25;
const MARGIN: f32 = 28.0;
const CONTROLS: &str = "Click to play. The mouse aims and fires, and its right button raises the sights.
W A S D walk, R reloads, the keys on the left take a weapon, and Escape frees the mouse.
F calls out a crew that takes cover and shoots back.";

#[derive(Default)]
pub struct Hud {
    /// Each with the seconds that it has left.
    notices: Vec<(String, f64)>,
    /// Seconds left of the flash of being hit.
    sting: f64,
}

impl Hud {
    pub fn announce(&mut self, text: String) {
        self.notices.push((text, 3.0));
    }

    pub fn paint(&mut self, ui: &egui::Ui, game: &Game, clip_from_world: Mat4, dt: f64, is_playing: bool) -> Result {
        let (painter, screen) = (ui.painter(), ui.max_rect());
        self.hear(game, dt);
        self.labels(painter, game, |point| {
            let clip = clip_from_world * point.as_vec3().extend(1.0);
            (clip.w > 0.0).then(|| screen.center() + vec2(clip.x, -clip.y) / clip.w * screen.size() / 2.0)
        });
        let corners = screen.shrink(MARGIN);
        list(painter, corners.left_top(), &mission(game)?);
        let rack = rack(game)?;
        list(painter, corners.left_bottom() - vec2(0.0, 20.0 * rack.len() as f32), &rack);
        on_panel(painter, || gun(painter, game, corners.right_bottom()));
        on_panel(painter, || level(painter, game, corners.right_top()));
        if let Some(crew) = &game.crew {
            painter.rect_filled(screen, 0.0, RED.gamma_multiply(0.08 * (self.sting / STING) as f32));
            on_panel(painter, || health(painter, game.health_share(crew.player), corners.center_bottom()));
        }

        let (color, gap) = (if game.is_on_target { RED } else { PALE }, 5.0 + game.gun.cone() as f32 * screen.height());
        for way in [vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0), vec2(0.0, -1.0)] {
            let tick = [gap, gap + 8.0].map(|reach| screen.center() + way * reach);
            painter.line_segment(tick, (4.0, SHADE));
            painter.line_segment(tick, (2.0, color));
        }
        let mut at = screen.lerp_inside([0.5, 0.2]);
        for (text, _) in &self.notices {
            at.y = write(painter, at, Align2::CENTER_TOP, text, 26.0, GOLD).bottom();
        }
        if !is_playing {
            on_panel(painter, || {
                write(painter, screen.lerp_inside([0.5, 0.6]), Align2::CENTER_TOP, CONTROLS, 16.0, PALE)
            });
        }
        Ok(())
    }

    fn hear(&mut self, game: &Game, dt: f64) {
        grow_older(&mut self.notices, dt);
        self.sting = (self.sting - dt).max(0.0);

        for happening in &game.happenings {
            match happening {
                Happening::LevelGained(level) => self.announce(format!("Level {level}")),
                Happening::MissionCompleted => self.announce(format!("{} complete", game.content.mission.title())),
                Happening::BoutEnded { is_won: true } => self.announce("The crew is beaten".into()),
                Happening::BoutEnded { is_won: false } => self.announce("The crew wins".into()),
                Happening::CrewWeapon(WeaponEvent::Impact(impact)) if impact.hit.is_some() => self.sting = STING,
                _ => {}
            }
        }
    }

    /// What is pinned to places in the world.
    fn labels(&self, painter: &Painter, game: &Game, project: impl Fn(DVec3) -> Option<Pos2>) {
        for one in &game.standing {
            if let Some(at) = project(DVec3::from(one.feet) + DVec3::Y * (one.body.shape.top + 0.25)) {
                bar(painter, Rect::from_center_size(at, vec2(48.0, 5.0)), game.health_share(one.target), RED);
                if let Some(share) = game.shield_share(one.target) {
                    bar(painter, Rect::from_center_size(at - vec2(0.0, 8.0), vec2(48.0, 5.0)), share, BLUE);
                }
            }
        }
        for (gear, place) in &game.prizes {
            if let Some(at) = project(DVec3::from(*place) + DVec3::Y * 1.4) {
                on_panel(painter, || {
                    write(painter, at, Align2::CENTER_BOTTOM, gear.name(), 14.0, tint(rarity_color(gear)))
                });
            }
        }
    }
}

/// Words, their size and their colour.
type Line = (String, f32, Color32);

fn mission(game: &Game) -> Result<Vec<Line>> {
    let mission = &game.content.mission;
    let mut lines = vec![(mission.title().into(), 24.0, GOLD)];
    if let Some(encounter) = mission.encounter()
        && let Some(phase) = game.campaign.cursor(encounter)?
    {
        lines.push((phase.text().into(), 17.0, PALE));
    }
    for objective in mission.objectives() {
        let (done, count) = (game.campaign.progress(&objective)?, objective.count());
        let note = if objective.is_optional() { " (optional)" } else { "" };
        lines.push((
            format!("{done}/{count}  {}{note}", objective.text()),
            14.0,
            if done < count { PALE } else { GOLD },
        ));
    }
    Ok(lines)
}

fn rack(game: &Game) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    for row in game.content.rack.rows() {
        let weapon = game.content.bundle.get(row.weapon())?;
        let (note, color) = match row.level() {
            level if level > game.experience.level().into() => (format!("  (level {level})"), DIM),
            _ if game.gear.is_none() && weapon == *game.gun.weapon() => (String::new(), GOLD),
            _ => (String::new(), PALE),
        };
        lines.push((format!("{}  {}{note}", row.id().to_uppercase(), weapon.name()), 14.0, color));
    }
    Ok(lines)
}

fn list(painter: &Painter, corner: Pos2, lines: &[Line]) {
    on_panel(painter, || {
        lines.iter().fold(Rect::from_pos(corner), |used, (text, size, color)| {
            used | write(painter, used.left_bottom(), Align2::LEFT_TOP, text, *size, *color).expand2(vec2(0.0, 4.0))
        })
    });
}

fn gun(painter: &Painter, game: &Game, corner: Pos2) -> Rect {
    let count = |rounds: Option<u32>| rounds.map_or("∞".into(), |rounds| rounds.to_string());
    let pools = game.gun.pools();
    let pool = game.gun.weapon().costs().find_map(|(pool, _)| game.content.bundle.get(pool).ok());
    let (ammo, color) = match pool {
        Some(pool) => {
            let level = pools.level(pool.handle()).unwrap_or_default().floor();
            (format!("{level} / {}", pool.supply().capacity), if pools.is_locked(pool.handle()) { RED } else { PALE })
        }
        None => (format!("{} / {}", count(game.gun.loaded()), count(game.gun.reserve())), PALE),
    };
    let ammo = write(painter, corner, Align2::RIGHT_BOTTOM, ammo, 34.0, color);
    let name = match &game.gear {
        Some(gear) => {
            write(painter, ammo.right_top(), Align2::RIGHT_BOTTOM, gear.name(), 17.0, tint(rarity_color(gear)))
        }
        None => write(painter, ammo.right_top(), Align2::RIGHT_BOTTOM, game.gun.weapon().name(), 17.0, GOLD),
    };
    let progress = game.gun.reload_fraction().max(game.gun.action_fraction());
    if progress > 0.0 {
        bar(painter, Rect::from_min_size(ammo.left_bottom(), vec2(ammo.width(), 4.0)), progress as f32, PALE);
    }
    ammo | name
}

fn level(painter: &Painter, game: &Game, corner: Pos2) -> Rect {
    let progress = game.experience.progress();
    let below = write(painter, corner, Align2::RIGHT_TOP, format!("Level {}", progress.level), 24.0, PALE).bottom();
    let place = Rect::from_min_size(pos2(corner.x - 180.0, below + 6.0), vec2(180.0, 6.0));
    bar(painter, place, progress.fraction() as f32, GOLD);
    place.with_min_y(corner.y)
}

fn health(painter: &Painter, share: f32, bottom: Pos2) -> Rect {
    let place = Rect::from_center_size(bottom - vec2(0.0, 4.0), vec2(240.0, 8.0));
    bar(painter, place, share, RED);
    place | write(painter, place.center_top() - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, "Health", 14.0, PALE)
}

/// Darkens the picture behind whatever `paint` covers.
fn on_panel(painter: &Painter, paint: impl FnOnce() -> Rect) {
    let behind = painter.add(Shape::Noop);
    painter.set(behind, Shape::rect_filled(paint().expand2(vec2(10.0, 6.0)), 6.0, SHADE));
}

fn write(painter: &Painter, at: Pos2, anchor: Align2, text: impl ToString, size: f32, color: Color32) -> Rect {
    painter.text(at + vec2(1.0, 1.0), anchor, text.to_string(), FontId::proportional(size), Color32::BLACK);
    painter.text(at, anchor, text, FontId::proportional(size), color)
}

fn bar(painter: &Painter, place: Rect, share: f32, color: Color32) {
    painter.rect_filled(place.expand(1.0), 2.0, SHADE);
    painter.rect_filled(place.with_max_x(place.left() + place.width() * share), 2.0, color);
}

fn tint([red, green, blue, _]: [f32; 4]) -> Color32 {
    Color32::from(Rgba::from_rgb(red, green, blue)).lerp_to_gamma(PALE, 0.3)
}

fn grow_older<T>(things: &mut Vec<(T, f64)>, dt: f64) {
    things.iter_mut().for_each(|(_, left)| *left -= dt);
    things.retain(|(_, left)| *left > 0.0);
}
