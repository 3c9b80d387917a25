#!/bin/sh
# Creates TEMPORAL_NAMESPACE, and waits until it can be used. Safe to repeat.
set -eu
for _ in $(seq 60); do
	temporal workflow count && exit
	temporal operator namespace create --namespace "$TEMPORAL_NAMESPACE" --retention 72h || true
	sleep 2
done
echo "The namespace $TEMPORAL_NAMESPACE did not become usable." >&2
exit 1
