#!/usr/bin/env bash
# Installs Wine 10 into the folder that it is given, and changes nothing else on the machine. Debian 12's
# own Wine 8 starts neither DSH nor a Go program, so the folder holds a small Debian 13 (trixie).
set -euo pipefail

# The $(...) are apt's own placeholders.
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
if [ -z "$mirror" ] || [ "$(id -u)" != 0 ]; then
  echo "Installing Wine needs root on Debian, after 'apt-get update'." >&2
  exit 1
fi

mkdir -p "$1"
cd "$1"
apt-get download -qq -o APT::Sandbox::User=root debootstrap bubblewrap
for package in ./*.deb; do
  dpkg-deb --extract "$package" tools
  rm "$package"
done

echo "Installing Debian 13 and Wine into $1, which takes a few minutes."
DEBOOTSTRAP_DIR=$PWD/tools/usr/share/debootstrap tools/usr/sbin/debootstrap \
  --variant=minbase --force-check-gpg trixie debian "$mirror" >/dev/null
DEBIAN_FRONTEND=noninteractive tools/usr/bin/bwrap --bind debian / --dev /dev --proc /proc \
  --ro-bind /etc/hosts /etc/hosts --ro-bind /etc/resolv.conf /etc/resolv.conf \
  sh -c 'apt-get update -qq && apt-get install -qq --no-install-recommends wine wine64 && apt-get clean' >/dev/null
