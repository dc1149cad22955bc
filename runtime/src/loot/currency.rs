kind! {
    /// One currency.
    Currency { section: "currencies", noun: "currency", record: () }
}
