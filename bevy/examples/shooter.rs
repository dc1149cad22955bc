//! Aim with the mouse, hold its left button to fire, and press R to reload. Run it with `bevy/run example shooter`.

use bevy::ecs::system::SystemParam;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use bevy_fwc::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, FwcPlugin::new("game.fwb").with_physics::<Floor>()))
        .insert_resource(ClearColor(Color::srgb(0.03, 0.04, 0.07)))
        .add_systems(Startup, set_up)
        .add_systems(Update, (aim, shoot, replace_the_fallen))
        .run();
}

fn set_up(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<StandardMaterial>>) {
    let view = Transform::from_xyz(0.0, 2.0, 6.5).looking_at(vec3(0.0, 0.9, 0.0), Vec3::Y);
    commands.spawn((Camera3d::default(), Bloom::NATURAL, view));
    let moon = DirectionalLight { illuminance: 1200.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((moon, Transform::from_xyz(-3.0, 4.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y)));

    let mut model = |mesh: Mesh, color: Color| {
        let material = StandardMaterial { perceptual_roughness: 0.8, ..color.into() };
        (Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(material)))
    };
    commands.spawn((Ground, model(Plane3d::new(Vec3::Y, Vec2::splat(200.0)).into(), Color::srgb(0.3, 0.3, 0.32))));
    let dummy = model(Mesh::from(Capsule3d::new(0.25, 1.3)).translated_by(Vec3::Y * 0.9), Color::srgb(0.3, 0.36, 0.4));
    for x in [-3.0, -1.0, 1.0] {
        commands.spawn((Target::new("scavenger"), dummy.clone(), Transform::from_xyz(x, 0.0, -2.0 + 0.5 * x)));
    }
    let hearth = Transform::from_xyz(3.3, 0.0, 0.0).with_scale(Vec3::splat(1.5));
    commands.spawn((ParticleEffect::new("campfire"), hearth));

    let rifle = Weapon::new("ember_rifle").with_muzzle(Vec3::NEG_Z * 0.45);
    let steel = Color::srgb(0.5, 0.53, 0.58);
    commands.spawn((rifle, model(Cuboid::new(0.07, 0.1, 0.9).into(), steel), Transform::from_xyz(-1.8, 1.0, 2.6)));
    commands.spawn((model(Cone::new(0.25, 1.0).into(), steel), Transform::from_xyz(-1.8, 0.5, 2.6)));
}

/// Points the rifle at the cursor, as far away as the targets are.
fn aim(
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut rifle: Single<&mut Transform, With<Weapon>>,
) {
    let (camera, view) = *camera;
    if let Some(ray) = window.cursor_position().and_then(|cursor| camera.viewport_to_world(view, cursor).ok()) {
        rifle.look_at(ray.get_point(8.0), Vec3::Y);
    }
}

fn shoot(mouse: Res<ButtonInput<MouseButton>>, keys: Res<ButtonInput<KeyCode>>, mut rifle: Single<&mut Weapon>) {
    rifle.set_trigger(mouse.pressed(MouseButton::Left) || mouse.just_pressed(MouseButton::Left));
    if keys.just_pressed(KeyCode::KeyR) {
        rifle.reload();
    }
}

fn replace_the_fallen(
    mut commands: Commands,
    mut kills: MessageReader<Killed>,
    mut places: Query<&mut Transform>,
) -> Result {
    for kill in kills.read() {
        let mut place = places.get_mut(kill.target)?;
        commands.spawn((ParticleEffect::new("explosion").despawn_when_done(), place.with_scale(Vec3::splat(0.6))));
        place.translation.z = -6.0 - place.translation.z;
        // A fresh state is a fresh target.
        commands.entity(kill.target).insert(TargetState::default());
    }
    Ok(())
}

#[derive(Component)]
struct Ground;

/// Stands in for a physics engine.
#[derive(SystemParam)]
struct Floor<'w, 's>(Query<'w, 's, Entity, With<Ground>>);

impl Physics for Floor<'_, '_> {
    fn cast(&mut self, ray: Ray3d, length: f32, _: f32, accepts: &dyn Fn(Entity) -> bool) -> Option<PhysicsHit> {
        let entity = self.0.iter().find(|&ground| accepts(ground))?;
        let distance = ray.intersect_plane(Vec3::ZERO, InfinitePlane3d::new(Vec3::Y))?;
        (distance <= length).then_some(PhysicsHit { entity, distance, normal: Vec3::Y })
    }
}
