kind! {
    /// One flag.
    Flag { section: "flags", noun: "flag", record: () }
}
