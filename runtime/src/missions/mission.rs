kind! {
    /// One mission.
    Mission { section: "missions", noun: "mission", record: () }
}
