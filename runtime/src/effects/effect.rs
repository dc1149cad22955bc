kind! {
    /// One effect.
    Effect { section: "effects", noun: "effect", record: () }
}
