//! `binrace convert`.

use crate::{SAMPLE, binrace, generate};

#[test]
fn text_json_and_unruly_read_back_as_they_were_written() {
    for (variant, formats) in
        [("classic", &["text", "unruly"][..]), ("repeats", &["text", "unruly"]), ("signs", &["text"])]
    {
        for size in ["5", "8x6", "30x40"] {
            let flags = format!("--size {size} --variant {variant} --count 3 --seed 5 --format");
            let json = generate(&format!("{flags} json"));
            for format in formats {
                let converted = binrace(&format!("convert - --format {format}"), &json).ok();

                assert_eq!(converted, generate(&format!("{flags} {format}")));
                assert_eq!(binrace("convert - --format json", converted).ok(), json);
            }
        }
    }
}

#[test]
fn the_variant_flag_sets_the_rules_of_plain_rows() {
    assert_eq!(binrace("convert - --format unruly", SAMPLE).ok(), "6x6u:cEgcADFdd\n");
    assert_eq!(binrace("convert - --format unruly --variant repeats", SAMPLE).ok(), "6x6:cEgcADFdd\n");
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    binrace("convert - --format unruly", generate("--variant signs --format json"))
        .assert_refused("line 1: an Unruly ID");
    binrace("convert - --format singular", [SAMPLE; 2].join("\n"))
        .assert_refused("line 8: a second puzzle starts here");
    binrace("convert - --format dimacs", "01?").assert_refused("line 1, column 1");
    binrace("convert -", SAMPLE).assert_refused("--format");
}
