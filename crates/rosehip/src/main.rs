fn main() -> std::process::ExitCode {
    rosehip::main()
}
