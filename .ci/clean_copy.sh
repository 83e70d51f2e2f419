# Sourced by the checks of the README's commands. Sets $clean_copy to a temporary copy of the
# checkout without its ignored files, so the scripts there must build their own .venv.
clean_copy=$(mktemp -d)
trap 'rm -rf "$clean_copy"' EXIT
sed 's|/$||; s|^/|./|' .gitignore |
    tar --create --exclude-vcs --exclude-from=- . | tar --extract --directory "$clean_copy"
[ ! -e "$clean_copy/.venv" ]
unset PYTHONPATH
# A dependency with no wheel would need a compiler, which a user may not have.
export PIP_ONLY_BINARY=:all:
