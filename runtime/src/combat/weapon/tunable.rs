//! The numbers of a weapon that an item or a buff can replace.

use std::ops::RangeInclusive;

use crate::Error;
use crate::combat::limits::{AMOUNT, MAX_NUMBER, SCALE};

/// One of the numbers in [`WeaponNumbers`], in the unit that content uses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum WeaponNumber {
    /// Shots a minute.
    RoundsPerMinute,
    /// The damage of one pellet, or else of its first blast. Its blasts and submunitions scale with it.
    Damage,
    /// Pellets in one shot.
    Pellets,
    /// The most metres that a pellet travels, or a swing reaches.
    Range,
    /// A projectile's metres a second. Other deliveries lack it.
    Speed,
    /// Rounds in a full magazine. Weapons with no magazine lack it.
    Capacity,
    /// Seconds that a reload takes. Weapons with no magazine lack it.
    Reload,
    /// Degrees of the cone at rest. The widest cone moves with it.
    Spread,
    /// Multiplies every kick. It is 1 as authored.
    Recoil,
    /// Seconds to raise the sights.
    AdsTime,
}

const COUNT: usize = WeaponNumber::ALL.len();

impl WeaponNumber {
    /// Every number, in the order of their discriminants.
    pub const ALL: &'static [Self] = &[
        Self::RoundsPerMinute,
        Self::Damage,
        Self::Pellets,
        Self::Range,
        Self::Speed,
        Self::Capacity,
        Self::Reload,
        Self::Spread,
        Self::Recoil,
        Self::AdsTime,
    ];

    /// Its name in `snake_case`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::RoundsPerMinute => "rounds_per_minute",
            Self::Damage => "damage",
            Self::Pellets => "pellets",
            Self::Range => "range",
            Self::Speed => "speed",
            Self::Capacity => "capacity",
            Self::Reload => "reload",
            Self::Spread => "spread",
            Self::Recoil => "recoil",
            Self::AdsTime => "ads_time",
        }
    }

    /// The values that it accepts. No number's range depends on another's value.
    #[inline]
    pub const fn range(self) -> RangeInclusive<f64> {
        match self {
            Self::RoundsPerMinute => 0.001..=1e6,
            Self::Damage | Self::Range | Self::Speed => 1e-6..=MAX_NUMBER,
            Self::Pellets => 1.0..=64.0,
            Self::Capacity => 1.0..=MAX_NUMBER,
            Self::Reload => AMOUNT,
            Self::Spread => 0.0..=90.0,
            Self::Recoil => SCALE,
            Self::AdsTime => 0.001..=MAX_NUMBER,
        }
    }

    /// Whether it accepts only whole numbers.
    pub const fn is_whole(self) -> bool {
        matches!(self, Self::Pellets | Self::Capacity)
    }
}

/// A weapon's tunable numbers, from [`Weapon::numbers`](super::Weapon::numbers). They are always
/// valid, and they remember which were replaced: the rest follow the content when it is rebuilt.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct WeaponNumbers {
    values: [f64; COUNT],
    /// A bit for each number that the weapon has.
    present: u16,
    /// A bit for each number that was replaced.
    replaced: u16,
}

impl WeaponNumbers {
    pub(super) fn authored(value: impl Fn(WeaponNumber) -> Option<f64>) -> Self {
        let mut numbers = Self { values: [0.0; COUNT], present: 0, replaced: 0 };
        for &number in WeaponNumber::ALL {
            if let Some(value) = value(number) {
                numbers.values[number as usize] = value;
                numbers.present |= 1 << number as u16;
            }
        }
        numbers
    }

    /// `None` when the weapon lacks that number.
    pub fn get(&self, number: WeaponNumber) -> Option<f64> {
        (self.present >> number as u16 & 1 == 1).then_some(self.value(number))
    }

    /// 0 when the weapon lacks that number.
    pub(crate) fn value(&self, number: WeaponNumber) -> f64 {
        self.values[number as usize]
    }

    /// Replaces one number. Allocates nothing.
    ///
    /// # Errors
    /// The weapon lacks that number, or `value` is outside its [`range`](WeaponNumber::range) or
    /// is not whole where it [must be](WeaponNumber::is_whole).
    pub fn set(&mut self, number: WeaponNumber, value: f64) -> Result<(), Error> {
        if self.get(number).is_none() {
            return Err(Error::InvalidArgument {
                reason: "the weapon lacks that number: only a projectile has a speed, and only a magazine a capacity",
            });
        }
        if !number.range().contains(&value) || number.is_whole() && value.fract() != 0.0 {
            return Err(Error::InvalidArgument {
                reason: "a weapon's number must be in its range, and whole if it is a count",
            });
        }
        self.values[number as usize] = value;
        self.replaced |= 1 << number as u16;
        Ok(())
    }

    /// The numbers that were replaced.
    pub fn replaced(&self) -> impl Iterator<Item = (WeaponNumber, f64)> {
        let replaced = WeaponNumber::ALL.iter().filter(|number| self.is_replaced(**number));
        replaced.map(|number| (*number, self.value(*number)))
    }

    /// Whether `number` was replaced.
    pub(super) fn is_replaced(&self, number: WeaponNumber) -> bool {
        self.replaced >> number as u16 & 1 == 1
    }

    pub(crate) fn with(mut self, replacements: impl IntoIterator<Item = (WeaponNumber, f64)>) -> Result<Self, Error> {
        replacements.into_iter().try_for_each(|(number, value)| self.set(number, value))?;
        Ok(self)
    }
}
