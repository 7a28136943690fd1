# shellcheck shell=bash
# The programs that the tests drive: a browser, nginx, R and git. Needs venv.sh.

have() {
  command -v "$1" >/dev/null
}

have_browser() {
  python -c 'from tests.harness import chromium
with chromium(): pass' 2>/dev/null
}

# install_package DEBIAN_NAME [HOMEBREW_NAME]: never asks for a password.
install_package() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  if have apt-get; then
    if [ "$(id -u)" != 0 ]; then
      sudo -n true 2>/dev/null || return
      apt=(sudo -n "${apt[@]}")
    fi
    echo "Installing $1 with apt-get." >&2
    "${apt[@]}" update || true # One unreachable source need not stop the rest.
    "${apt[@]}" install -y --no-install-recommends "$1" >/dev/null
  elif have brew && [ $# = 2 ]; then
    brew install "$2"
  fi
}

# need COMMAND DEBIAN_NAME HOMEBREW_NAME: adds to `missing` what it cannot install.
need() {
  have "$1" || install_package "$2" "$3" || true
  have "$1" || missing+=("  $1: apt-get install $2, or brew install $3")
}

prepare_programs() {
  local missing=()
  export PATH=$PATH:/usr/sbin # Where Debian keeps nginx.
  need git git git
  need nginx nginx nginx
  need Rscript r-base-core r
  have_browser || { install_package chromium && have_browser; } ||
    { python -m playwright install --only-shell chromium && have_browser; } ||
    missing+=("  Chromium or Chrome: install either, or set CHROME to its path")
  [ ${#missing[@]} = 0 ] || fail "The tests need these. Install them and run $0 again." "${missing[@]}"
}
