//! The profiles of things that can be hit.

use super::format::{ArchivedBodyShapeRecord, ArchivedOneShotProtectionRecord, TargetRecord, v1};
use super::{Body, HitZones, Meter, ResistanceClass, Status, Supply};
use crate::Handle;
use crate::bundle::upgrade::convert_each;

kind! {
    /// The profile of something that can be hit. An [`Arena`](super::Arena) holds the live ones.
    Target { section: "targets", noun: "target", record: TargetRecord, version: 2, earlier: [1 => convert_each::<v1::TargetRecord, _, _>] }
}

/// Keeps a healthy target from dying to a single shot.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct OneShotProtection {
    /// The share of full health from which the target counts as healthy.
    pub above: f64,
    /// The share of full health that the shot must leave.
    pub leave: f64,
    /// Seconds for which further hits count as the same shot.
    pub grace: f64,
    /// Seconds after saving the target before it can do so again.
    pub cooldown: f64,
}

impl From<&ArchivedOneShotProtectionRecord> for OneShotProtection {
    #[inline]
    fn from(record: &ArchivedOneShotProtectionRecord) -> Self {
        Self {
            above: record.above.into(),
            leave: record.leave.into(),
            grace: record.grace.into(),
            cooldown: record.cooldown.into(),
        }
    }
}

/// An upright cylinder. Heights are metres above the feet.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct BodyShape {
    /// Its radius in metres.
    pub radius: f64,
    /// The height of its lower end.
    pub bottom: f64,
    /// The height of its upper end.
    pub top: f64,
    /// The height above which a hit is on the head.
    pub head_above: f64,
}

impl From<&ArchivedBodyShapeRecord> for BodyShape {
    #[inline]
    fn from(record: &ArchivedBodyShapeRecord) -> Self {
        Self {
            radius: record.radius.into(),
            bottom: record.bottom.into(),
            top: record.top.into(),
            head_above: record.head_above.into(),
        }
    }
}

/// A layer over health that takes damage first, and refills.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Shield {
    /// What it is made of. Armour does not protect it.
    pub resistance: Handle<ResistanceClass>,
    /// How much it holds, and how it refills.
    pub supply: Supply,
}

impl Target {
    /// What players see.
    pub fn name(&self) -> &str {
        self.0.name.as_deref().unwrap_or(self.id())
    }

    /// What it is made of.
    pub fn resistance(&self) -> Handle<ResistanceClass> {
        self.bundle().handle(self.0.resistance)
    }

    /// Its full health.
    pub fn health(&self) -> f64 {
        self.0.health.into()
    }

    /// Its armour before statuses.
    pub fn armor(&self) -> f64 {
        self.0.armor.into()
    }

    /// Its hit zones. Without any, every hit counts the same and none is critical.
    pub fn hit_zones(&self) -> Option<HitZones> {
        self.0.hit_zones.as_ref().map(|zones| self.bundle().view(*zones))
    }

    /// The statuses that never land on it, besides those that its class is immune to.
    pub fn immune_to(&self) -> impl ExactSizeIterator<Item = Handle<Status>> {
        self.0.immune_to.iter().map(|status| self.bundle().handle(*status))
    }

    /// The meters that hits build up on it.
    pub fn meters(&self) -> impl ExactSizeIterator<Item = Handle<Meter>> {
        self.0.meters.iter().map(|meter| self.bundle().handle(*meter))
    }

    /// The most that one hit deals.
    pub fn damage_cap(&self) -> Option<f64> {
        self.0.damage_cap.as_ref().map(f64::from)
    }

    /// What keeps it from dying to a single shot.
    pub fn one_shot_protection(&self) -> Option<OneShotProtection> {
        self.0.protection.as_deref().map(OneShotProtection::from)
    }

    /// Its shield.
    pub fn shield(&self) -> Option<Shield> {
        let shield = self.0.shield.as_deref()?;
        Some(Shield { resistance: self.bundle().handle(shield.resistance), supply: Supply::from(&shield.supply) })
    }

    /// What the reticle and bullets test.
    pub fn body(&self) -> Body {
        let head_zone =
            self.hit_zones().zip(self.0.head_zone.as_ref()).map(|(zones, head)| zones.zone_at((*head).into()));
        Body { shape: BodyShape::from(&self.0.body), head_zone }
    }
}
