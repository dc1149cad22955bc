kind! {
    /// Something that can be hit.
    Target { section: "targets", noun: "target", record: () }
}
