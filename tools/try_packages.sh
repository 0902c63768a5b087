#!/usr/bin/env bash
# Installs the committed tree as a wheel, as an sdist and from a git URL, outside the checkout,
# and asks each installation one question from each source.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"${PYTHON:-python3}" -m venv venv
export PATH="$scratch/venv/bin:$PATH"
pip install --quiet build
git clone --quiet "$checkout" source
python -m build --outdir dist source >build.log 2>&1 || { cat build.log; exit 1; }

for package in dist/*.whl dist/*.tar.gz "git+file://$checkout@$(git -C "$checkout" rev-parse HEAD)"; do
    echo "== $package"
    pip install --quiet --no-cache-dir "$package"
    qipan queens count 14 | grep 365596
    qipan inarow solve 6x7x6 --time 3 --proof proof.json --picture board.png >/dev/null
    qipan check proof.json
    qipan g3 reduce source/examples/figure7.toml -o board.fen --picture board.html >/dev/null
    qipan xiangqi moves board.fen --json | grep -c moves
    python - <<'END'
from qipan.serve._site import first_page, static_files
assert "工作台" in first_page("zh") and {"main.js", "pages/position.js"} <= static_files().keys()
END
    pip uninstall --quiet --yes qipan
done
