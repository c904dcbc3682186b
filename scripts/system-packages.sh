#!/bin/sh
# Install the system libraries that Qt needs on Debian and Ubuntu, or print the line that does.
# With "test", also the X server and the viewers that tests and benchmarks use.
set -eu
[ "$(uname)" = Linux ] || exit 0

wanted="libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0
libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-xinerama0 libxkbcommon-x11-0
fonts-dejavu-core"
[ "${1:-}" != test ] || wanted="$wanted xvfb xauth xdotool poppler-utils librsvg2-bin"
"${PYTHON:-python3}" -c "import ensurepip" 2>/dev/null || wanted="$wanted python3-venv"

if ! command -v dpkg-query >/dev/null; then
    echo "If the window does not open, install your distribution's xcb-util-cursor and libxkbcommon-x11."
    exit 0
fi

missing=""
for package in $wanted; do
    # Newer releases add "t64" to some names.
    dpkg-query -W -f '${db:Status-Status}\n' "$package" "${package}t64" 2>/dev/null | grep -qx installed ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

if [ "$(id -u)" = 0 ]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
else
    echo "Some system packages are missing. Install them, then try again:" >&2
    echo "    sudo apt-get install$missing" >&2
    exit 1
fi
