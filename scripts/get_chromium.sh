#!/bin/sh
# Makes sure that the tests have a browser: one on PATH, else Debian's, else Playwright's own.
set -eu
python=$1

if "$python" -c 'from scripts.driving import chromium_on_path as found; raise SystemExit(not found())'; then
  exit 0
fi
# Ubuntu's package of the same name is only a stub for a snap.
if [ "$(id -u)" = 0 ] && grep -qx 'ID=debian' /etc/os-release 2>/dev/null; then
  export DEBIAN_FRONTEND=noninteractive
  apt-get update -qq && apt-get install -y -qq chromium-headless-shell fonts-dejavu-core && exit 0
fi
"$python" -m playwright install chromium
