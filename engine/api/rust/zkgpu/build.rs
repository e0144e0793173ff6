//! Links the installed libzkgpu.

fn main() {
    if let Err(failure) = pkg_config::Config::new().atleast_version("0.3").probe("zkgpu") {
        println!(
            "cargo::error=libzkgpu 0.3 or later is needed. In a checkout of zkgpu, run `./dev package` and install \
             the .deb, or add the folder that holds zkgpu.pc to PKG_CONFIG_PATH."
        );
        eprintln!("{failure}");
    }
}
