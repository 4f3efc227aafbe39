"""The Pi's card, as two files: a disk over the image, and a FAT boot partition."""

import hashlib
import json
import shutil
import subprocess

PARTS = DISK, BOOT = "disk", "boot"
STOCK = {
    "config.txt": "dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[pi5]\ndtoverlay=nospi10\n\n[all]\n",
    "cmdline.txt": "console=serial0,115200 console=tty1 root=PARTUUID=0badc0de-02 rootfstype=ext4 "
    "fsck.repair=yes rootwait resize",
    "issue.txt": "Raspberry Pi reference 2026-06-18\n",
    "meta-data": "dsmode: local\ninstance_id: rpios-image\n",
    "user-data": "#cloud-config\n",
    "network-config": "",
}
"""The boot partition of Raspberry Pi OS Lite, as far as it matters here."""
INSTANCE = "rpi-imager-1790000000000"
USER_DATA = """\
#cloud-config
manage_resolv_conf: false

{hostname}
timezone: Europe/Paris
user:
  name: robin
  shell: /bin/bash
  lock_passwd: false
  passwd: "$5$salt$0000000000000000000000000000000000000000000"
  sudo: null
"""
HOSTNAME = """\
hostname: {}
manage_etc_hosts: true
packages:
- avahi-daemon
apt:
  preserve_sources_list: true
"""
NETWORK_CONFIG = """\
network:
  version: 2
  ethernets:
    eth0:
      dhcp4: true
      dhcp6: true
      optional: true
  wifis:
    wlan0:
      dhcp4: true
      regulatory-domain: "FR"
      access-points:
        {name}:
          password: "{key}"
      optional: true
"""


def as_imager_writes(network, hostname):
    """The boot partition once Imager 2 has been given a user, a country, a network and perhaps a name."""
    key = hashlib.pbkdf2_hmac("sha1", network.password.encode(), network.name.encode(), 4096, 32).hex()
    return STOCK | {
        "cmdline.txt": f"{STOCK['cmdline.txt']} cfg80211.ieee80211_regdom=FR ds=nocloud;i={INSTANCE}",
        "meta-data": f"instance-id: {INSTANCE}\n",
        "user-data": USER_DATA.format(hostname=HOSTNAME.format(hostname) if hostname else ""),
        "network-config": NETWORK_CONFIG.format(name=json.dumps(network.name), key=key),
    }


def unpack(files, folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


class Card:
    def __init__(self, image, folder):
        self._image, self._folder = image, folder

    def write(self, boot_files):
        """A fresh system, with the folder `boot_files` as its boot partition."""
        over_the_image = ("-f", "qcow2", "-F", "raw", "-b", self._image / DISK)
        subprocess.run(["qemu-img", "create", "-q", *over_the_image, self._folder / DISK], check=True)
        boot = self._folder / BOOT
        boot.unlink(missing_ok=True)
        subprocess.run(["mformat", "-i", boot, "-C", "-F", "-T", "262144", "-v", "bootfs"], check=True)
        subprocess.run(["mcopy", "-i", boot, "-s", *boot_files.iterdir(), "::"], check=True)

    def read(self, name):
        """A file of the boot partition, as a PC would see it. It is empty if it is not there."""
        done = subprocess.run(["mtype", "-i", self._folder / BOOT, f"::{name}"], capture_output=True)
        return done.stdout.decode(errors="replace")

    def replace(self, name, text):
        """As a PC would, while the Pi is off."""
        subprocess.run(
            ["mcopy", "-oi", self._folder / BOOT, "-", f"::{name}"], input=text.encode(), check=True
        )


def copy(source, target):
    """From one folder that has a card's files to another."""
    target.mkdir(parents=True, exist_ok=True)
    subprocess.run(["cp", "--sparse=always", *(source / part for part in PARTS), target], check=True)
