//! The code in `docs/bevy.md` is compiled here, or in an example.

#[test]
fn all_code_on_the_page_is_compiled() {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let sources = squeezed(concat!(include_str!("manual.rs"), include_str!("../../examples/shooter.rs")));
    let blocks = include_str!("../../../docs/bevy.md").split("```").filter_map(|block| block.strip_prefix("rust\n"));
    let paragraphs: Vec<_> = blocks.flat_map(|code| code.split("\n\n")).collect();
    assert!(paragraphs.len() > 5);
    for code in paragraphs {
        assert!(sources.contains(&squeezed(code)), "nothing compiles this:\n{code}");
    }
}

#[expect(dead_code, reason = "it only has to compile")]
#[rustfmt::skip]
mod quoted {
    use bevy::prelude::*;
    use bevy_fwc::prelude::*;

    fn main() {
        App::new()
            .add_plugins((DefaultPlugins, FwcPlugin::new("game.fwb")))
            .add_systems(Startup, set_up)
            .add_systems(Update, shoot)
            .run();
    }

    fn set_up(mut commands: Commands) {
        commands.spawn((Camera3d::default(), Transform::from_xyz(0.0, 1.6, 4.0)));
        commands.spawn((ParticleEffect::new("campfire"), Transform::from_xyz(-2.0, 0.0, -3.0)));
        commands.spawn((Target::new("scavenger"), Transform::from_xyz(0.0, 0.0, -5.0)));
        commands.spawn((Weapon::new("rifle"), Transform::from_xyz(0.3, 1.3, 2.0)));
    }

    fn shoot(mouse: Res<ButtonInput<MouseButton>>, mut rifle: Single<&mut Weapon>) {
        rifle.set_trigger(mouse.pressed(MouseButton::Left));
    }

    fn effects(mut commands: Commands, transform: Transform, chest: Entity) {
        commands.spawn((ParticleEffect::new("explosion").despawn_when_done(), transform));
        commands.spawn((ParticleEffect::new("loot_beam").with("tint", Color::srgb(1.0, 0.5, 0.0)), ChildOf(chest)));
    }

    #[derive(Component)]
    struct Player;

    fn begin(mut commands: Commands, content: Res<Content>, player: Single<Entity, With<Player>>) -> Result {
        let mut campaign = Campaign::new(&content);
        campaign.accept(content.find("range_day")?)?;
        commands.entity(*player).insert(campaign);
        Ok(())
    }

    fn spawn(mut commands: Commands, mut messages: MessageReader<CampaignMessage>, content: Res<Content>, space: Res<Space>) -> Result {
        for message in messages.read() {
            if let CampaignEvent::Spawn(spawn) = &message.event
                && let (Some(target), Some(point)) = (spawn.target(), spawn.point())
            {
                commands.spawn((Target::new(content.id(target)?), space.spawn_transform(point)));
            }
        }
        Ok(())
    }

    fn missions(app: &mut App) {
        app.add_systems(Update, (begin.run_if(resource_added::<Content>), spawn.run_if(resource_exists::<Content>)));
    }
}
