#!/usr/bin/env bash
# The container's entry point. bayeslib runs as root, and what it writes goes to the folder's owner.
started=$(mktemp)
/opt/bayeslib/bin/bayeslib "$@" &
trap 'kill $!; wait $!' INT TERM
wait $!
status=$?
[ -O . ] || find . -user root -newer "$started" -exec chown --no-dereference --reference=. {} +
rm "$started"
exit $status
