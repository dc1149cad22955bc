kind! {
    /// One item.
    Item { section: "items", noun: "item", record: () }
}
