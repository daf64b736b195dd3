//! Finishes a wasm module, writes the script that loads it, and prints the paths of both.

use std::env;
use std::error::Error;
use std::path::PathBuf;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let module = PathBuf::from(env::args_os().nth(1).ok_or("give the path of a wasm module")?);
    let folder = module.with_file_name("bound");
    Bindgen::new()
        .input_path(&module)
        .out_name("checker")
        .no_modules(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(&folder)?;
    for name in ["checker.js", "checker_bg.wasm"] {
        println!("{}", folder.join(name).display());
    }
    Ok(())
}
