//! Shortens start-up on Linux with glibc, since hooks start the binary on every edit.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let has = |name: &str, value: &str| {
        std::env::var(format!("CARGO_CFG_TARGET_{name}"))
            .is_ok_and(|own| own.split(',').any(|own| own == value))
    };
    if !has("OS", "linux") || !has("ENV", "gnu") || has("FEATURE", "crt-static") {
        return;
    }
    // One shared library less to load.
    println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    // A fixed address spares the loader its relocations, which are a third of a `read`'s page faults.
    if has("ARCH", "x86_64") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
