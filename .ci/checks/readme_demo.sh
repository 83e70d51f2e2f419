# `./scripts/start demo` must install the demo extra into a new .venv and be playable in a browser.
if ! command -v chromium >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >/dev/null
fi
. .ci/clean_copy.sh
python -m scripts.check_demo "$clean_copy/scripts/start"
