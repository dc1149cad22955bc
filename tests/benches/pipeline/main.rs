//! The `pipeline` benchmarks: opening, building and rebuilding a generated game.

mod effect_variants;
mod plain;
mod typing;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fwc_compiler::{Build, Compiler, Platform, write_atomically, write_unflushed};
use fwc_runtime::Bundle;
use fwc_schemas::{combat, loot, missions, progression};
use fwc_tests::generated_game::{self, DEFINITIONS_PER_FILE};
use fwc_tests::timing::{compare, is_wanted, print_case, time};

/// As in the `fwc` command. The baselines gain from it too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const DEFINITIONS: usize = 100_000;

/// What a game that loads its sources would parse each file into.
#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Authored {
    damage_types: HashMap<String, combat::DamageTypeDef>,
    weapons: HashMap<String, combat::WeaponDef>,
    items: HashMap<String, loot::ItemDef>,
    loot_tables: HashMap<String, loot::LootTableDef>,
    missions: HashMap<String, missions::MissionDef>,
    xp_curves: HashMap<String, progression::XpCurveDef>,
}

fn parsed_count(files: &[Authored]) -> usize {
    let count = |file: &Authored| {
        file.damage_types.len()
            + file.weapons.len()
            + file.items.len()
            + file.loot_tables.len()
            + file.missions.len()
            + file.xp_curves.len()
    };
    files.iter().map(count).sum()
}

fn built_count(build: &Build) -> usize {
    assert_eq!(fwc_tests::rendered(build), "");
    build.kinds().map(|(_, count)| count).sum()
}

fn opened_count(bundle: &Bundle) -> usize {
    fwc_compiler::contents(bundle).iter().map(|(_, ids)| ids.len()).sum()
}

/// The game on disk.
struct Game {
    folder: tempfile::TempDir,
    source_bytes: usize,
}

impl Game {
    fn new(definitions: usize) -> Self {
        let mut game = Self { folder: tempfile::tempdir().unwrap(), source_bytes: 0 };
        for index in 0..definitions / DEFINITIONS_PER_FILE {
            let ron = generated_game::to_ron(&generated_game::file(index));
            std::fs::create_dir_all(game.file(index).parent().unwrap()).unwrap();
            std::fs::write(game.file(index), &ron).unwrap();
            game.source_bytes += ron.len();
        }
        game
    }

    fn file(&self, index: usize) -> PathBuf {
        self.folder.path().join(format!("content/region_{}/part_{index}.ron", index / 100))
    }

    /// From files on disk to a bundle on disk. The compiler is returned so that freeing it is not timed, as `fwc` never does.
    fn cold_build(&self) -> (Compiler, Build) {
        cold_build(self.folder.path())
    }
}

fn cold_build(folder: &Path) -> (Compiler, Build) {
    let mut compiler = Compiler::new([folder.join("content")]);
    let build = compiler.build();
    write_atomically(&folder.join("game.fwb"), bytes(&build)).unwrap();
    (compiler, build)
}

fn bytes(build: &Build) -> &[u8] {
    build.bytes().unwrap_or_else(|| panic!("{}", fwc_tests::rendered(build)))
}

struct SharedBytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

fn main() {
    if let Some(folder) = std::env::var_os("FWC_MEASURE_MEMORY") {
        let _kept = cold_build(folder.as_ref());
        return print!("{}", std::fs::read_to_string("/proc/self/status").unwrap());
    }
    if is_wanted("effect_variants") {
        effect_variants::run();
    }
    if is_wanted("sample_build") {
        sample_build();
    }
    let game = Game::new(DEFINITIONS);
    let trees = || (0..DEFINITIONS / DEFINITIONS_PER_FILE).map(generated_game::file);
    let rons: Vec<_> = trees().map(|tree| generated_game::to_ron(&tree)).collect();
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let parse_ron = || rons.iter().map(|ron| options.from_str(ron).unwrap()).collect::<Vec<Authored>>();
    let bytes = Arc::new(game.cold_build().1.bytes().unwrap().to_vec());
    let open = || Bundle::open(SharedBytes(bytes.clone())).unwrap();
    eprintln!("{DEFINITIONS} definitions: {} bytes of RON, {} bytes of bundle", game.source_bytes, bytes.len());

    if is_wanted("open_vs_ron") {
        let (bundle, files) = compare("open_vs_ron", 15, 1, open, parse_ron);
        assert_eq!([opened_count(&bundle), parsed_count(&files)], [DEFINITIONS; 2]);
    }
    if is_wanted("open_vs_json") {
        let jsons: Vec<_> = trees().map(|tree| tree.to_string()).collect();
        let parse_json = || jsons.iter().map(|json| serde_json::from_str(json).unwrap()).collect::<Vec<Authored>>();
        let (bundle, files) = compare("open_vs_json", 15, 1, open, parse_json);
        assert_eq!([opened_count(&bundle), parsed_count(&files)], [DEFINITIONS; 2]);
    }
    if is_wanted("open_vs_postcard") {
        let encoded = postcard::to_allocvec(&plain::Game::from_files(trees())).unwrap();
        let decode = || postcard::from_bytes::<plain::Game>(&encoded).unwrap();
        let (bundle, decoded) = compare("open_vs_postcard", 15, 1, open, decode);
        assert_eq!([opened_count(&bundle), decoded.count()], [DEFINITIONS; 2]);
    }
    if is_wanted("open_trusted_vs_ron") {
        // SAFETY: these are the bytes that the compiler made.
        let open = || unsafe { Bundle::open_trusted(SharedBytes(bytes.clone())) }.unwrap();
        let (bundle, files) = compare("open_trusted_vs_ron", 15, 1, open, parse_ron);
        assert_eq!([opened_count(&bundle), parsed_count(&files)], [DEFINITIONS; 2]);
    }
    if is_wanted("build_vs_parse") {
        let ((_, build), files) = compare("build_vs_parse", 7, 1, || game.cold_build(), parse_ron);
        assert_eq!([built_count(&build), parsed_count(&files)], [DEFINITIONS; 2]);
    }
    if is_wanted("rebuild_vs_cold") {
        compare_rebuild("rebuild_vs_cold", &game, |ron, round| {
            ron.replacen("count: 3", &format!("count: {}", 4 + round), 1)
        });
    }
    if is_wanted("add_vs_cold") {
        compare_rebuild("add_vs_cold", &game, |ron, round| {
            let fields = "fire_mode: Auto, delivery: Hitscan(max_range: 50), rounds_per_minute: 60";
            let weapon = |nth| format!(r#""added_{nth}": ({fields}, damage: (type: "fire", base: 9)),"#);
            ron.replacen("weapons: {", &format!("weapons: {{ {}", (0..=round).map(weapon).collect::<String>()), 1)
        });
    }
    if is_wanted("completion_vs_cold") || is_wanted("keystroke_vs_cold") {
        let cold_build = || {
            time(|| {
                let mut compiler = Compiler::new([game.folder.path().join("content")]);
                (compiler.build(), compiler)
            })
        };
        let best = (0..5).map(|_| cold_build().0).fold(f64::INFINITY, f64::min);
        typing::compare(&game.folder.path().join("content"), &game.file(1234), best);
    }
    if is_wanted("build_memory") {
        build_memory(&game);
    }
    if is_wanted("build_scaling") {
        build_scaling(&game);
    }
}

/// A game with effects, art and expectations. It has no baseline.
fn sample_build() {
    for platform in [None, Some(Platform::Desktop), Some(Platform::Web)] {
        let cold = |_| time(|| Compiler::new([fwc_tests::repository("content")]).platform(platform).build());
        let (nanoseconds, build) = (0..3).map(cold).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        eprintln!("sample_build: {:.2} s and {} bytes for {platform:?}", nanoseconds / 1e9, bytes(&build).len());
    }
}

/// `edit` gives one file's text in each round. Neither side waits for the disk, as `fwc watch` does not.
fn compare_rebuild(case: &str, game: &Game, edit: impl Fn(&str, usize) -> String) {
    let (mut watching, path, mut round) = (game.cold_build().0, game.file(1234), 0);
    let original = std::fs::read_to_string(&path).unwrap();
    let write = |name: &str, build: &Build| write_unflushed(&game.folder.path().join(name), bytes(build)).unwrap();
    let edit_and_rebuild = || {
        std::fs::write(&path, edit(&original, round)).unwrap();
        round += 1;
        let build = watching.rebuild(&[&path]);
        write("watched.fwb", &build);
        build
    };
    let cold_build = || {
        let mut compiler = Compiler::new([game.folder.path().join("content")]);
        let build = compiler.build();
        write("cold.fwb", &build);
        (compiler, build)
    };
    let (warm, (_, cold)) = compare(case, 9, 1, edit_and_rebuild, cold_build);
    assert!(warm.bytes() == cold.bytes());
    std::fs::write(&path, original).unwrap();
}

/// In a process of its own, whose peak Linux reports.
fn build_memory(game: &Game) {
    let mut child = std::process::Command::new(std::env::current_exe().unwrap());
    let status =
        String::from_utf8(child.env("FWC_MEASURE_MEMORY", game.folder.path()).output().unwrap().stdout).unwrap();
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<usize>().ok());
    let peak = kibibytes.expect("measuring memory needs Linux") * 1024;
    eprintln!(
        "build_memory: peak {peak} bytes, {:.1} times the {} bytes of source",
        peak as f64 / game.source_bytes as f64,
        game.source_bytes
    );
}

fn build_scaling(game: &Game) {
    let large = Game::new(10 * DEFINITIONS);
    let timed = |game: &Game, definitions| {
        let (nanoseconds, (_, build)) = time(|| game.cold_build());
        assert_eq!(built_count(&build), definitions);
        nanoseconds
    };
    let rounds: Vec<(f64, f64)> =
        (0..3).map(|_| (timed(&large, 10 * DEFINITIONS), (0..10).map(|_| timed(game, DEFINITIONS)).sum())).collect();
    let (ours, baseline) = rounds.into_iter().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap();
    print_case("build_scaling", ours, baseline);
    build_memory(&large);
}
