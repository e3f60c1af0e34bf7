fn main() -> std::process::ExitCode {
    affray::cli::main()
}
