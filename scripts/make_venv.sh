#!/bin/sh
# Usage: make_venv.sh PYTHON FOLDER PACKAGE
# Installs the package in a new virtual environment, after checking for all that this needs.
set -eu
python=$1 folder=$2 package=$3 version=${1##*python}

fail() {
    echo "error: $*" >&2
    exit 2
}

if ! "$python" -c '' 2>/dev/null; then
    command -v uv >/dev/null && uv python install --no-bin "$version" &&
        python=$(uv python find "$version") ||
        fail "$1 was not found. Install it with 'uv python install $version'" \
            "(https://docs.astral.sh/uv), or name any Python from 3.12 to 3.14: make PYTHON=python3.12"
fi
"$python" -c 'import sys; sys.exit(sys.version_info < (3, 12))' ||
    fail "$1 is older than Python 3.12."
"$python" -c 'import ensurepip' 2>/dev/null ||
    fail "$1 cannot make a virtual environment. On Debian and Ubuntu: sudo apt install python3-venv"
compiler=$("$python" -c 'import sysconfig; print(sysconfig.get_config_var("CXX").split()[0])')
command -v "${CXX:-$compiler}" >/dev/null ||
    fail "PyBullet needs the C++ compiler ${CXX:-$compiler}. On Debian and Ubuntu: sudo apt install g++"
[ -f "$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h" ] ||
    fail "PyBullet needs Python's C headers. On Debian and Ubuntu: sudo apt install python3-dev"

unset PYTHONPATH # Or pip would count the packages of a sourced workspace as installed.
"$python" -m venv --clear "$folder"
echo "Installing into $folder. The first time, PyBullet compiles for 3 to 5 minutes on two cores."
# These replace Python's own flags, which often ask for debug symbols and so take longer.
flags="-O2 -g0 -DNDEBUG"
CFLAGS=${CFLAGS:-$flags} CXXFLAGS=${CXXFLAGS:-$flags} \
    "$folder/bin/pip" install --quiet --constraint constraints.txt --editable "$package"
