#!/bin/sh
# Runs once in the image, to make plain Debian like a fresh Raspberry Pi OS with our wires on its header.
set -eu
kernel=$(ls /lib/modules)

cd /opt/vm
echo 'obj-m := wires.o' >Kbuild
make -C "/lib/modules/$kernel/build" M=/opt/vm modules
install -D wires.ko "/lib/modules/$kernel/extra/wires.ko"
depmod "$kernel"
printf '%s\n' wires snd-dummy >/etc/modules-load.d/pi.conf
# Card 0 swallows what it is given, like HDMI with no screen.
printf 'options %s\n' 'snd-dummy index=0 id=vc4hdmi' 'snd-usb-audio index=1' >/etc/modprobe.d/pi.conf

# Unless it is built for 64-bit Arm, rpi-ws281x knows a Pi by /proc/cpuinfo. The service has its own /proc.
mkdir /etc/systemd/system/reedlight.service.d
printf '%s\n' '[Service]' 'BindReadOnlyPaths=/proc/pi-cpuinfo:/proc/cpuinfo' \
    >/etc/systemd/system/reedlight.service.d/cpuinfo.conf

cp agent.service /etc/systemd/system/
systemctl add-wants multi-user.target agent.service
# These only take time.
systemctl mask apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer e2scrub_all.timer fstrim.timer \
    e2scrub_reap.service getty.target systemd-binfmt.service proc-sys-fs-binfmt_misc.automount \
    modprobe@drm.service modprobe@dm_mod.service modprobe@fuse.service modprobe@loop.service

echo raspberrypi >/etc/hostname
mkdir -p /boot/firmware
printf '%s\n' dtparam=audio=on dtoverlay=vc4-kms-v3d >/boot/firmware/config.txt
printf '%s\n' '[global]' 'no-index = true' 'find-links = /opt/wheels' >/etc/pip.conf

# Debian has no python3-lgpio, so one is made of the wheels, and the installer finds no need of apt.
packages=/tmp/lgpio/usr/lib/python3/dist-packages
mkdir -p /tmp/lgpio/DEBIAN
printf '%s\n' 'Package: python3-lgpio' 'Version: 0' 'Architecture: amd64' 'Maintainer: reedlight' \
    'Description: lgpio and gpiozero, from their wheels' >/tmp/lgpio/DEBIAN/control
python3 "$(echo /usr/share/python-wheels/pip-*.whl)/pip" install --target "$packages" lgpio gpiozero
dpkg-deb --build /tmp/lgpio /tmp/lgpio.deb
dpkg --install /tmp/lgpio.deb

# Emulated, this part of the installer's work would take ten minutes of each run.
python3 -m venv --system-site-packages /opt/reedlight
/opt/reedlight/bin/pip install --requirement /opt/wheels/dependencies.txt
