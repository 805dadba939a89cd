//! The shape that a `Type` record describes.

use tdgen_dsl::{Diagnostic, Record};
use tdgen_runtime::{ParseTypeError, Type};

/// Reads a record of class `Type`.
pub fn read_type(record: Record<'_>) -> Result<Type, Diagnostic> {
    let fault = |cause: &dyn std::fmt::Display| {
        let subject = if record.is_anonymous() { "this".to_owned() } else { format!("`{}`", record.name()) };
        record.origin().error(format!("{subject} is not a valid type: {cause}"))
    };
    if !record.is_a("Type") {
        return Err(fault(&"it does not derive from `Type`"));
    }

    // Zero is out of range for both counts, so it can stand for any number that does not fit.
    let bits = u32::try_from(record.get::<i64>("ElementBits")?).unwrap_or(0);
    let element = match record.get::<&str>("Kind")? {
        "int" => Type::int(bits).ok_or_else(|| fault(&ParseTypeError::IntegerWidth))?,
        "float" => Type::float(bits).ok_or_else(|| fault(&ParseTypeError::FloatWidth))?,
        "bfloat" if bits == 16 => Type::BF16,
        "bfloat" => return Err(fault(&ParseTypeError::FloatWidth)),
        kind => return Err(fault(&format_args!("its kind is {kind:?}, not \"int\", \"float\" or \"bfloat\""))),
    };

    let (lanes, scalable) = (record.get::<i64>("Lanes")?, record.get::<bool>("Scalable")?);
    if record.is_a("Vec") {
        if record.get::<Record<'_>>("Element")?.get::<i64>("Lanes")? != 0 {
            return Err(fault(&"a vector's element must be a scalar"));
        }
    } else if lanes == 0 && !scalable {
        return Ok(element);
    }
    let lanes = u32::try_from(lanes).unwrap_or(0);
    let vector = if scalable { element.scalable_vector(lanes) } else { element.vector(lanes) };
    vector.ok_or_else(|| fault(&ParseTypeError::Lanes))
}
