//! Which of the bundle's models stand where.

use std::f32::consts::PI;

use fwc_runtime::assets::Model;
use fwc_runtime::combat::Look;
use fwc_runtime::{Bundle, Handle};
use glam::{DVec3, EulerRot, Mat4, Quat, Vec3, Vec4};

use crate::Result;
use crate::content::models;
use crate::game::Game;
use crate::show::{CAMPFIRES, CREW_MUZZLE, rarity_color};

const PLAIN: [f32; 4] = [1.0, 1.0, 1.0, 0.0];
const SHADOW: [f32; 4] = [0.022, 0.022, 0.032, 1.0];
/// Flattens a model onto the ground, away from the sun of `studio.wgsl`.
const FLATTEN: Mat4 =
    Mat4::from_cols(Vec4::X, Vec4::new(1.0, 0.0, -0.8, 0.0), Vec4::Z, Vec4::new(0.0, 0.004, 0.0, 1.0));

pub struct Prop {
    pub model: Handle<Model>,
    pub matrix: Mat4,
    /// Linear RGB. An alpha of 1 paints it flat in that colour.
    pub tint: [f32; 4],
}

pub struct Props {
    yard: Handle<Model>,
    backdrop: Handle<Model>,
    furniture: [Handle<Model>; 3],
    rock: Handle<Model>,
    fire_pit: Handle<Model>,
    gun: Handle<Model>,
    muzzle: Vec3,
    placed: Vec<Prop>,
}

impl Props {
    pub fn new(bundle: &Bundle) -> Result<Self> {
        let gun = bundle.lookup(models::RIFLE)?;
        Ok(Self {
            yard: bundle.find(models::FOUNDRY_YARD)?,
            backdrop: bundle.find(models::RANGE_BACKDROP)?,
            furniture: [
                bundle.find(models::RANGE_COVER)?,
                bundle.find(models::RANGE_BARRICADES)?,
                bundle.find(models::RANGE_FITTINGS)?,
            ],
            rock: bundle.find(models::ROCK)?,
            fire_pit: bundle.find(models::FIRE_PIT)?,
            gun: gun.handle(),
            muzzle: gun.node("muzzle")?.transform().position.into(),
            placed: Vec::new(),
        })
    }

    pub fn place(&mut self, game: &Game) -> Result<&[Prop]> {
        self.placed.clear();
        let mut add = |model, matrix, tint| self.placed.push(Prop { model, matrix, tint });
        let at = |place: [f64; 3]| Mat4::from_translation(DVec3::from(place).as_vec3());
        let scale = |factor: f32| Mat4::from_scale(Vec3::splat(factor));

        add(self.yard, Mat4::IDENTITY, PLAIN);
        add(self.backdrop, Mat4::IDENTITY, PLAIN);
        for model in self.furniture {
            add(model, Mat4::IDENTITY, PLAIN);
            add(model, FLATTEN, SHADOW);
        }
        // The sky is fog on the inside of a vast rock.
        add(self.rock, scale(800.0), PLAIN);
        for place in CAMPFIRES {
            add(self.fire_pit, Mat4::from_translation(place.into()) * scale(1.8), PLAIN);
        }
        for one in &game.standing {
            let custom = game.custom(one.target)?;
            let height = game.content.bundle.get(custom.model())?.bounds()[1][1];
            let mut matrix = at(one.feet) * scale(one.body.shape.top as f32 / height);
            if let Some(member) = game.crew.as_ref().and_then(|crew| crew.member(one.target)) {
                let eye = DVec3::from(member.eye());
                let look = Look::along(eye.into(), member.aim().map_or(DVec3::Z, |aim| DVec3::from(aim) - eye).into());
                let turn = Mat4::from_rotation_y(look.yaw as f32);
                // Crouching makes it lower, and no thinner.
                matrix =
                    at(one.feet) * turn * Mat4::from_scale(Vec3::new(1.0, one.body.shape.top as f32 / height, 1.0));
                let muzzle = eye + DVec3::from(look.direction()) * CREW_MUZZLE;
                add(
                    self.gun,
                    at(muzzle.into()) * turn * Mat4::from_rotation_y(PI) * Mat4::from_translation(-self.muzzle),
                    PLAIN,
                );
            }
            let [red, green, blue, _] = custom.paint().sample(game.health_share(one.target));
            add(custom.model(), matrix, [red, green, blue, 0.0]);
            add(custom.model(), FLATTEN * matrix, SHADOW);
        }
        for (gear, [x, _, z]) in &game.prizes {
            let spin = Mat4::from_rotation_y(game.clock.elapsed().world as f32);
            let [red, green, blue, _] = rarity_color(gear);
            add(self.gun, at([*x, 0.8, *z]) * spin * scale(1.4), [red, green, blue, 0.3]);
        }
        for projectile in game.gun.projectiles() {
            add(self.rock, at(projectile.drawn_at()) * scale(0.12), [3.0, 1.6, 0.4, 1.0]);
        }

        // The model fires along -Z, and dips for a reload.
        let (camera, dip) = (game.camera(), (game.gun.reload_fraction() as f32 * PI).sin());
        let turn = Quat::from_euler(EulerRot::YXZ, camera.yaw as f32 + PI, camera.pitch as f32 - 0.3 * dip, 0.8 * dip);
        let grip = Mat4::from_rotation_translation(turn, game.muzzle().as_vec3() - Vec3::Y * 0.3 * dip);
        add(self.gun, grip * Mat4::from_translation(-self.muzzle), PLAIN);
        Ok(&self.placed)
    }
}
