fn main() {
    // The console is embedded, and a file added to it would otherwise go unnoticed.
    println!("cargo::rerun-if-changed=console");
}
