//! From a map and a pack to lists of what to draw.

use std::f32::consts::FRAC_1_SQRT_2;

use super::format::ArchivedLookRecord;
use super::legend::MAX_LAYERS;
use super::{Appearance, ArtPack, Facing, Legend, Projection, Role, SceneKind, unknown};
use crate::effects::{Effect, Pose};
use crate::{Error, Handle};

const MAX_SIDE: u32 = 4096;

/// A grid of a legend's kinds. The middle of cell `[column, row]` is at x = column and z = row, in metres.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TileMap {
    legend: Legend,
    size: [u32; 2],
    cells: Vec<Option<u32>>,
}

impl TileMap {
    /// Allocates an empty map.
    ///
    /// # Errors
    /// A side is longer than 4,096 cells.
    pub fn new(legend: &Legend, width: u32, height: u32) -> Result<Self, Error> {
        if width.max(height) > MAX_SIDE {
            return Err(Error::InvalidArgument { reason: "a map's side is at most 4,096 cells" });
        }
        Ok(Self { legend: legend.clone(), size: [width, height], cells: vec![None; (width * height) as usize] })
    }

    /// Allocates a map from its rows, north first. A space is an empty cell unless the legend says
    /// otherwise, and so is the rest of a short row.
    ///
    /// # Errors
    /// [`Error::UnknownId`] for a character that the legend lacks, and those of [`new`](Self::new).
    pub fn from_rows(legend: &Legend, rows: &[impl AsRef<str>]) -> Result<Self, Error> {
        let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
        let [width, height] = [width, rows.len()].map(|side| side.try_into().unwrap_or(u32::MAX));
        let mut map = Self::new(legend, width, height)?;
        for (row, text) in (0..).zip(rows) {
            for (column, symbol) in (0..).zip(text.as_ref().chars()) {
                match legend.kind_of(symbol) {
                    None if symbol != ' ' => return Err(unknown("map symbol", &symbol.to_string())),
                    kind => map.set([column, row], kind)?,
                }
            }
        }
        Ok(map)
    }

    /// Allocates the legend's own sample map, if it has one.
    pub fn sample(legend: &Legend) -> Option<Self> {
        Self::from_rows(legend, &legend.0.sample).ok().filter(|map| !map.cells.is_empty())
    }

    /// Its columns.
    pub fn width(&self) -> u32 {
        self.size[0]
    }

    /// Its rows.
    pub fn height(&self) -> u32 {
        self.size[1]
    }

    /// The top kind in a cell. `None` for one that is empty or outside the map.
    pub fn get(&self, cell: [u32; 2]) -> Option<SceneKind> {
        self.top(cell).map(|kind| self.legend.kind_at(kind))
    }

    /// Fills or empties a cell. Allocates nothing.
    ///
    /// # Errors
    /// The cell is outside the map, or the kind is another legend's.
    pub fn set(&mut self, cell: [u32; 2], kind: Option<SceneKind>) -> Result<(), Error> {
        let position = self.position(cell).ok_or(Error::InvalidArgument { reason: "the cell is outside the map" })?;
        if kind.is_some_and(|kind| self.legend.role(kind).is_none()) {
            return Err(Error::InvalidArgument { reason: "the kind belongs to another legend" });
        }
        self.cells[position] = kind.map(|kind| kind.index);
        Ok(())
    }

    fn position(&self, [column, row]: [u32; 2]) -> Option<usize> {
        (column < self.width() && row < self.height()).then(|| (row * self.width() + column) as usize)
    }

    fn top(&self, cell: [u32; 2]) -> Option<usize> {
        self.cells[self.position(cell)?].map(|kind| kind as usize)
    }

    fn ground(&self, cell: [u32; 2]) -> Option<usize> {
        self.legend.0.stack(self.top(cell)?).last()
    }

    /// A cell faces its first neighbour with different ground, as a wall faces the room.
    fn facing(&self, cell @ [column, row]: [u32; 2]) -> Option<Facing> {
        let neighbours = [
            (Facing::South, [column, row + 1]),
            (Facing::East, [column + 1, row]),
            (Facing::West, [column.wrapping_sub(1), row]),
            (Facing::North, [column, row.wrapping_sub(1)]),
        ];
        let own = self.ground(cell);
        let differs = |neighbour| self.ground(neighbour).is_some_and(|ground| Some(ground) != own);
        neighbours.into_iter().find(|(_, neighbour)| differs(*neighbour)).map(|(facing, _)| facing)
    }
}

/// One kind in one cell.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Tile {
    /// Its column and row.
    pub cell: [u32; 2],
    /// 0 for the lowest kind in its cell.
    pub layer: u8,
    /// What it is.
    pub kind: SceneKind,
    /// What part it plays. A game that moves actors draws them by itself.
    pub role: Role,
    /// Towards the first neighbour with different ground, trying south, east, west and north.
    pub facing: Option<Facing>,
    /// What to draw.
    pub appearance: Appearance,
}

impl Tile {
    /// The middle of its cell's floor, in metres.
    pub fn position(&self) -> [f32; 3] {
        [self.cell[0] as f32, 0.0, self.cell[1] as f32]
    }
}

/// An effect for the game to spawn.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct EffectPlacement {
    /// The position of its tile among [`MapScene::tiles`].
    pub tile: usize,
    /// The effect.
    pub effect: Handle<Effect>,
    /// Where it stands. In a top-down pack a carried effect's up is north, so that a flame rises up the screen.
    pub pose: Pose,
    /// Whether it is the kind's hazard overlay, and not something that it carries.
    pub is_hazard: bool,
}

/// A map in one pack's style: plain lists with no text. The game draws the tiles and spawns the effects.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct MapScene {
    tiles: Vec<Tile>,
    effects: Vec<EffectPlacement>,
}

impl MapScene {
    /// Replaces the lists. It allocates only when one is longer than it has been before.
    ///
    /// # Errors
    /// The pack is from another bundle or does not cover the map's legend. The lists are then unchanged.
    pub fn arrange(&mut self, map: &TileMap, pack: &ArtPack) -> Result<(), Error> {
        let (legend, looks) = (&map.legend, pack.looks_of(map.legend.handle())?);
        self.tiles.clear();
        self.effects.clear();
        for cell in (0..map.height()).flat_map(|row| (0..map.width()).map(move |column| [column, row])) {
            let Some(top) = map.top(cell) else { continue };
            let (mut stack, mut count) = ([0; MAX_LAYERS], 0);
            for (place, kind) in stack.iter_mut().zip(legend.0.stack(top)) {
                *place = kind;
                count += 1;
            }
            let facing = map.facing(cell);
            for (layer, &index) in (0..).zip(stack[..count].iter().rev()) {
                let (kind, Some(look)) = (&legend.0.kinds[index], looks.get(index)) else { continue };
                let appearance = look.appearance(facing, pack.bundle());
                let tile = Tile { cell, layer, kind: legend.kind_at(index), role: kind.role.get(), facing, appearance };
                let hazard = kind.hazard.as_ref().map(|effect| (effect, Pose::at(tile.position()), true));
                let carried = look.effect.as_ref().or(kind.effect.as_ref());
                let carried = carried.map(|effect| (effect, carried_pose(&tile, look, pack.projection()), false));
                self.effects.extend(hazard.into_iter().chain(carried).map(|(effect, pose, is_hazard)| {
                    EffectPlacement { tile: self.tiles.len(), effect: pack.bundle().handle(*effect), pose, is_hazard }
                }));
                self.tiles.push(tile);
            }
        }
        Ok(())
    }

    /// Row by row from the north-west, and from the bottom of each cell up: the order to paint them in.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// In the order of their tiles.
    pub fn effects(&self) -> &[EffectPlacement] {
        &self.effects
    }
}

fn carried_pose(tile: &Tile, look: &ArchivedLookRecord, projection: Projection) -> Pose {
    const H: f32 = FRAC_1_SQRT_2;
    let [side, up, ahead] = look.effect_offset.map(f32::from);
    let (east, south, turn) = match tile.facing {
        None | Some(Facing::South) => (side, ahead, [0.0, 0.0, 0.0, 1.0]),
        Some(Facing::East) => (ahead, -side, [0.0, H, 0.0, H]),
        Some(Facing::North) => (-side, -ahead, [0.0, 1.0, 0.0, 0.0]),
        Some(Facing::West) => (-ahead, side, [0.0, -H, 0.0, H]),
    };
    let [x, _, z] = tile.position();
    let rotation = if projection == Projection::TopDown { [-H, 0.0, 0.0, H] } else { turn };
    Pose::at([x + east, up, z + south]).rotated(rotation).scaled(look.effect_scale.to_native())
}
