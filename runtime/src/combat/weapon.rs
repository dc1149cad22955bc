kind! {
    /// One weapon.
    Weapon { section: "weapons", noun: "weapon", record: () }
}
