# shellcheck shell=bash
# The set-up of ./run and ./check. Standard output is left to the command that follows.

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

new_enough() {
  "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

find_python() {
  local python found
  for python in "${PYTHON:-python3}" python3.{14,13,12,11} python; do
    if new_enough "$python"; then
      echo "$python"
      return
    fi
    [ -z "${PYTHON:-}" ] || break
  done
  found=$("${PYTHON:-python3}" --version 2>&1) || found="no Python"
  fail "priorlab needs Python 3.11 or newer, and found $found." \
    "Install a newer one, or name it: PYTHON=/path/to/python $0"
}

# prepare_venv ROOT FILE: brings ROOT/.venv up to date with the requirements in ROOT/FILE.
prepare_venv() {
  local root=$1 file=$2 venv=$1/.venv stamp=$1/.venv/installed-${2//\//-} python wanted
  if ! new_enough "$venv/bin/python" || [ ! -x "$venv/bin/pip" ]; then
    python=$(find_python) || exit
    "$python" -m venv --clear "$venv" >&2 ||
      fail "Could not make $venv. On Debian or Ubuntu, install the package python3-venv."
  fi
  wanted=$(cat "$root/requirements.txt" "$root/$file")
  if [ "$wanted" != "$(cat "$stamp" 2>/dev/null)" ]; then
    echo "Installing $file into $venv. This takes a minute or two, once." >&2
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check -r "$root/$file" >&2 ||
      fail "Could not install $file. The messages above say why."
    echo "$wanted" >"$stamp"
  fi
}
