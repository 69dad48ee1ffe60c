"""Packs the Linux bundle as a portable archive and as a .deb."""

import hashlib
import re
import shutil
import tarfile
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from common import HERE, MACHINE, ROOT, SUMMARY, VERSION, files_in, output_of, size_of

# What every desktop has, or must supply to suit its own drivers and fonts, with Debian's package.
# Any other library travels in the bundle, so that installing needs no network.
HOST_LIBRARIES = {
    **dict.fromkeys(("ld-linux-x86-64.so.2", "ld-linux-aarch64.so.1"), "libc6"),
    **dict.fromkeys(("libc.so.6", "libm.so.6", "libdl.so.2", "librt.so.1"), "libc6"),
    **dict.fromkeys(("libpthread.so.0", "libutil.so.1"), "libc6"),
    **dict.fromkeys(("libglib-2.0.so.0", "libgthread-2.0.so.0"), "libglib2.0-0"),
    "libcups.so.2": "libcups2",
    "libdbus-1.so.3": "libdbus-1-3",
    "libEGL.so.1": "libegl1",
    "libexpat.so.1": "libexpat1",
    "libffi.so.8": "libffi8",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libgcc_s.so.1": "libgcc-s1",
    "libGL.so.1": "libgl1",
    "liblzma.so.5": "liblzma5",
    "libstdc++.so.6": "libstdc++6",
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libX11.so.6": "libx11-6",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb.so.1": "libxcb1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libz.so.1": "zlib1g",
    "libzstd.so.1": "libzstd1",
}


def is_elf(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(4) == b"\x7fELF"


@cache
def _headers(file: Path) -> str:
    return output_of("objdump", "--private-headers", file)


def needs(file: Path) -> list[str]:
    return re.findall(r"NEEDED +(\S+)", _headers(file))


def oldest_glibc(bundle: Path) -> str:
    """The newest version that any of its files asks for."""
    headers = "".join(map(_headers, filter(is_elf, files_in(bundle))))
    return f"2.{max(map(int, re.findall(r'GLIBC_2[.]([0-9]+)', headers)))}"


def dependencies(bundle: Path) -> list[str]:
    names = {name for file in filter(is_elf, files_in(bundle)) for name in needs(file)}
    packages = {package for name, package in HOST_LIBRARIES.items() if name in names}
    packages.add("xkb-data")  # the bundled libxkbcommon reads it, on Wayland
    return [f"libc6 (>= {oldest_glibc(bundle)})", *sorted(packages - {"libc6"})]


def pack(bundle: Path, icons: Path) -> list[Path]:
    print(f"It needs glibc {oldest_glibc(bundle)} or later.", flush=True)
    with ThreadPoolExecutor() as pool:
        jobs = [pool.submit(_archive, bundle), pool.submit(_deb, bundle, icons)]
        return [job.result() for job in jobs]


def _mode(is_folder_or_program: bool) -> int:
    """Whatever the builder's umask was."""
    return 0o755 if is_folder_or_program else 0o644


def _archive(bundle: Path) -> Path:
    def impersonal(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        member.mode = _mode(member.isdir() or member.name == "tunisgui/tunisgui")
        return member

    path = bundle.parent / f"tunisgui-{VERSION}-linux-{MACHINE}.tar.xz"
    with tarfile.open(path, "w:xz") as archive:
        archive.add(bundle, "tunisgui", filter=impersonal)
        archive.add(HERE / "portable.txt", "tunisgui/portable.txt", filter=impersonal)
    return path


def _deb(bundle: Path, icons: Path) -> Path:
    architecture = output_of("dpkg", "--print-architecture").strip()
    path = bundle.parent / f"tunisgui_{VERSION}_{architecture}.deb"
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        _lay_out(root / "usr", bundle, icons)
        sums = [
            f"{hashlib.md5(file.read_bytes()).hexdigest()}  {file.relative_to(root)}\n"
            for file in files_in(root)
        ]
        fields = {
            "Package": "tunisgui",
            "Version": VERSION,
            "Architecture": architecture,
            "Maintainer": "The tunisgui project <maintainers@tunisgui.invalid>",
            "Installed-Size": size_of(root) // 1024,
            "Depends": ", ".join(dependencies(bundle)),
            "Section": "games",
            "Priority": "optional",
            "Description": f"{SUMMARY.removeprefix('A ')}\n"
            " It runs the map, the secret orders, the projector and the paper for a campaign\n"
            " whose battles are fought with miniatures. It carries its own Python and Qt.",
        }
        (root / "DEBIAN").mkdir()
        (root / "DEBIAN/md5sums").write_text("".join(sums))
        (root / "DEBIAN/control").write_text("".join(f"{k}: {v}\n" for k, v in fields.items()))
        for each in (root, *root.rglob("*")):
            each.chmod(_mode(each.is_dir() or each.name == "tunisgui"))
        output_of("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, path)
    return path


def _lay_out(usr: Path, bundle: Path, icons: Path) -> None:
    """dpkg's own triggers refresh the menu, the icons and the file types."""
    shutil.copytree(bundle, usr / "lib/tunisgui")
    files = {
        "applications/tunisgui.desktop": HERE / "linux/tunisgui.desktop",
        "mime/packages/tunisgui.xml": HERE / "linux/tunisgui.xml",
        "doc/tunisgui/copyright": HERE / "linux/copyright",
        "icons/hicolor/scalable/apps/tunisgui.svg": ROOT / "resources/icon.svg",
        **{f"icons/hicolor/{p.stem}x{p.stem}/apps/tunisgui.png": p for p in icons.glob("*.png")},
    }
    for name, source in files.items():
        (usr / "share" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, usr / "share" / name)
    (usr / "bin").mkdir()
    (usr / "bin/tunisgui").symlink_to("../lib/tunisgui/tunisgui")
