//! The mistakes that a graph can hold.

codes! {
    /// A name is neither one of the graph's `nodes` nor a node of the catalogue, which `docs/nodes.md` lists.
    UNKNOWN_NODE = "unknown-node";
    /// A node has no input or output of this name, or was given more values than it has inputs.
    UNKNOWN_SOCKET = "unknown-socket";
    /// An input that has no default was left out.
    MISSING_INPUT = "missing-input";
    /// A value does not fit the input that it is wired to. A float fits any vector, but vectors of
    /// different widths do not mix: take components with `"name.xy"` or add some with a list.
    TYPE_MISMATCH = "type-mismatch";
    /// Nodes, or subgraphs, need each other's results in a circle. The message gives the path. To use a
    /// value from the step before, keep it in an attribute.
    GRAPH_CYCLE = "graph-cycle";
    /// A node is in a graph that cannot supply what it needs: a render node in a simulation, a step's
    /// value at spawn, or a value of each pixel in something that places the whole particle.
    WRONG_GRAPH = "wrong-graph";
    /// An attribute is read, but nothing has written it by then. Give it a value in the spawn graph's `attributes`.
    UNKNOWN_ATTRIBUTE = "unknown-attribute";
    /// One attribute is used with two different numbers of floats.
    ATTRIBUTE_WIDTH = "attribute-width";
    /// A `Parameter` node names something that is not in the effect's `parameters`.
    UNKNOWN_PARAMETER = "unknown-parameter";
    /// The keys of a curve, gradient or track go back in time. Two keys may share a time.
    UNORDERED_KEYS = "unordered-keys";
    /// Text that starts with `#` is not a colour. Write six hexadecimal digits, or eight with alpha.
    BAD_COLOR = "bad-color";
    /// Two parts of a graph set the same thing, so one of them would be lost.
    CONFLICTING_INPUTS = "conflicting-inputs";
    /// A warning: one number is given where a direction is wanted, as in `Gravity(9.8)`, so it fills all
    /// three components; or a colour reaches 255, when white is 1.
    DOUBTFUL_VALUE = "doubtful-value";
    /// A warning: no output of the graph depends on this named node. Wire it in or remove it.
    UNREACHABLE_NODE = "unreachable-node";
}
