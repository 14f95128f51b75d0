#!/usr/bin/env bash
# Sets up a fresh machine and runs the job on the invented league, into ./reports.
# Flags go on to "baseball run", so --source and --out choose other data and another place.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)

# Anyone could read a password in the list of processes while Spark is fetched and the program is built.
# So the script starts again with it in the environment, as baseball itself does.
with_password='^((--source=)?mysql://[^:/]*):(.*)(@[^@]*)$'
percent_encoded='^([^%]|%[[:xdigit:]]{2})*$'
flags=("$@")
for i in "${!flags[@]}"; do
	if [[ ${flags[i]} =~ $with_password ]]; then
		flags[i]=${BASH_REMATCH[1]}${BASH_REMATCH[4]}
		password=${BASH_REMATCH[3]}
		if [[ $password =~ $percent_encoded ]]; then
			password=${password//\\/%5C} # so that printf decodes nothing else
			printf -v password %b "${password//%/\\x}"
		fi
		export MYSQL_PWD=$password
		exec "$BASH" "$0" "${flags[@]}"
	fi
done

if ! command -v go >/dev/null; then
	echo "baseball: Go is missing. Install Go 1.26 or later." >&2
	exit 1
fi
SPARK_HOME=$("$here/scripts/install-spark")
export SPARK_HOME

go build -C "$here" -o baseball .
exec "$here/baseball" run --source "$here/league" --out reports "$@"
