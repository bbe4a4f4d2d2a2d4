//! `rosehip check`, `trace` and `run --shake` as commands. What the checker finds is tested in `tests/check`.

use std::collections::BTreeSet;
use std::fs;

use rosehip_tests::Sandbox;
use serde_json::{Value, json};

const LEAKING_LINE: u64 = 23;

fn built() -> Sandbox {
    let sandbox = crate::sandbox();
    sandbox.ok("hipcc pipeline.hip -lroctx64 -o app");
    sandbox
}

fn read_json(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_slice(&fs::read(sandbox.path(name)).unwrap()).unwrap()
}

#[test]
fn check_covers_children_and_chooses_the_exit_status() {
    let sandbox = built();
    let both =
        sandbox.refused("rosehip check -- sh -c './app leaky; ./app leaky; ./app'", "1 error (1 leak), in 3 processes");
    assert_eq!((both.status.code(), both.stderr.matches("error[leak]").count()), (Some(1), 1));
    assert_eq!(sandbox.ok("ROSEHIP_DEVICES=cuda rosehip check --allow leak -- ./app leaky"), "123456\n");
    assert_eq!(sandbox.refused("rosehip check sh -c './app leaky; exit 7'", "error[leak]").status.code(), Some(7));
    assert!(sandbox.shell("rosehip check true").expect_success().says("nothing was checked"));
    assert!(sandbox.shell("rosehip check env ROSEHIP_CHECK_FINDINGS=/dev/full ./app leaky").says("some are lost"));
    sandbox.refused("rosehip check -- ./missing", "cannot run \"./missing\"");
    sandbox.refused("rosehip check --allow leaks ./app", "possible values");
    assert!(sandbox.refused("rosehip check --json no/where ./app", "cannot write \"no/where\"").stdout.is_empty());

    sandbox.write("known", format!("\u{feff}version 1\r\nleak file:pipeline.hip:{LEAKING_LINE}  # a cache\r\n"));
    assert!(sandbox.shell("rosehip check --suppressions known ./app leaky").expect_success().says("1 suppressed"));
    sandbox.write("known", "leak function:other\nstream-race function:main");
    sandbox.refused("rosehip check --suppressions known ./app leaky", "error[leak]");
    sandbox.write("known", "leak pipeline.hip");
    assert!(sandbox.refused("rosehip check --suppressions known ./app", "\"known\": line 1").stdout.is_empty());

    sandbox.refused("strip app && rosehip check ./app leaky", "app+0x");
}

#[test]
fn an_old_report_is_replaced_only_once_the_command_has_run() {
    let sandbox = Sandbox::default();
    let old = "old ".repeat(1000);
    for command in ["check --json", "check --sarif", "trace -o"] {
        sandbox.write("out", &old);
        sandbox.refused(&format!("rosehip {command} out ./missing"), "cannot run");
        assert_eq!(sandbox.ok("cat out"), old);
        sandbox.ok(&format!("rosehip {command} out true"));
        assert!(read_json(&sandbox, "out").is_object());
        assert!(sandbox.ok(&format!("rosehip {command} /dev/stdout echo own")).starts_with("own\n{"));
    }
    sandbox.refused("rosehip check --json out --sarif out true", "name the same file");
}

#[test]
fn reports_keep_the_users_text_as_text() {
    const NAME: &str = "a \"b\" [c](d) \u{1b}[2J#é.hip";
    let sandbox = crate::sandbox();
    let source = fs::read_to_string(sandbox.path("pipeline.hip")).unwrap();
    sandbox.write(NAME, source.replace("(void)hipMalloc", "/* é \u{1b}[2J \u{9b}2J */ (void)hipMalloc"));
    sandbox.ok("hipcc 'a '*.hip -lroctx64 -o app");
    let report = sandbox.refused("rosehip check --json out.json --sarif out.sarif ./app leaky", "hipMalloc(&number");
    assert!(!report.stderr.contains(|c: char| c.is_control() && c != '\n'), "{}", report.stderr);

    let own = read_json(&sandbox, "out.json");
    let (finding, frame) = (&own["findings"][0], &own["findings"][0]["places"][0]["stack"][0]);
    assert_eq!([&own["version"], &own["errors"], &finding["kind"]], [&json!(1), &json!(1), &json!("leak")]);
    assert_eq!(
        [&frame["file"], &frame["line"], &frame["function"]],
        [&json!(NAME), &json!(LEAKING_LINE), &json!("main")]
    );
    let result = &read_json(&sandbox, "out.sarif")["runs"][0]["results"][0];
    let location = &result["locations"][0]["physicalLocation"];
    assert_eq!([&result["ruleId"], &result["level"]], ["leak", "error"]);
    assert_eq!(location["artifactLocation"]["uri"], "a%20%22b%22%20%5Bc%5D%28d%29%20%1B%5B2J%23%C3%A9.hip");
    assert_eq!(location["region"]["startLine"], LEAKING_LINE);
}

#[test]
fn shaking_breaks_only_a_racy_program_and_can_be_replayed() {
    let sandbox = built();
    let answers =
        |mode| sandbox.ok(&format!("for seed in $(seq 12); do rosehip run --shake $seed -- ./app {mode}; done"));
    let racy = answers("racy");
    assert!(racy.lines().collect::<BTreeSet<_>>().len() > 2, "{racy}");
    assert_eq!(racy, answers("racy"));
    assert_eq!(answers("ordered") + &answers("polled"), "123456\n".repeat(24));
    assert_eq!(sandbox.ok("rosehip run --shake 1 -- ./app signalled"), "123456\n");
}

/// The events, once they have passed the format's rules.
fn valid_events(trace: &Value) -> &[Value] {
    let events = trace["traceEvents"].as_array().unwrap();
    for event in events {
        assert!(event["name"].is_string() && event["pid"].is_u64() && event["tid"].is_u64() && event["ts"].is_f64());
        let count = |phase: &str, key: &str| {
            events.iter().filter(|it| it["ph"] == phase && it[key] == event[key] && it["pid"] == event["pid"]).count()
        };
        match event["ph"].as_str().unwrap() {
            "M" => assert!(event["args"]["name"].is_string()),
            "X" => {
                let (start, end) = span(event);
                let crosses = |other: &&Value| start < span(other).0 && span(other).0 < end && end < span(other).1;
                assert_eq!(slices_beside(events, event).find(crosses), None, "{event}");
            }
            "s" | "f" => assert!([count("s", "id"), count("f", "id")] == [1, 1] && enclosing(events, event).is_some()),
            "b" | "e" => assert_eq!([count("b", "id2"), count("e", "id2")], [1, 1]),
            other => assert_eq!(other, "i"),
        }
    }
    events
}

fn span(event: &Value) -> (f64, f64) {
    let start = event["ts"].as_f64().unwrap();
    (start, start + event["dur"].as_f64().unwrap_or_default())
}

fn slices_beside<'a>(events: &'a [Value], event: &'a Value) -> impl Iterator<Item = &'a Value> {
    events.iter().filter(|it| it["ph"] == "X" && it["pid"] == event["pid"] && it["tid"] == event["tid"])
}

fn enclosing<'a>(events: &'a [Value], event: &'a Value) -> Option<&'a Value> {
    let around = slices_beside(events, event).filter(|it| (span(it).0..span(it).1).contains(&span(event).0));
    around.max_by(|a, b| span(a).0.total_cmp(&span(b).0))
}

#[test]
fn a_trace_has_calls_tracks_arrows_and_ranges() {
    let sandbox = built();
    let traced = sandbox.shell("rosehip trace -o out.json -- sh -c './app; ./app'").expect_success();
    let row = traced.stderr.lines().find(|line| line.ends_with("  append")).unwrap();
    assert_eq!((traced.stdout.as_str(), row.split_whitespace().nth(2)), ("123456\n123456\n", Some("12")));

    let trace = read_json(&sandbox, "out.json");
    let events = valid_events(&trace);
    let count = |name: &str| events.iter().filter(|event| event["name"] == name).count();
    let names = ["hipMalloc", "append", "copy", "fill", "callback", "all \"of\" it\n", "set-up", "done"];
    assert_eq!(names.map(count), [2, 12, 2, 2, 2, 2, 4, 2]);

    let describe = |end: &Value| {
        let track = events.iter().find(|it| it["name"] == "thread_name" && it["tid"] == end["tid"]).unwrap();
        format!("{} in {}", enclosing(events, end).unwrap()["name"], track["args"]["name"]).replace('"', "")
    };
    let ends: Vec<_> = events.iter().filter(|event| event["cat"] == "wait").map(describe).collect();
    let across = ends.chunks(2).filter(|arrow| *arrow == ["append in stream 1", "append in stream 2"]);
    assert_eq!(across.count(), 2, "{ends:?}");
}

#[test]
fn a_trace_shows_where_the_program_would_start_and_stop_a_profiler() {
    let sandbox = crate::sandbox();
    sandbox.write("app.c", "#include <roctracer/roctracer_ext.h>\nint main() { roctracer_start(); roctracer_stop(); }");
    sandbox.ok("hipcc app.c -lroctracer64 -o app && ./app && rosehip trace -o out.json ./app");
    let trace = read_json(&sandbox, "out.json").to_string();
    assert!(trace.contains("\"roctracer_start\"") && trace.contains("\"roctracer_stop\""), "{trace}");
}

#[test]
fn a_trace_names_a_product_and_the_call_that_made_it() {
    let sandbox = crate::sandbox();
    let program = "#include <hipblas/hipblas.h>
        int main() {
            hipblasHandle_t handle;
            float one = 1, *x;
            return hipblasCreate(&handle) || hipMalloc(&x, 8) || hipMemset(x, 0, 8) ||
                hipblasSgemm(handle, HIPBLAS_OP_N, HIPBLAS_OP_N, 1, 1, 1, &one, x, 1, x, 1, &one, x + 1, 1) || hipFree(x);
        }";
    sandbox.write("app.hip", program);
    sandbox.ok("hipcc app.hip -lhipblas -o app && rosehip trace -o out.json ./app");
    let trace = read_json(&sandbox, "out.json");
    let track = |name: &str| valid_events(&trace).iter().find(|event| event["name"] == name).map(|event| &event["tid"]);
    assert!(track("hipblasSgemm").zip(track("gemm")).is_some_and(|(call, work)| call != work), "{trace}");
}
