//! The profiles of things that can be hit.

use rkyv::with::Niche;
use rkyv::{Archive, Serialize};

use super::numbers::{AMOUNT, POSITIVE, SHARE, name_or, within};
use super::{Body, HitZones, Meter, ResistanceClass, Status};
use crate::Handle;
use crate::bundle::link::Link;
use crate::bundle::verify::{Verified, Verifier, Verify, require};

/// The most meters on one target.
pub(super) const MAX_METERS: usize = 16;

kind! {
    /// The profile of something that can be hit. An [`Arena`](super::Arena) holds the live ones.
    Target { section: "targets", noun: "target", record: TargetRecord }
}

#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub struct TargetRecord {
    pub name: Option<String>,
    pub health: f64,
    pub armor: f64,
    pub resistance: Link<ResistanceClass>,
    pub hit_zones: Option<Link<HitZones>>,
    pub head_zone: Option<u8>,
    pub immune_to: Vec<Link<Status>>,
    pub meters: Vec<Link<Meter>>,
    pub damage_cap: Option<f64>,
    #[rkyv(with = Niche)]
    pub protection: Option<Box<OneShotProtectionRecord>>,
    pub body: BodyShapeRecord,
}

numbers! {
    /// Keeps a healthy target from dying to a single shot.
    OneShotProtection / OneShotProtectionRecord {
        /// The share of full health from which the target counts as healthy.
        above: SHARE,
        /// The share of full health that the shot must leave.
        leave: SHARE,
        /// Seconds for which further hits count as the same shot.
        grace: AMOUNT,
        /// Seconds after saving the target before it can do so again.
        cooldown: AMOUNT,
    }
}

numbers! {
    /// An upright cylinder. Heights are metres above the feet.
    BodyShape / BodyShapeRecord {
        /// Its radius in metres.
        radius: POSITIVE,
        /// The height of its lower end.
        bottom: AMOUNT,
        /// The height of its upper end.
        top: POSITIVE,
        /// The height above which a hit is on the head.
        head_above: AMOUNT,
    }
}

impl Verify for ArchivedTargetRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        within(self.health, POSITIVE).and(within(self.armor, AMOUNT))?;
        self.damage_cap.iter().try_for_each(|cap| within(*cap, AMOUNT))?;
        self.resistance.verify(check).and(self.hit_zones.verify(check)).and(self.immune_to.verify(check))?;
        require(self.meters.len() <= MAX_METERS, "it has too many meters").and(self.meters.verify(check))?;
        if let Some(head) = self.head_zone.as_ref() {
            let zones =
                self.hit_zones.as_ref().map_or(0, |zones| check.records::<HitZones>()[zones.index()].names.len());
            require(usize::from(*head) < zones, "its head zone does not exist")?;
        }
        self.protection.verify(check).and(self.body.verify(check))
    }
}

impl Target {
    /// What players see.
    pub fn name(&self) -> &str {
        name_or(&self.0.name, self.id())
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
        self.0.protection.as_deref().map(OneShotProtection::read)
    }

    /// What the reticle and bullets test.
    pub fn body(&self) -> Body {
        let head_zone =
            self.hit_zones().zip(self.0.head_zone.as_ref()).map(|(zones, head)| zones.zone_at((*head).into()));
        Body { shape: BodyShape::read(&self.0.body), head_zone }
    }
}
