use std::path::Path;

use affray::cli::data::is_remote;

#[test]
fn the_innermost_mount_decides() {
    let mounts = "/dev/sda1 / ext4 rw 0 0\nnas:/club /mnt/club\\040share nfs4 rw 0 0\n\
                  /dev/sdb1 /mnt/club\\040share/stick vfat rw 0 0";
    let paths = ["/home/ann", "/mnt/club share/affray", "/mnt/club share/stick/affray", "/mnt/club shared"];
    assert_eq!(paths.map(|path| is_remote(Path::new(path), mounts)), [false, true, false, false]);
}
