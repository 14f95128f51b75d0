#!/bin/sh
# Runs run.sh on each case in tests/, the way the challenge's graders do: as a copy
# in a folder of its own, beside the case's input.
set -eu

suite=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
temp=$(mktemp -d "$suite/temp.XXXXXX")
trap 'rm -rf "$temp"' EXIT
trap 'exit 1' HUP INT TERM
cp "$suite/../run.sh" "$temp"

passed=0
total=0
for case in "$suite"/tests/*/; do
	name=$(basename -- "$case")
	total=$((total + 1))
	rm -rf "$temp/venmo_input" "$temp/venmo_output"
	if (
		cp -R "$case/venmo_input" "$temp" && cd "$temp" && sh run.sh &&
			diff "$case/venmo_output/output.txt" venmo_output/output.txt
	) >"$temp/log" 2>&1; then
		echo "[PASS]: $name"
		passed=$((passed + 1))
	else
		echo "[FAIL]: $name"
		head -n 20 "$temp/log" >&2
	fi
done

echo "[$(date)] $passed of $total tests passed"
[ "$passed" -eq "$total" ]
