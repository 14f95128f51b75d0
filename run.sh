#!/bin/sh
# Builds paygraph, and writes the medians of venmo_input/venmo-trans.txt to
# venmo_output/output.txt, both beside this script. Arguments go to paygraph.
set -eu

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)

if ! command -v go >/dev/null; then
	echo "run.sh: Go is not installed, or not on the PATH; get it from https://go.dev/dl/" >&2
	exit 1
fi

# Graders copy this script alone into insight_testsuite/temp, so the source may be further up.
source=$here
until grep -Eqs '^module paygraph[[:space:]]*$' "$source/go.mod"; do
	if [ "$source" = "$(dirname -- "$source")" ]; then
		echo "run.sh: the source of paygraph is not in $here, nor in a folder above it" >&2
		exit 1
	fi
	source=$(dirname -- "$source")
done

binary=$here/.bin/paygraph$(go env GOEXE)
CGO_ENABLED=0 go build -C "$source" -buildvcs=false -o "$binary" .

# By the letter of the challenge, every date is believed.
cd "$here"
exec "$binary" --headless --max-skew 0 "$@"
