//! A pack or a stash.

use super::load::milligrams;
use super::save::v1::SavedStack;
use super::{Belonging, InventoryRefusal};
use crate::Change;
use crate::save::Adjustments;

/// A pack or a stash: a fixed number of stacks, each of equal things. A stack keeps its position until it is
/// emptied, in saves too.
///
/// After a patch it may hold more stacks than its [`size`](Self::size). The extra ones come last, and each moves up
/// as soon as a position is free. No new stack can be started until they all have.
#[derive(Debug, Clone, PartialEq)]
pub struct Storage {
    stacks: Vec<Option<Stack>>,
    size: usize,
}

#[derive(Debug, Clone, PartialEq)]
struct Stack {
    thing: Belonging,
    count: u32,
    /// How many of `count` were added since the last `commit`.
    uncommitted: u32,
}

impl Stack {
    fn room(&self) -> u32 {
        self.thing.max_stack().saturating_sub(self.count)
    }
}

impl Storage {
    /// Each stack in order of position: the thing and its count, or `None` for an empty one.
    pub fn stacks(&self) -> impl ExactSizeIterator<Item = Option<(&Belonging, u32)>> + Clone {
        self.stacks.iter().map(|stack| stack.as_ref().map(|stack| (&stack.thing, stack.count)))
    }

    /// Each filled stack: the thing and its count. An item with a `max_stack` may fill several.
    pub fn iter(&self) -> impl Iterator<Item = (&Belonging, u32)> + Clone {
        self.stacks().flatten()
    }

    /// How many of something it holds, in all its stacks.
    pub fn count(&self, thing: &Belonging) -> u32 {
        self.stacks_of(thing).fold(0, |count, stack| count.saturating_add(stack.count))
    }

    /// The number of stacks that its rules allow.
    pub fn size(&self) -> usize {
        self.size
    }

    pub(super) fn new(size: u32) -> Self {
        Self { stacks: vec![None; size as usize], size: size as usize }
    }

    pub(super) fn milligrams(&self) -> u128 {
        self.iter().map(|(thing, count)| milligrams(thing.mass()) * u128::from(count)).sum()
    }

    pub(super) fn check_room(&self, thing: &Belonging, count: u32) -> Result<(), InventoryRefusal> {
        let in_stacks: u64 = self.stacks_of(thing).map(|stack| u64::from(stack.room())).sum();
        let empty = self.stacks.iter().filter(|stack| stack.is_none()).count() as u64;
        let fits = u64::from(count) <= in_stacks + empty * u64::from(thing.max_stack());
        if fits && self.count(thing).checked_add(count).is_some() { Ok(()) } else { Err(InventoryRefusal::NoRoom) }
    }

    pub(super) fn check_holds(&self, thing: &Belonging, count: u32) -> Result<(), InventoryRefusal> {
        if self.count(thing) >= count { Ok(()) } else { Err(InventoryRefusal::NotEnough) }
    }

    pub(super) fn add(&mut self, thing: &Belonging, count: u32) -> Result<(), InventoryRefusal> {
        self.add_uncommitted(thing, count)?;
        self.commit();
        Ok(())
    }

    /// Adds so that `roll_back` can undo it. It tops up the thing's own stacks, and then starts new ones.
    pub(super) fn add_uncommitted(&mut self, thing: &Belonging, count: u32) -> Result<(), InventoryRefusal> {
        self.check_room(thing, count)?;
        let mut left = count;
        for stack in self.stacks.iter_mut().flatten().filter(|stack| stack.thing == *thing) {
            let added = left.min(stack.room());
            stack.count += added;
            stack.uncommitted += added;
            left -= added;
        }
        for empty in self.stacks.iter_mut().filter(|stack| stack.is_none()) {
            if left == 0 {
                break;
            }
            let added = left.min(thing.max_stack());
            *empty = Some(Stack { thing: thing.clone(), count: added, uncommitted: added });
            left -= added;
        }
        Ok(())
    }

    pub(super) fn commit(&mut self) {
        for stack in self.stacks.iter_mut().flatten() {
            stack.uncommitted = 0;
        }
    }

    pub(super) fn roll_back(&mut self) {
        for position in &mut self.stacks {
            if let Some(stack) = position {
                stack.count -= std::mem::take(&mut stack.uncommitted);
            }
            position.take_if(|stack| stack.count == 0);
        }
    }

    pub(super) fn remove(&mut self, thing: &Belonging, count: u32) -> Result<(), InventoryRefusal> {
        self.check_holds(thing, count)?;
        self.take(thing, count);
        self.move_extra_stacks_up();
        Ok(())
    }

    /// Takes one of `taken` out and puts one of `given` in. That needs no room where it empties a stack.
    pub(super) fn exchange(&mut self, taken: &Belonging, given: &Belonging) -> Result<(), InventoryRefusal> {
        self.check_holds(taken, 1)?;
        if taken == given {
            return Ok(());
        }
        let empties_a_stack = self.stacks_of(taken).any(|stack| stack.count == 1);
        if !empties_a_stack || self.count(given) == u32::MAX {
            self.check_room(given, 1)?;
        }
        self.take(taken, 1);
        self.add(given, 1)?;
        self.move_extra_stacks_up();
        Ok(())
    }

    /// From the smallest stacks first, which frees the most room.
    fn take(&mut self, thing: &Belonging, count: u32) {
        let mut left = count;
        while left > 0 {
            let own = self.stacks.iter_mut().rev().filter(|it| it.as_ref().is_some_and(|stack| stack.thing == *thing));
            let Some(smallest) = own.min_by_key(|it| it.as_ref().map(|stack| stack.count)) else { return };
            if let Some(stack) = smallest {
                let taken = left.min(stack.count);
                stack.count -= taken;
                left -= taken;
            }
            smallest.take_if(|stack| stack.count == 0);
        }
    }

    fn move_extra_stacks_up(&mut self) {
        while self.stacks.len() > self.size
            && let Some(empty) = self.stacks.iter().position(Option::is_none)
        {
            self.stacks.swap_remove(empty);
        }
    }

    fn stacks_of(&self, thing: &Belonging) -> impl Iterator<Item = &Stack> {
        self.stacks.iter().flatten().filter(move |stack| stack.thing == *thing)
    }

    pub(super) fn save(&self) -> Vec<SavedStack> {
        let filled = self.stacks().enumerate().filter_map(|(position, stack)| Some((position, stack?)));
        filled.map(|(position, (thing, count))| (position, thing.save(), count)).collect()
    }

    /// Puts saved stacks back, each at its position if that is still there.
    pub(super) fn put_back(&mut self, stacks: Vec<(usize, Belonging, u32)>, adjustments: &mut Adjustments) {
        let mut displaced = Vec::new();
        for (position, thing, count) in stacks.into_iter().filter(|(.., count)| *count > 0) {
            let too_many = count.saturating_sub(thing.max_stack());
            adjustments.add(thing.noun(), thing.id(), Change::OverCapacity, too_many.into());
            match self.stacks.get_mut(position) {
                Some(empty @ None) => *empty = Some(Stack { thing, count, uncommitted: 0 }),
                _ => displaced.push((thing, count)),
            }
        }
        for (thing, count) in displaced {
            let change = if self.keep(&thing, count) { Change::Moved } else { Change::OverCapacity };
            adjustments.add(thing.noun(), thing.id(), change, count.into());
        }
    }

    /// Adds a stack of its own even when there is no room for it, and says whether there was. Allocates.
    pub(super) fn keep(&mut self, thing: &Belonging, count: u32) -> bool {
        let stack = Some(Stack { thing: thing.clone(), count, uncommitted: 0 });
        if let Some(empty) = self.stacks[..self.size].iter_mut().find(|stack| stack.is_none()) {
            *empty = stack;
            return true;
        }
        self.stacks.push(stack);
        false
    }
}
