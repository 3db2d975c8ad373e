#!/usr/bin/env bash
# Packs a Linux release that needs neither Go nor Z3, then tries it from a folder outside the checkout.
set -euo pipefail

version=$1
name=fathom-$version-$(go env GOOS)-$(go env GOARCH)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
stage=$scratch/stage/$name
mkdir -p dist "$stage"/{bin,lib,licenses,completions}

z3_of() { ldd "$1" | awk '$1 ~ /^libz3/ { sub(/^.*=> /, ""); sub(/ \(0x.*$/, ""); print }'; }

go build -trimpath -ldflags "-s -w -X main.version=$version -r \$ORIGIN/../lib" -o "$stage/bin/fathom" ./cmd/fathom
cp --dereference "$(z3_of "$stage/bin/fathom")" "$stage/lib/"
cp -r LICENSE README.md docs specs examples "$stage/"
for shell in bash zsh fish; do
  "$stage/bin/fathom" completion "$shell" >"$stage/completions/fathom.$shell"
done

cp /usr/share/doc/libz3-dev/copyright "$stage/licenses/z3"
cp /usr/share/doc/libcadical-dev/copyright "$stage/licenses/cadical"
cp "$(go env GOROOT)/LICENSE" "$stage/licenses/go"
go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/fathom | sort -u |
  while read -r module folder; do
    find "$folder" -maxdepth 1 \( -name 'LICENSE*' -o -name 'COPYING*' \) -exec cat {} + >"$stage/licenses/${module//\//_}"
  done

tar --create --gzip --sort=name --owner=0 --group=0 --file "$scratch/$name.tar.gz" --directory "$scratch/stage" "$name"
rm -rf "$scratch/stage"

tar --extract --file "$scratch/$name.tar.gz" --directory "$scratch"
if [[ $(z3_of "$scratch/$name/bin/fathom") != "$scratch/$name/"* ]]; then
  echo "The unpacked binary does not use the Z3 that is packed with it." >&2
  exit 1
fi
(cd "$scratch/$name" && bin/fathom suite specs/fathom.toml)

mv "$scratch/$name.tar.gz" dist/
echo "Wrote dist/$name.tar.gz"
