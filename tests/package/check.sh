#!/usr/bin/env bash
# Uses Throng as others would, from outside the checkout: once installed from its Debian package,
# and once through FetchContent. `./dev package` installs the package and then runs this.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
cd "$outside"
cp -r "$root/tests/package/consumer" .
cp "$root/examples/first_flock.c" consumer/

hash=$(/usr/bin/throng run flock3d --agents 1000 --steps 10 --backend cpu |
    sed -n 's/^Hash  *//p')

# try_consumer FOLDER [CMAKE_OPTION...]
try_consumer() {
    cmake -G Ninja -S consumer -B "$@" >/dev/null
    cmake --build "$1" >&2
    "$1/in_c" | grep '^polarisation'
    "$1/in_cpp" | grep -x "${hash:?}"
}

echo "== installed"
try_consumer installed
readelf --dynamic installed/in_c | grep 'NEEDED.*libthrong\.so\.0'
read -ra flags < <(pkg-config --cflags --libs throng)
cc -std=c11 consumer/first_flock.c "${flags[@]}" -o by_pkg_config
./by_pkg_config | grep '^polarisation'
# A minimal system may leave man pages out when it installs, so this one comes from the package.
dpkg-deb --fsys-tarfile "$1" | tar -xO ./usr/share/man/man1/throng.1 | grep '^\.SS "throng run'

echo "== FetchContent"
mkdir source
tar -C "$root" --exclude './build*' --exclude ./.git --exclude ./shared -c . | tar -C source -x
git -C source init --quiet --initial-branch main
git -C source add .
git -C source -c user.name=test -c user.email=test@example.invalid commit --quiet --message Snapshot
try_consumer fetched "-DTHRONG_URL=file://$outside/source" -DCMAKE_BUILD_TYPE=Debug \
    -DTHRONG_AVX512=OFF
