//! A pack or a stash.

use super::belonging::SavedBelonging;
use super::load::milligrams;
use super::{Belonging, InventoryRefusal};
use crate::Error;

/// A pack or a stash: a fixed number of stacks, each of equal things. A stack keeps its position
/// until it is emptied, in saves too.
#[derive(Debug, Clone, PartialEq)]
pub struct Storage(Vec<Option<(Belonging, u32)>>);

pub(super) type SavedStorage = Vec<(usize, SavedBelonging, u32)>;

impl Storage {
    /// Each stack in order of position: the thing and its count, or `None` for an empty one.
    pub fn stacks(&self) -> impl ExactSizeIterator<Item = Option<(&Belonging, u32)>> + Clone {
        self.0.iter().map(|stack| stack.as_ref().map(|(thing, count)| (thing, *count)))
    }

    /// Each thing that it holds, with its count.
    pub fn iter(&self) -> impl Iterator<Item = (&Belonging, u32)> + Clone {
        self.stacks().flatten()
    }

    /// How many of something it holds.
    pub fn count(&self, thing: &Belonging) -> u32 {
        self.iter().find(|(held, _)| *held == thing).map_or(0, |(_, count)| count)
    }

    pub(super) fn new(stacks: u32) -> Self {
        Self(vec![None; stacks as usize])
    }

    pub(super) fn milligrams(&self) -> u128 {
        self.iter().map(|(thing, count)| milligrams(thing.mass()) * u128::from(count)).sum()
    }

    /// The position that `count` more of something would take.
    pub(super) fn room_for(&self, thing: &Belonging, count: u32) -> Result<usize, InventoryRefusal> {
        self.count(thing).checked_add(count).ok_or(InventoryRefusal::NoRoom)?;
        self.position(thing).or_else(|| self.0.iter().position(Option::is_none)).ok_or(InventoryRefusal::NoRoom)
    }

    pub(super) fn add(&mut self, thing: &Belonging, count: u32) -> Result<(), InventoryRefusal> {
        if count > 0 {
            let position = self.room_for(thing, count)?;
            self.0[position].get_or_insert_with(|| (thing.clone(), 0)).1 += count;
        }
        Ok(())
    }

    pub(super) fn check_holds(&self, thing: &Belonging, count: u32) -> Result<(), InventoryRefusal> {
        if self.count(thing) >= count { Ok(()) } else { Err(InventoryRefusal::NotEnough) }
    }

    pub(super) fn remove(&mut self, thing: &Belonging, count: u32) -> Result<(), InventoryRefusal> {
        self.check_holds(thing, count)?;
        if let Some(position) = self.position(thing) {
            self.0[position].take_if(|(_, held)| {
                *held -= count;
                *held == 0
            });
        }
        Ok(())
    }

    pub(super) fn save(&self) -> SavedStorage {
        let saved = |(position, stack): (usize, Option<(&Belonging, u32)>)| {
            stack.map(|(thing, count)| (position, thing.save(), count))
        };
        self.stacks().enumerate().filter_map(saved).collect()
    }

    /// Puts a saved stack back. One whose position is gone or taken goes wherever there is room.
    pub(super) fn put_back(&mut self, position: usize, thing: &Belonging, count: u32) -> Result<(), Error> {
        if count > 0 && self.position(thing).is_none() && self.0.get(position).is_some_and(Option::is_none) {
            self.0[position] = Some((thing.clone(), count));
            return Ok(());
        }
        self.add(thing, count).map_err(|_| Error::bad_snapshot(format!("there is no room for {}", thing.name())))
    }

    fn position(&self, thing: &Belonging) -> Option<usize> {
        self.stacks().position(|stack| stack.is_some_and(|(held, _)| held == thing))
    }
}
