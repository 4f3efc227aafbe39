"""Builds the machine's disk in three steps. Each is kept until something that it is made from changes.

It is a program of its own, with only the standard library, because it alone needs root.
"""

import hashlib
import lzma
import re
import shutil
import subprocess
import sys
import tomllib
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

GUEST = Path(__file__).with_name("guest")
PYPROJECT = Path(__file__).parents[2] / "pyproject.toml"
PACKAGES = (
    *("linux-image-amd64", "systemd-sysv", "udev", "dbus", "alsa-utils"),
    *("python3-venv", "python3-dev", "gcc", "espeak-ng"),  # The installer would fetch these.
    "python3-charset-normalizer",
    *("linux-headers-amd64", "make", "strace"),
)
AS_IN_PI_OS = ("lgpio==0.2.2.0", "gpiozero==2.0.1")
"""A venv with the system's packages keeps this gpiozero, which takes chip 4 on a Pi 5."""
XZ_START = b"\xfd7zXZ\0\0"
SMALL_INITRD = "MODULES=list\nCOMPRESS=gzip\n"


def build_image(cache):
    """Leaves one folder for each step in `cache`. That of the last has `disk`, `vmlinux` and `initrd.img`."""
    cache.mkdir(parents=True, exist_ok=True)
    project = tomllib.loads(PYPROJECT.read_text())
    dependencies = project["project"]["dependencies"]
    others = (
        *project["build-system"]["requires"],
        *project["project"]["optional-dependencies"]["pi"],
        *AS_IN_PI_OS,
    )
    debian = cached(cache, "debian", (PACKAGES, SMALL_INITRD), bootstrap)
    wheels = cached(cache, "wheels", (dependencies, others), partial(fetch_wheels, dependencies, others))
    ours = [path.read_bytes() for path in (Path(__file__), *sorted(GUEST.glob("*.*")))]
    cached(cache, "disk", (debian, wheels, ours), partial(assemble, debian, wheels))


def cached(cache, step, ingredients, make):
    folder = cache / f"{step}-{hashlib.sha256(repr(ingredients).encode()).hexdigest()[:12]}"
    if not folder.exists():
        print(f"Building {folder}, which can take some minutes.", flush=True)
        with TemporaryDirectory(dir=cache) as scratch:
            (draft := Path(scratch, step)).mkdir()
            make(draft)
            for outdated in cache.glob(f"{step}-*"):
                shutil.rmtree(outdated)
            draft.rename(folder)
    return folder


def run(*command):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode:
        raise SystemExit(f"{done.stdout[-4000:]}\n{command[0]} failed, so there is no image.")
    return done.stdout


def debian_sources():
    """Where this computer gets Debian from, as lines of a sources.list."""
    form = "deb $(REPO_URI) $(RELEASE) $(COMPONENT)"
    listed = run("apt-get", "indextargets", "--format", form, "Origin: Debian", "Component: main")
    if not listed.strip():
        raise SystemExit("apt knows no source of Debian here. Run 'apt-get update', and try again.")
    return sorted(set(listed.splitlines()))


def bootstrap(folder):
    network = run("apt-config", "dump", "Acquire").splitlines()
    settings = "$1/etc/initramfs-tools/conf.d"
    run(
        "mmdebstrap",
        "--variant=apt",
        f"--include={','.join(PACKAGES)}",
        *(f"--aptopt={line}" for line in network if re.search("Proxy|Check-", line)),
        f'--setup-hook=mkdir -p "{settings}" && printf "{SMALL_INITRD}" > "{settings}/small"',
        '--setup-hook=printf "virtio_pci\\nvirtio_blk\\next4\\n" > "$1/etc/initramfs-tools/modules"',
        "--dpkgopt=force-confold",
        "bookworm",
        folder,
        *debian_sources(),
    )


def fetch_wheels(dependencies, others, folder):
    """With Debian's own Python, since that is the machine's too."""
    with TemporaryDirectory() as venv:
        run("/usr/bin/python3", "-m", "venv", venv)
        # Left to itself, this old pip builds font-roboto with the package `wheel`, which a new venv lacks.
        run(f"{venv}/bin/pip", "wheel", "--use-pep517", "--wheel-dir", folder, *dependencies, *others)
    (folder / "dependencies.txt").write_text("\n".join(dependencies))


def assemble(debian, wheels, folder):
    root = folder / "root"
    run("cp", "--archive", debian, root)
    shutil.copytree(wheels, root / "opt/wheels")
    shutil.copytree(GUEST, root / "opt/vm")
    run("env", "--ignore-environment", "PATH=/usr/sbin:/usr/bin", "chroot", root, "sh", "/opt/vm/prepare.sh")
    shutil.copyfile(root / "initrd.img", folder / "initrd.img")
    packed = (root / "vmlinuz").read_bytes()  # Unpacked once here, and not slowly at each boot.
    (folder / "vmlinux").write_bytes(lzma.LZMADecompressor().decompress(packed[packed.index(XZ_START) :]))
    run("mke2fs", "-q", "-t", "ext4", "-d", root, folder / "disk", "3G")
    shutil.rmtree(root)


if __name__ == "__main__":
    build_image(Path(sys.argv[1]))
