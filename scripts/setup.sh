#!/usr/bin/env bash
# Installs the named system packages (Debian's names) that are missing, and says what it runs.
set -euo pipefail

run() {
  echo "+ $*" >&2
  "$@"
}

with_apt() {
  local missing=() as_root=()
  for package; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  run "${as_root[@]}" apt-get update -qq
  run "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}"
}

with_homebrew() {
  for package; do
    case $package in
    libz3-dev) formula=z3 ;;
    libcadical-dev) formula=cadical ;;
    *) continue ;; # Xcode's command line tools, which Homebrew needs, bring the compilers.
    esac
    brew list "$formula" >/dev/null 2>&1 || run brew install "$formula"
  done
}

if [[ $(uname) == Darwin ]]; then
  with_homebrew "$@"
elif command -v apt-get >/dev/null; then
  with_apt "$@"
else
  echo "No apt-get here. If the build fails, install your system's counterparts of: $*" >&2
fi
