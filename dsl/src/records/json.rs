//! The JSON of `llvm-tblgen --dump-json`, streamed.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::Records;
use crate::diagnostics::Sources;
use crate::limits;
use crate::store::{ClassId, DefId, Expansion, Field, Kind, Piece, Shape, Store, Val, View};

const BLOCK: usize = 1 << 16;

pub(super) fn write(records: &Records, out: &mut dyn Write) -> io::Result<()> {
    let store = &records.store;
    if estimated_size(store) > limits::JSON {
        return Err(io::Error::other(limits::passed_size("the size of the JSON", limits::JSON as usize)));
    }
    let mut writer = Writer {
        store,
        sources: &records.sources,
        out,
        block: Block(Vec::with_capacity(2 * BLOCK)),
        superclasses: Vec::new(),
        keys: FxHashMap::default(),
        steps: Vec::new(),
        pieces: Vec::new(),
    };
    let mut defs: Vec<DefId> = store.def_ids().collect();
    defs.sort_by_cached_key(|&def| store.def_name(def));
    writer.instances(&defs)?;
    for def in defs {
        writer.record(def)?;
    }
    writer.block.raw("}\n");
    writer.out.write_all(&writer.block.0)?;
    writer.out.flush()
}

/// Sharing lets a small store stand for endless text. A dag is printed again at each level of its nesting.
fn estimated_size(store: &Store) -> u64 {
    let mut key_sizes = FxHashMap::default();
    store.def_ids().fold(0, |total: u64, id| {
        let def = store.def(id);
        let key_size = |(field, _): (Field, Val)| store.names.len(field.name) as u64 + 4;
        let keys = *key_sizes.entry(def.shape).or_insert_with(|| store.fields(id).map(key_size).sum::<u64>());
        let levels = |value: Val| if value.is_node() { u64::from(store.node(value).depth) } else { 1 };
        let values: u64 = store.fields(id).map(|(_, value)| store.weight(value) * levels(value)).sum();
        let classes = store.lineage(def.lineage).weight * (2 + store.names.len(def.name) as u64 / 4);
        total.saturating_add(keys + values + classes)
    })
}

/// Output that waits to be written. Through `fmt::Write` it takes the inside of a JSON string.
struct Block(Vec<u8>);

impl Block {
    #[inline]
    fn raw(&mut self, json: &str) {
        self.0.extend_from_slice(json.as_bytes());
    }

    #[inline]
    fn escaped(&mut self, text: &str) {
        let special = |byte: u8| (byte < b' ') | (byte == b'"') | (byte == b'\\');
        // Without an early exit this test vectorizes, and most text passes it.
        if !text.bytes().fold(false, |any, byte| any | special(byte)) {
            return self.raw(text);
        }
        for byte in text.bytes() {
            match byte {
                b'\n' => self.raw("\\n"),
                b'\t' => self.raw("\\t"),
                b'"' | b'\\' => self.0.extend([b'\\', byte]),
                ..b' ' => self.raw(&format!("\\u{byte:04x}")),
                _ => self.0.push(byte),
            }
        }
    }

    fn string(&mut self, text: &str) {
        self.raw("\"");
        self.escaped(text);
        self.raw("\"");
    }

    fn int(&mut self, int: i64) {
        match int {
            0..=9 => self.0.push(b'0' + int as u8),
            _ => drop(write!(self, "{int}")),
        }
    }

    fn strings<'a>(&mut self, texts: impl Iterator<Item = &'a str>) {
        self.raw("[");
        for (index, text) in texts.enumerate() {
            self.raw(if index == 0 { "" } else { "," });
            self.string(text);
        }
        self.raw("]");
    }
}

impl fmt::Write for Block {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.escaped(text);
        Ok(())
    }
}

/// What is still to be written of a value. An explicit stack keeps deep values off the caller's.
enum Step {
    Raw(&'static str),
    Value(Val),
}

struct Writer<'a> {
    store: &'a Store,
    sources: &'a Sources,
    out: &'a mut dyn Write,
    block: Block,
    /// For each lineage that a record has.
    superclasses: Vec<Option<Vec<ClassId>>>,
    /// The `!fields` list of each shape.
    keys: FxHashMap<Shape, Vec<&'a str>>,
    steps: Vec<Step>,
    pieces: Vec<Piece>,
}

impl Writer<'_> {
    #[inline]
    fn drain(&mut self) -> io::Result<()> {
        if self.block.0.len() >= BLOCK {
            self.out.write_all(&self.block.0)?;
            self.block.0.clear();
        }
        Ok(())
    }

    fn instances(&mut self, defs: &[DefId]) -> io::Result<()> {
        let store = self.store;
        self.superclasses.resize(store.lineages.len(), None);
        let mut members = vec![Vec::new(); store.classes.len()];
        for &def in defs {
            let lineage = store.def(def).lineage;
            let classes =
                self.superclasses[lineage.0 as usize].get_or_insert_with(|| store.superclasses(lineage).collect());
            classes.iter().for_each(|class| members[class.0 as usize].push(def));
        }
        let mut classes: Vec<_> = store.classes.iter().map(|class| store.names.text(class.name)).zip(members).collect();
        classes.sort_by_key(|(name, _)| *name);
        self.block.raw("{\"!instanceof\":{");
        for (index, (name, members)) in classes.into_iter().enumerate() {
            self.block.raw(if index == 0 { "" } else { "," });
            self.block.string(name);
            self.block.raw(":[");
            for (index, def) in members.into_iter().enumerate() {
                self.block.raw(if index == 0 { "" } else { "," });
                self.block.string(store.def_name(def));
                self.drain()?;
            }
            self.block.raw("]");
        }
        self.block.raw("},\"!tablegen_json_version\":1");
        Ok(())
    }

    fn record(&mut self, id: DefId) -> io::Result<()> {
        let (store, def) = (self.store, self.store.def(id));
        self.block.raw(",\n");
        self.block.string(store.def_name(id));
        self.block.raw(if def.anonymous { ":{\"!anonymous\":true" } else { ":{\"!anonymous\":false" });
        self.block.raw(",\"!fields\":");
        let keyword_fields = self.keys.entry(def.shape).or_insert_with(|| {
            store.fields(id).filter(|(field, _)| field.keyword).map(|(field, _)| store.names.text(field.name)).collect()
        });
        self.block.strings(keyword_fields.iter().copied());
        self.locations(id);
        self.block.raw(",\"!name\":");
        self.block.string(store.def_name(id));
        self.block.raw(",\"!superclasses\":");
        let classes = self.superclasses[def.lineage.0 as usize].iter().flatten();
        self.block.strings(classes.map(|&class| store.class_name(class)));
        for (field, value) in store.fields(id) {
            // A field's name is an identifier, which needs no escapes.
            self.block.raw(",\"");
            self.block.raw(store.names.text(field.name));
            self.block.raw("\":");
            self.value(value);
            while let Some(step) = self.steps.pop() {
                match step {
                    Step::Raw(json) => self.block.raw(json),
                    Step::Value(value) => self.value(value),
                }
                self.drain()?;
            }
            self.drain()?;
        }
        self.block.raw("}");
        self.drain()
    }

    fn locations(&mut self, id: DefId) {
        let def = self.store.def(id);
        let expansions = self.store.provenance.expansions(def.trail).into_iter();
        let defms = expansions.filter(|(expansion, _)| matches!(expansion, Expansion::Defm)).map(|(_, span)| span);
        self.block.raw(",\"!locs\":[");
        for (index, span) in [def.span].into_iter().chain(defms).enumerate() {
            let location = self.sources.location(span);
            self.block.raw(if index == 0 { "\"" } else { ",\"" });
            self.block.escaped(location.file().rsplit(std::path::is_separator).next().unwrap_or_default());
            self.block.raw(":");
            self.block.int(location.line() as i64);
            self.block.raw("\"");
        }
        self.block.raw("]");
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
