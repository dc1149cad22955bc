kind! {
    /// One model.
    Model { section: "models", noun: "model", record: () }
}
