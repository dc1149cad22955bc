kind! {
    /// One texture.
    Texture { section: "textures", noun: "texture", record: () }
}
