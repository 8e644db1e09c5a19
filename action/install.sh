#!/usr/bin/env bash
# Puts custodian on the PATH of later steps: a verified release, the one already there, or a build.
set -euo pipefail

folder="$RUNNER_TEMP/custodian-install"

fail() {
  echo "::error title=custodian::$1"
  exit 1
}

# The release targets that this runner can run, best first.
targets() {
  local processor
  case "$RUNNER_ARCH" in
    X64) processor=x86_64 ;;
    ARM64) processor=aarch64 ;;
    *) return ;;
  esac
  case "$RUNNER_OS" in
    Linux) echo "$processor-unknown-linux-musl.tar.gz $processor-unknown-linux-gnu.tar.gz" ;;
    macOS) echo "$processor-apple-darwin.tar.gz" ;;
    Windows) echo "$processor-pc-windows-msvc.zip" ;;
  esac
}

download() {
  gh release download "v${INPUT_VERSION#v}" --repo "${ACTION_REPOSITORY:-$GITHUB_REPOSITORY}" \
    --pattern "$1" --dir "$folder" --clobber
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

install_release() {
  local target asset expected binary
  download SHA256SUMS || fail "The release that the input 'version' names cannot be downloaded."
  for target in $(targets); do
    asset="custodian-$target"
    expected=$(tr -d '\r' <"$folder/SHA256SUMS" | awk -v name="$asset" '$2 == name || $2 == "*" name { print $1 }')
    [[ -n $expected ]] || continue
    download "$asset" || fail "$asset cannot be downloaded."
    [[ $(sha256 <"$folder/$asset") == "$expected" ]] || fail "$asset does not match its checksum, and is not run."
    mkdir -p "$folder/unpacked"
    case "$asset" in
      *.zip) (cd "$folder/unpacked" && unzip -qo "../$asset") ;;
      *) (cd "$folder/unpacked" && tar -xzf "../$asset") ;;
    esac
    binary=$(find "$folder/unpacked" -type f \( -name custodian -o -name custodian.exe \) -print -quit)
    [[ -n $binary ]] || fail "$asset holds no binary."
    mv "$binary" "$folder/bin/"
    return
  done
  fail "The release has no binary for $RUNNER_OS on $RUNNER_ARCH. Leave out 'version' to build one."
}

mkdir -p "$folder/bin"
if [[ -n ${INPUT_VERSION:-} ]]; then
  install_release
elif command -v custodian >/dev/null; then
  exit 0
elif command -v cargo >/dev/null; then
  # From its own folder, so that no Cargo setting of the project under review takes part.
  (cd "$GITHUB_ACTION_PATH" && env -u GH_TOKEN cargo install --locked --path . --root "$folder")
else
  fail "There is neither custodian nor cargo on the PATH. Set the input 'version', or install Rust first."
fi
echo "$folder/bin" >>"$GITHUB_PATH"
