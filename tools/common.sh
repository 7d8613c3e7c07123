# shellcheck shell=bash
# What the scripts in tools/ and .ci/run share. They source it from the top of the repository.

core_packages=(gcc libc6-dev pkg-config ninja-build meson libxxhash-dev)
# shellcheck disable=SC2034
build_packages=("${core_packages[@]}" libcjson-dev libluajit-5.1-dev libxml2-dev zlib1g-dev libspng-dev libjpeg-dev libfreetype-dev libhiredis-dev)
# shellcheck disable=SC2034
test_packages=(redis-server valgrind python3 binutils libcmocka-dev libmpfr-dev git make g++ cmake parallel python3-jsonschema)

# Whether this system has what a Debian package gives, however it was installed.
has() {
    local cc
    read -ra cc <<<"${CC:-cc}" # It may be several words, such as "ccache clang".
    case $1 in
    gcc) command -v "${cc[0]}" ;;
    libc6-dev) echo '#include <stdio.h>' | "${cc[@]}" -E - ;;
    binutils) command -v nm ;;
    ninja-build) command -v ninja ;;
    libcjson-dev) pkg-config --exists libcjson ;;
    libxml2-dev) pkg-config --exists libxml-2.0 ;;
    zlib1g-dev) pkg-config --exists zlib ;;
    libjpeg-dev) pkg-config --exists libjpeg ;;
    libfreetype-dev) pkg-config --exists freetype2 ;;
    libhiredis-dev) pkg-config --exists hiredis ;;
    libluajit-5.1-dev) pkg-config --exists luajit ;;
    libspng-dev) pkg-config --exists spng ;;
    libxxhash-dev) pkg-config --exists libxxhash ;;
    libcmocka-dev) pkg-config --exists cmocka ;;
    libmpfr-dev) pkg-config --exists mpfr ;;
    locales-all) locale -a | grep -iE '^de_DE\.utf-?8$' ;;
    parallel) parallel --version | grep GNU ;;
    python3-jsonschema) /usr/bin/python3 -c 'import jsonschema' ;;
    flake8 | meson | mypy) "$1" --version ;; # A Python version manager leaves commands on PATH that do not run.
    node-typescript) command -v tsc ;;
    nodejs) command -v node ;;
    *) command -v "$1" || dpkg-query -W -f '${Status}' "$1" | grep 'ok installed' ;;
    esac >/dev/null 2>&1
}

# Installs those of the Debian packages that are missing, or says what to install.
require() {
    local package missing=() as_root=(env)
    for package in "$@"; do
        has "$package" || missing+=("$package")
    done
    if ((${#missing[@]} == 0)); then
        return
    fi
    if ! has apt-get; then
        echo "Install these, then try again (the names are Debian's): ${missing[*]}" >&2
        exit 2
    fi
    if ((EUID != 0)); then
        if ! has sudo; then
            echo "Run this as root, then try again: apt-get install ${missing[*]}" >&2
            exit 2
        fi
        as_root=(sudo env)
    fi
    echo "Installing ${missing[*]}"
    # One unreachable source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# The same for a package whose tests can be skipped.
wish_for() {
    (require "$1") || echo "Note: $1 could not be installed, so the tests that need it will be skipped." >&2
}

# configure FOLDER [MESON_OPTION...]
configure() {
    if [[ -f $1/meson-private/coredata.dat ]]; then
        meson setup --reconfigure "$@"
    else
        meson setup "$@"
    fi
}

# Prints each test that was skipped in the last runs in the build folders, as meson, cmocka or unittest reports it.
list_skips() {
    local folder
    for folder in "$@"; do
        [[ ! -f $folder/meson-logs/testlog.txt ]] || awk -v folder="$folder" '
            /^test: / { test = $0; sub(/^test: +/, "", test) }
            /^result: +exit status 77|^\[ +SKIPPED +\]|^OK \(.*skipped=/ && !seen[test]++ { print folder ": " test }
        ' "$folder/meson-logs/testlog.txt"
    done
}

# Prints one total for the last test runs in the build folders.
summarise() {
    local folder
    for folder in "$@"; do
        [[ ! -f $folder/meson-logs/testlog.txt ]] || cat "$folder/meson-logs/testlog.txt"
    done | awk '
        /^(Ok|Expected Fail): +[0-9]+ *$/ { passed += $NF }
        /^(Fail|Unexpected Pass|Timeout): +[0-9]+ *$/ { failed += $NF }
        END { printf "%d passed, %d failed\n", passed, failed }'
}
