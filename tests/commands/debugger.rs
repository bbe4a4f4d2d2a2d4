//! Plain gdb, on kernels that were built with `-g -O0`.

use super::sandbox;

/// The session ends before the program does: gdb 13 can fail on a process that exits while it has several threads.
fn debug(commands: &str, expected: &[&str]) {
    let sandbox = sandbox();
    sandbox.write(
        "commands",
        format!("set breakpoint pending on\n{}\ndelete\nbreak exit\ncontinue\n", commands.replace("; ", "\n")),
    );
    let said = sandbox.ok("hipcc -g -O0 stepping.hip -o app && ROSEHIP_DEVICES=cpu gdb -batch -nx -x commands ./app");
    let mut rest = said.as_str();
    for text in expected.iter().chain(&["mirrored 1069", "shuffled 44", "passed on 71 and 106"]) {
        rest = rest.split_once(text).unwrap_or_else(|| panic!("`{text}` is missing or out of order in:\n{said}")).1;
    }
}

#[test]
fn stops_in_one_thread_steps_and_prints() {
    debug(
        "break stepping.hip:22; run; condition 1 threadIdx.x == 3 && blockIdx.x == 2; continue; \
         print threadIdx; print blockIdx; print sum; print scale; \
         step; print value; next; print result; backtrace 2; \
         until 23; print pair; next; next; next; print other; print tile; print offset; print gridDim.x",
        &[
            "$1 = {x = 3, y = 0, z = 0}",
            "$2 = {x = 2, y = 0, z = 0}",
            "$3 = 21",
            "$4 = 7",
            "int result = 2 * value;",
            "$5 = 23",
            "$6 = 46",
            "twice (value=23)",
            "mirror (out=",
            "$7 = {first = 46, second = 0.5}",
            "int other = tile[7 - threadIdx.x];",
            "$8 = 48",
            "$9 = {40, 42, 44, 46, 48, 50, 52, 54}",
            "$10 = 1000",
            "$11 = 4",
        ],
    );
}

#[test]
fn a_pointer_to_shared_memory_leaves_threads_apart() {
    debug(
        "break stepping.hip:37; run; condition 1 at == 5; continue; print row[at]; print row[at - 1]",
        &["$1 = 50", "$2 = 41"],
    );
}

#[test]
fn a_wave_in_lockstep_shows_its_first_lane() {
    debug("break stepping.hip:31; run; print mine; next; print next", &["$1 = 40", "$2 = 41"]);
}
