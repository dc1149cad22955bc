//! Codes that any kind can give.

codes! {
    /// The folder has no definitions to ship. Check the path, that the files are RON, JSON or
    /// sheets, and `exclude` in `fwc.ron`.
    NO_CONTENT = "no-content";
    /// A file or folder could not be read. The message gives the system's reason.
    UNREADABLE = "unreadable";
    /// The file is not UTF-8, or UTF-16 with a byte-order mark. Save it as UTF-8.
    BAD_ENCODING = "bad-encoding";
    /// The file is not well-formed RON, JSON or CSV. In RON and JSON, only the first such mistake in a definition is reported.
    SYNTAX = "syntax";
    /// A warning: a file looks like content but is not read, such as a `.json5` file or an empty schema.
    /// Save it in a format that fwc reads, or list it under `exclude` in `fwc.ron`.
    FILE_NOT_READ = "file-not-read";
    /// A sheet is not read, because its name mentions no kind (a warning) or several (an error). Rename it,
    /// or map its name to a kind under `sheets` in `fwc.ron`.
    SHEET_NOT_READ = "csv-not-read";
    /// A sheet has no row of headings with an `id` column, or has a value where none can go: above the
    /// headings, under no heading, or in two columns that fill the same field.
    SHEET_LAYOUT = "csv-layout";
    /// A cell can be read in two ways, such as `1,234`. The message says how to write it plainly.
    AMBIGUOUS_CELL = "ambiguous-cell";
    /// A cell has lost its value: it shows an error such as `#REF!`, its formula has no saved result, or the
    /// spreadsheet has rounded it or turned it into a date.
    DAMAGED_CELL = "damaged-cell";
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
    /// A warning: two ids of one kind look the same but are not, as with a Cyrillic and a Latin letter.
    LOOK_ALIKE_IDS = "look-alike-ids";
    /// Definitions extend each other in a circle. The message gives the path.
    INHERITANCE_CYCLE = "inheritance-cycle";
    /// Constants are defined by each other in a circle.
    CONSTANT_CYCLE = "constant-cycle";
    /// A key is set to `None` (`null` in JSON), or `Edit` removes an entry, but the definition inherits no such
    /// key or entry. It is only a warning when an earlier `Edit` removed the same entry.
    NOTHING_TO_REMOVE = "nothing-to-remove";
    /// `Times`, `Plus` or `Edit` has no inherited value to work on, or `Edit` changes an `id` that the list lacks.
    NOTHING_TO_CHANGE = "nothing-to-change";
    /// An entry under `remove` in an `Edit` matches several different entries. Give more of its fields.
    AMBIGUOUS_EDIT = "ambiguous-edit";
    /// A definition is marked `patch`, but no earlier content folder defines its id. If that folder is
    /// optional, write `patch: IfPresent`.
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
