//! The kinds of value node, and how their operands are laid out.

macro_rules! kinds {
    (structure { $($(#[$doc:meta])* $plain:ident,)* } operators { $($(#[$op_doc:meta])* $op:ident = $name:literal,)* }) => {
        /// An operator's operands are its arguments in the order written, unless its comment says otherwise.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Kind {
            $($(#[$doc])* $plain,)*
            $($(#[$op_doc])* $op,)*
        }

        impl Kind {
            /// The bang operators' names, without the `!`.
            pub(crate) const OPERATORS: &[&str] = &[$($name),*];

            pub(crate) fn operator(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$op),)*
                    _ => None,
                }
            }

            /// The name of a bang operator, without the `!`; empty for other kinds.
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$op => $name,)*
                    _ => "",
                }
            }
        }
    };
}

kinds! {
    structure {
        /// An integer in three pieces, highest first.
        LargeInt,
        /// The bits, lowest first.
        Bits,
        List,
        /// Pairs of a value and its name (or `?`), the operator first.
        Dag,
        /// The name, the number of its bit in `needs`, and its position if it is a template argument.
        Variable,
        /// The name given to an anonymous record, which may change until the record is finished.
        AnonymousName,
        /// A value, and the index of one of its bits.
        BitOf,
        /// A record, and the name of one of its fields.
        FieldOf,
        /// `Class<...>` as a value: the class's id, then the arguments as written.
        Instance,
        /// An argument of an `Instance`: its position, its qualified name, and its value.
        NamedArgument,
        /// A list and an index.
        Element,
        /// A list and a list of indices.
        Slice,
        /// The two ends of `a...b` in a slice.
        InclusiveRange,
    }
    operators {
        Add = "add",
        And = "and",
        Cast = "cast",
        Con = "con",
        /// Pairs of a condition and a value.
        Cond = "cond",
        MakeDag = "dag",
        Div = "div",
        Empty = "empty",
        Eq = "eq",
        /// The id of the type, then the name.
        Exists = "exists",
        Filter = "filter",
        Find = "find",
        Foldl = "foldl",
        Foreach = "foreach",
        Ge = "ge",
        GetDagArg = "getdagarg",
        GetDagName = "getdagname",
        GetDagOp = "getdagop",
        GetDagOpName = "getdagopname",
        Gt = "gt",
        Head = "head",
        If = "if",
        Initialized = "initialized",
        /// The id of the type, then the pattern.
        Instances = "instances",
        Interleave = "interleave",
        /// The id of the type, then the value.
        Isa = "isa",
        Le = "le",
        ListConcat = "listconcat",
        ListFlatten = "listflatten",
        ListRemove = "listremove",
        ListSplat = "listsplat",
        LogTwo = "logtwo",
        Lt = "lt",
        Match = "match",
        Mul = "mul",
        Ne = "ne",
        Not = "not",
        Or = "or",
        Range = "range",
        Repr = "repr",
        SetDagArg = "setdagarg",
        SetDagName = "setdagname",
        SetDagOp = "setdagop",
        SetDagOpName = "setdagopname",
        Shl = "shl",
        Size = "size",
        Sort = "sort",
        Sra = "sra",
        Srl = "srl",
        StrConcat = "strconcat",
        Sub = "sub",
        Subst = "subst",
        Substr = "substr",
        /// It is read as a `Cond`, so no node has this kind.
        Switch = "switch",
        Tail = "tail",
        ToLower = "tolower",
        ToUpper = "toupper",
        Xor = "xor",
    }
}
