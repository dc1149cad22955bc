kind! {
    /// One loot table.
    LootTable { section: "loot_tables", noun: "loot table", record: () }
}
