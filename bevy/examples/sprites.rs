//! Effects among sprites, and a turret that shoots by itself. Run it with `bevy/run example sprites`.

use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use bevy_fwc::prelude::*;

const PIXELS_PER_METRE: f32 = 110.0;
const GROUND: f32 = -230.0;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, FwcPlugin::new("game.fwb").in_2d(PIXELS_PER_METRE)))
        .insert_resource(ClearColor(Color::srgb(0.05, 0.06, 0.12)))
        .add_systems(Startup, set_up)
        .add_systems(Update, (carry_torch, aim))
        .run();
}

#[derive(Component)]
struct Torch;

/// A rectangle that stands on the ground.
fn block(color: Color, size: Vec2, x: f32, z: f32) -> impl Bundle {
    (Sprite::from_color(color, size), Transform::from_xyz(x, GROUND + size.y / 2.0, z))
}

fn set_up(mut commands: Commands) {
    commands.spawn((Camera2d, Bloom::NATURAL));
    let earth = Sprite::from_color(Color::srgb(0.12, 0.11, 0.13), vec2(4000.0, 1000.0));
    commands.spawn((earth, Transform::from_xyz(0.0, GROUND - 500.0, 9.0)));
    for (x, height) in [(-520.0, 380.0), (-290.0, 470.0), (-40.0, 330.0), (230.0, 430.0), (500.0, 300.0)] {
        commands.spawn(block(Color::srgb(0.08, 0.09, 0.16), vec2(200.0, height), x, 0.0));
    }

    // Z sorts effects and sprites alike: the fire is in front of the houses, and behind the fence.
    let fire = Transform::from_xyz(-440.0, GROUND, 1.0).with_scale(Vec3::splat(2.0));
    commands.spawn((ParticleEffect::new("campfire"), fire));
    for post in 0..7 {
        commands.spawn(block(Color::srgb(0.2, 0.13, 0.1), vec2(14.0, 95.0), -560.0 + 40.0 * post as f32, 2.0));
    }
    let flame = (ParticleEffect::new("torch"), Transform::from_xyz(0.0, 30.0, 0.1));
    commands.spawn((Torch, block(Color::srgb(0.4, 0.26, 0.15), vec2(8.0, 60.0), 0.0, 3.0), children![flame]));

    commands.spawn(block(Color::srgb(0.25, 0.27, 0.32), vec2(40.0, 70.0), -180.0, 4.0));
    let mut rifle = Weapon::new("rifle").with_muzzle(Vec3::X * 45.0);
    rifle.set_trigger(true);
    let barrel = Sprite::from_color(Color::srgb(0.45, 0.48, 0.55), vec2(90.0, 12.0));
    commands.spawn((rifle, barrel, Transform::from_xyz(-180.0, GROUND + 70.0, 5.0)));
    // A target's position is that of its feet. This one's body is 1 m wide and 2.1 m tall.
    let armour = Sprite::from_color(Color::srgb(0.3, 0.34, 0.4), vec2(1.0, 2.1) * PIXELS_PER_METRE);
    commands.spawn((
        Target::new("warden"),
        armour,
        bevy::sprite::Anchor::BOTTOM_CENTER,
        Transform::from_xyz(440.0, GROUND, 4.0),
    ));
}

fn carry_torch(time: Res<Time>, mut torch: Single<&mut Transform, With<Torch>>) {
    let angle = time.elapsed_secs();
    torch.translation = vec3(120.0 + 160.0 * angle.sin(), 120.0 + 40.0 * (2.0 * angle).sin(), 3.0);
}

/// Keeps the turret on the target, and both of them going.
fn aim(
    turret: Single<(&mut Weapon, &mut Transform)>,
    target: Single<(&TargetState, &GlobalTransform)>,
    mut arena: If<ResMut<Arena>>,
) -> Result {
    let ((mut rifle, mut transform), (state, feet)) = (turret.into_inner(), *target);
    let to_chest = feet.translation() + Vec3::Y * PIXELS_PER_METRE - transform.translation;
    transform.rotation = Quat::from_rotation_z(to_chest.truncate().to_angle());
    if let Some(rifle) = rifle.state_mut() {
        rifle.set_reserve(30);
    }
    if let Some(id) = state.id() {
        arena.set_health(id, state.max_health())?;
    }
    Ok(())
}
