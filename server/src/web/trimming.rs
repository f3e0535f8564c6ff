//! Taking comments and indentation out of the client's scripts and styles: they are a fifth of a first visit.
//!
//! It goes by lines and parses nothing, so no string or template of the client may span lines.

/// Every line keeps its number, for stack traces.
pub fn trimmed(source: &str) -> String {
    let mut in_comment = false;
    source.lines().map(|line| code_of(line.trim(), &mut in_comment)).collect::<Vec<_>>().join("\n")
}

/// Within a line only a JSDoc tag counts as a comment, since a string may hold anything else.
fn code_of(mut line: &str, in_comment: &mut bool) -> String {
    let mut code = String::new();
    if !*in_comment && line.starts_with("//") {
        return code;
    }
    *in_comment |= line.starts_with("/*");
    loop {
        if *in_comment {
            let Some((_, after)) = line.split_once("*/") else { return code };
            line = after;
        }
        let tagged = line.split_once("/** @");
        *in_comment = tagged.is_some();
        let Some((before, comment)) = tagged else { return code + line };
        code.push_str(before);
        line = comment;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_go_and_code_keeps_its_line() {
        let lines = [
            ("// Not /* a block", ""),
            ("/**", ""),
            (" * // @param {string} url", ""),
            (" */ let a;", " let a;"),
            ("  get(\"https://x/* y\"); // why", "get(\"https://x/* y\"); // why"),
            ("  f(/** @type {A} */ (a), /** @type {B} */ (b));", "f( (a),  (b));"),
            ("* { margin: 0 }", "* { margin: 0 }"),
        ];

        let code = trimmed(&lines.map(|(source, _)| source).join("\r\n"));

        assert_eq!(code, lines.map(|(_, code)| code).join("\n"));
    }

    #[test]
    fn no_string_or_template_of_the_client_spans_lines() {
        for path in binrace_client::paths().filter(|path| path.ends_with(".js")) {
            let code = trimmed(&String::from_utf8_lossy(&binrace_client::file(&path).unwrap().bytes));
            for (line, number) in code.lines().zip(1..) {
                assert!(line.matches('`').count().is_multiple_of(2) && !line.ends_with('\\'), "{path}:{number}");
            }
        }
    }
}
