# shellcheck shell=bash
# The programs that the tests drive: git, nginx, R, Cairo and three browsers; and npx, which
# fetches the JavaScript linter. Needs venv.sh.

have() {
  command -v "$1" >/dev/null
}

have_browser() {
  python -c 'from tests.harness import chromium
with chromium(): pass' 2>/dev/null
}

have_cairo() {
  python -c 'import cairosvg' 2>/dev/null
}

# Fails where it would have to ask for a password.
apt_as_root() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 "$@")
  if [ "$(id -u)" = 0 ]; then "${apt[@]}"; else sudo -n "${apt[@]}"; fi >/dev/null
}

# Installing Debian's nginx would start a public web server, so only its program is taken.
# Older releases keep that in nginx-light.
unpack_nginx() (
  local target=$PWD/.venv/bin folder package
  folder=$(mktemp -d) && cd "$folder" || exit
  trap 'rm -rf "$folder"' EXIT
  for package in nginx nginx-light; do
    apt-get -qq download "$package" && dpkg-deb --extract "$package"_*.deb .
    if usr/sbin/nginx -v 2>/dev/null; then
      cp usr/sbin/nginx "$target"
      exit
    fi
  done
)

# install_package DEBIAN_NAME [HOMEBREW_NAME]
install_package() {
  if have apt-get; then
    echo "Fetching $1 with apt-get." >&2
    apt_as_root update # The lists at hand may do, should this fail.
    if [ "$1" = nginx ]; then
      unpack_nginx
    else
      apt_as_root install -y --no-install-recommends "$1"
    fi
  elif have brew && [ -n "${2:-}" ]; then
    brew install "$2"
  fi
}

# need COMMAND DEBIAN_NAME [HOMEBREW_NAME]: adds to `missing` what it cannot install.
need() {
  have "$1" || install_package "$2" "${3:-}" || true
  have "$1" || missing+=("  $1: apt-get install $2${3:+, or brew install $3}")
}

prepare_programs() {
  local missing=()
  export PATH=$PATH:/usr/sbin # Where Debian keeps nginx.
  need git git git
  need npx npm node
  need nginx nginx nginx
  need Rscript r-base-core r
  have firefox || need firefox-esr firefox-esr
  need WebKitWebDriver webkit2gtk-driver
  need Xvfb xvfb
  have_cairo || { install_package libcairo2 cairo && have_cairo; } ||
    missing+=("  Cairo: apt-get install libcairo2, or brew install cairo")
  have_browser || { install_package chromium && have_browser; } ||
    { python -m playwright install --only-shell chromium && have_browser; } ||
    missing+=("  Chromium or Chrome: install either, or set CHROME to its path")
  [ ${#missing[@]} = 0 ] || fail "The tests need these. Install them, then try again." "${missing[@]}"
}
