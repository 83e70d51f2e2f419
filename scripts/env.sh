# Sourced by the scripts: `prepare_venv EXTRAS` installs the project and those extras into .venv.
root=$(CDPATH= cd "$(dirname "$0")/.." && pwd -P)
venv="$root/.venv"
python_version=$(cat "$root/.python-version")

exit_with_error() {
    printf '%s\n' "$1" >&2
    exit 1
}

# Succeed if the interpreter $1 is at least the version in .python-version.
is_supported_python() {
    "$1" -c "import sys; sys.exit(sys.version_info < (${python_version%.*}, ${python_version#*.}))" \
        2>/dev/null
}

# A .venv contains absolute paths, so it is unusable after the checkout is moved or copied.
is_usable_venv() {
    [ ! -e "$marker_file" ] && [ -x "$venv/bin/pip" ] && is_supported_python "$venv/bin/python" &&
        { [ ! -e "$root_file" ] || [ "$(cat "$root_file")" = "$root" ]; }
}

create_venv() {
    for python in "python$python_version" python3 python ""; do
        is_supported_python "$python" && break
    done
    # The existing .venv is deleted only after a replacement interpreter has been found.
    [ -n "$python" ] ||
        exit_with_error "Street Level needs Python $python_version or newer, and none is on PATH."
    "$python" -m venv --clear "$venv" >&2 ||
        exit_with_error "Could not create $venv with $python. On Debian, install python3-venv."
}

# A stamp file records each completed install. A marker file exists while pip runs, so it is left
# behind by an install that failed or was interrupted.
prepare_venv() {
    checksum=$(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)
    stamp_file="$venv/installed-$1"
    marker_file="$venv/install-incomplete"
    log_file="$venv/install.log"
    root_file="$venv/checkout-path"
    is_usable_venv || create_venv
    [ "$(cat "$stamp_file" 2>/dev/null)" != "$checksum" ] || return 0

    echo "Installing into .venv. This happens once." >&2
    touch "$marker_file"
    if ! "$venv/bin/pip" install -c "$root/constraints.txt" -e "$root${1:+[$1]}" >"$log_file" 2>&1
    then
        # pip's "ERROR:" lines name the package. Its "error:" lines give only a category.
        cause=$({ grep '^error:' "$log_file" || :; grep '^ *ERROR:' "$log_file" || :; } |
            sed -n '$s/^ *//p')
        exit_with_error "pip install failed (${cause:-no cause given}). Its output is in $log_file."
    fi
    echo "$checksum" >"$stamp_file"
    printf '%s\n' "$root" >"$root_file"
    rm "$marker_file"
}
