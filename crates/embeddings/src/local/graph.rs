//! Writes an ONNX graph, which is how `rten` is told what to compute. Field numbers are those of onnx.proto.

const IR_VERSION: u64 = 9;
/// The first with `Gelu`.
const OPERATOR_SET: u64 = 20;

#[derive(Default)]
pub(super) struct Graph {
    fields: Message,
    values: usize,
}

/// The name of an input, a constant or an operator's result.
pub(super) type Name = String;

#[derive(Clone, Copy)]
pub(super) enum Attribute {
    Epsilon(f32),
    Permutation([u64; 3]),
}

impl Graph {
    pub(super) fn input(&mut self) -> Name {
        let name = self.name();
        self.fields.bytes(11, Message::default().bytes(1, &name));
        name
    }

    pub(super) fn floats(&mut self, shape: &[usize], values: &[f32]) -> Name {
        self.constant(1, shape, values.iter().flat_map(|value| value.to_le_bytes()).collect())
    }

    pub(super) fn integers(&mut self, values: &[i64]) -> Name {
        self.constant(7, &[values.len()], values.iter().flat_map(|value| value.to_le_bytes()).collect())
    }

    pub(super) fn apply(&mut self, operator: &str, inputs: &[&str], attribute: Option<Attribute>) -> Name {
        let (name, mut node, mut setting) = (self.name(), Message::default(), Message::default());
        for input in inputs {
            node.bytes(1, input);
        }
        node.bytes(2, &name).bytes(4, operator);
        if let Some(attribute) = attribute {
            match attribute {
                Attribute::Epsilon(epsilon) => setting.bytes(1, "epsilon").float(2, epsilon).number(20, 1),
                Attribute::Permutation([a, b, c]) => {
                    setting.bytes(1, "perm").number(8, a).number(8, b).number(8, c).number(20, 7)
                }
            };
            node.bytes(5, setting);
        }
        self.fields.bytes(1, node);
        name
    }

    /// The bytes of a model with this one output.
    pub(super) fn finish(mut self, output: &str) -> Vec<u8> {
        self.fields.bytes(12, Message::default().bytes(1, output));
        let mut model = Message::default();
        model
            .number(1, IR_VERSION)
            .bytes(7, self.fields)
            .bytes(8, Message::default().number(2, OPERATOR_SET));
        model.0
    }

    fn constant(&mut self, data_type: u64, shape: &[usize], data: Vec<u8>) -> Name {
        let (name, mut tensor) = (self.name(), Message::default());
        for &size in shape {
            tensor.number(1, size as u64);
        }
        self.fields.bytes(5, tensor.number(2, data_type).bytes(8, &name).bytes(9, data));
        name
    }

    fn name(&mut self) -> Name {
        self.values += 1;
        self.values.to_string()
    }
}

/// A protocol buffer.
#[derive(Default)]
struct Message(Vec<u8>);

impl AsRef<[u8]> for Message {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Message {
    fn number(&mut self, field: u64, value: u64) -> &mut Self {
        self.varint(field << 3).varint(value)
    }

    fn bytes(&mut self, field: u64, value: impl AsRef<[u8]>) -> &mut Self {
        self.varint(field << 3 | 2).varint(value.as_ref().len() as u64).0.extend(value.as_ref());
        self
    }

    fn float(&mut self, field: u64, value: f32) -> &mut Self {
        self.varint(field << 3 | 5).0.extend(value.to_le_bytes());
        self
    }

    fn varint(&mut self, mut value: u64) -> &mut Self {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
        self
    }
}
