# shellcheck shell=bash
# What tools/demo, tools/check and .ci/run share. They source it from the top of the repository.

# shellcheck disable=SC2034
build_packages=(gcc libc6-dev pkg-config ninja-build meson libcjson-dev libexpat1-dev libspng-dev libxxhash-dev)
# shellcheck disable=SC2034
test_packages=(python3 binutils libcmocka-dev libmpfr-dev)

# Whether this system has what a Debian package gives, however it was installed.
has() {
    case $1 in
    gcc) command -v "${CC:-cc}" ;;
    libc6-dev) echo '#include <stdio.h>' | "${CC:-cc}" -E - ;;
    binutils) command -v nm ;;
    ninja-build) command -v ninja ;;
    libcjson-dev) pkg-config --exists libcjson ;;
    libexpat1-dev) pkg-config --exists expat ;;
    libspng-dev) pkg-config --exists spng ;;
    libxxhash-dev) pkg-config --exists libxxhash ;;
    libcmocka-dev) pkg-config --exists cmocka ;;
    libmpfr-dev) pkg-config --exists mpfr ;;
    locales-all) locale -a | grep -iE '^de_DE\.utf-?8$' ;;
    *) command -v "$1" ;;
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

# configure FOLDER [MESON_OPTION...]
configure() {
    if [[ -f $1/meson-private/coredata.dat ]]; then
        meson setup --reconfigure "$@"
    else
        meson setup "$@"
    fi
}

# Prints one total for the last test runs in the build folders.
summarise() {
    local folder
    for folder in "$@"; do
        cat "$folder/meson-logs/testlog.txt"
    done | awk '
        /^(Ok|Expected Fail): +[0-9]+ *$/ { passed += $NF }
        /^(Fail|Unexpected Pass|Timeout): +[0-9]+ *$/ { failed += $NF }
        END { printf "%d passed, %d failed\n", passed, failed }'
}
