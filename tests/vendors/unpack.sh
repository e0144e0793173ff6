#!/usr/bin/env bash
# Unpacks Debian's packages, with all that they depend on, into FOLDER/root. Nothing is installed.
#
#   unpack.sh FOLDER ARCHITECTURE 'SUITE...' PACKAGE...
#
# The last suite is preferred. Where FOLDER/root exists, this does nothing.
set -euo pipefail

folder=$1 architecture=$2
read -ra suites <<<"$3"
shift 3
[[ ! -d $folder/root ]] || exit 0

# shellcheck disable=SC2016  # apt expands this itself
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
: "${mirror:?apt knows no mirror of Debian; run apt-get update}"
mkdir -p "$folder"/{lists/partial,cache/archives/partial,none,unpacking}
: >"$folder/status"
for suite in "${suites[@]}"; do
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
done >"$folder/sources.list"

apt=(apt-get -qq -oDir::Etc::SourceList="$folder/sources.list" -oDir::Etc::SourceParts="$folder/none"
  -oDir::State::Lists="$folder/lists" -oDir::State::Status="$folder/status" -oDir::Cache="$folder/cache"
  -oAPT::Architecture="$architecture" -oAPT::Architectures="$architecture")
"${apt[@]}" update
"${apt[@]}" install --download-only --no-install-recommends --target-release "${suites[-1]}" "$@"
for package in "$folder"/cache/archives/*.deb; do dpkg -x "$package" "$folder/unpacking"; done
mv "$folder/unpacking" "$folder/root"
