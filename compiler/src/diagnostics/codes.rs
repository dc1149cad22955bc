//! Codes that any kind can give.

codes! {
    /// The folder has no definitions to ship. Check the path, that the files end in `.ron` or
    /// `.json`, and `exclude` in `fwc.ron`.
    NO_CONTENT = "no-content";
    /// A file or folder could not be read. The message gives the system's reason.
    UNREADABLE = "unreadable";
    /// The file is not UTF-8, or UTF-16 with a byte-order mark. Save it as UTF-8.
    BAD_ENCODING = "bad-encoding";
    /// The file is not well-formed RON or JSON. Only the first such mistake in a file is reported.
    SYNTAX = "syntax";
    /// The content is past one of fwc's limits, or a lower one from `fwc.ron`. The message names it.
    LIMIT_EXCEEDED = "limit-exceeded";
    /// A value in `fwc.ron` cannot be used: a malformed pattern, or a code that does not exist.
    BAD_SETTING = "bad-setting";
    /// The top level of a file names something that is not a content kind. If the file is not
    /// content, list it under `exclude` in `fwc.ron`.
    UNKNOWN_KIND = "unknown-kind";
    /// A field does not belong where it is written.
    UNKNOWN_FIELD = "unknown-field";
    /// A variant is not one of those that the field accepts. Variants are spelt in `CamelCase`.
    UNKNOWN_VARIANT = "unknown-variant";
    /// A reference names an id that no definition of that kind has.
    UNKNOWN_ID = "unknown-id";
    /// A reference names a definition marked `abstract`, which is not shipped. Only `extends` may name one.
    ABSTRACT_REFERENCE = "abstract-reference";
    /// A value is of the wrong sort, such as text where a number belongs.
    WRONG_TYPE = "wrong-type";
    /// A number is outside its field's range, or outside the range that another field sets.
    OUT_OF_RANGE = "out-of-range";
    /// A number is infinite, not a number, or too large to represent.
    NOT_FINITE = "not-finite";
    /// A list, map or text has too few or too many entries.
    WRONG_LENGTH = "wrong-length";
    /// A required field is neither written nor inherited. Mark a template `abstract: true` to leave it incomplete.
    MISSING_FIELD = "missing-field";
    /// A field or key is written twice in the same brackets, so one of them would be lost.
    DUPLICATE_KEY = "duplicate-key";
    /// Two definitions of one kind have the same id, or a former id in `was` is still in use. To
    /// change a definition from an earlier folder, mark the later one `patch: true`.
    DUPLICATE_ID = "duplicate-id";
    /// An id is empty or contains a control character.
    INVALID_ID = "invalid-id";
    /// Definitions extend each other in a circle. The message gives the path.
    INHERITANCE_CYCLE = "inheritance-cycle";
    /// A key is set to `None` (`null` in JSON), but nothing that the definition inherits has that key.
    NOTHING_TO_REMOVE = "nothing-to-remove";
    /// A definition is marked `patch`, but no earlier content folder defines its id.
    NOTHING_TO_PATCH = "nothing-to-patch";
    /// A warning: two folders patch the same field. The later folder wins.
    PATCH_CONFLICT = "patch-conflict";
    /// An asset path names no file. Paths are relative to the file that they are written in.
    MISSING_ASSET = "missing-asset";
    /// An asset path differs from the file's name in letter case, so it would fail on some systems.
    ASSET_CASE = "asset-case";
    /// An asset path is absolute or leads out of the content folders, so it would fail on other machines.
    ASSET_OUTSIDE = "asset-outside";
    /// fwc contradicted itself. This is a fault in fwc, not in the content: please report it.
    INTERNAL = "internal";
}
