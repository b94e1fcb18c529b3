//! The JSON Schema and the reference page, both made from the settings' types.

use serde_json::Value;

use super::Config;

pub fn schema() -> Value {
    let settings = schemars::generate::SchemaSettings::draft07()
        .with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<Config>().to_value()
}

/// A Markdown page with a row for each setting.
pub fn reference() -> String {
    let mut page = String::from(
        "# Settings reference\n\n`pillion config schema --markdown` prints this page.\n\n\
         | Key | Default | Values | Meaning |\n| --- | --- | --- | --- |\n",
    );
    add_rows(&mut page, "", &schema());
    page
}

fn add_rows(page: &mut String, key: &str, schema: &Value) {
    let child = |name: &str| if key.is_empty() { name.to_owned() } else { format!("{key}.{name}") };
    if let Some(properties) = schema["properties"].as_object() {
        return properties
            .iter()
            .for_each(|(name, property)| add_rows(page, &child(name), property));
    }
    if schema["additionalProperties"]["properties"].is_object() {
        return add_rows(page, &child("NAME"), &schema["additionalProperties"]);
    }
    let code = |value: &Value| if value.is_null() { String::new() } else { format!("`{value}`") };
    let values = match (schema["enum"].as_array(), &schema["minimum"], &schema["maximum"]) {
        (Some(names), ..) => names.iter().map(code).collect::<Vec<_>>().join(", "),
        (_, Value::Number(min), Value::Number(max)) => format!("{min} to {max}"),
        _ => String::new(),
    };
    let meaning = schema["description"].as_str().unwrap_or_default().replace('\n', " ");
    page.push_str(&format!("| `{key}` | {} | {values} | {meaning} |\n", code(&schema["default"])));
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manuals_page_is_current() {
        assert_eq!(include_str!("../../../docs/settings-reference.md"), super::reference());
    }
}
