//! Formats records as JSON. What many records share is formatted once.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::block::Block;
use crate::diagnostics::{Sources, Span};
use crate::records::Records;
use crate::store::{ClassId, DefId, Expansion, Kind, LineageId, Piece, Shape, Store, Val, View};

const BLOCK: usize = 1 << 16;
/// The text of a value up to this weight is remembered, for as long as no other value takes its slot.
const SMALL: u64 = 512;
const SLOTS: usize = 2039;
/// Bytes of remembered keys and class lists, past which they are forgotten.
const REMEMBERED: usize = 16 << 20;

/// What is still to be written of a value. An explicit stack keeps deep values off the caller's.
enum Step {
    Raw(&'static str),
    Value(Val),
}

/// The text that all records of one shape have.
struct Keys {
    /// The `!fields` list, then `,"name":` for each field.
    text: Block,
    /// Where each of those ends.
    ends: Vec<usize>,
}

impl Keys {
    fn new(store: &Store, shape: Shape) -> Self {
        let (fields, mut text) = (store.shapes.fields(shape), Block::default());
        text.strings(fields.iter().filter(|field| field.keyword).map(|field| store.names.text(field.name)));
        let mut ends = vec![text.0.len()];
        for field in fields {
            text.raw(",");
            text.string(store.names.text(field.name));
            text.raw(":");
            ends.push(text.0.len());
        }
        Self { text, ends }
    }
}

pub(super) struct Writer<'a> {
    store: &'a Store,
    sources: &'a Sources,
    out: &'a mut dyn Write,
    block: Block,
    keys: FxHashMap<Shape, Keys>,
    superclasses: FxHashMap<LineageId, Block>,
    remembered: usize,
    places: FxHashMap<Span, (&'a str, usize)>,
    recent: Vec<(Val, Vec<u8>)>,
    steps: Vec<Step>,
    pieces: Vec<Piece>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(records: &'a Records, out: &'a mut dyn Write) -> Self {
        Self {
            store: &records.store,
            sources: &records.sources,
            out,
            block: Block::default(),
            keys: FxHashMap::default(),
            superclasses: FxHashMap::default(),
            remembered: 0,
            places: FxHashMap::default(),
            recent: vec![(Val::UNSET, Vec::new()); SLOTS],
            steps: Vec::new(),
            pieces: Vec::new(),
        }
    }

    #[inline]
    fn drain_beyond(&mut self, bytes: usize) -> io::Result<()> {
        if self.block.0.len() > bytes {
            self.out.write_all(&self.block.0)?;
            self.block.0.clear();
        }
        Ok(())
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        self.drain_beyond(0)?;
        self.out.flush()
    }

    /// The start of the whole object: each class with its records, which `defs` has sorted by name.
    pub(super) fn instances(&mut self, defs: &[DefId]) -> io::Result<()> {
        let store = self.store;
        let mut superclasses: FxHashMap<LineageId, Vec<ClassId>> = FxHashMap::default();
        let mut members = vec![Vec::new(); store.classes.len()];
        for &def in defs {
            let lineage = store.def(def).lineage;
            let classes = superclasses.entry(lineage).or_insert_with(|| store.superclasses(lineage).collect());
            classes.iter().for_each(|class| members[class.0 as usize].push(store.def(def).name));
        }
        let mut classes: Vec<_> = store.classes.iter().map(|class| store.names.text(class.name)).zip(members).collect();
        classes.sort_by_key(|(name, _)| *name);
        self.block.raw("{\"!instanceof\":{");
        for (index, (name, members)) in classes.into_iter().enumerate() {
            self.block.raw(if index == 0 { "" } else { "," });
            self.block.string(name);
            self.block.raw(":[");
            for (index, member) in members.into_iter().enumerate() {
                self.block.raw(if index == 0 { "" } else { "," });
                self.block.string(store.names.text(member));
                self.drain_beyond(BLOCK)?;
            }
            self.block.raw("]");
        }
        self.block.raw("},\"!tablegen_json_version\":1");
        Ok(())
    }

    pub(super) fn record(&mut self, id: DefId) -> io::Result<()> {
        let (store, def) = (self.store, self.store.def(id));
        if self.remembered > REMEMBERED {
            (self.keys, self.superclasses, self.remembered) = Default::default();
        }
        let keys = self.keys.remove(&def.shape).unwrap_or_else(|| {
            let keys = Keys::new(store, def.shape);
            self.remembered += keys.text.0.len() + size_of_val(keys.ends.as_slice());
            keys
        });
        self.block.raw(",\n");
        self.block.string(store.def_name(id));
        self.block.raw(if def.anonymous { ":{\"!anonymous\":true" } else { ":{\"!anonymous\":false" });
        self.block.raw(",\"!fields\":");
        self.block.0.extend_from_slice(&keys.text.0[..keys.ends[0]]);
        self.locations(id);
        self.block.raw(",\"!name\":");
        self.block.string(store.def_name(id));
        self.block.raw(",\"!superclasses\":");
        let classes = self.superclasses.entry(def.lineage).or_insert_with(|| {
            let mut list = Block::default();
            list.strings(store.superclasses(def.lineage).map(|class| store.class_name(class)));
            self.remembered += list.0.len();
            list
        });
        self.block.0.extend_from_slice(&classes.0);
        for (key, &value) in keys.ends.windows(2).zip(&store.field_values[def.start as usize..]) {
            self.block.0.extend_from_slice(&keys.text.0[key[0]..key[1]]);
            match value {
                Val::FALSE => self.block.raw("0"),
                Val::TRUE => self.block.raw("1"),
                Val::UNSET => self.block.raw("null"),
                _ => self.field(value)?,
            }
        }
        self.keys.insert(def.shape, keys);
        self.block.raw("}");
        self.drain_beyond(BLOCK)
    }

    fn locations(&mut self, id: DefId) {
        let (def, sources) = (self.store.def(id), self.sources);
        let expansions = self.store.provenance.expansions(def.trail).into_iter();
        let defms = expansions.filter(|(expansion, _)| matches!(expansion, Expansion::Defm)).map(|(_, span)| span);
        self.block.raw(",\"!locs\":[");
        for (index, span) in [def.span].into_iter().chain(defms).enumerate() {
            let &mut (file, line) = self.places.entry(span).or_insert_with(|| {
                let location = sources.location(span);
                (location.file().rsplit(std::path::is_separator).next().unwrap_or_default(), location.line())
            });
            self.block.raw(if index == 0 { "\"" } else { ",\"" });
            self.block.escaped(file);
            self.block.raw(":");
            self.block.int(line as i64);
            self.block.raw("\"");
        }
        self.block.raw("]");
    }

    fn field(&mut self, value: Val) -> io::Result<()> {
        let slot = value.payload() % SLOTS;
        if self.recent[slot].0 == value {
            self.block.0.extend_from_slice(&self.recent[slot].1);
            return Ok(());
        }
        let (start, is_small) = (self.block.0.len(), self.store.weight(value) <= SMALL);
        self.value(value);
        while let Some(step) = self.steps.pop() {
            match step {
                Step::Raw(json) => self.block.raw(json),
                Step::Value(value) => self.value(value),
            }
            self.drain_beyond(if is_small { usize::MAX } else { BLOCK })?;
        }
        if is_small {
            self.recent[slot].0 = value;
            self.block.0[start..].clone_into(&mut self.recent[slot].1);
        }
        self.drain_beyond(BLOCK)
    }

    /// Writes a value, or its start, leaving the rest in `steps`.
    #[inline]
    fn value(&mut self, value: Val) {
        let store = self.store;
        match store.view(value) {
            View::Unset => self.block.raw("null"),
            View::Bit(bit) => self.block.int(bit.into()),
            View::Int(int) => self.block.int(int),
            View::Text(text) => self.block.string(store.names.text(text)),
            View::Def(def) => {
                self.block.raw("{\"def\":");
                self.block.string(store.def_name(def));
                self.block.raw(",\"kind\":\"def\",\"printable\":");
                self.block.string(store.def_name(def));
                self.block.raw("}");
            }
            View::Node(Kind::Bits | Kind::List) => self.array(store.operands(value)),
            View::Node(kind) => self.object(kind, value),
        }
    }

    fn array(&mut self, elements: &[Val]) {
        self.block.raw("[");
        // Leading plain bits are the bulk of an instruction, and go out at once.
        let plain = elements.iter().take_while(|&&bit| bit == Val::FALSE || bit == Val::TRUE).count();
        for &bit in &elements[..plain] {
            self.block.raw(if bit == Val::TRUE { "1," } else { "0," });
        }
        if plain > 0 && plain == elements.len() {
            self.block.0.pop();
        }
        self.steps.push(Step::Raw("]"));
        for (index, &element) in elements[plain..].iter().enumerate().rev() {
            self.steps.push(Step::Value(element));
            self.steps.extend((index > 0).then_some(Step::Raw(",")));
        }
    }

    fn object(&mut self, kind: Kind, value: Val) {
        use Step::{Raw, Value};
        let store = self.store;
        self.block.raw("{\"printable\":\"");
        // A block takes all that it is given.
        _ = store.print_with(value, &mut self.block, &mut self.pieces);
        self.block.raw("\",\"kind\":");
        let first = self.steps.len();
        match (kind, store.operands(value)) {
            (Kind::Variable, &[name, ..]) => self.steps.extend([Raw("\"var\",\"var\":"), Value(name)]),
            (Kind::BitOf, &[of, index]) if store.is(of, Kind::Variable) => {
                let name = store.operand(of, 0);
                self.steps.extend([Raw("\"varbit\",\"var\":"), Value(name), Raw(",\"index\":"), Value(index)]);
            }
            (Kind::Dag, &[operator, name, ref arguments @ ..]) => {
                self.steps.extend([Raw("\"dag\",\"operator\":"), Value(operator)]);
                if name != Val::UNSET {
                    self.steps.extend([Raw(",\"name\":"), Value(name)]);
                }
                self.steps.push(Raw(",\"args\":["));
                for (index, pair) in arguments.chunks_exact(2).enumerate() {
                    let open = Raw(if index == 0 { "[" } else { ",[" });
                    self.steps.extend([open, Value(pair[0]), Raw(","), Value(pair[1]), Raw("]")]);
                }
                self.steps.push(Raw("]"));
            }
            _ => self.steps.push(Raw("\"complex\"")),
        }
        self.steps.push(Raw("}"));
        self.steps[first..].reverse();
    }
}
